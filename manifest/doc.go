// Package manifest holds what the typed Kubernetes kinds share, and constructs for objects of any other kind.
//
// [NewManifest] deploys any object, [NewManifestPatch] changes part of one that someone else owns, and
// [LookupManifest] reads one. They go through the stack's fleetcdk provider if it has one, and otherwise
// through its kubernetes provider. [YAML], [WriteYAML] and [YAMLToken] render objects without deploying them.
//
// A Go string is a Terraform template, as everywhere in cdktf. Text that is to keep its "${" and "%{"
// goes through [Literal]. YAML text keeps them as it is.
package manifest

//go:generate go run ../internal/cmd/kindsgen manifest
