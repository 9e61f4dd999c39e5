// Package rbac deploys examples/rbac to a real API server.
package rbac

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

const api = "/apis/rbac.authorization.k8s.io/v1/"

var gatheredGoes = regexp.MustCompile(`kubernetes_cluster_role_v1\.\w+-read .*: Destroying`)

type rule struct{ APIGroups, Resources, ResourceNames, NonResourceURLs, Verbs []string }

func TestDeploy(t *testing.T) {
	cluster := harness.Cluster(t)
	if err := cluster.StartAggregation(); err != nil {
		t.Fatal(err)
	}
	for binary, product := range map[string]string{"terraform": "Terraform", "tofu": "OpenTofu"} {
		t.Run(product, func(t *testing.T) {
			before := names(t, cluster)
			project := harness.NewProject(t, "examples/rbac", "KUBE_CONFIG_PATH="+cluster.Kubeconfig, "TERRAFORM_BINARY_NAME="+binary)
			if out := project.Cdktf(t, "deploy"); !strings.Contains(out, product+" will perform") || !strings.Contains(out, "14 added") {
				t.Fatalf("want 14 objects added by %s:\n%s", product, out)
			}

			edit := rules(t, cluster, "observability-edit")
			if len(edit) != 1 || !slices.Equal(edit[0].Verbs, []string{"get", "update"}) || !slices.Equal(edit[0].ResourceNames, []string{"alert-rules"}) {
				t.Errorf("observability-edit has the rules %v", edit)
			}
			// The three read roles have five rules among them.
			for deadline := time.Now().Add(time.Minute); len(rules(t, cluster, "on-call")) != 5; time.Sleep(200 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("the aggregated role has the rules %v", rules(t, cluster, "on-call"))
				}
			}
			if !harness.Can(cluster, "on-call", "list", "nodes") || harness.Can(cluster, "web", "list", "nodes") {
				t.Error("on-call, and not web, should be able to list nodes")
			}
			project.AssertNoDiff(t)

			project.Env = append(project.Env, "ON_CALL_GROUP=responders")
			if out := project.Cdktf(t, "deploy"); !strings.Contains(out, "0 added, 1 changed, 0 destroyed") {
				t.Errorf("want one binding changed:\n%s", out)
			}
			if !harness.Can(cluster, "responders", "list", "nodes") || harness.Can(cluster, "on-call", "list", "nodes") {
				t.Error("responders, and no longer on-call, should be able to list nodes")
			}

			// In any other order the controller may create the aggregated role again.
			earlier, _, gone := strings.Cut(project.Cdktf(t, "destroy"), "kubernetes_cluster_role_v1.on-call (on-call): Destruction complete")
			if !gone || gatheredGoes.MatchString(earlier) {
				t.Errorf("the aggregated role should go before those that it gathers:\n%s", earlier)
			}
			if after := names(t, cluster); after != before {
				t.Errorf("after destroy the server has:\n%s\nwant:\n%s", after, before)
			}
		})
	}
}

func rules(t *testing.T, cluster *testcluster.Cluster, name string) []rule {
	var role struct{ Rules []rule }
	if err := cluster.Get(api+"clusterroles/"+name, &role); err != nil {
		t.Fatal(err)
	}
	return role.Rules
}

func names(t *testing.T, cluster *testcluster.Cluster) string {
	out, err := cluster.Kubectl("", "get", "clusterroles,clusterrolebindings", "--output=name")
	if err != nil {
		t.Fatal(err)
	}
	return out
}
