// Package direct names the library's own Terraform provider, which talks to API servers directly.
//
// The folder holds the provider: cluster is its client, fields compares objects, plugin speaks to Terraform, and
// install builds it and puts it where Terraform looks. It may import the base below check, and no engine.
// The library imports only this package and install, so that a program compiles no client of Kubernetes.
package direct

// The provider's name, and its address. No one can register a host under .invalid, so no registry can answer for it.
const (
	Name   = "fleetcdk"
	Source = "fleetcdk.invalid/fleetcdk/fleetcdk"
)

// The provider's Terraform types. Object is a data source too, and Objects is only that.
const (
	Object  = Name + "_object"
	Patch   = Name + "_patch"
	Objects = Name + "_objects"
)
