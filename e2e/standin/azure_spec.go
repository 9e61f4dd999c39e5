package standin

import "errors"

// The request bodies of Microsoft.KubernetesConfiguration, after Azure/azure-rest-api-specs.

const namespace = "Microsoft.KubernetesConfiguration"

// azureType is one resource type of the namespace.
type azureType struct {
	versions map[string]azureVersion
	// patch limits a PATCH. What it leaves is checked as a PUT is.
	patch shape
	// onAgent is set for a type whose every write waits for the cluster's agent, unless a delete is forced.
	onAgent bool
	// fixed holds the dotted paths that only a create may set.
	fixed []string
	// complete checks what a shape cannot, and adds what the service works out.
	complete func(resource, properties Object) error
}

type azureVersion struct {
	// body is that of a PUT.
	body shape
	// lacks holds the dotted paths that came with newer versions.
	lacks []string
}

func patchOf(properties ...string) shape {
	return object(fields{"properties": object(fields{}.with(anything, properties...))})
}

var azureTypes = map[string]azureType{
	"extensions": {
		versions: map[string]azureVersion{"2023-05-01": {body: extension}, "2024-11-01": {body: extension}},
		patch:    patchOf("autoUpgradeMinorVersion", "releaseTrain", "version", "configurationSettings", "configurationProtectedSettings"),
		onAgent:  true,
		fixed:    []string{"properties.extensionType", "properties.scope", "identity.type", "plan"},
		complete: completeExtension,
	},
	"fluxConfigurations": {
		versions: map[string]azureVersion{
			"2023-05-01": {fluxConfiguration(nil, nil), []string{"properties.ociRepository", "properties.gitRepository.provider"}},
			"2024-11-01": {fluxConfiguration(oneOf("Azure", "Generic"), nil), []string{"properties.ociRepository"}},
			"2025-04-01": {body: fluxConfiguration(oneOf("Azure", "Generic", "GitHub"), ociRepository)},
		},
		patch:    patchOf("sourceKind", "suspend", "gitRepository", "bucket", "azureBlob", "ociRepository", "kustomizations", "configurationProtectedSettings"),
		onAgent:  true,
		fixed:    []string{"properties.scope", "properties.namespace"},
		complete: completeFluxConfiguration,
	},
	"sourceControlConfigurations": {
		versions: map[string]azureVersion{"2023-05-01": {body: sourceControlConfiguration}},
		complete: func(_, properties Object) error {
			properties["repositoryPublicKey"] = PublicKey
			properties["complianceStatus"] = Object{"complianceState": "Installed", "lastConfigApplied": timestamp, "messageLevel": "Information"}
			return nil
		},
	},
	"privateLinkScopes": {
		versions: map[string]azureVersion{"2022-04-02-preview": {body: privateLinkScope}},
		patch:    object(fields{"tags": anything}),
		fixed:    []string{"location"},
		complete: func(_, properties Object) error {
			properties["privateLinkScopeId"] = GeneratedID
			properties["privateEndpointConnections"] = []any{}
			return nil
		},
	},
	"privateLinkScopes/privateEndpointConnections": {
		versions: map[string]azureVersion{"2022-04-02-preview": {body: privateEndpointConnection}},
		complete: func(_, properties Object) error {
			properties["privateEndpoint"] = Object{"id": "/subscriptions/" + Subscription + "/resourceGroups/network/providers/Microsoft.Network/privateEndpoints/fleet"}
			return nil
		},
	},
}

// What the stand-in answers where Azure would make a value up.
const (
	PublicKey      = "ssh-ed25519 c3RhbmQtaW4="
	GeneratedID    = "00000000-0000-0000-0000-000000000004"
	CurrentVersion = "1.16.0"
)

func azureResource(top, properties fields) shape {
	top["properties"] = object(properties.with(readOnly, "provisioningState")).required()
	return object(top.with(readOnly, "id", "name", "type", "systemData"))
}

func identity(types ...any) shape {
	return object(fields{"type": oneOf(types...)}.with(readOnly, "principalId", "tenantId"))
}

var extension = azureResource(fields{
	"identity": identity("SystemAssigned"),
	"plan":     object(texts("promotionCode", "version").with(text.required(), "name", "publisher", "product")),
}, fields{
	"extensionType":           text,
	"autoUpgradeMinorVersion": boolean.or(true),
	"releaseTrain":            text.or("Stable"),
	"version":                 text,
	"scope": object(fields{
		"cluster":   object(texts("releaseNamespace")),
		"namespace": object(texts("targetNamespace")),
	}),
	"configurationSettings":          mapOf(text),
	"configurationProtectedSettings": mapOf(text).secret(),
	"statuses": listOf(object(texts("code", "displayStatus", "message", "time").
		with(oneOf("Error", "Warning", "Information").or("Information"), "level"))),
	"aksAssignedIdentity": identity("SystemAssigned", "UserAssigned"),
}.with(readOnly, "currentVersion", "errorInfo", "customLocationSettings", "packageUri", "isSystemExtension"))

