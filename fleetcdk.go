// Package fleetcdk is the top of a construct library for CDK for Terraform that describes a fleet of
// Kubernetes clusters. The constructs are in the packages below it; start with clusterrole or fleet.
package fleetcdk

import "embed"

// Schemas holds the model of every construct in this library, as the files that schema.Unmarshal reads.
// It lets tools know the constructs without importing cdktf.
//
//go:embed */*.gen.json everyday/*/*.gen.json hive/*/*.gen.json
var Schemas embed.FS

// ProviderSource holds all that the library's Terraform provider is built from, so that a program
// builds the one of its own version, wherever it runs. It serves this library's own packages, and may change.
//
//go:embed go.mod go.sum cmd/terraform-provider-fleetcdk/main.go internal/kube/*.go internal/direct/*.go
//go:embed internal/direct/cluster/*.go internal/direct/fields/*.go internal/direct/plugin/*.go
//go:embed internal/direct/cloud/*.go internal/direct/azure/*.go internal/direct/hub/*.go
var ProviderSource embed.FS
