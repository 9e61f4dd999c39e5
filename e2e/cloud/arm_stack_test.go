package cloud

import (
	"fmt"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/extension"
	flux "github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/keyvault"
	"github.com/fleetcdk/fleetcdk/privatelink"
	"github.com/fleetcdk/fleetcdk/sourcecontrol"
)

const vault = group + "/providers/Microsoft.KeyVault/vaults/fleet"

// armStack has every construct that goes through a template, with every input. Revision 2 changes each
// of them, renames one, and gives two their secrets as plain values.
type armStack struct {
	cdktf.TerraformStack
	revision float64
	group    *string
	secret   *string
}

func armRevision(revision float64) func(cdktf.TerraformStack) {
	return func(stack cdktf.TerraformStack) {
		azurerm(stack)
		armConstructs(stack, revision)
	}
}

func armConstructs(stack cdktf.TerraformStack, revision float64) armStack {
	s := armStack{stack, revision, new("fleet"), variable(stack, "secret", cdktf.TerraformVariableConfig{}).StringValue()}
	s.extensions()
	s.fluxConfigurations()
	s.sourceControl()
	s.privateLink()
	return s
}

func (s armStack) fromVault() *keyvault.Secret {
	return &keyvault.Secret{VaultId: new(vault), Name: new("key")}
}

func (s armStack) token(name string, value any) cdktf.TerraformVariable {
	return variable(s.TerraformStack, name, cdktf.TerraformVariableConfig{Default: value})
}

func (s armStack) extensions() {
	text := variable(s.TerraformStack, "awkward", cdktf.TerraformVariableConfig{}).StringValue()
	full := extension.NewArmExtension(s.TerraformStack, new("extension"), &extension.ArmExtensionConfig{
		ResourceGroupName: s.group, ClusterResourceName: new(extension.ClusterResourceNameProvisionedClusters), ClusterName: new("edge"),
		Name: new("flux"), ExtensionType: new(extension.TypeFlux), ReleaseTrain: new("Preview"),
		AutoUpgradeMinorVersion: s.token("upgrade", "false").Value(),
		Version:                 new("${null}"),
		Scope:                   &extension.ArmExtensionScope{Cluster: &extension.ArmExtensionScopeCluster{ReleaseNamespace: new("flux-system")}},
		AksAssignedIdentity:     &extension.ArmExtensionAksAssignedIdentity{Type: new(extension.AksIdentityTypeUserAssigned)},
		Identity:                &extension.ArmExtensionIdentity{Type: new(extension.IdentityTypeSystemAssigned)},
		Plan:                    &extension.ArmExtensionPlan{Name: new("n"), Product: new("p"), Publisher: new("by"), PromotionCode: new("c"), Version: new("1")},
		Statuses: []*extension.ArmExtensionStatuses{
			{Code: new("c"), DisplayStatus: new("d"), Level: new(extension.LevelWarning), Message: new("m"), Time: new("t")},
		},
		ConfigurationSettings: &map[string]*string{
			"literal": flux.Literal(awkward), "token": text, "mixed": new(`["` + *text + `"]`), "open": new("[a] b"), "doubled": new("[[a]"),
			"revision": s.token("revision", s.revision).StringValue(),
		},
		ConfigurationProtectedSettingsFromKeyVault: map[string]*keyvault.Secret{"it's": s.fromVault()},
	})
	if s.revision == 2 {
		full.SetConfigurationProtectedSettings(cdktf.Token_AsStringMap(
			variable(s.TerraformStack, "secrets", cdktf.TerraformVariableConfig{Type: new("map(string)")}).Value(), nil))
	}

	clusters := cdktf.TerraformIterator_FromList(jsii.Strings("aks", "aks2"))
	extension.NewArmExtension(s.TerraformStack, new("each"), &extension.ArmExtensionConfig{
		ForEach:           clusters,
		ResourceGroupName: s.group, ClusterResourceName: new(extension.ClusterResourceNameManagedClusters), ClusterName: cdktf.Token_AsString(clusters.Value(), nil),
		Name: new(fmt.Sprint("dapr", s.revision)), ExtensionType: new("microsoft.dapr"), Version: new("1.2.3"),
		Scope:                 &extension.ArmExtensionScope{Namespace: &extension.ArmExtensionScopeNamespace{TargetNamespace: new("dapr")}},
		ConfigurationSettings: &map[string]*string{"[key]": new("[value]")},
	})

	found := extension.LookupArmExtension(s.TerraformStack, new("extension-lookup"), &extension.LookupArmExtensionConfig{
		ResourceGroupName: full.ResourceGroupName(), ClusterRp: full.ClusterRp(), ClusterResourceName: full.ClusterResourceName(),
		ClusterName: full.ClusterName(), Name: full.Name(),
	})
	outputs(s.TerraformStack, map[string]any{"extension": map[string]any{
		"id": full.Id(), "type": full.Type(), "principal": full.Identity().PrincipalId(), "level": full.Statuses().Get(new(0.0)).Level(),
		"absent": full.ErrorInfo().Code(), "created": full.SystemData().CreatedByType(),
		"foundId": found.Id(), "foundVersion": found.CurrentVersion(), "foundSystem": found.IsSystemExtension(),
		"foundSetting": cdktf.Fn_Lookup(found.ConfigurationSettings(), new("literal"), nil),
	}})
}

