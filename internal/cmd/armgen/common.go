package main

import (
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/arm"
	"github.com/fleetcdk/fleetcdk/schema"
)

const module = "github.com/fleetcdk/fleetcdk"

// description is one type under Microsoft.KubernetesConfiguration. Its fields have Azure's names,
// and those under "properties" stand beside the rest.
type description struct {
	goName, armType, apiVersion string
	// what names one such resource, with its article.
	what       string
	deprecated string
	// canForce is set for a type whose DELETE takes forceDelete.
	canForce bool
	// address holds the inputs that pick the resource out, which are all that a lookup takes.
	address []*schema.Field
	fields  []*schema.Field
}

// resources gives the construct and its lookup.
func (d description) resources() []*schema.Resource {
	address := append([]*schema.Field{required("resourceGroupName", segment)}, d.address...)
	fields := append(slices.Clone(d.fields),
		noted(output("id", text), "The ID of the resource itself, not of its deployment."), output("type", text), output("systemData", systemData))

	found := slices.Clone(address)
	for _, f := range fields {
		found = append(found, &schema.Field{Name: f.Name, Type: f.Type, Computed: true, Sensitive: f.Sensitive})
	}
	if d.canForce {
		fields = append(fields, noted(optional("@forceDelete", boolean),
			"True has a destroy drop the resource without waiting for its cluster. It needs the fleetcdk provider, and must be deployed first."))
	}
	managed := object(slices.Concat(address, fields, []*schema.Field{noted(timeouts(), "It needs the fleetcdk provider.")})...)
	managed.Walk(addKeyVaultFields)

	construct := schema.Resource{
		GoName:     d.goName,
		Doc:        "manages " + d.what + ".\nWithout the fleetcdk provider it is an ARM template deployment.",
		Deprecated: d.deprecated,
		Mode:       schema.ModeResource,
		Type:       "azurerm_resource_group_template_deployment",
		Provider:   schema.Provider{Name: "azurerm", Source: "hashicorp/azurerm", Version: "4.74.0"},
		Carrier:    schema.CarrierARMDeployment,
		ARM:        &schema.ARM{Type: "Microsoft.KubernetesConfiguration/" + d.armType, APIVersion: d.apiVersion},
		Root:       managed,
	}
	lookup := construct
	lookup.Lookup, lookup.Deprecated, lookup.Root = true, "", object(found...)
	lookup.Carrier = schema.CarrierARMLookup
	lookup.Doc = "reads " + d.what + ".\nWithout the fleetcdk provider it reads only once, through an ARM template deployment that makes nothing."
	return []*schema.Resource{&construct, &lookup}
}

// addKeyVaultFields puts a field that takes Key Vault references after each secret of t.
func addKeyVaultFields(t *schema.Type) {
	var fields []*schema.Field
	for _, f := range t.Fields {
		fields = append(fields, f)
		if !f.Sensitive {
			continue
		}
		f.Doc = strings.TrimSpace(f.Doc + " In a template it makes every plan show an update, which the FromKeyVault field after it does not.")
		reference := keyVaultSecret
		if f.Type.Kind == schema.Map {
			reference = mapOf(reference)
		}
		fields = append(fields, noted(optional(f.Name+arm.FromKeyVault, reference), "The value is read from Key Vault whenever the resource is written."))
	}
	t.Fields = fields
}

func timeouts() *schema.Field {
	return optional("@timeouts", &schema.Type{
		Kind: schema.Object, GoName: "Timeouts", GoPackage: module + "/manifest",
		Fields: []*schema.Field{optional("create", text), optional("update", text), optional("delete", text)},
	})
}

var keyVaultSecret = &schema.Type{
	Kind: schema.Object, GoName: "Secret", GoPackage: module + "/keyvault",
	Fields: []*schema.Field{required("vaultId", text), required("name", text), optional("version", text)},
}

var systemData = named("SystemData", textOutputs("createdAt", "createdBy", "createdByType", "lastModifiedAt", "lastModifiedBy", "lastModifiedByType"))

// segment is a name in a resource ID, and so not an ID itself.
var segment = matching(`^[^/]+$`)

func onCluster(name *schema.Type) []*schema.Field {
	return []*schema.Field{
		noted(optional("clusterRp", enum("ClusterRp", "Microsoft.ContainerService", "Microsoft.Kubernetes", "Microsoft.HybridContainerService")),
			"It follows from ClusterResourceName, and is needed only when that is a token."),
		noted(required("clusterResourceName", enum("ClusterResourceName", "managedClusters", "connectedClusters", "provisionedClusters")),
			"Managed is AKS, connected is Arc, and provisioned is AKS on your own hardware."),
		required("clusterName", segment),
		required("name", name),
	}
}

func namespaceName() *schema.Type {
	return defaulting(matching(`^[-a-z0-9.]{1,253}$`), "default")
}
