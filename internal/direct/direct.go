// Package direct names the library's own Terraform provider, which talks to API servers, Azure and Google directly.
//
// The folder holds the provider: cluster is its client of Kubernetes, and fields compares objects. azure and hub are its clients of
// the clouds, and cloud is what those share. plugin speaks to Terraform, and install builds it and puts it where Terraform looks.
// It may import the base below check, and no engine. The library imports only this package and install, so that a program compiles no client.
package direct

// The provider's name, and its address. No one can register a host under .invalid, so no registry can answer for it.
const (
	Name   = "fleetcdk"
	Source = "fleetcdk.invalid/fleetcdk/fleetcdk"
)

// The provider's Terraform types. Object is a data source too, and Objects is only that.
const (
	Object  = Name + "_object"
	Patch   = Name + "_patch"
	Objects = Name + "_objects"
)

// The types that call Azure and Google. HubMembership and HubIamPolicy are data sources too.
const (
	AzureResource = Name + "_azure_resource"
	// AzureLookup only reads. It is a resource because the constructs that it carries have a resource's API.
	AzureLookup   = Name + "_azure_lookup"
	HubMembership = Name + "_hub_membership"
	HubIamPolicy  = Name + "_hub_membership_iam_policy"
	HubFeature    = Name + "_hub_feature_membership"
)

// KeyVaultValues is the attribute of an AzureResource that has the shape of SecretValues, with references to Key Vault for its values.
const KeyVaultValues = "key_vault_values"

// The summaries of the provider's warnings that `fleetcdk status` reads.
const (
	DeletingWarning     = "The object is being deleted"
	ExistsWarning       = "The object exists already"
	AdoptionWarning     = "Taking the object over changes it"
	UnknownDriftWarning = "Drift is unknown"
	UncheckedWarning    = "The server has not accepted this at plan time"
)

// ImportID names an object for an import, in the form that kubernetes_manifest has.
func ImportID(apiVersion, kind, namespace, name string) string {
	if namespace != "" {
		kind += ",namespace=" + namespace
	}
	return "apiVersion=" + apiVersion + ",kind=" + kind + ",name=" + name
}
