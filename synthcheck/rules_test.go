package synthcheck_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/hive/machinepoolnamelease"
	"github.com/fleetcdk/fleetcdk/internal/testing/released"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
	"github.com/fleetcdk/fleetcdk/sourcecontrol"
	"github.com/fleetcdk/fleetcdk/synthcheck"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// slip chooses between a near miss and a mistake.
type slip bool

func either[T any](wrong slip, right, mistaken T) T {
	if wrong {
		return mistaken
	}
	return right
}

func configMap(data any) map[string]any {
	return map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": "a", "namespace": "web"}, "data": data}
}

func deploy(stack cdktf.TerraformStack, object any) {
	manifest.NewManifest(stack, new("it"), &manifest.ManifestConfig{Manifest: object})
}

func patch(stack cdktf.TerraformStack, config manifest.ManifestPatchConfig) {
	if config.Manifest == nil {
		config.Manifest = configMap(nil)
	}
	manifest.NewManifestPatch(stack, new("it"), &config)
}

// constructMistakes has a program for each rule that constructs report.
var constructMistakes = map[string]func(cdktf.TerraformStack, slip){
	"azure/retired": func(s cdktf.TerraformStack, wrong slip) {
		v1 := &sourcecontrol.SourceControlConfigurationConfig{
			ResourceGroupName: new("g"), ClusterResourceName: new("managedClusters"), ClusterName: new("c"), Name: new("a"), RepositoryUrl: new("https://example.com/r"),
		}
		if v2, _ := sourcecontrol.ToFluxV2(v1); wrong {
			sourcecontrol.NewSourceControlConfiguration(s, new("it"), v1) //nolint:staticcheck // The warning is the point.
		} else {
			fluxconfiguration.NewArmFluxConfiguration(s, new("it"), v2)
		}
	},
	"fleet/unmatched-selector": func(s cdktf.TerraformStack, wrong slip) {
		if _, err := fleet.New(cdktf.App_Of(s), "f", &fleet.Config{
			Clusters: []fleet.Cluster{{Name: "a", Labels: map[string]string{"env": "prod"}, Kubernetes: fleet.Kubeconfig("", "a")}},
			Waves:    []string{either(wrong, "env=prod", "env=Prod")},
		}); err != nil {
			panic(err)
		}
	},
	"input/bad-suppression": func(s cdktf.TerraformStack, wrong slip) {
		synthcheck.Suppress(s, either(wrong, "rbac/wildcard", "rbac/wildcards"), "reviewed")
	},
	"input/detached-setter": func(s cdktf.TerraformStack, wrong slip) {
		if made := role(s, "it", "get"); wrong {
			made.Rule().Get(new(0.0)).SetVerbs(&[]*string{new("list")})
		} else {
			made.Metadata().SetName(new("other"))
		}
	},
	"input/invalid-value": func(s cdktf.TerraformStack, wrong slip) {
		deploy(s, configMap(map[string]any{"a": either(wrong, "\u00ff", "\xff")}))
	},
	"input/nil-element": func(s cdktf.TerraformStack, wrong slip) {
		role(s, "it", "get").Metadata().SetLabels(&map[string]*string{"a": either(wrong, new(""), nil)})
	},
	"input/wrong-type": func(s cdktf.TerraformStack, wrong slip) {
		rule := clusterrole.ReadOnly("", "pods")
		role(s, "it", "get").PutRule(either[any](wrong, []any{rule}, rule))
	},
	"manifest/bad-option": func(s cdktf.TerraformStack, wrong slip) {
		manifest.NewManifest(s, new("it"), &manifest.ManifestConfig{Manifest: configMap(nil), Timeouts: &manifest.Timeouts{Create: new(either(wrong, "24h", "1d"))}})
	},
	"manifest/no-kubeconfig": func(s cdktf.TerraformStack, wrong slip) {
		east := provider.NewKubernetesProvider(s, new("east"), &provider.KubernetesProviderConfig{Alias: new("east"), Host: new("https://example.com")})
		patch(s, manifest.ManifestPatchConfig{Provider: east, Kubectl: either(wrong, &manifest.Kubectl{Context: new("east")}, nil)})
	},
	"manifest/no-namespace": func(s cdktf.TerraformStack, wrong slip) {
		machinepoolnamelease.NewMachinePoolNameLease(s, new("it"), &machinepoolnamelease.MachinePoolNameLeaseConfig{
			Metadata: &machinepoolnamelease.MachinePoolNameLeaseMetadata{Name: new("a"), Namespace: either(wrong, new("hive"), nil)},
		})
	},
	"manifest/not-an-object": func(s cdktf.TerraformStack, wrong slip) {
		const namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: a}}\n---\n"
		deploy(s, namespace+either(wrong, "", namespace))
	},
	"manifest/null-element": func(s cdktf.TerraformStack, wrong slip) {
		deploy(s, "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: "+either(wrong, "{a: null}", "{a: [null]}")+"}")
	},
	"manifest/provider-order": func(s cdktf.TerraformStack, wrong slip) {
		if wrong {
			deploy(s, configMap(nil))
		}
		provider.NewFleetcdkProvider(s, new("fleetcdk"), &provider.FleetcdkProviderConfig{})
		if !wrong {
			deploy(s, configMap(nil))
		}
	},
	"manifest/token": func(s cdktf.TerraformStack, wrong slip) {
		patch(s, manifest.ManifestPatchConfig{Released: either[any](wrong, true, cdktf.Token_AsAny(true))})
	},
	"manifest/too-large": func(s cdktf.TerraformStack, wrong slip) {
		patch(s, manifest.ManifestPatchConfig{Manifest: configMap(map[string]any{"a": strings.Repeat("a", either(wrong, 126, 127)<<10)})})
	},
	"manifest/undeclared-field": func(s cdktf.TerraformStack, wrong slip) {
		config := &released.GateV2Config{
			Metadata: &released.GateV2Metadata{Name: new("a")}, Spec: &released.GateV2Spec{AdditionalProperties: map[string]any{"colour": "red"}},
		}
		if wrong {
			released.NewGateV2(s, new("it"), config)
		} else {
			released.NewGateV2Patch(s, new("it"), &released.GateV2PatchConfig{Metadata: config.Metadata, Spec: config.Spec})
		}
	},
	"manifest/zero-is-default": func(s cdktf.TerraformStack, wrong slip) {
		flowschema.NewFlowSchema(s, new("it"), flowschema.Route("a", "workload-low", either(wrong, 2, 0), flowschema.AllRequests(flowschema.User("u"))))
	},
}

func TestMistakesOfConstructsAndNearMisses(t *testing.T) {
	for _, rule := range check.Rules() {
		// Package check has the cases of the other rules.
		if !slices.Contains([]string{"input", "manifest", "fleet"}, path.Dir(rule.ID)) && constructMistakes[rule.ID] == nil {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			findings := func(wrong slip) (all []check.Finding) {
				app := newApp(t)
				constructMistakes[rule.ID](newStack(app, "s"), wrong)
				for _, stack := range *app.Node().Children() {
					all = append(all, synthcheck.Findings(cdktf.TerraformStack_Of(stack))...)
				}
				return all
			}
			if constructMistakes[rule.ID] == nil {
				t.Fatal("the rule has no case")
			}
			if got := findings(false); len(got) > 0 {
				t.Errorf("the near miss gave %v", got)
			}
			got := findings(true)
			if len(got) != 1 || got[0].Rule != rule.ID || got[0].Severity != rule.Severity || path.Base(got[0].File) != "rules_test.go" {
				t.Errorf("the mistake gave %v", got)
			}
		})
	}
	for id := range constructMistakes {
		if _, err := check.FindRule(id); err != nil {
			t.Error(err)
		}
	}
}
