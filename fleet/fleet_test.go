package fleet_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

const (
	azure = "/subscriptions/00000000-0000-0000-0000-000000000007/resourceGroups/g/providers/"
	aksID = azure + "Microsoft.ContainerService/managedClusters/c"
	arcID = azure + "Microsoft.Kubernetes/connectedClusters/c"
	gkeID = "projects/p/locations/europe-west1/clusters/c"
)

func plain(name, env string) fleet.Cluster {
	return fleet.Cluster{Name: name, Labels: map[string]string{"env": env}, Kubernetes: fleet.Kubeconfig("config", name)}
}

func onHub(name string) fleet.Cluster {
	return fleet.Cluster{Name: name, Platform: fleet.Hive{Hub: fleet.Kubeconfig("config", "hub")}}
}

func reader(name string) *clusterrole.ClusterRoleV1Config {
	return clusterrole.Role(name, clusterrole.ReadOnly("", "pods"))
}

func git(name string) fleet.GitSource {
	return fleet.GitSource{Name: name, URL: "https://git.example.com/a.git", Branch: "main", Kustomizations: []fleet.Kustomization{{Name: "all", Path: "all"}}}
}

func everything(selector string) *fleet.Baseline {
	return fleet.NewBaseline("everything", selector).
		Roles(reader("reader")).Bindings(clusterrole.Bind("readers", "reader", clusterrole.Group("g"))).
		PriorityLevels(flowschema.QueuingLevel("slow", 5)).
		FlowSchemas(flowschema.Route("slow", "slow", 7000, flowschema.AllRequests(flowschema.Group("g"))))
}

func build(t *testing.T, config *fleet.Config) (cdktf.App, *fleet.Fleet) {
	t.Helper()
	app := synthtest.App(t)
	f, err := fleet.New(app, "f", config)
	if err != nil {
		t.Fatal(err)
	}
	return app, f
}

// synth gives each cluster's output, and the app's manifest of stacks.
func synth(t *testing.T, config *fleet.Config) (outputs map[string]synthtest.JSON, stacks synthtest.JSON) {
	t.Helper()
	app, f := build(t, config)
	synthtest.Synth(t, f.Members()[0].Stack)
	outputs = map[string]synthtest.JSON{}
	for _, m := range f.Members() {
		outputs[m.Name] = synthtest.Output(t, m.Stack)
	}
	return outputs, synthtest.Read(t, *app.Outdir(), "manifest.json").At("stacks")
}

func addresses(output synthtest.JSON) (all []string) {
	for resourceType := range output.At("resource").Object() {
		for name := range output.At("resource", resourceType).Object() {
			all = append(all, resourceType+"."+name)
		}
	}
	slices.Sort(all)
	return all
}

func mixed() *fleet.Config {
	private := git("apps")
	private.User, private.TokenVariable = "flux", "git_token"
	return &fleet.Config{
		Clusters: []fleet.Cluster{
			plain("plain", "prod"), onHub("hive"),
			{Name: "aks", Platform: fleet.AKS{ID: aksID}, Kubernetes: fleet.Kubeconfig("config", "aks")},
			{Name: "arc", Platform: fleet.Arc{ID: arcID}},
			{Name: "gke", Platform: fleet.GKE{ID: gkeID}},
		},
		Baselines: []*fleet.Baseline{
			everything("fleetcdk/name in (plain,hive,aks)"),
			fleet.NewBaseline("flux", "fleetcdk/platform in (aks,arc)").GitOps(private),
			fleet.NewBaseline("sync", "fleetcdk/platform=gke").GitOps(git("apps")),
		},
	}
}

