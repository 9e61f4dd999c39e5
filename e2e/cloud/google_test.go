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
	hub       = "projects/" + standin.Project + "/locations/"
	condition = `request.time < timestamp("2030-01-01T00:00:00Z") && resource.name.matches('\\d')`
	// unreadable is the revision with conditions and audit configs.
	unreadable = 3
)

// googleStack has every construct of package membership. The revision changes each of them.
func googleStack(t *testing.T, revision int) func(cdktf.TerraformStack) {
	return func(stack cdktf.TerraformStack) {
		provider.NewGoogleProvider(stack, new("google"), &provider.GoogleProviderConfig{AddTerraformAttributionLabel: false, PollInterval: new("100ms")})
		token := func(name string, value any) cdktf.TerraformVariable {
			return variable(stack, name, cdktf.TerraformVariableConfig{Default: value})
		}
		labels := &map[string]*string{"revision": new(fmt.Sprint(revision))}
		user := fmt.Sprintf("user:r%d@example.com", revision)

		config, err := membership.FromGkeCluster(token("cluster", "https://container.googleapis.com/v1/projects/shop/zones/us-east1-b/clusters/gke").StringValue())
		if err != nil {
			t.Fatal(err)
		}
		config.Labels, config.Location = labels, new("us-east1")
		gke := membership.NewMembership(stack, new("gke"), config)
		bare := membership.NewMembership(stack, new("bare"), &membership.MembershipConfig{MembershipId: new("bare"), Labels: labels})

		rules := membership.Policy{Bindings: []membership.Binding{
			{Role: new("roles/gkehub.admin"), Members: jsii.Strings(user, "group:"+*token("team", `"sre"`).StringValue()+"@example.com")},
			{Role: new("roles/gkehub.viewer"), Members: token("viewers", []string{"domain:example.com"}).ListValue()},
		}}
		if revision == unreadable {
			rules.Bindings[1].Condition = &membership.Condition{Title: new("until 2030"), Expression: new(condition), Description: new("a\nb"), Location: new("main.go")}
			rules.AuditConfigs = []membership.AuditConfig{{Service: new("allServices"), AuditLogConfigs: []membership.AuditLogConfig{
				{LogType: membership.LogTypeDataRead, ExemptedMembers: jsii.Strings("user:robot@example.com")},
			}}}
		}
		policy := membership.NewMembershipIamPolicy(stack, new("policy"), &membership.MembershipIamPolicyConfig{
			MembershipId: gke.MembershipId(), Location: gke.Location(), PolicyData: rules.Data(),
		})
		granted := membership.NewMembershipIamBinding(stack, new("binding"), &membership.MembershipIamBindingConfig{
			MembershipId: bare.MembershipId(), Location: bare.Location(), Role: new("roles/gkehub.editor"), Members: jsii.Strings(user),
		})
		member := membership.NewMembershipIamMember(stack, new("member"), &membership.MembershipIamMemberConfig{
			DependsOn:    after(granted),
			MembershipId: bare.MembershipId(), Location: bare.Location(), Role: new("roles/gkehub.viewer"), Member: &user,
		})
		if revision == unreadable {
			member.PutCondition(&membership.MembershipIamMemberCondition{Title: new("until 2030"), Expression: new(condition)})
		}

		feature := membership.NewFeature(stack, new("feature"), &membership.FeatureConfig{
			Name: new(membership.FeatureServiceMesh), Location: new("global"), Labels: labels,
			FleetDefaultMemberConfig: &membership.FeatureFleetDefaultMemberConfig{
				Mesh: &membership.FeatureFleetDefaultMemberConfigMesh{Management: new(membership.ManagementManual)},
			},
		})
		membership.NewFeatureMembership(stack, new("mesh"), &membership.FeatureMembershipConfig{
			Feature: feature.Name(), Location: feature.Location(), Membership: gke.MembershipId(), MembershipLocation: gke.Location(),
			Mesh: &membership.FeatureMembershipMesh{Management: new([]string{membership.ManagementManual, membership.ManagementAutomatic}[min(revision-1, 1)])},
		})

		found := membership.LookupMembership(stack, new("found"), &membership.LookupMembershipConfig{MembershipId: gke.MembershipId(), Location: gke.Location()})
		foundPolicy := membership.LookupMembershipIamPolicy(stack, new("found-policy"), &membership.LookupMembershipIamPolicyConfig{
			MembershipId: policy.MembershipId(), Location: gke.Location(),
		})
		outputs(stack, map[string]any{
			"name": gke.Name(), "state": feature.ResourceState().Get(new(0.0)).State(),
			"issuer": found.Authority().Get(new(0.0)).Issuer(), "label": found.EffectiveLabels().Lookup(new("revision")),
			"role": cdktf.Fn_LookupNested(cdktf.Fn_Jsondecode(foundPolicy.PolicyData()), &[]any{"bindings", 0, "role"}),
		})
	}
}

