// Package keyvault names secrets in Azure Key Vault, for the Arm constructs.
// The fleetcdk provider or Azure reads such a secret during the apply, so it reaches neither cdk.tf.json nor Terraform's plan or state.
package keyvault

// Secret refers to a secret. For an ARM template, its vault must be enabled for template deployment.
type Secret struct {
	// VaultId is the vault's resource ID. Required.
	VaultId *string
	// Name is the secret's name in the vault. Required.
	Name *string
	// Version pins a version, and a new one is deployed when it changes.
	// Unset, Azure reads the latest each time that something else in the construct changes.
	Version *string
}
