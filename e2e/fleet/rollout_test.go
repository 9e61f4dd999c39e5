// Package fleet rolls fleets out: to real API servers, and for Azure and Google to the stand-in.
package fleet

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

const token = "t0ken-of-the-repository"

func TestRollout(t *testing.T) {
	crds := harness.Hive(t)
	servers, err := testcluster.StartFleet()
	must(t, err)
	t.Cleanup(servers.Stop)
	must(t, servers.InstallHive(crds))
	clouds := standin.Start(t)
	project := harness.NewProject(t, "examples/fleet", append(clouds.Env(), "KUBE_CONFIG_PATH="+servers.Kubeconfig, "TF_VAR_git_token="+token)...)
	// Without this the CLI dies at the first failure, and the stacks that were running keep their locks.
	project.Env = append(project.Env, "NODE_OPTIONS=--unhandled-rejections=warn --max-old-space-size=4096")

	// With the canary down, no later wave is touched.
	servers.Canary.StopServer()
	if out, err := project.TryCdktf("deploy", "*"); err == nil || !strings.Contains(out, "connection refused") {
		t.Fatalf("want the canary to fail: %v\n%s", err, out)
	}
	if roles, sets := get(t, servers.Onprem, "clusterrole/auditor"), get(t, servers.Hub, "selectorsyncsets"); roles != "" || sets != "" {
		t.Fatalf("a later wave has %s %s", roles, sets)
	}
	for _, id := range clouds.IDs() {
		if !strings.HasSuffix(id, "/features/configmanagement") { // Its stack is in no wave.
			t.Fatalf("a later wave has made %s", id)
		}
	}

	// A second run finishes the job, a wave at a time.
	must(t, servers.Canary.StartServer())
	out := project.Cdktf(t, "deploy", "*")
	assertOrder(t, out, "shop-canary", "shop-onprem")
	for _, stack := range []string{"shop-openshift", "shop-aks-eu", "shop-arc-store", "shop-gke-us"} {
		assertOrder(t, out, "shop-onprem", stack)
	}
	if strings.Contains(out, token) {
		t.Error("the output shows the token")
	}
	assertClusters(t, servers)
	assertClouds(t, clouds)
	states := get(t, servers.Hub, "secrets")
	if local, _ := filepath.Glob(filepath.Join(project.Path, "*.tfstate")); len(local) > 0 || strings.Count(states, "secret/tfstate-default-") != 7 {
		t.Errorf("want seven states on the hub and none here; got %v and:\n%s", local, states)
	}

	project.AssertNoDiff(t, "shop-openshift", "--skip-synth")
	status := newStatus(t, project.Dir)
	status.says(t, 0, nil, "7 stacks: 7 in step")
	assertDriftOnTheKubernetesProvider(t, status, servers)

	// One cluster can change out of turn.
	project.Env = append(project.Env, "FLEET_AUDITORS=inspectors")
	project.Cdktf(t, "deploy", "shop-onprem", "--ignore-missing-stack-dependencies")
	if !harness.Can(servers.Onprem, "inspectors", "list", "nodes") || harness.Can(servers.Canary, "inspectors", "list", "nodes") {
		t.Error("the new group should be on onprem alone")
	}

	// Retiring a cluster with all that the fleet put there leaves the others alone.
	for _, stack := range []string{"shop-onprem", "shop-openshift"} {
		project.Run(t, "terraform", "-chdir=cdktf.out/stacks/"+stack, "init", "-no-color")
		project.Run(t, "terraform", "-chdir=cdktf.out/stacks/"+stack, "destroy", "-auto-approve", "-no-color")
	}
	if left := get(t, servers.Onprem, "clusterrole/auditor") + get(t, servers.Hub, "selectorsyncsets") +
		get(t, servers.Hub, "clusterdeployments", "--all-namespaces", "--selector=fleetcdk/name"); left != "" {
		t.Errorf("the retired clusters still have %s", left)
	}
	if get(t, servers.Canary, "clusterrole/auditor") == "" || get(t, servers.Hub, "clusterdeployments", "--all-namespaces") == "" {
		t.Error("the canary's role or the ClusterDeployment is gone")
	}
}

