// Package extension installs Azure's cluster extensions, such as Flux, on Kubernetes clusters.
//
// [Extension] (AKS) and [ArcExtension] are azurerm's resources, with the API of `cdktf get`.
// [ArmExtension] has the inputs, outputs and types of cluster that they lack. It goes through the fleetcdk provider, or else an ARM template.
// No plan shows the protected settings of any of them.
package extension

//go:generate go run ../cmd/fleetcdk generate --provider hashicorp/azurerm@4.74.0 --package extension --resource azurerm_kubernetes_cluster_extension=Extension --resource azurerm_arc_kubernetes_cluster_extension=ArcExtension
//go:generate go run ../internal/cmd/armgen

// TypeFlux is the ExtensionType of Flux v2, which every Flux configuration needs on its cluster.
const TypeFlux = "microsoft.flux"
