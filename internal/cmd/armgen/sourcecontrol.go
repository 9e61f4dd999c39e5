package main

import "github.com/fleetcdk/fleetcdk/schema"

func sourceControlConfiguration() description {
	return description{
		goName: "SourceControlConfiguration", armType: "sourceControlConfigurations", apiVersion: "2023-05-01", what: "a Flux v1 configuration",
		deprecated: "Azure has retired Flux v1, and has made no new configurations since 2024-01-01. Convert it with ToFluxV2.",
		address:    onCluster(segment),
		fields: []*schema.Field{
			required("repositoryUrl", text),
			optional("operatorInstanceName", text),
			optional("operatorNamespace", namespaceName()),
			noted(optional("operatorParams", text), "Flags for the Flux daemon, such as --git-branch=main."),
			optional("operatorScope", defaulting(enum("OperatorScope", "cluster", "namespace"), "cluster")),
			optional("operatorType", enum("OperatorType", "Flux")),
			noted(optional("sshKnownHostsContents", text), "In base64."),
			optional("enableHelmOperator", boolean),
			optional("helmOperatorProperties", object(optional("chartValues", text), optional("chartVersion", text))),
			secret("configurationProtectedSettings", mapOf(text)),
			output("complianceStatus", textOutputs("complianceState", "lastConfigApplied", "message", "messageLevel")),
			output("provisioningState", text),
			output("repositoryPublicKey", text),
		},
	}
}