// assertDriftOnTheKubernetesProvider changes a typed resource, a kubernetes_manifest and a patch.
func assertDriftOnTheKubernetesProvider(t *testing.T, status statusCommand, servers *testcluster.Fleet) {
	kubectl(t, servers.Onprem, "patch", "clusterrole/auditor", "--type=json", `--patch=[{"op": "add", "path": "/rules/0/verbs/-", "value": "delete"}]`)
	kubectl(t, servers.Onprem, "delete", "flowschema/audits")
	kubectl(t, servers.Canary, "patch", "configmap/cluster-labels", `--patch={"data": {"env": "other"}}`)
	kubectl(t, servers.Hub, "label", "--overwrite", "--namespace=openshift", "clusterdeployment/openshift", "fleetcdk/namespace=other")
	status.says(t, 1, []string{"--stack=shop-canary", "--stack=shop-o*"}, "3 stacks: 3 drifted", "ClusterRole/auditor was changed: rule[0].verbs",
		"FlowSchema/audits was deleted", "ConfigMap/default/cluster-labels was changed: data.env", "shop-openshift/namespace-label was changed: metadata.labels")
}

// assertOrder reads the CLI's log, in which each run of a stack's lines starts with its name.
func assertOrder(t *testing.T, log, earlier, later string) {
	t.Helper()
	stack, finished := "", false
	for line := range strings.Lines(log) {
		if name, _, _ := strings.Cut(line, " "); strings.TrimSpace(name) != "" {
			stack = strings.TrimSpace(name)
		}
		finished = finished || stack == earlier && strings.Contains(line, "Apply complete!")
		if stack == later && strings.Contains(line, "execution plan") {
			if finished {
				return
			}
			break
		}
	}
	t.Fatalf("%s was not planned after %s was applied:\n%s", later, earlier, log)
}

func assertClusters(t *testing.T, servers *testcluster.Fleet) {
	for name, cluster := range map[string]*testcluster.Cluster{"canary": servers.Canary, "onprem": servers.Onprem} {
		if !harness.Can(cluster, "auditors", "list", "nodes") {
			t.Errorf("%s: auditors cannot list nodes", name)
		}
		if get(t, cluster, "configmap/cluster-labels") == "" || (get(t, cluster, "flowschema/audits") != "") != (name == "onprem") {
			t.Errorf("%s: want the ConfigMap everywhere, and the FlowSchema only in production", name)
		}
	}
	var set struct {
		Spec struct {
			ClusterDeploymentSelector struct{ MatchLabels map[string]string }
			Resources                 []json.RawMessage
		}
	}
	must(t, servers.Hub.Get("/apis/hive.openshift.io/v1/selectorsyncsets/shop-openshift", &set))
	var selector []string
	for key, value := range set.Spec.ClusterDeploymentSelector.MatchLabels {
		selector = append(selector, key+"="+value)
	}
	if len(selector) == 0 || get(t, servers.Hub, "clusterdeployments", "--all-namespaces", "--selector="+strings.Join(selector, ",")) == "" {
		t.Errorf("the selector %v picks no ClusterDeployment", selector)
	}
	if len(set.Spec.Resources) != 4 || get(t, servers.Hub, "clusterrole/auditor") != "" {
		t.Errorf("want four objects in the set, and none on the hub itself; got %s", set.Spec.Resources)
	}
	// Hive is not running, so a server judges what Hive would apply.
	for _, object := range set.Spec.Resources {
		_, err := servers.Hub.Kubectl(string(object), "create", "--dry-run=server", "--filename=-")
		must(t, err)
	}
}

func assertClouds(t *testing.T, clouds *standin.Server) {
	requests := clouds.Requests()
	index := func(suffix string) int {
		i := slices.IndexFunc(requests, func(r standin.Request) bool { return strings.HasSuffix(r.ID, suffix) })
		if i < 0 {
			t.Errorf("no request for %s in %v", suffix, clouds.IDs())
		}
		return i
	}
	for _, cluster := range []string{"managedClusters/shop-eu", "connectedClusters/store-17"} {
		under := cluster + "/providers/Microsoft.KubernetesConfiguration/"
		if index(under+"extensions/flux") > index(under+"fluxConfigurations/platform") {
			t.Errorf("%s got its configuration before its extension", cluster)
		}
	}
	index("/memberships/gke-us")
	if last, _ := json.Marshal(requests); !strings.Contains(string(last), `"policyDir":"gke"`) {
		t.Errorf("Config Sync was not set up: %s", last)
	}
}

// get gives the names of the objects that exist.
func get(t *testing.T, cluster *testcluster.Cluster, args ...string) string {
	t.Helper()
	return kubectl(t, cluster, append([]string{"get", "--ignore-not-found", "--output=name"}, args...)...)
}

func kubectl(t *testing.T, cluster *testcluster.Cluster, args ...string) string {
	t.Helper()
	out, err := cluster.Kubectl("", args...)
	must(t, err)
	return out
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
