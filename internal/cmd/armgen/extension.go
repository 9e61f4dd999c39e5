package main

import "github.com/fleetcdk/fleetcdk/schema"

func extension() description {
	identity := func(types *schema.Type) *schema.Type {
		return extended(textOutputs("principalId", "tenantId"), optional("type", types))
	}
	// An error's details are errors again, to any depth. The model has no cycles, so the third level is free-form.
	additionalInfo := named("ArmExtensionErrorAdditionalInfo", object(output("type", text), output("info", free)))
	errorDetail := func(detail *schema.Type) *schema.Type {
		return extended(textOutputs("code", "message", "target"), output("additionalInfo", listOf(additionalInfo)), output("details", listOf(detail)))
	}
	return description{
		goName: "ArmExtension", armType: "extensions", apiVersion: "2023-05-01", what: "a cluster extension", canForce: true,
		address: onCluster(segment),
		fields: []*schema.Field{
			required("extensionType", text),
			noted(optional("autoUpgradeMinorVersion", boolean), "Unset, it is true exactly when Version is unset."),
			optional("releaseTrain", defaulting(text, "Stable")),
			optional("version", text),
			noted(optional("scope", object(
				optional("cluster", object(optional("releaseNamespace", text))),
				optional("namespace", object(optional("targetNamespace", text))),
			)), "Set Cluster or Namespace, not both."),
			optional("configurationSettings", mapOf(text)),
			secret("configurationProtectedSettings", mapOf(text)),
			optional("aksAssignedIdentity", identity(enum("AksIdentityType", "SystemAssigned", "UserAssigned"))),
			noted(optional("identity", identity(enum("IdentityType", "SystemAssigned"))), "An extension on Arc needs one. The fleetcdk provider adds it, and a template does not."),
			optional("plan", object(
				required("name", text), required("product", text), required("publisher", text),
				optional("promotionCode", text), optional("version", text),
			)),
			optional("statuses", listOf(object(
				optional("code", text), optional("displayStatus", text),
				optional("level", defaulting(enum("Level", "Error", "Warning", "Information"), "Information")),
				optional("message", text), optional("time", text),
			))),
			output("currentVersion", text),
			output("customLocationSettings", mapOf(text)),
			output("errorInfo", errorDetail(errorDetail(free))),
			output("isSystemExtension", boolean),
			output("packageUri", text),
			output("provisioningState", text),
		},
	}
}
