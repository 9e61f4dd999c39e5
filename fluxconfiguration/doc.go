// Package fluxconfiguration has Azure keep a cluster in step with Git, an OCI registry, a bucket or a blob container, through Flux v2.
//
// [FluxConfiguration] (AKS) and [ArcFluxConfiguration] are azurerm's resources, with the API of `cdktf get`.
// [ArmFluxConfiguration] has the inputs, outputs and types of cluster that they lack. It goes through the fleetcdk provider, or else an ARM template.
// Each needs the microsoft.flux extension on its cluster first.
package fluxconfiguration

//go:generate go run ../cmd/fleetcdk generate --provider hashicorp/azurerm@4.74.0 --package fluxconfiguration --resource azurerm_kubernetes_flux_configuration=FluxConfiguration --resource azurerm_arc_kubernetes_flux_configuration=ArcFluxConfiguration
//go:generate go run ../internal/cmd/armgen
