package cloud

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

const (
	hubMembers  = hub + "global/memberships/"
	hubFeatures = hub + "global/features/"
	// hubKeys starts the keys that Google gives back in a feature's membershipSpecs.
	hubKeys = "projects/" + standin.ProjectNumber + "/locations/"

	hubRack, hubAWS, hubGKE = hubMembers + "rack", hubMembers + "aws", hub + "us-east1/memberships/gke"

	rackLink = "//gkeonprem.googleapis.com/projects/shop/locations/us-west1/vmwareClusters/rack"
	awsLink  = "//gkemulticloud.googleapis.com/projects/shop/locations/us-west1/awsClusters/aws"
)

func addFleetcdk(stack cdktf.TerraformStack) cdktf.TerraformProvider {
	return provider.NewFleetcdkProvider(stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{})
}

// hubStack has every Google construct of our provider. The revision changes each, and 3 also moves the cluster aws.
// With adopt, each is imported.
func hubStack(t *testing.T, revision int, adopt bool) func(cdktf.TerraformStack) {
	return func(stack cdktf.TerraformStack) {
		addFleetcdk(stack)
		pick := func(values ...string) *string { return &values[min(revision, len(values))-1] }
		labels := &map[string]*string{"revision": new(fmt.Sprint(revision)), "empty": new("")}

		rack := membership.NewHubMembership(stack, new("rack"), &membership.HubMembershipConfig{
			MembershipId: new("rack"), Labels: labels, ExternalId: pick("one", "two"), InfrastructureType: pick("ON_PREM", "MULTI_CLOUD"), ForceDelete: true,
			Authority: &membership.HubMembershipAuthority{Issuer: pick("https://one.example.com", "https://two.example.com"), OidcJwks: new("e30=")},
			Endpoint: &membership.HubMembershipEndpoint{
				OnPremCluster: &membership.HubMembershipEndpointOnPremCluster{ResourceLink: new(rackLink), AdminCluster: false, ClusterType: new("USER")},
				KubernetesResource: &membership.HubMembershipEndpointKubernetesResource{
					MembershipCrManifest: new("kind: Membership"),
					ResourceOptions:      &membership.HubMembershipEndpointKubernetesResourceResourceOptions{ConnectVersion: pick("1", "2"), V1Beta1Crd: true},
				},
			},
			MonitoringConfig: &membership.HubMembershipMonitoringConfig{Cluster: pick("one", "two")},
		})
		aws := membership.NewHubMembership(stack, new("aws"), &membership.HubMembershipConfig{
			MembershipId: new("aws"), Labels: labels,
			Endpoint: &membership.HubMembershipEndpoint{
				MultiCloudCluster:  &membership.HubMembershipEndpointMultiCloudCluster{ResourceLink: pick(awsLink, awsLink, awsLink+"-new")},
				KubernetesResource: &membership.HubMembershipEndpointKubernetesResource{},
			},
		})
		config, err := membership.HubFromGkeCluster(new("projects/shop/zones/us-east1-b/clusters/gke"))
		if err != nil {
			t.Fatal(err)
		}
		if config.Location = new("us-east1"); revision == 1 {
			config.Labels = labels
		} else {
			config.Authority = nil
		}
		gke := membership.NewHubMembership(stack, new("gke"), config)

		// Nothing here is in the order that Google gives back.
		policy := membership.NewHubMembershipIamPolicy(stack, new("policy"), &membership.HubMembershipIamPolicyConfig{
			MembershipId: aws.MembershipId(), Location: aws.Location(),
			Bindings: []*membership.HubBinding{
				{Role: new("roles/gkehub.viewer"), Members: jsii.Strings("domain:example.com"),
					Condition: &membership.HubCondition{Title: new("until 2030"), Expression: new(condition), Description: new("a\nb"), Location: new("main.go")}},
				{Role: new("roles/gkehub.admin"), Members: jsii.Strings(fmt.Sprintf("user:r%d@example.com", revision), "group:sre@example.com")},
				{Role: new("roles/gkehub.admin"), Members: jsii.Strings("group:ops@example.com")},
			},
			AuditConfigs: []*membership.HubAuditConfig{{Service: new("allServices"), AuditLogConfigs: []*membership.HubAuditLogConfig{
				{LogType: new("DATA_READ"), ExemptedMembers: jsii.Strings("user:z@example.com", "user:a@example.com")}, {LogType: new("ADMIN_READ")},
			}}},
		})
		masked := membership.NewHubMembershipIamPolicy(stack, new("masked"), &membership.HubMembershipIamPolicyConfig{
			MembershipId: gke.MembershipId(), Location: gke.Location(), UpdateMask: new("bindings,etag"), Version: new(1.0),
			Bindings: []*membership.HubBinding{{Role: pick("roles/gkehub.viewer", "roles/gkehub.editor"), Members: jsii.Strings("group:sre@example.com")}},
		})

		sync := syncFrom(stack, "sync", gke.MembershipId(), *pick("one", "two"))
		sync.SetMembershipLocation(gke.Location())
		guard := membership.NewFeatureMembership(stack, new("guard"), &membership.FeatureMembershipConfig{
			Feature: new("policycontroller"), Location: new("global"), Membership: rack.Id(), Policycontroller: policyController(float64(revision - 1)),
		})

		found := membership.LookupHubMembership(stack, new("found"), &membership.LookupHubMembershipConfig{MembershipId: rack.MembershipId()})
		foundPolicy := membership.LookupHubMembershipIamPolicy(stack, new("found-policy"), &membership.LookupHubMembershipIamPolicyConfig{MembershipId: policy.MembershipId()})
		oldPolicy := membership.LookupHubMembershipIamPolicy(stack, new("old-policy"), &membership.LookupHubMembershipIamPolicyConfig{
			MembershipId: policy.MembershipId(), OptionsRequestedPolicyVersion: new(1.0),
		})
		first, second := new(0.0), new(1.0)
		resources, hubConfig := rack.Endpoint().KubernetesResource(), guard.Policycontroller().PolicyControllerHubConfig()
		outputs(stack, map[string]any{
			"rack": []any{rack.Name(), rack.Project(), rack.State().Code(), rack.InfrastructureType(), rack.Authority().WorkloadIdentityPool(), rack.DeleteTime(),
				rack.Endpoint().KubernetesMetadata().NodeCount(), rack.Endpoint().OnPremCluster().ClusterMissing(), resources.MembershipCrManifest()},
			"manifests": []any{resources.MembershipResources().Get(first).Manifest(), resources.MembershipResources().Get(first).ClusterScoped(),
				aws.Endpoint().KubernetesResource().ConnectResources().Get(first).Manifest(), resources.ConnectResources().Get(first).ClusterScoped()},
			"connect": resources.ConnectResources(),
			"gke":     gke.ExternalId(),
			"found":   []any{found.ExternalId(), found.InfrastructureType(), found.Endpoint().OnPremCluster().ResourceLink()},
			"policies": []any{policy.Version(), masked.Version(), foundPolicy.Bindings().Get(second).Condition().Title(), foundPolicy.OptionsRequestedPolicyVersion(),
				oldPolicy.Bindings().Get(second).Condition().Title()},
			"features": []any{sync.Id(), sync.Configmanagement().ConfigSync().Git().SyncWaitSecs(), sync.Configmanagement().ConfigSync().PreventDrift(),
				hubConfig.AuditIntervalSeconds(), hubConfig.DeploymentConfigs().Get(first).ComponentName()},
		})
		if adopt {
			for resource, id := range map[cdktf.TerraformResource]string{
				rack: hubRack, aws: hubAWS, gke: hubGKE, policy: hubAWS, masked: hubGKE,
				sync: hubFeatures + "configmanagement/membershipId/gke/membershipLocation/us-east1", guard: hubFeatures + "policycontroller/membershipId/rack",
			} {
				resource.ImportFrom(&id, nil)
			}
		}
	}
}

