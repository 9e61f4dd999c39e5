package fleet

import (
	"testing"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/everyday/resourcequota"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

// TestAdoptAndRollBack is the manual's walk, from objects that kubectl has applied.
func TestAdoptAndRollBack(t *testing.T) {
	cluster, project := harness.Cluster(t), harness.Dir{Path: t.TempDir(), Env: []string{"TF_CLI_ARGS=-no-color"}}
	kubectl(t, cluster, "create", "namespace", "web")
	kubectl(t, cluster, "create", "quota", "team", "--namespace=web", "--hard=pods=10")
	kubectl(t, cluster, "create", "clusterrole", "reader", "--verb=get,list,watch", "--resource=pods")
	export := kubectl(t, cluster, "get", "namespace/web", "--output=yaml")
	read := func(path string) string {
		return kubectl(t, cluster, "get", "--namespace=web", "namespace/web", "quota/team", "clusterrole/reader", "--output=jsonpath={.items[*]"+path+"}")
	}
	version := func(pods string) *fleet.Baseline {
		return fleet.NewBaseline("b", "").Objects(export, resourcequota.Hard("web", "team", map[string]string{"pods": pods})).
			Roles(clusterrole.Role("reader", clusterrole.ReadOnly("", "pods")))
	}
	write := func(b *fleet.Baseline) harness.Dir {
		return synth(t, project, fleet.Config{Direct: true, Baselines: []*fleet.Baseline{b},
			Clusters: []fleet.Cluster{{Name: "a", Kubernetes: fleet.Kubeconfig(cluster.Kubeconfig, "")}}})
	}
	uids, status := read(".metadata.uid"), newStatus(t, project)

	write(version("10"))
	status.says(t, 3, nil, "without state", `warning: The object exists already: ResourceQuota "web/team"`)
	write(version("11").Adopt())
	status.says(t, 4, nil, `ResourceQuota "web/team": the program differs from the cluster in spec.hard.pods`)
	stack := write(version("10").Adopt())
	status.says(t, 4, nil, "to import ResourceQuota/web/team")
	contains(t, stack.Run(t, "terraform", "apply", "-auto-approve"), "3 imported, 0 added")
	write(version("10"))
	status.says(t, 0, nil)
	for _, pods := range []string{"20", "10"} {
		write(version(pods))
		status.says(t, 4, nil, "to update ResourceQuota/web/team: spec.hard.pods")
		if stack.Run(t, "terraform", "apply", "-auto-approve"); read(".spec.hard.pods") != pods || read(".metadata.uid") != uids {
			t.Errorf("want %s pods, and the objects that were there; got %s", pods, read(".spec.hard.pods"))
		}
	}
	// No controller ends this deletion.
	kubectl(t, cluster, "delete", "namespace/web", "--wait=false")
	status.says(t, 1, nil, "Namespace/web is being deleted")
}

func TestTheWalksProgramSynthesizes(t *testing.T) {
	project := harness.Dir{Path: t.TempDir(), Env: []string{"FLEETCDK_PROVIDER=off"}}
	project.Run(t, harness.Build(t, "e2e/fleet/walk"))
	onprem := synthtest.Read(t, project.Path, "cdktf.out", "stacks", "shop-onprem", "cdk.tf.json")
	contains(t, onprem.String(), `"id":"apiVersion=v1,kind=Namespace,name=web"`, `"requests.cpu":"40"`, `"name":"auditors"`)
}
