package kinds

import (
	"net/http"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

func TestFairnessExample(t *testing.T) {
	needCluster(t)
	const scanner = "system:serviceaccount:security:scanner"
	before := at(get(t, levels+"workload-low"), "spec")
	p := harness.NewProject(t, "examples/fairness", "KUBE_CONFIG_PATH="+cluster.Kubeconfig)
	out := p.Cdktf(t, "deploy")

	uid := at(get(t, flowSchemas+"scanner"), "metadata", "uid").(string)
	if !strings.Contains(out, "scanner_uid = "+uid) {
		t.Errorf("the output is not the schema's uid, %s:\n%s", uid, out)
	}
	classify := func(user, method string) http.Header {
		response, err := cluster.Do(method, "/api/v1/namespaces/default/pods", http.Header{"Impersonate-User": {user}}, nil)
		must(t, err)
		return response.Header
	}
	const schemaHeader = "X-Kubernetes-PF-FlowSchema-UID"
	harness.Eventually(t, "the scanner's reads have our schema", func() bool { return classify(scanner, http.MethodGet).Get(schemaHeader) == uid })
	equal(t, "the level", classify(scanner, http.MethodGet).Get("X-Kubernetes-PF-PriorityLevel-UID"), at(get(t, levels+"noisy"), "metadata", "uid"))
	if classify(scanner, http.MethodPost).Get(schemaHeader) == uid || classify(scanner+"2", http.MethodGet).Get(schemaHeader) == uid {
		t.Error("the schema takes writes, or another account's reads")
	}

	patched := get(t, levels+"workload-low")
	equal(t, "shares", at(patched, "spec", "limited", "nominalConcurrencyShares"), 80.0)
	equal(t, "the server's own queues", at(patched, "spec", "limited", "limitResponse"), at(before, "limited", "limitResponse"))
	equal(t, "updates by the server", at(patched, "metadata", "annotations", autoUpdate), "false")
	p.AssertNoDiff(t)

	p.Cdktf(t, "destroy")
	if get(t, flowSchemas+"scanner") != nil || get(t, levels+"noisy") != nil {
		t.Error("the example's own objects are still there")
	}
	released := get(t, levels+"workload-low")
	equal(t, "uid", at(released, "metadata", "uid"), at(patched, "metadata", "uid"))
	equal(t, "updates by the server", at(released, "metadata", "annotations", autoUpdate), "true")
	equal(t, "our managers", ourManagers(released), []string(nil))
	harness.Eventually(t, "the server restores the level", func() bool {
		return at(get(t, levels+"workload-low"), "spec", "limited", "nominalConcurrencyShares") == at(before, "limited", "nominalConcurrencyShares")
	})
}

func TestHiveExample(t *testing.T) {
	needHive(t)
	p := harness.NewProject(t, "examples/hive", "KUBE_CONFIG_PATH="+cluster.Kubeconfig)
	p.Cdktf(t, "deploy")
	const clusters = inHive + "namespaces/clusters/"
	equal(t, "the pool's release", at(get(t, clusters+"clusterpools/ci"), "spec", "imageSetRef", "name"), "openshift-4.18")
	equal(t, "the claim's pool", at(get(t, clusters+"clusterclaims/upgrade-test"), "spec", "clusterPoolName"), "ci")
	equal(t, "installed, which Hive sets", at(get(t, clusters+"clusterdeployments/shop"), "spec", "installed"), nil)
	for _, installs := range []string{"clusterpools/ci", "clusterdeployments/shop"} {
		equal(t, "the pull secret of "+installs, at(get(t, clusters+installs), "spec", "pullSecretRef", "name"), "pull-secret")
	}
	equal(t, "workers", at(get(t, clusters+"machinepools/shop-worker"), "spec", "replicas"), 3.0)
	equal(t, "batch nodes", at(get(t, clusters+"machinepools/shop-batch"), "spec", "autoscaling"), object{"minReplicas": 0.0, "maxReplicas": 12.0})

	// What Hive would apply to each cluster must be valid there.
	resources := at(get(t, inHive+"selectorsyncsets/auditors"), "spec", "resources")
	made := kubectl(t, asJSON(t, object{"apiVersion": "v1", "kind": "List", "items": resources}), "create", "--dry-run=server", "-f", "-", "-o", "name")
	equal(t, "resources", strings.Fields(made), []string{
		"clusterrole.rbac.authorization.k8s.io/auditor", "clusterrolebinding.rbac.authorization.k8s.io/auditors", "namespace/audit"})
	p.AssertNoDiff(t)
}