func TestGoogle(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	const (
		gke, bare = hub + "us-east1/memberships/gke", hub + "global/memberships/bare"
		feature   = hub + "global/features/servicemesh"
		cluster   = "projects/shop/locations/us-east1-b/clusters/gke"
	)
	assertRevision := func(revision, project, management string) {
		t.Helper()
		fill := strings.NewReplacer("USER", `"user:r`+revision+`@example.com"`).Replace
		assertSent(t, w.cloud, "POST", gke+":setIamPolicy", "policy.bindings", fill(`[
			{"role":"roles/gkehub.admin","members":[USER,"group:\"sre\"@example.com"]},
			{"role":"roles/gkehub.viewer","members":["domain:example.com"]}]`))
		assertSent(t, w.cloud, "POST", bare+":setIamPolicy", "policy.bindings", fill(`[
			{"role":"roles/gkehub.editor","members":[USER]},
			{"role":"roles/gkehub.viewer","members":[USER]}]`))
		assertSent(t, w.cloud, "PATCH", feature, "membershipSpecs", `{"projects/`+project+`/locations/us-east1/memberships/gke":{"mesh":{"management":"`+management+`"}}}`)
		w.assertOutputs(`{"name":"` + gke + `","state":"ACTIVE","issuer":"https://container.googleapis.com/v1/` + cluster + `",
			"label":"` + revision + `","role":"roles/gkehub.admin"}`)
	}

	w.synth(googleStack(t, 1))
	w.terraform("init")
	w.apply()
	assertSent(t, w.cloud, "POST", gke, "", `{"labels":{"revision":"1"},"authority":{"issuer":"https://container.googleapis.com/v1/`+cluster+`"},
		"endpoint":{"gkeCluster":{"resourceLink":"//container.googleapis.com/`+cluster+`"}}}`)
	assertSent(t, w.cloud, "POST", bare, "", `{"labels":{"revision":"1"}}`)
	assertSent(t, w.cloud, "POST", feature, "", `{"labels":{"revision":"1"},"fleetDefaultMemberConfig":{"mesh":{"management":"MANAGEMENT_MANUAL"}}}`)
	assertRevision("1", standin.Project, membership.ManagementManual)
	w.assertPlan("No changes.")

	w.synth(googleStack(t, 2))
	w.apply()
	// An update goes under the key that Google gave back.
	assertRevision("2", standin.ProjectNumber, membership.ManagementAutomatic)
	assertSent(t, w.cloud, "PATCH", bare, "labels", `{"revision":"2"}`)
	w.assertPlan("No changes.")

	// What follows is as the docs warn. Conditions and audit configs arrive, but the provider does not get them back.
	w.synth(googleStack(t, unreadable))
	if out, _ := w.dir.Try("terraform", "apply", "-auto-approve", "-no-color"); !strings.Contains(out, "inconsistent result after apply") {
		t.Errorf("a member with a condition did not fail:\n%s", out)
	}
	assertSent(t, w.cloud, "POST", bare+":setIamPolicy", "policy.bindings", `[
		{"role":"roles/gkehub.editor","members":["user:r3@example.com"]},
		{"role":"roles/gkehub.viewer","members":["user:r3@example.com"],"condition":{"title":"until 2030","expression":`+quote(condition)+`}}]`)
	assertSent(t, w.cloud, "POST", gke+":setIamPolicy", "", `{"policy":{"version":3,
		"bindings":[
			{"role":"roles/gkehub.admin","members":["user:r3@example.com","group:\"sre\"@example.com"]},
			{"role":"roles/gkehub.viewer","members":["domain:example.com"],
				"condition":{"title":"until 2030","expression":`+quote(condition)+`,"description":"a\nb","location":"main.go"}}],
		"auditConfigs":[{"service":"allServices","auditLogConfigs":[{"logType":"DATA_READ","exemptedMembers":["user:robot@example.com"]}]}]}}`)
	w.assertPlan("roles/gkehub.viewer_withcond_")

	// The provider removes a binding in version 1, which IAM refuses while the policy holds a condition.
	if out, _ := w.dir.Try("terraform", "destroy", "-auto-approve", "-no-color"); !strings.Contains(out, "Error applying IAM policy") {
		t.Errorf("a binding was removed beside a condition:\n%s", out)
	}
	w.cloud.Remove(bare + ":iam")
	w.destroy()
}
