package manifest_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

func addMesh(stack cdktf.TerraformStack, id string, p cdktf.TerraformProvider) membership.FeatureMembership {
	return membership.NewFeatureMembership(stack, &id, &membership.FeatureMembershipConfig{
		Provider: p, Feature: new(membership.FeatureServiceMesh), Location: new("global"), Membership: &id,
		Mesh: &membership.FeatureMembershipMesh{Management: new(membership.ManagementManual)},
	})
}

func addGoogle(stack cdktf.TerraformStack) cdktf.TerraformProvider {
	return provider.NewGoogleProvider(stack, new("google"), &provider.GoogleProviderConfig{})
}

func TestAGoogleProviderKeepsItsFeatureMemberships(t *testing.T) {
	stack := bareStack(t)
	own := provider.NewFleetcdkProvider(stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{})
	addGoogle(stack)
	addMesh(stack, "kept", nil)
	addMesh(stack, "chosen", own)
	resources := synthtest.Synth(t, stack).At("resource")
	if resources.At("google_gke_hub_feature_membership", "kept").Value == nil || resources.At("fleetcdk_hub_feature_membership", "chosen").Value == nil {
		t.Errorf("got %s", resources)
	}
}

func TestHubReferences(t *testing.T) {
	stack := directStack(t)
	mesh := addMesh(stack, "a", nil)
	member := membership.NewHubMembership(stack, new("m"), &membership.HubMembershipConfig{MembershipId: new("m")})
	cases := []struct {
		value any
		want  string
	}{
		{mesh.Id(), "${fleetcdk_hub_feature_membership.a.id}"},
		{mesh.GetStringAttribute(new("id")), "${fleetcdk_hub_feature_membership.a.id}"},
		{mesh.DeletionPolicy(), "${fleetcdk_hub_feature_membership.a.deletion_policy}"},
		{mesh.MembershipLocation(), "${fleetcdk_hub_feature_membership.a.parts.membershipLocation}"},
		{mesh.Mesh().Management(), "${try(fleetcdk_hub_feature_membership.a.output.mesh.management, null)}"},
		{mesh.GetStringAttribute(new("mesh[0].management")), "${try(fleetcdk_hub_feature_membership.a.output.mesh.management, null)}"},
		{member.Name(), "${fleetcdk_hub_membership.m.id}"},
		{member.Location(), "${fleetcdk_hub_membership.m.parts.location}"},
		{member.State().Code(), "${try(fleetcdk_hub_membership.m.output.state.code, null)}"},
	}
	var values []any
	for _, c := range cases {
		values = append(values, c.value)
	}
	cdktf.NewTerraformOutput(stack, new("all"), &cdktf.TerraformOutputConfig{Value: values})
	all := synthtest.Synth(t, stack).At("output", "all", "value")
	for i, c := range cases {
		if got := all.At(i).Value; got != c.want {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}

func TestHubMistakes(t *testing.T) {
	for want, build := range map[string]func(cdktf.TerraformStack, *membership.HubMembershipConfig){
		"call provider.NewFleetcdkProvider": func(s cdktf.TerraformStack, _ *membership.HubMembershipConfig) { addGoogle(s) },
		"Provider names google":             func(s cdktf.TerraformStack, c *membership.HubMembershipConfig) { c.Provider = addGoogle(s) },
		"MULTI_CLOUD": func(s cdktf.TerraformStack, c *membership.HubMembershipConfig) {
			addOwn(s)
			c.InfrastructureType = new("CLOUD")
		},
	} {
		stack, config := bareStack(t), &membership.HubMembershipConfig{MembershipId: new("m")}
		build(stack, config)
		membership.NewHubMembership(stack, new("m"), config)
		if message := synthtest.Failure(cdktf.App_Of(stack).Synth); !strings.Contains(message, want) {
			t.Errorf("got %q, want %q in it", message, want)
		}
	}
}
