// Package privatelink lets a cluster reach Azure's configuration service through a private endpoint.
// azurerm has no resource for it, so [PrivateLinkScope] and [PrivateEndpointConnection] go through the fleetcdk provider, or else ARM templates.
package privatelink

//go:generate go run ../internal/cmd/armgen
