package synthcheck_test

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/extension"
	"github.com/fleetcdk/fleetcdk/filecheck"
	"github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/keyvault"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

func secretOrLiteral(s cdktf.TerraformStack, id string, wrong slip) *string {
	return either(wrong, cdktf.NewTerraformVariable(s, &id, &cdktf.TerraformVariableConfig{Sensitive: new(true)}).StringValue(), new("hunter2"))
}

func fluxOnArc(s cdktf.TerraformStack, wrong slip) {
	group, clusters, cluster := new("g"), new("connectedClusters"), new("c")
	installed := extension.NewArmExtension(s, new("extension"), &extension.ArmExtensionConfig{
		ResourceGroupName: group, ClusterResourceName: clusters, ClusterName: cluster, Name: new("flux"),
		ExtensionType: new("microsoft.flux"), Version: new("1.2.3"), ReleaseTrain: new("Preview"),
		Identity: &extension.ArmExtensionIdentity{Type: new("SystemAssigned")},
	})
	extension.LookupArmExtension(s, new("lookup"), &extension.LookupArmExtensionConfig{
		ResourceGroupName: group, ClusterResourceName: clusters, ClusterName: cluster, Name: new("flux"),
	})
	fluxconfiguration.NewArmFluxConfiguration(s, new("oci"), &fluxconfiguration.ArmFluxConfigurationConfig{
		ResourceGroupName: group, ClusterResourceName: clusters, ClusterName: cluster, Name: new("oci"),
		DependsOn: either(wrong, &[]cdktf.ITerraformDependable{installed}, nil),
		OciRepository: &fluxconfiguration.ArmFluxConfigurationOciRepository{
			Url: new("oci://example.com/r" + either(wrong, "", ":v1")),
			TlsConfig: &fluxconfiguration.ArmFluxConfigurationOciRepositoryTlsConfig{
				CaCertificate: new("Y2E="), ClientCertificate: new("Y2VydA=="), PrivateKey: secretOrLiteral(s, "key", wrong),
			},
		},
	})
	fluxconfiguration.NewArmFluxConfiguration(s, new("git"), &fluxconfiguration.ArmFluxConfigurationConfig{
		ResourceGroupName: group, ClusterResourceName: clusters, ClusterName: cluster, Name: new("git"),
		DependsOn:     &[]cdktf.ITerraformDependable{installed},
		GitRepository: &fluxconfiguration.ArmFluxConfigurationGitRepository{Url: new(either(wrong, "ssh", "https") + "://example.com/r"), Provider: new("Generic")},
		ConfigurationProtectedSettingsFromKeyVault: map[string]*keyvault.Secret{
			"sshPrivateKey": {VaultId: new("/subscriptions/s/resourceGroups/g/providers/Microsoft.KeyVault/vaults/vault"), Name: new("key")},
		},
	})
}

func regionalMembership(s cdktf.TerraformStack, wrong slip) {
	m := membership.NewHubMembership(s, new("membership"), &membership.HubMembershipConfig{MembershipId: new("m"), Location: new("us-east1")})
	membership.LookupHubMembership(s, new("lookup"), &membership.LookupHubMembershipConfig{MembershipId: m.MembershipId(), Location: m.Location()})
	membership.NewHubMembershipIamPolicy(s, new("policy"), &membership.HubMembershipIamPolicyConfig{MembershipId: m.MembershipId(), Location: m.Location()})
	membership.NewFeatureMembership(s, new("mesh"), &membership.FeatureMembershipConfig{
		Feature: new("servicemesh"), Location: new("global"), Membership: m.MembershipId(), MembershipLocation: either(wrong, m.Location(), nil),
		Mesh: &membership.FeatureMembershipMesh{Management: new(either(wrong, "MANAGEMENT_AUTOMATIC", "AUTOMATIC"))},
	})
}

func ownProvider(s cdktf.TerraformStack, wrong slip) {
	provider.NewFleetcdkProvider(s, new("fleetcdk"), &provider.FleetcdkProviderConfig{
		Azure:  &provider.FleetcdkProviderAzure{SubscriptionId: new("s"), ClientSecret: secretOrLiteral(s, "azure", wrong)},
		Google: &provider.FleetcdkProviderGoogle{Project: new("p"), Credentials: new("key.json"), AccessToken: secretOrLiteral(s, "google", wrong)},
	})
}

// No stack here names a cluster for its provider.
func TestCloudsAreCheckedOnEachRoute(t *testing.T) {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	const literal = "terraform/literal-secret"
	for name, c := range map[string]struct {
		build func(cdktf.TerraformStack, slip)
		want  []string
	}{
		"template": {func(s cdktf.TerraformStack, wrong slip) {
			provider.NewAzurermProvider(s, new("azurerm"), &provider.AzurermProviderConfig{Features: []*provider.AzurermProviderFeatures{{}}})
			fluxOnArc(s, wrong)
		}, []string{"flux/credentials", "flux/extension-order", "flux/url", literal}},
		"azure": {func(s cdktf.TerraformStack, wrong slip) {
			ownProvider(s, false)
			fluxOnArc(s, wrong)
		}, []string{"flux/credentials", "flux/extension-order", "flux/url", literal}},
		"google": {func(s cdktf.TerraformStack, wrong slip) {
			ownProvider(s, false)
			regionalMembership(s, wrong)
		}, []string{"google/feature-location", "google/feature-value"}},
		"provider": {ownProvider, []string{literal, literal}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, wrong := range []slip{false, true} {
				app := newApp(t)
				stack := cdktf.NewTerraformStack(app, new("s"))
				c.build(stack, wrong)
				atSynth := synthcheck.Findings(stack)
				app.Synth()
				files, err := filecheck.Read(*app.Outdir())
				if err != nil {
					t.Fatal(err)
				}
				for _, findings := range [][]check.Finding{atSynth, files.Check(check.Options{})} {
					var got []string
					for _, f := range findings {
						got = append(got, f.Rule)
					}
					if slices.Sort(got); !slices.Equal(got, either(wrong, nil, c.want)) {
						t.Errorf("got %v, want %q", findings, either(wrong, nil, c.want))
					}
				}
			}
		})
	}
}
