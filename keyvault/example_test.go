package keyvault_test

import (
	"fmt"
	"regexp"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/extension"
	"github.com/fleetcdk/fleetcdk/keyvault"
)

func ExampleSecret() {
	stack := cdktf.NewTerraformStack(cdktf.Testing_App(nil), new("edge"))
	const vault = "/subscriptions/0/resourceGroups/fleet/providers/Microsoft.KeyVault/vaults/fleet"
	extension.NewArmExtension(stack, new("backup"), &extension.ArmExtensionConfig{
		ResourceGroupName:   new("fleet"),
		ClusterResourceName: new(extension.ClusterResourceNameManagedClusters),
		ClusterName:         new("edge"),
		Name:                new("backup"),
		ExtensionType:       new("example.backup"),
		ConfigurationProtectedSettingsFromKeyVault: map[string]*keyvault.Secret{
			"licenceKey": {VaultId: new(vault), Name: new("backup-licence")},
		},
	})

	// The template holds only the name of a parameter.
	fmt.Println(regexp.MustCompile(`\[parameters.*?]`).FindString(*cdktf.Testing_Synth(stack, nil)))
	// Output: [parameters('keyVault1')]
}
