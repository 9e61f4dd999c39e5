package main

import "github.com/fleetcdk/fleetcdk/schema"

const privateLinkVersion = "2022-04-02-preview"

var (
	privateEndpoint = named("PrivateEndpoint", textOutputs("id"))
	connectionState = named("ConnectionState", object(
		required("status", enum("ConnectionStatus", "Pending", "Approved", "Rejected")),
		optional("description", text),
		optional("actionsRequired", text),
	))
)

func privateLinkScope() description {
	return description{
		goName: "PrivateLinkScope", armType: "privateLinkScopes", apiVersion: privateLinkVersion, what: "a private link scope for a cluster's configuration service",
		address: []*schema.Field{required("name", segment)},
		fields: []*schema.Field{
			noted(optional("location", text), "Unset, it is the resource group's."),
			optional("tags", mapOf(text)),
			noted(required("clusterResourceId", text), "The ID of an AKS cluster."),
			optional("publicNetworkAccess", enum("PublicNetworkAccess", "Enabled", "Disabled")),
			output("privateEndpointConnections", listOf(extended(textOutputs("id", "name", "type"),
				output("systemData", systemData),
				output("properties", object(
					output("privateEndpoint", privateEndpoint),
					output("privateLinkServiceConnectionState", connectionState),
					output("provisioningState", text),
				)),
			))),
			output("privateLinkScopeId", text),
			output("provisioningState", text),
		},
	}
}

func privateEndpointConnection() description {
	return description{
		goName: "PrivateEndpointConnection", armType: "privateLinkScopes/privateEndpointConnections", apiVersion: privateLinkVersion,
		what:    "the approval of a private endpoint's connection to a private link scope",
		address: []*schema.Field{required("scopeName", segment), required("name", segment)},
		fields: []*schema.Field{
			required("privateLinkServiceConnectionState", connectionState),
			output("privateEndpoint", privateEndpoint),
			output("provisioningState", text),
		},
	}
}