func (s armStack) fluxConfigurations() {
	config := func(name string) *flux.ArmFluxConfigurationConfig {
		return &flux.ArmFluxConfigurationConfig{
			ResourceGroupName: s.group, ClusterResourceName: new(flux.ClusterResourceNameConnectedClusters), ClusterName: new("arc"),
			Name: &name, Suspend: s.revision == 2,
		}
	}
	git := config("git")
	git.Scope, git.Namespace, git.SourceKind = new(flux.ScopeNamespace), new("apps"), new(flux.SourceKindGitRepository)
	git.WaitForReconciliation, git.ReconciliationWaitDuration = true, new("PT10M")
	git.GitRepository = &flux.ArmFluxConfigurationGitRepository{
		Url: new("https://example.com/fleet"), HttpsUser: new("flux"), HttpsCaCert: flux.Base64(new("ca")),
		RepositoryRef:         &flux.ArmFluxConfigurationGitRepositoryRepositoryRef{Branch: new("main"), Commit: new("abc123")},
		SyncIntervalInSeconds: s.token("interval", 90).NumberValue(), TimeoutInSeconds: new(30.0),
	}
	git.ConfigurationProtectedSettingsFromKeyVault = map[string]*keyvault.Secret{flux.SettingHttpsKey: s.fromVault()}
	git.Kustomizations = map[string]*flux.ArmFluxConfigurationKustomizations{
		"base": {},
		"apps": {
			Path: new("./apps"), DependsOn: s.token("needs", []string{"base"}).ListValue(), Prune: true, Force: true, Wait: false,
			RetryIntervalInSeconds: new(1.0), SyncIntervalInSeconds: new(2.0), TimeoutInSeconds: new(3.0),
			PostBuild: &flux.ArmFluxConfigurationKustomizationsPostBuild{
				Substitute:     &map[string]*string{"text": flux.Literal(awkward)},
				SubstituteFrom: []*flux.ArmFluxConfigurationKustomizationsPostBuildSubstituteFrom{{Kind: new(flux.SubstituteFromKindConfigMap), Name: new("vars"), Optional: true}},
			},
		},
	}
	made := flux.NewArmFluxConfiguration(s.TerraformStack, git.Name, git)

	bucket := config("bucket")
	bucket.ClusterResourceName, bucket.ClusterName = new(flux.ClusterResourceNameProvisionedClusters), new("edge")
	bucket.Bucket = &flux.ArmFluxConfigurationBucket{Url: new("https://s3.example.com"), BucketName: new("public"), Insecure: false}
	bucket.Kustomizations = map[string]*flux.ArmFluxConfigurationKustomizations{"copy": {Path: new("[a]"), Prune: true}}
	flux.NewArmFluxConfiguration(s.TerraformStack, bucket.Name, bucket)

	blob := config("blob")
	principal := &flux.ArmFluxConfigurationAzureBlobServicePrincipal{
		ClientId: new("client"), TenantId: new("tenant"), ClientCertificateSendChain: true, ClientCertificateFromKeyVault: s.fromVault(),
	}
	blob.AzureBlob = &flux.ArmFluxConfigurationAzureBlob{Url: new("https://fleet.blob.core.windows.net"), ContainerName: new("manifests"), ServicePrincipal: principal}
	if s.revision == 2 {
		principal.ClientCertificatePassword = s.secret
		blob.ConfigurationProtectedSettings = &map[string]*string{"literal": flux.Literal(hush + awkward)}
	}
	madeBlob := flux.NewArmFluxConfiguration(s.TerraformStack, blob.Name, blob)

	lookup := func(id string, name *string) flux.ArmFluxConfigurationLookup {
		return flux.LookupArmFluxConfiguration(s.TerraformStack, &id, &flux.LookupArmFluxConfigurationConfig{
			ResourceGroupName: s.group, ClusterResourceName: git.ClusterResourceName, ClusterName: git.ClusterName, Name: name,
		})
	}
	found, moving := lookup("flux-lookup", made.Name()), lookup("moving-lookup", made.Name())
	if s.revision == 2 {
		moving.SetName(madeBlob.Name())
	}
	outputs(s.TerraformStack, map[string]any{"moving": moving.SourceKind(), "flux": map[string]any{
		"key": made.RepositoryPublicKey(), "ready": made.Statuses().Get(new(0.0)).StatusConditions().Get(new(0.0)).Status(),
		"foundTimeout": found.Kustomizations().Get(new("apps")).TimeoutInSeconds(), "foundNeeds": found.Kustomizations().Get(new("apps")).DependsOn(),
	}})
}

