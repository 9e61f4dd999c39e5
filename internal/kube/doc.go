// Package kube holds Kubernetes' facts: the forms of names and strings, the fields that the server writes, the
// kubernetes provider's names for things, and field paths. Below it, yamlread and yamlwrite are its YAML,
// and basiccel evaluates a CRD's rules.
//
// Of this module, the folder imports only schema.
package kube