// Users' states hold these addresses, so none may ever change.
func TestAddresses(t *testing.T) {
	outputs, _ := synth(t, mixed())
	objects := []string{
		"kubernetes_cluster_role_binding_v1.bindings_readers_08811988", "kubernetes_cluster_role_v1.roles_reader_85450584",
		"kubernetes_manifest.flowschemas_slow_2743B8AE", "kubernetes_manifest.levels_slow_5D4FF5F8",
	}
	for name, want := range map[string][]string{
		"plain": objects,
		"aks":   append([]string{"azurerm_kubernetes_cluster_extension.flux", "azurerm_kubernetes_flux_configuration.sources_apps_26792FA0"}, objects...),
		"arc":   {"azurerm_arc_kubernetes_cluster_extension.flux", "azurerm_arc_kubernetes_flux_configuration.sources_apps_26792FA0"},
		"gke":   {"google_gke_hub_feature_membership.config-sync", "google_gke_hub_membership.membership"},
		"hive": {"kubernetes_manifest.baseline", "terraform_data.label", "terraform_data.label_holder_4F3D2258",
			"terraform_data.namespace-label", "terraform_data.namespace-label_holder_54054E74"},
	} {
		if diff := cmp.Diff(want, addresses(outputs[name])); diff != "" {
			t.Errorf("%s: -want +got:\n%s", name, diff)
		}
	}
}

func only(t *testing.T, output synthtest.JSON, resourceType string) synthtest.JSON {
	t.Helper()
	blocks := output.At("resource", resourceType)
	if names := slices.Collect(maps.Keys(blocks.Object())); len(names) == 1 {
		return blocks.At(names[0])
	}
	t.Fatalf("want one %s in %s", resourceType, output)
	return blocks
}

