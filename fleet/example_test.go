package fleet_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/flowschema"
)

func ExampleNew() {
	app := cdktf.Testing_App(nil)
	shop, err := fleet.New(app, "shop", &fleet.Config{
		Clusters: []fleet.Cluster{
			{Name: "eu", Labels: map[string]string{"env": "prod"}, Kubernetes: fleet.Kubeconfig("~/.kube/config", "eu")},
			{Name: "lab", Labels: map[string]string{"env": "test"}, Kubernetes: fleet.Kubeconfig("~/.kube/config", "lab")},
		},
		Baselines: []*fleet.Baseline{
			fleet.NewBaseline("audit", "").
				Roles(clusterrole.Role("auditor", clusterrole.ReadOnly("", "pods", "nodes"))).
				Bindings(clusterrole.Bind("auditors", "auditor", clusterrole.Group("auditors"))),
			fleet.NewBaseline("debug", "env=test").
				Bindings(clusterrole.Bind("developers", "edit", clusterrole.Group("developers"))),
		},
		Waves: []string{"env=test"},
		Backend: func(m *fleet.Member) {
			cdktf.NewGcsBackend(m.Stack, &cdktf.GcsBackendConfig{Bucket: new("shop-state"), Prefix: &m.StackName})
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	shop.Member("eu").Roles["auditor"].Metadata().SetLabels(&map[string]*string{"region": new("eu")})
	app.Synth()

	for _, m := range shop.Members() {
		fmt.Println("wave", m.Wave, m.StackName, "has", len(m.Roles)+len(m.Bindings), "objects")
	}
	// Output:
	// wave 0 shop-lab has 3 objects
	// wave 1 shop-eu has 2 objects
}

func ExampleReadClusters() {
	_, err := fleet.ReadClusters("clusters.yaml", []byte(`
- name: eu
  labels: {env: prod, version: 1.30}
  kubeconfig: {context: eu}
`))
	fmt.Println(err)
	// Output: clusters.yaml:3: labels.version: YAML reads this as a number or a truth value; put it in quotes
}

// A finding is told once for the fleet, at the line that made the mistake.
func Example_finding() {
	// Nothing is deployed here, so the synth need not build the provider.
	if err := os.Setenv("FLEETCDK_PROVIDER", "off"); err != nil {
		log.Fatal(err)
	}
	clusters, err := fleet.ReadClusters("clusters.yaml", []byte(`
- {name: eu, labels: {env: prod}, kubeconfig: {context: eu}}
- {name: us, labels: {env: prod}, kubeconfig: {context: us}}
`))
	if err != nil {
		log.Fatal(err)
	}
	app := cdktf.Testing_App(nil)
	support := fleet.NewBaseline("support", "env=prod").
		Roles(clusterrole.Role("support", clusterrole.ReadOnly("", "pods", "deployments"))).
		Bindings(clusterrole.Bind("support", "support", clusterrole.Group("support"))).
		PriorityLevels(flowschema.QueuingLevel("support", 5)).
		FlowSchemas(flowschema.Route("support", "support", 7000, flowschema.AllRequests(flowschema.Group("support"))))
	shop, err := fleet.New(app, "shop", &fleet.Config{Direct: true, Clusters: clusters, Baselines: []*fleet.Baseline{support}})
	if err != nil {
		log.Fatal(err)
	}
	app.Synth()

	for _, warning := range *app.Manifest().ForStack(shop.Member("eu").Stack).Annotations {
		_, finding, _ := strings.Cut(*warning.Message, ": ") // What is cut off is the file and the line.
		fmt.Println(finding)
	}
	// Output: warning: ClusterRole/support: rules[0].resources[1]: deployments are in the API group "apps", not in ""; put "deployments" in a rule for that group (in 2 clusters: shop-eu, shop-us) [rbac/wrong-group]
}
