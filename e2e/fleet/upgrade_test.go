package fleet

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

// released gives a stack of examples/fleet as the code of commit 654ab35 writes it. It was recorded at 434b59a, the
// first commit with the Go engine, where that example and the packages fleet and manifest are still the same.
func released(t *testing.T, stack, kubeconfig string) string {
	data, err := os.ReadFile(filepath.Join("testdata", "released", stack+".json"))
	must(t, err)
	return strings.ReplaceAll(string(data), "/KUBECONFIG", kubeconfig)
}

func TestOnlyAHiveStackDiffersFromTheRelease(t *testing.T) {
	dir := harness.Dir{Path: t.TempDir(), Env: []string{"KUBE_CONFIG_PATH=config"}}
	dir.Run(t, harness.Build(t, "examples/fleet"))
	for _, stack := range []string{"shop-canary", "shop-onprem", "shop-aks-eu", "shop-arc-store", "shop-gke-us"} {
		var want any
		must(t, json.Unmarshal([]byte(released(t, stack, "config")), &want))
		if diff := cmp.Diff(want, synthtest.Read(t, dir.Path, "cdktf.out", "stacks", stack, "cdk.tf.json").Value); diff != "" {
			t.Errorf("%s: -released +today:\n%s", stack, diff)
		}
	}
}

// Another fleet has a cluster of the same name. No controller of Hive's runs, so the test writes what one would have noted.
const (
	namesake = `{apiVersion: v1, kind: Namespace, metadata: {name: other}}
---
apiVersion: hive.openshift.io/v1
kind: ClusterDeployment
metadata: {name: openshift, namespace: other, labels: {fleetcdk/name: openshift}}
spec: {clusterName: openshift, baseDomain: example.com, platform: {none: {}}}
`
	clusterSync = `apiVersion: hiveinternal.openshift.io/v1alpha1
kind: ClusterSync
metadata: {name: openshift, namespace: openshift}
status: {selectorSyncSets: [{name: shop-openshift, resourcesToDelete: [{kind: ClusterRole, name: auditor}]}]}
`
)

func TestUpgrade(t *testing.T) {
	crds := harness.Hive(t)
	servers, err := testcluster.StartFleet()
	must(t, err)
	t.Cleanup(servers.Stop)
	servers.Canary.StopServer()
	must(t, servers.InstallHive(crds))
	hub, program := servers.Hub, harness.Build(t, "examples/fleet")
	must(t, hub.Install(namesake+testcluster.OpenCRDs("ClusterSync.hiveinternal.openshift.io/v1alpha1")))
	project := harness.Dir{Path: t.TempDir(), Env: []string{"KUBE_CONFIG_PATH=" + servers.Kubeconfig, "TF_CLI_ARGS=-no-color"}}
	in := func(stack string) harness.Dir {
		return harness.Dir{Path: filepath.Join(project.Path, "cdktf.out", "stacks", stack), Env: project.Env}
	}
	onprem, openshift := in("shop-onprem"), in("shop-openshift")
	for _, stack := range []harness.Dir{onprem, openshift} {
		stack.Write(t, "cdk.tf.json", released(t, filepath.Base(stack.Path), servers.Kubeconfig))
		stack.Run(t, "terraform", "init")
		stack.Run(t, "terraform", "apply", "-auto-approve")
	}
	addresses, h := strings.Fields(openshift.Run(t, "terraform", "state", "list")), watchHub(t, hub)
	if got := h.reached(); !slices.Equal(got, []string{"openshift/openshift", "other/openshift"}) {
		t.Fatalf("the released set reaches %v, and so does not have the fault", got)
	}

	project.Run(t, program)
	onprem.Run(t, "terraform", "plan", "-detailed-exitcode")
	contains(t, openshift.Run(t, "terraform", "apply", "-auto-approve"), "2 added, 1 changed, 0 destroyed")
	openshift.Run(t, "terraform", "plan", "-detailed-exitcode")
	contains(t, openshift.Run(t, "terraform", "state", "list"), addresses...)
	h.assertOnlyItsOwn(t, "SelectorSyncSet")

	// On the way to our provider, the old set stays until Hive has forgotten its objects.
	must(t, hub.Install(clusterSync))
	project.Env = append(project.Env, "FLEET_DIRECT=true")
	project.Run(t, program)
	openshift.Run(t, "terraform", "init")
	openshift.Write(t, "override.tf.json", `{"resource": {"fleetcdk_object": {"baseline": {"timeouts": {"update": "8s"}}}}}`)
	out, _ := openshift.Try("terraform", "apply", "-auto-approve")
	contains(t, out, "Error: ", "Hive would still delete the SelectorSyncSet's objects from openshift/openshift")
	contains(t, kubectl(t, hub, "get", "syncsets,selectorsyncsets", "--all-namespaces", "--output=jsonpath={..resourceApplyMode}"), "Sync Upsert")
	must(t, os.Remove(filepath.Join(openshift.Path, "override.tf.json")))
	kubectl(t, hub, "patch", "--namespace=openshift", "clustersync/openshift", "--type=merge", `--patch={"status": {"selectorSyncSets": [{"name": "shop-openshift"}]}}`)
	if out += openshift.Run(t, "terraform", "apply", "-auto-approve"); strings.Contains(out, "deletes workloads") {
		t.Errorf("the move warns of a loss:\n%s", out)
	}
	openshift.Run(t, "terraform", "plan", "-detailed-exitcode")
	h.assertOnlyItsOwn(t, "SyncSet")

	contains(t, openshift.Run(t, "terraform", "destroy", "-auto-approve"), "This plan deletes workloads", "has Hive delete its resources")
	if left := get(t, hub, "syncsets", "--all-namespaces") + get(t, hub, "clusterdeployments", "--namespace=openshift", "--selector=fleetcdk/name"); left != "" {
		t.Errorf("the hub still has %s", left)
	}
}

