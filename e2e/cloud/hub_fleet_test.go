package cloud

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

func hubGoogleSettings() *provider.GoogleProviderConfig {
	return &provider.GoogleProviderConfig{AddTerraformAttributionLabel: false, PollInterval: new("100ms")}
}

// The stacks are those of a fleet that is first deployed on the google provider, and then made Direct.
func TestTwoStacksKeepTheirFeatureSettings(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	const feature = hubFeatures + "configmanagement"
	w.cloud.Put(feature, nil)
	names := []string{"eu", "us"}
	synth := func(direct bool, branch string) {
		config := &fleet.Config{
			Direct: direct,
			Baselines: []*fleet.Baseline{fleet.NewBaseline("sync", "").GitOps(fleet.GitSource{
				Name: "all", URL: "https://git.example.com/fleet.git", Branch: branch, Kustomizations: []fleet.Kustomization{{Name: "all", Path: "gke"}},
			})},
			Backend: func(m *fleet.Member) {
				cdktf.NewLocalBackend(m.Stack, &cdktf.LocalBackendConfig{Path: new(filepath.Join(w.outdir, m.Name))})
			},
		}
		for _, name := range names {
			config.Clusters = append(config.Clusters, fleet.Cluster{Name: name, Platform: fleet.GKE{ID: "projects/shop/locations/us-east1/clusters/" + name, Provider: hubGoogleSettings()}})
		}
		jsii.Exclusive(func() {
			app := cdktf.NewApp(&cdktf.AppConfig{Outdir: &w.outdir})
			if _, err := fleet.New(app, "shop", config); err != nil {
				t.Fatal(err)
			}
			app.Synth()
		})
	}
	in := func(name string) *workspace {
		stack := *w
		stack.dir.Path = filepath.Join(w.outdir, "stacks", "shop-"+name)
		return &stack
	}
	synth(false, "one")
	for _, name := range names {
		in(name).terraform("init")
		in(name).apply()
	}

	synth(true, "two")
	for _, name := range names {
		in(name).terraform("init")
	}
	w.cloud.Meet("PATCH", feature, len(names))
	var running sync.WaitGroup
	outs := make([]string, len(names))
	for i, name := range names {
		running.Go(func() { outs[i], _ = in(name).dir.Try("terraform", "apply", "-auto-approve", "-no-color") })
	}
	running.Wait()
	for i, name := range names {
		assertSays(t, outs[i], "moved from google_gke_hub_feature_membership.config-sync", "0 added, 1 changed, 0 destroyed")
		assertJSON(t, "the branch of "+name, branchOf(w.cloud, "global/memberships/"+name), `"two"`)
	}
	in("eu").assertPlan("No changes.")
}

func TestHubMovesOverFromTheGoogleProvider(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	const synced, guard = hubFeatures + "configmanagement", hubFeatures + "policycontroller"
	w.cloud.Put(synced, nil)
	w.cloud.Put(guard, nil)
	addFeatures := func(stack cdktf.TerraformStack, member, location *string) {
		settings := syncFrom(stack, "sync", member, "main")
		settings.SetMembershipLocation(location)
		settings.SetDeletionPolicy(new(membership.DeletionPolicyAbandon))
		membership.NewFeatureMembership(stack, new("guard"), &membership.FeatureMembershipConfig{
			Feature: new("policycontroller"), Location: new("global"), Membership: member, MembershipLocation: location, Policycontroller: policyController(60),
		})
		outputs(stack, map[string]any{"typed": settings.Configmanagement().ConfigSync().Git().SyncBranch(),
			"named": settings.GetStringAttribute(new("configmanagement[0].config_sync[0].git[0].sync_wait_secs"))})
	}
	config, err := membership.FromGkeCluster(new("projects/shop/locations/us-east1/clusters/gke"))
	if err != nil {
		t.Fatal(err)
	}
	w.synth(func(stack cdktf.TerraformStack) {
		provider.NewGoogleProvider(stack, new("google"), hubGoogleSettings())
		config.Location = new("us-east1")
		member := membership.NewMembership(stack, new("member"), config)
		membership.NewMembershipIamPolicy(stack, new("policy"), &membership.MembershipIamPolicyConfig{
			MembershipId: member.MembershipId(), Location: member.Location(),
			PolicyData: membership.Policy{Bindings: []membership.Binding{{Role: grant("viewer")[0].Role, Members: grant("viewer")[0].Members}}}.Data(),
		})
		addFeatures(stack, member.MembershipId(), member.Location())
	})
	w.terraform("init")
	w.apply()
	w.assertOutputs(`{"typed":"main","named":"30"}`)
	stored := func() any {
		return []any{w.cloud.Get(hubGKE), w.cloud.Get(hubGKE + ":iam")["bindings"], w.cloud.Get(synced), w.cloud.Get(guard)}
	}
	before := quote(stored())

	w.synth(func(stack cdktf.TerraformStack) {
		addFleetcdk(stack)
		config, _ := membership.HubFromGkeCluster(new("projects/shop/locations/us-east1/clusters/gke")) // It has been read above.
		config.Location = new("us-east1")
		member := membership.NewHubMembership(stack, new("member"), config)
		member.MoveFromId(new("google_gke_hub_membership.member"))
		membership.NewHubMembershipIamPolicy(stack, new("policy"), &membership.HubMembershipIamPolicyConfig{
			MembershipId: member.MembershipId(), Location: member.Location(), Bindings: grant("viewer"),
		}).MoveFromId(new("google_gke_hub_membership_iam_policy.policy"))
		addFeatures(stack, member.MembershipId(), member.Location())
		manifest.MoveOver(stack)
	})
	w.terraform("init")
	assertQuietApply(w, "moved from google_gke_hub_feature_membership.guard", "0 added", "0 destroyed")
	assertJSON(t, "what is stored", stored(), before)
	w.assertOutputs(`{"typed":"main","named":"30"}`)
	w.assertPlan("No changes.")

	w.terraform("destroy", "-auto-approve", "-target=fleetcdk_hub_feature_membership.sync", "-target=fleetcdk_hub_feature_membership.guard")
	assertJSON(t, "the abandoned and the deleted settings", []any{branchOf(w.cloud, "us-east1/memberships/gke"), standin.At(w.cloud.Get(guard), "membershipSpecs")}, `["main",null]`)
}
