// Package synth keeps what the library knows of each App, and runs the checks on its stacks, under the settings
// that package synthcheck has put on them. Below it, seam reaches the Go engine, and objects builds Kubernetes
// objects from typed values.
//
// Of this module, the folder may import check, schema and the leaves. It is below jsii and binding.
package synth
