package azure

import (
	"maps"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

const namespace = "Microsoft.KubernetesConfiguration"

// kind is what we know of one resource type. Its paths are dotted, and a test holds them to the constructs' models.
type kind struct {
	// name is the type below the namespace.
	name, apiVersion string
	// onCluster is set for a type that extends a cluster.
	onCluster bool
	// isApproval is set for a type that Azure makes itself, so that a create only fills it in.
	isApproval bool
	canForce   bool
	// top and properties hold the fields that can drift, at the top of a resource and in its properties.
	top, properties string
	// createOnly holds the fields that no update can change.
	createOnly []cloud.Field
}

const (
	extensions  = "extensions"
	scopes      = "privateLinkScopes"
	privateLink = "2022-04-02-preview"
)

var kinds = []*kind{
	{
		name: extensions, apiVersion: "2023-05-01", onCluster: true, canForce: true, top: "identity.type plan",
		properties: "extensionType autoUpgradeMinorVersion releaseTrain version scope configurationSettings aksAssignedIdentity.type",
		createOnly: []cloud.Field{fixed("properties.extensionType", nil), fixed("properties.scope", nil), fixed("identity.type", nil), fixed("plan", nil)},
	},
	{
		name: "fluxConfigurations", apiVersion: "2025-04-01", onCluster: true, canForce: true,
		properties: "scope namespace sourceKind gitRepository bucket azureBlob ociRepository kustomizations suspend waitForReconciliation reconciliationWaitDuration",
		createOnly: []cloud.Field{fixed("properties.scope", "cluster"), fixed("properties.namespace", "default")},
	},
	{
		name: "sourceControlConfigurations", apiVersion: "2023-05-01", onCluster: true,
		properties: "repositoryUrl operatorInstanceName operatorNamespace operatorParams operatorScope operatorType sshKnownHostsContents " +
			"enableHelmOperator helmOperatorProperties",
	},
	{
		name: scopes, apiVersion: privateLink, top: "location tags", properties: "clusterResourceId publicNetworkAccess",
		createOnly: []cloud.Field{fixed("location", nil)},
	},
	{name: scopes + "/privateEndpointConnections", apiVersion: privateLink, isApproval: true, properties: "privateLinkServiceConnectionState"},
}

// secretProperties holds the secrets of all types. Not every spec promises to keep them out of an answer.
const secretProperties = "configurationProtectedSettings azureBlob.accountKey azureBlob.sasToken azureBlob.servicePrincipal.clientSecret " +
	"azureBlob.servicePrincipal.clientCertificate azureBlob.servicePrincipal.clientCertificatePassword " +
	"ociRepository.tlsConfig.caCertificate ociRepository.tlsConfig.clientCertificate ociRepository.tlsConfig.privateKey"

func fixed(path string, unset any) cloud.Field {
	return cloud.Field{Path: strings.Split(path, "."), Default: unset}
}

func paths(prefix, dotted string) (all [][]string) {
	for path := range strings.FieldsSeq(dotted) {
		all = append(all, strings.Split(prefix+path, "."))
	}
	return all
}

// kindOf gives nil for a type that we do not know.
func kindOf(azureType string) *kind {
	for _, k := range kinds {
		if strings.EqualFold(azureType, namespace+"/"+k.name) {
			return k
		}
	}
	return nil
}

func withoutSecrets(resource cloud.Object) cloud.Object {
	for _, path := range paths("properties.", secretProperties) {
		resource = fields.With(resource, nil, path...)
	}
	return resource
}

// inputs leaves out what Azure changes by itself.
func (k *kind) inputs(resource cloud.Object) cloud.Object {
	out := cloud.Object{"properties": cloud.Object{}}
	for _, path := range append(paths("", k.top), paths("properties.", k.properties)...) {
		out = fields.With(out, fields.Get(resource, path...), path...)
	}
	if fields.Get(out, "properties", "autoUpgradeMinorVersion") == true {
		out = fields.With(out, nil, "properties", "version")
	}
	kustomizations, _ := fields.Get(out, "properties", "kustomizations").(cloud.Object)
	for name := range maps.Keys(kustomizations) {
		out = fields.With(out, nil, "properties", "kustomizations", name, "name")
	}
	return withoutSecrets(out)
}