// hubHistory follows every change to the objects by which Hive decides what a cluster has.
type hubHistory struct {
	hub *testcluster.Cluster
	// version is the last resourceVersion that has been seen. One etcd numbers them all, in the order of the writes.
	version int
	objects map[string]object
}

var watched = []string{"hive.openshift.io/v1/clusterdeployments", "hive.openshift.io/v1/selectorsyncsets", "hive.openshift.io/v1/syncsets",
	"hiveinternal.openshift.io/v1alpha1/clustersyncs"}

func keyOf(o object) string {
	return fmt.Sprint(o["kind"], " ", kube.Get(o, "metadata", "namespace"), "/", kube.Get(o, "metadata", "name"))
}

func versionOf(o object) int {
	version, _ := strconv.Atoi(kube.Get(o, "metadata", "resourceVersion").(string))
	return version
}

func watchHub(t *testing.T, hub *testcluster.Cluster) *hubHistory {
	h := &hubHistory{hub: hub, objects: map[string]object{}}
	for _, path := range watched {
		var list object
		must(t, hub.Get("/apis/"+path, &list))
		h.version = max(h.version, versionOf(list))
		for _, item := range list["items"].([]any) {
			h.objects[keyOf(item.(object))] = item.(object)
		}
	}
	return h
}

// reached names a cluster once for each set that reaches it.
func (h *hubHistory) reached() (clusters []string) {
	for _, key := range slices.Sorted(maps.Keys(h.objects)) {
		name, isCluster := strings.CutPrefix(key, "ClusterDeployment ")
		for _, set := range h.objects {
			selector, selects := kube.Get(set, "spec", "clusterDeploymentSelector", "matchLabels").(object)
			for label, value := range selector {
				selects = selects && kube.Get(h.objects[key], "metadata", "labels", label) == value
			}
			refers := name == fmt.Sprint(kube.Get(set, "metadata", "namespace"), "/", kube.Get(set, "spec", "clusterDeploymentRefs", "0", "name"))
			if isCluster && (selects || refers) {
				clusters = append(clusters, name)
			}
		}
	}
	return clusters
}

// assertOnlyItsOwn replays the changes since the last call. After none of them may Hive delete the cluster's objects.
func (h *hubHistory) assertOnlyItsOwn(t *testing.T, kind string) {
	t.Helper()
	type event struct {
		Type   string
		Object object
	}
	var events []event
	for _, path := range watched {
		response, err := h.hub.Do(http.MethodGet, fmt.Sprint("/apis/", path, "?watch=true&timeoutSeconds=1&resourceVersion=", h.version), nil, nil)
		must(t, err)
		for line := range bytes.Lines(response.Body) {
			var e event
			if must(t, json.Unmarshal(line, &e)); e.Type == "ERROR" || response.Status != http.StatusOK {
				t.Fatalf("cannot watch %s: %s", path, line)
			}
			events = append(events, e)
		}
	}
	slices.SortFunc(events, func(a, b event) int { return versionOf(a.Object) - versionOf(b.Object) })
	for _, e := range events {
		if h.objects[keyOf(e.Object)], h.version = e.Object, versionOf(e.Object); e.Type == "DELETED" {
			delete(h.objects, keyOf(e.Object))
			tracked := kube.Get(h.objects["ClusterSync openshift/openshift"], "status", "selectorSyncSets", "0", "resourcesToDelete")
			if kube.HiveDeletes(e.Object) || tracked != nil {
				t.Errorf("Hive would delete the objects of %s", keyOf(e.Object))
			}
		}
		if !slices.Contains(h.reached(), "openshift/openshift") {
			t.Errorf("no set reaches the cluster once %s is %s", keyOf(e.Object), e.Type)
		}
	}
	modes := kubectl(t, h.hub, "get", "syncsets,selectorsyncsets", "--all-namespaces", "--output=jsonpath={.items[*].kind} {..resourceApplyMode}")
	if got := h.reached(); len(events) < 2 || !slices.Equal(got, []string{"openshift/openshift"}) || modes != kind+" Sync" {
		t.Errorf("after %d changes the hub has %q, which reaches %v", len(events), modes, got)
	}
}
