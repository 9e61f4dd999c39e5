package fleet

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

type object = map[string]any

// TestBaseline follows examples/baseline from its first deploy, to servers that have nothing but Hive's CRDs on the hub.
func TestBaseline(t *testing.T) {
	crds, flux := harness.Hive(t), harness.Flux(t)
	servers, err := testcluster.StartFleet()
	must(t, err)
	t.Cleanup(servers.Stop)
	must(t, servers.InstallHive(crds))
	project := harness.NewProject(t, "examples/baseline", "KUBE_CONFIG_PATH="+servers.Kubeconfig, "FLUX_INSTALL=flux.yaml", "FLEET_YAML=pull")
	project.Write(t, "flux.yaml", flux)
	status := newStatus(t, project.Dir)

	project.Run(t, "cdktf", "synth")
	status.says(t, 0, []string{"--list"}, `{"waves":[["shop-canary"],["shop-onprem","shop-openshift"]]}`)
	status.says(t, 3, []string{"--stack=shop-openshift"}, "without state", "to create SyncSet/openshift/shop-openshift")
	if states, _ := filepath.Glob(filepath.Join(project.Path, "*.tfstate")); len(states) > 0 || get(t, servers.Hub, "syncsets", "--all-namespaces") != "" {
		t.Fatalf("the status has deployed something, or saved %v", states)
	}
	if out := project.Cdktf(t, "deploy", "*"); strings.Contains(out, ": warning: ") {
		t.Errorf("the example has a finding:\n%s", out)
	}
	var set struct {
		Spec struct {
			ClusterDeploymentRefs []struct{ Name string }
			Resources             []object
		}
	}
	must(t, servers.Hub.Get("/apis/hive.openshift.io/v1/namespaces/openshift/syncsets/shop-openshift", &set))
	if refs := set.Spec.ClusterDeploymentRefs; len(refs) != 1 || refs[0].Name != "openshift" || get(t, servers.Hub, "selectorsyncsets")+get(t, servers.Hub, "namespace/web") != "" {
		t.Errorf("want a SyncSet for the cluster, and nothing else on the hub; it refers to %v", refs)
	}

	t.Run("the SyncSet applies in its order", func(t *testing.T) {
		managed := harness.Cluster(t)
		for _, resource := range set.Spec.Resources {
			text, _ := json.Marshal(resource)
			if resource["kind"] == "CustomResourceDefinition" { // Hive tries again until the kind is served.
				must(t, managed.Install(string(text)))
			} else if _, err := managed.Kubectl(string(text), "create", "--validate=strict", "--filename=-"); err != nil {
				t.Fatal(err)
			}
		}
		assertBaseline(t, managed, "24", "us-east", true)
	})
	assertBaseline(t, servers.Canary, "2", "eu-west", false)
	assertBaseline(t, servers.Onprem, "40", "eu-central", true)

	t.Run("the folders equal what is deployed", func(t *testing.T) {
		for name, deployed := range map[string][]object{"canary": applied(t, project, "canary"), "onprem": applied(t, project, "onprem"), "openshift": set.Spec.Resources} {
			documents, err := yamlread.Read(name, []byte(project.Run(t, "kubectl", "kustomize", filepath.Join("pull", name))))
			must(t, err)
			var built []object
			for _, d := range documents {
				built = append(built, d.Value)
			}
			if diff := cmp.Diff(sorted(deployed), sorted(built)); diff != "" || len(built) < 15 {
				t.Errorf("%s has %d objects; -deployed +built:\n%s", name, len(built), diff)
			}
		}
		for name, cluster := range map[string]*testcluster.Cluster{"canary": servers.Canary, "onprem": servers.Onprem} {
			// It exits with 1 for any difference from the live objects.
			kubectl(t, cluster, "diff", "--server-side", "--field-manager=flux", "--kustomize", filepath.Join(project.Path, "pull", name))
		}
	})

	status.says(t, 0, nil, "0 shop-canary in step", "3 stacks: 3 in step")
	kubectl(t, servers.Onprem, "patch", "--namespace=web", "resourcequota/team", `--patch={"spec": {"hard": {"requests.cpu": "400"}}}`)
	kubectl(t, servers.Onprem, "label", "--namespace=web", "budget/monthly", "someone=elses")
	const drift = `ResourceQuota/web/team was changed: spec.hard["requests.cpu"]`
	if out := status.says(t, 1, nil, "1 shop-onprem drifted "+drift, "3 stacks: 1 drifted, 2 in step"); strings.Contains(out, "Budget") {
		t.Errorf("another manager's label counts as drift:\n%s", out)
	}
	servers.Canary.StopServer()
	status.says(t, 1, []string{"-o", "markdown"}, "| 1 | `shop-onprem` | drifted | `"+drift, "| 0 | `shop-canary` | unreachable |", "connection refused")
	status.Env = append(status.Env, "TERRAFORM_BINARY_NAME=tofu")
	status.says(t, 3, []string{"-o", "json", "--stack=shop-canary"}, `"state": "unreachable"`)
	if hard := kubectl(t, servers.Onprem, "get", "--namespace=web", "resourcequota/team", "--output=jsonpath={.spec.hard}"); !strings.Contains(hard, "400") {
		t.Errorf("the status has changed the quota to %s", hard)
	}
}

func assertBaseline(t *testing.T, cluster *testcluster.Cluster, cpu, region string, audited bool) {
	t.Helper()
	for _, c := range []struct{ namespace, object, path, want string }{
		{"web", "budget/monthly", ".spec.euros", "1200"},
		{"web", "resourcequota/team", `.spec.hard.requests\.cpu`, cpu},
		{"web", "networkpolicy/team", ".spec.policyTypes[0]", "Ingress"},
		{"web", "rolebinding/deployers", ".roleRef.name", "deploy"},
		{"ingress", "helmrelease/gateway", ".spec.chart.spec.chart", "gateway"},
		{"flux-system", "gitrepository/apps", ".spec.ref.semver", ">=1.4.0 <2.0.0"},
		{"flux-system", "kustomization/apps-data", ".spec.prune", "false"},
		{"flux-system", "kustomization/apps-web", ".spec.postBuild.substitute.region} {.spec.dependsOn[0].name", region + " apps-data"},
	} {
		if got := kubectl(t, cluster, "get", "--namespace", c.namespace, c.object, "--output=jsonpath={"+c.path+"}"); got != c.want {
			t.Errorf("%s has %q at %s, want %q", c.object, got, c.path, c.want)
		}
	}
	if harness.Can(cluster, "auditors", "list", "nodes") != audited {
		t.Errorf("auditors may list nodes: %v", !audited)
	}
}

// applied gives the objects in a stack's state.
func applied(t *testing.T, project *harness.Project, cluster string) (all []object) {
	data, err := os.ReadFile(filepath.Join(project.Path, "terraform.shop-"+cluster+".tfstate"))
	must(t, err)
	var state struct{ Resources []object }
	must(t, json.Unmarshal(data, &state))
	for _, resource := range state.Resources {
		all = append(all, kube.Get(resource, "instances", "0", "attributes", "manifest", "value").(object))
	}
	return all
}

func sorted(objects []object) []object {
	name := func(o object) string { return fmt.Sprint(o["kind"], o["metadata"]) }
	return slices.SortedFunc(slices.Values(objects), func(a, b object) int { return strings.Compare(name(a), name(b)) })
}
