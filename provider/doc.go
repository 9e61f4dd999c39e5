// Package provider has the Terraform providers that this library's constructs need: its own [FleetcdkProvider],
// KubernetesProvider, AzurermProvider and GoogleProvider. On the jsii engine, the last three and those from `cdktf get` can stand in for each other.
//
// A provider's getters give the value that it was given, not a reference.
package provider

//go:generate go run ../cmd/fleetcdk generate --package provider --provider hashicorp/kubernetes@3.1.0 --with-provider
//go:generate go run ../internal/cmd/kindsgen provider