func completeExtension(resource, properties Object) error {
	if textAt(properties, "version") != "" && properties["autoUpgradeMinorVersion"] == true {
		return errors.New("a version needs autoUpgradeMinorVersion false")
	}
	// In Azure, the extension's type chooses the scope.
	if len(objectAt(properties, "scope")) == 0 {
		properties["scope"] = Object{"cluster": Object{"releaseNamespace": textAt(resource, "name") + "-system"}}
	}
	properties["currentVersion"] = CurrentVersion
	if version := textAt(properties, "version"); version != "" {
		properties["currentVersion"] = version
	}
	properties["isSystemExtension"] = false
	for _, identity := range []Object{objectAt(resource, "identity"), objectAt(properties, "aksAssignedIdentity")} {
		if identity != nil {
			identity["principalId"], identity["tenantId"] = GeneratedID, tenant
		}
	}
	return nil
}

func source(names ...string) fields {
	return texts(names...).with(text, "url", "localAuthRef").with(integer.or(600.0), "timeoutInSeconds", "syncIntervalInSeconds")
}

var ociRepository = object(source("serviceAccountName").
	with(boolean.or(false), "insecure", "useWorkloadIdentity").
	with(object(texts("tag", "semver", "digest")), "repositoryRef").
	with(object(fields{"mediaType": text, "operation": oneOf("extract", "copy").or("extract")}), "layerSelector").
	with(object(fields{}.with(text.secret(), "clientCertificate", "privateKey", "caCertificate")), "tlsConfig").
	with(object(fields{"provider": text, "verificationConfig": mapOf(text), "matchOidcIdentity": listOf(object(texts("issuer", "subject")))}), "verify"))

// fluxConfiguration takes nil for a field that the version lacks.
func fluxConfiguration(gitProvider, oci shape) shape {
	git := source("sshKnownHosts", "httpsUser", "httpsCACert").with(object(texts("branch", "tag", "semver", "commit")), "repositoryRef")
	kinds := []any{"GitRepository", "Bucket", "AzureBlob"}
	if oci != nil {
		kinds = append(kinds, "OCIRepository")
	}
	return azureResource(fields{}, fields{
		"scope":         oneOf("cluster", "namespace").or("cluster"),
		"namespace":     text.or("default"),
		"sourceKind":    oneOf(kinds...).or("GitRepository"),
		"suspend":       boolean.or(false),
		"gitRepository": object(git.with(gitProvider, "provider")),
		"ociRepository": oci,
		"bucket":        object(source("bucketName", "accessKey").with(boolean.or(true), "insecure")),
		"azureBlob": object(source("containerName").
			with(text.secret(), "accountKey", "sasToken").
			with(object(texts("clientId")), "managedIdentity").
			with(object(texts("clientId", "tenantId").
				with(text.secret(), "clientSecret", "clientCertificate", "clientCertificatePassword").
				with(boolean.or(false), "clientCertificateSendChain")), "servicePrincipal")),
		"kustomizations": mapOf(object(fields{
			"name":                   readOnly,
			"path":                   text.or(""),
			"dependsOn":              listOf(text),
			"retryIntervalInSeconds": integer,
			"wait":                   boolean.or(true),
			"postBuild": object(fields{
				"substitute":     mapOf(text),
				"substituteFrom": listOf(object(texts("kind", "name").with(boolean.or(false), "optional"))),
			}),
		}.with(integer.or(600.0), "timeoutInSeconds", "syncIntervalInSeconds").with(boolean.or(false), "prune", "force"))),
		"configurationProtectedSettings": mapOf(text).secret(),
		"waitForReconciliation":          boolean,
		"reconciliationWaitDuration":     text,
	}.with(readOnly, "statuses", "repositoryPublicKey", "sourceSyncedCommitId", "sourceUpdatedAt", "statusUpdatedAt", "complianceState", "errorMessage"))
}

func completeFluxConfiguration(resource, properties Object) error {
	for name, kustomization := range objectAt(properties, "kustomizations") {
		objectAt(kustomization)["name"] = name
	}
	properties["repositoryPublicKey"] = PublicKey
	properties["complianceState"] = "Compliant"
	properties["statusUpdatedAt"] = timestamp
	properties["statuses"] = []any{Object{
		"name": resource["name"], "namespace": properties["namespace"], "kind": properties["sourceKind"], "complianceState": "Compliant",
		"statusConditions": []any{Object{"type": "Ready", "status": "True", "lastTransitionTime": timestamp}},
	}}
	return nil
}

var sourceControlConfiguration = azureResource(fields{}, fields{
	"operatorNamespace":              text.or("default"),
	"operatorType":                   oneOf("Flux"),
	"operatorScope":                  oneOf("cluster", "namespace").or("cluster"),
	"configurationProtectedSettings": mapOf(text), // The spec does not mark these as secret, so they come back.
	"enableHelmOperator":             boolean,
	"helmOperatorProperties":         object(texts("chartVersion", "chartValues")),
}.with(text, "repositoryUrl", "operatorInstanceName", "operatorParams", "sshKnownHostsContents").
	with(readOnly, "repositoryPublicKey", "complianceStatus"))

var privateLinkScope = azureResource(fields{"location": text.required(), "tags": mapOf(text)}, fields{
	"clusterResourceId":   text.required(),
	"publicNetworkAccess": oneOf("Enabled", "Disabled").or("Disabled"),
}.with(readOnly, "privateLinkScopeId", "privateEndpointConnections"))

var privateEndpointConnection = azureResource(fields{}, fields{
	"privateEndpoint": object(fields{"id": readOnly}),
	"privateLinkServiceConnectionState": object(texts("description", "actionsRequired").
		with(oneOf("Pending", "Approved", "Rejected"), "status")).required(),
})