func syncFrom(stack cdktf.TerraformStack, id string, member *string, branch string) membership.FeatureMembership {
	return membership.NewFeatureMembership(stack, &id, &membership.FeatureMembershipConfig{
		Feature: new(membership.FeatureConfigManagement), Location: new("global"), Membership: member,
		Configmanagement: &membership.FeatureMembershipConfigmanagement{ConfigSync: &membership.FeatureMembershipConfigmanagementConfigSync{
			Enabled: true, PreventDrift: false, SourceFormat: new(membership.SourceFormatUnstructured),
			Git: &membership.FeatureMembershipConfigmanagementConfigSyncGit{
				SyncRepo: new("https://git.example.com/fleet.git"), SyncBranch: &branch, SecretType: new(membership.SecretTypeNone), SyncWaitSecs: new("30"),
			},
		}},
	})
}

func policyController(auditInterval float64) *membership.FeatureMembershipPolicycontroller {
	return &membership.FeatureMembershipPolicycontroller{PolicyControllerHubConfig: &membership.FeatureMembershipPolicycontrollerPolicyControllerHubConfig{
		InstallSpec: new("INSTALL_SPEC_ENABLED"), AuditIntervalSeconds: &auditInterval,
		DeploymentConfigs: []*membership.FeatureMembershipPolicycontrollerPolicyControllerHubConfigDeploymentConfigs{
			{ComponentName: new("mutation"), PodAffinity: new("ANTI_AFFINITY")}, {ComponentName: new("admission"), ReplicaCount: new(3.0)},
		},
		PolicyContent: &membership.FeatureMembershipPolicycontrollerPolicyControllerHubConfigPolicyContent{
			Bundles: []*membership.FeatureMembershipPolicycontrollerPolicyControllerHubConfigPolicyContentBundles{
				{BundleName: new("pss-baseline-v2022"), ExemptedNamespaces: jsii.Strings("web")}, {BundleName: new("cis-k8s-v1.5.1")},
			},
		},
	}}
}

// branchOf gives the branch that Config Sync follows on a membership, given as LOCATION/memberships/NAME.
func branchOf(cloud *standin.Server, member string) any {
	return standin.At(cloud.Get(hubFeatures+"configmanagement"), "membershipSpecs", hubKeys+member, "configmanagement", "configSync", "git", "syncBranch")
}

// assertQuietApply applies, and fails if the provider warns that Google has not stored what it was sent.
func assertQuietApply(w *workspace, texts ...string) {
	w.Helper()
	out := w.apply()
	if assertSays(w, out, texts...); strings.Contains(out, "has not stored") {
		w.Errorf("the apply warns:\n%s", out)
	}
}