func (s armStack) sourceControl() {
	v1 := &sourcecontrol.SourceControlConfigurationConfig{
		ResourceGroupName: s.group, ClusterResourceName: new(sourcecontrol.ClusterResourceNameManagedClusters), ClusterName: new("aks"),
		Name: new("legacy"), RepositoryUrl: new("ssh://git@example.com/fleet"), SshKnownHostsContents: flux.Base64(new("hosts")),
		OperatorInstanceName: new("flux"), OperatorNamespace: new("legacy"), OperatorScope: new(sourcecontrol.OperatorScopeNamespace),
		OperatorType:           new(sourcecontrol.OperatorTypeFlux),
		OperatorParams:         new(fmt.Sprintf("--git-branch='v%v' --git-path=apps --sync-garbage-collection", s.revision)),
		EnableHelmOperator:     true,
		HelmOperatorProperties: &sourcecontrol.SourceControlConfigurationHelmOperatorProperties{ChartValues: new("--set a=b"), ChartVersion: new("1.4.0")},

		ConfigurationProtectedSettingsFromKeyVault: map[string]*keyvault.Secret{flux.SettingSshPrivateKey: s.fromVault()},
	}
	made := sourcecontrol.NewSourceControlConfiguration(s.TerraformStack, new("v1"), v1) //nolint:staticcheck // It is retired, and still tested.
	v2, _ := sourcecontrol.ToFluxV2(v1)
	flux.NewArmFluxConfiguration(s.TerraformStack, new("v2"), v2)
	found := sourcecontrol.LookupSourceControlConfiguration(s.TerraformStack, new("v1-lookup"), &sourcecontrol.LookupSourceControlConfigurationConfig{
		ResourceGroupName: s.group, ClusterResourceName: v1.ClusterResourceName, ClusterName: v1.ClusterName, Name: made.Name(),
	})
	outputs(s.TerraformStack, map[string]any{"v1": map[string]any{"state": made.ComplianceStatus().ComplianceState(), "foundChart": found.HelmOperatorProperties().ChartVersion()}})
}

func (s armStack) privateLink() {
	scope := privatelink.NewPrivateLinkScope(s.TerraformStack, new("scope"), &privatelink.PrivateLinkScopeConfig{
		ResourceGroupName: s.group, Name: new("private"), ClusterResourceId: new(aks),
		PublicNetworkAccess: new(privatelink.PublicNetworkAccessDisabled), Tags: &map[string]*string{"revision": new(fmt.Sprint(s.revision))},
	})
	connection := privatelink.NewPrivateEndpointConnection(s.TerraformStack, new("connection"), &privatelink.PrivateEndpointConnectionConfig{
		ResourceGroupName: s.group, ScopeName: scope.Name(), Name: new("office"),
		PrivateLinkServiceConnectionState: &privatelink.ConnectionState{
			Status: new(privatelink.ConnectionStatusApproved), Description: new(fmt.Sprint(s.revision)), ActionsRequired: new("None"),
		},
	})
	// It stands for a private endpoint, which is replaced if the scope's ID is unknown during an update.
	cdktf.NewDataResource(s.TerraformStack, new("endpoint"), &cdktf.DataConfig{TriggersReplace: &map[string]any{"id": scope.Id()}})

	foundScope := privatelink.LookupPrivateLinkScope(s.TerraformStack, new("scope-lookup"), &privatelink.LookupPrivateLinkScopeConfig{ResourceGroupName: s.group, Name: scope.Name()})
	foundConnection := privatelink.LookupPrivateEndpointConnection(s.TerraformStack, new("connection-lookup"), &privatelink.LookupPrivateEndpointConnectionConfig{
		ResourceGroupName: s.group, ScopeName: scope.Name(), Name: connection.Name(),
	})
	outputs(s.TerraformStack, map[string]any{"link": map[string]any{
		"id": connection.Id(), "guid": scope.PrivateLinkScopeId(), "foundLocation": foundScope.Location(),
		"foundStatus": foundConnection.PrivateLinkServiceConnectionState().Status(),
	}})
}
