package fleet_test

import (
	"strings"
	"testing"

	"github.com/aws/jsii-runtime-go"
	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

// onGKE has three GKE clusters and another in one wave, after a canary. The cluster b has the settings.
func onGKE(direct bool, settings *provider.GoogleProviderConfig) *fleet.Config {
	return &fleet.Config{
		Direct: direct,
		Clusters: []fleet.Cluster{
			{Name: "c", Platform: &fleet.GKE{ID: gkeID + "c"}, Kubernetes: fleet.Kubeconfig("config", "c")},
			{Name: "b", Platform: fleet.GKE{ID: gkeID + "b", Provider: settings, NoIssuer: true}},
			{Name: "a", Platform: fleet.GKE{ID: gkeID + "a"}},
			{Name: "canary", Platform: fleet.GKE{ID: gkeID}},
			plain("between", "prod"),
		},
		Baselines: []*fleet.Baseline{fleet.NewBaseline("sync", "fleetcdk/platform=gke").GitOps(git("apps"))},
		Waves:     []string{"fleetcdk/name=canary"},
	}
}

func TestGKEStacksTakeTurnsOnTheGoogleProvider(t *testing.T) {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	const first = `["f-canary"]`
	inTurns := map[string]string{"canary": `[]`, "a": first, "between": first, "b": `["f-canary","f-a"]`, "c": `["f-canary","f-b"]`}
	delegated := &provider.GoogleProviderConfig{ImpersonateServiceAccount: new("a"), ImpersonateServiceAccountDelegates: jsii.Strings("b")}
	for name, c := range map[string]struct {
		config  *fleet.Config
		want    map[string]string
		through string
	}{
		"not direct":                {onGKE(false, nil), inTurns, "google_gke_hub_feature_membership"},
		"a sign-in that ours lacks": {onGKE(true, delegated), inTurns, "google_gke_hub_feature_membership"},
		"direct":                    {onGKE(true, nil), map[string]string{"canary": `[]`, "a": first, "between": first, "b": first, "c": first}, "fleetcdk_hub_feature_membership"},
	} {
		outputs, stacks := synth(t, c.config)
		got := map[string]string{}
		for cluster := range outputs {
			got[cluster] = stacks.At("f-"+cluster, "dependencies").String()
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
		only(t, outputs["b"], c.through)
	}
}

func TestTurnsFollowTheProgramsOwnDependencies(t *testing.T) {
	app, f := build(t, onGKE(false, nil))
	// So a needs c by way of a stack outside the fleet, and a reference that only the synth resolves.
	outside := cdktf.NewTerraformStack(app, new("outside"))
	cdktf.NewTerraformOutput(outside, new("name"), &cdktf.TerraformOutputConfig{Value: f.Member("c").Membership.Name()})
	f.Member("a").Stack.AddDependency(outside)
	app.Synth()
	stacks := synthtest.Read(t, *app.Outdir(), "manifest.json").At("stacks")
	for name, want := range map[string]string{"c": `["f-canary"]`, "a": `["f-canary","outside","f-c"]`, "b": `["f-canary","f-a"]`} {
		if got := stacks.At("f-"+name, "dependencies").String(); got != want {
			t.Errorf("%s depends on %s, want %s", name, got, want)
		}
	}
}

func TestADirectFleetMovesConfigSyncToOurProvider(t *testing.T) {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	const moved = `[{"from":"google_gke_hub_feature_membership.config-sync","to":"fleetcdk_hub_feature_membership.config-sync"}]`
	settings := &provider.GoogleProviderConfig{
		Project: new("host"), Credentials: new("key.json"), ImpersonateServiceAccount: new("robot"), GkeHub2CustomEndpoint: new("https://hub.invalid/v1/"),
		BillingProject: new("bill"), UserProjectOverride: true, DeletionPolicy: new("ABANDON"),
	}
	for _, movesOver := range []bool{false, true} {
		config := onGKE(true, settings)
		config.Clusters[0].Platform = fleet.GKE{ID: gkeID + "c", Provider: &provider.GoogleProviderConfig{Project: new("host"), BillingProject: new("unused")}}
		app, f := build(t, config)
		if movesOver {
			manifest.MoveOver(app)
		}
		b, c := synthtest.Synth(t, f.Member("b").Stack), synthtest.Output(t, f.Member("c").Stack)
		for _, check := range []struct {
			got  synthtest.JSON
			want string
		}{
			{b.At("moved"), moved},
			{c.At("moved"), moved},
			{b.At("provider", "fleetcdk"), `[{"alias":"hub","google":{"billing_project":"bill","credentials":"key.json",` +
				`"endpoint":"https://hub.invalid/v1/","impersonate_service_account":"robot","project":"host"}}]`},
			{c.At("provider", "fleetcdk"), `[{"config_context":"c","config_path":"config","google":{"project":"host"}}]`},
			{only(t, b, "fleetcdk_hub_feature_membership").At("provider"), `"fleetcdk.hub"`},
			{only(t, b, "fleetcdk_hub_feature_membership").At("deletion_policy"), `"ABANDON"`},
		} {
			if check.got.String() != check.want {
				t.Errorf("got %s, want %s", check.got, check.want)
			}
		}
	}
}

func TestAGKEClusterCanDoWithoutAnIssuer(t *testing.T) {
	outputs, _ := synth(t, onGKE(false, nil))
	for name, want := range map[string]bool{"a": true, "b": false} {
		if got := only(t, outputs[name], "google_gke_hub_membership").String(); strings.Contains(got, "issuer") != want {
			t.Errorf("%s is registered as %s", name, got)
		}
	}
}
