// Command walk is the program of the manual's walk from YAML to a fleet.
package main

import (
	_ "embed"
	"log"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/everyday/resourcequota"
	"github.com/fleetcdk/fleetcdk/fleet"
)

var (
	//go:embed clusters.yaml
	inventory []byte
	//go:embed tenants.yaml
	tenants string
)

func main() {
	clusters, err := fleet.ReadClusters("clusters.yaml", inventory)
	if err != nil {
		log.Fatal(err)
	}
	app := cdktf.NewApp(nil)
	if _, err := fleet.New(app, "shop", &fleet.Config{
		Direct:   true,
		Clusters: clusters,
		Waves:    []string{"env=test"},
		Baselines: []*fleet.Baseline{
			fleet.NewBaseline("tenants", "").Objects(tenants).Adopt(),
			fleet.NewBaseline("quotas", "").ObjectsFor(func(c fleet.Cluster) []any {
				return []any{resourcequota.Hard("web", "team", map[string]string{"requests.cpu": c.Values["cpu"]})}
			}),
			fleet.NewBaseline("audit", "env=prod").
				Roles(clusterrole.Role("auditor", clusterrole.ReadOnly("", "pods", "nodes"))).
				Bindings(clusterrole.Bind("auditors", "auditor", clusterrole.Group("auditors"))),
		},
	}); err != nil {
		log.Fatal(err)
	}
	app.Synth()
}
