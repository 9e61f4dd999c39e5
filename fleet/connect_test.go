package fleet_test

import (
	"strings"
	"testing"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/provider"
)

func TestADirectFleetNeedsNoOtherProvider(t *testing.T) {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	outputs, _ := synth(t, &fleet.Config{Direct: true, Clusters: []fleet.Cluster{plain("a", "prod"), onHub("b")}, Baselines: []*fleet.Baseline{everything("")}})
	for name, count := range map[string]int{"a": 4, "b": 3} {
		all, providers := addresses(outputs[name]), outputs[name].At("terraform", "required_providers")
		if len(all) != count || strings.Count(" "+strings.Join(all, " "), " fleetcdk_") != count || len(providers.Object()) != 1 {
			t.Errorf("%s has %v and %s", name, all, providers)
		}
	}
}

func TestADirectFleetKeepsItsRolesFromAKubernetesProvider(t *testing.T) {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	outputs, _ := synth(t, &fleet.Config{Direct: true, Clusters: []fleet.Cluster{plain("a", "prod")}, Baselines: []*fleet.Baseline{
		everything("").Build(func(m *fleet.Member) { provider.NewKubernetesProvider(m.Stack, new("kubernetes"), m.Kubernetes) }),
	}})
	if got := outputs["a"].At("resource", "fleetcdk_object").Object(); len(got) != 4 {
		t.Errorf("got %v", addresses(outputs["a"]))
	}
}

// Each setting that both providers have must be carried over.
func TestADirectFleetTakesEverySetting(t *testing.T) {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	settings := &provider.KubernetesProviderConfig{
		ConfigPath: new("a"), ConfigPaths: jsii.Strings("b"), ConfigContext: new("c"), ConfigContextAuthInfo: new("d"), ConfigContextCluster: new("e"),
		Host: new("f"), Insecure: true, TlsServerName: new("g"), ClusterCaCertificate: new("h"), ProxyUrl: new("i"),
		ClientCertificate: new("j"), ClientKey: new("k"), Token: new("l"), Username: new("m"), Password: new("n"),
		Exec: []*provider.KubernetesProviderExec{{ApiVersion: new("o"), Command: new("p"), Args: jsii.Strings("q", "${var.r}"), Env: &map[string]*string{"AWS_PROFILE": new("s")}}},
	}
	config := &fleet.Config{Clusters: []fleet.Cluster{{Name: "a", Kubernetes: settings}}}
	theirs, _ := synth(t, config)
	config.Direct = true
	ours, _ := synth(t, config)
	want := theirs["a"].At("provider", "kubernetes", 0)
	want.Object()["exec"] = want.At("exec", 0).Value
	if got := ours["a"].At("provider", "fleetcdk", 0); got.String() != want.String() {
		t.Errorf("got %s\nwant %s", got, want)
	}

	settings.Exec = cdktf.Token_AsAny("${var.exec}")
	app, _ := build(t, config)
	if message := synthtest.Failure(app.Synth); !strings.Contains(message, "Exec must be a list of one") {
		t.Errorf("got %q", message)
	}
}