func TestEachPlatformGetsItsConstructs(t *testing.T) {
	outputs, _ := synth(t, mixed())
	aks, arc := only(t, outputs["aks"], "azurerm_kubernetes_flux_configuration"), only(t, outputs["arc"], "azurerm_arc_kubernetes_flux_configuration")
	set := only(t, outputs["hive"], "kubernetes_manifest").At("manifest", "spec")
	var kinds []any
	for i := range 4 {
		kinds = append(kinds, set.At("resources", i, "kind").Value)
	}
	for _, c := range []struct {
		got  synthtest.JSON
		want string
	}{
		{outputs["plain"].At("provider"), `{"kubernetes":[{"config_context":"plain","config_path":"config"}]}`},
		{outputs["aks"].At("provider", "azurerm", 0, "subscription_id"), `"00000000-0000-0000-0000-000000000007"`},
		{outputs["aks"].At("variable"), `{"git_token":{"sensitive":true,"type":"string"}}`},
		{outputs["arc"].At("provider", "kubernetes"), `null`},
		{aks.At("depends_on"), `["azurerm_kubernetes_cluster_extension.flux"]`},
		{arc.At("depends_on"), `["azurerm_arc_kubernetes_cluster_extension.flux"]`},
		{arc.At("git_repository", "https_key_base64"), `"${base64encode(var.git_token)}"`},
		{only(t, outputs["gke"], "google_gke_hub_membership").At("membership_id"), `"gke"`},
		{only(t, outputs["gke"], "google_gke_hub_feature_membership").At("membership"), `"${google_gke_hub_membership.membership.membership_id}"`},
		{outputs["hive"].At("provider", "kubernetes", 0, "config_context"), `"hub"`},
		{set.At("clusterDeploymentSelector"), `{"matchLabels":{"fleetcdk/name":"hive","fleetcdk/namespace":"hive"}}`},
		{synthtest.JSON{Value: kinds}, `["ClusterRole","ClusterRoleBinding","PriorityLevelConfiguration","FlowSchema"]`},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestHiveLabelsOfTheUsersOwnNeedNoPatch(t *testing.T) {
	cluster := fleet.Cluster{Name: "pool", Platform: fleet.Hive{Hub: fleet.Kubeconfig("", "hub"), MatchLabels: map[string]string{"pool": "ci"}}}
	outputs, _ := synth(t, &fleet.Config{Clusters: []fleet.Cluster{cluster}, Baselines: []*fleet.Baseline{everything("")}})
	selector := only(t, outputs["pool"], "kubernetes_manifest").At("manifest", "spec", "clusterDeploymentSelector").String()
	if len(addresses(outputs["pool"])) != 1 || selector != `{"matchLabels":{"pool":"ci"}}` {
		t.Errorf("got %s", outputs["pool"])
	}
}

func TestWavesBecomeDependencies(t *testing.T) {
	_, stacks := synth(t, &fleet.Config{
		Clusters: []fleet.Cluster{plain("rest", "prod"), plain("b", "test"), plain("a", "test"), plain("staging", "staging")},
		Waves:    []string{"env=test", "env=none", "env!=prod"},
	})
	for name, want := range map[string]string{"a": `[]`, "b": `[]`, "staging": `["f-a","f-b"]`, "rest": `["f-staging"]`} {
		if got := stacks.At("f-"+name, "dependencies").String(); got != want {
			t.Errorf("%s depends on %s, want %s", name, got, want)
		}
	}
	if warnings := stacks.At("f-a", "annotations").String(); !strings.Contains(warnings, `env=none`) || !strings.Contains(warnings, "[fleet/unmatched-selector]") {
		t.Errorf("the empty wave is not warned of: %s", warnings)
	}
}

// These waves have 3^39 paths through them, each of which cdktf's own search for a cycle would follow.
func TestAStackCanFollowManyWaves(t *testing.T) {
	config := &fleet.Config{}
	for i := range 120 {
		config.Clusters = append(config.Clusters, plain(fmt.Sprint("c", i), fmt.Sprint(i/3)))
		if i%3 == 0 {
			config.Waves = append(config.Waves, fmt.Sprint("env=", i/3))
		}
	}
	app, f := build(t, config)
	after := cdktf.NewTerraformStack(app, new("after"))
	after.AddDependency(f.Member("c119").Stack)
	if message := synthtest.Failure(func() { f.Member("c0").Stack.AddDependency(after) }); !strings.Contains(message, "circular") {
		t.Errorf("want the cycle refused; got %q", message)
	}
}

func TestNoClusterChangesAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	config := mixed()
	config.Backend = func(m *fleet.Member) {
		fleet.NewKubernetesBackend(m.Stack, fleet.KubernetesBackendConfig{Name: m.StackName})
	}
	want, _ := synth(t, config)
	all := config.Clusters
	for round := range 4 {
		config.Clusters = append(slices.Clone(all), plain(fmt.Sprint("new-", round), "test"))
		random.Shuffle(len(config.Clusters), func(i, j int) { config.Clusters[i], config.Clusters[j] = config.Clusters[j], config.Clusters[i] })
		slices.Reverse(config.Baselines)
		config.Clusters, config.Waves = config.Clusters[round:], []string{"fleetcdk/name=" + all[round].Name}
		got, _ := synth(t, config)
		for name, output := range got {
			if before, existed := want[name]; existed && before.String() != output.String() {
				t.Errorf("round %d changed %s:\n%s", round, name, cmp.Diff(before.Value, output.Value))
			}
		}
	}
}

func TestBuildReachesEveryMemberAndStatesCanBeRead(t *testing.T) {
	var canary *fleet.Member
	outputs, _ := synth(t, &fleet.Config{
		Clusters: []fleet.Cluster{plain("prod", "prod"), plain("canary", "test")},
		Waves:    []string{"env=test"},
		Backend: func(m *fleet.Member) {
			fleet.NewKubernetesBackend(m.Stack, fleet.KubernetesBackendConfig{Name: m.StackName, ConfigContext: "hub"})
		},
		Baselines: []*fleet.Baseline{fleet.NewBaseline("tweak", "").Build(func(m *fleet.Member) {
			if m.Wave == 0 {
				canary = m
				return
			}
			m.Roles["reader"].Metadata().SetAnnotations(&map[string]*string{"after": canary.Roles["reader"].Id()})
		}), everything("")},
	})
	const settings = `{"config_context":"hub","secret_suffix":"f-canary-state"}`
	if got := outputs["canary"].At("terraform", "backend", "kubernetes").String(); got != settings {
		t.Errorf("the backend is %s", got)
	}
	state := outputs["prod"].At("data", "terraform_remote_state", "cross-stack-reference-input-f-canary").String()
	if want := `{"backend":"kubernetes","config":` + settings + `}`; state != want {
		t.Errorf("got %s, want %s", state, want)
	}
	if after := only(t, outputs["prod"], "kubernetes_cluster_role_v1").At("metadata", "annotations").String(); !strings.Contains(after, "terraform_remote_state") {
		t.Errorf("the annotations are %s", after)
	}
}
