// Command baseline gives each cluster of clusters.yaml a tenant, a Helm chart and a Git repository to follow, canary first.
// The library's own provider deploys it.
//
// The file in KUBE_CONFIG_PATH must have the contexts "canary", "onprem" and "hub", and the hub must run Hive. The clusters need
// Flux: to install it too, name the output of `flux install --export` in FLUX_INSTALL. FLEET_YAML names a folder for Flux or Argo CD to pull.
package main

import (
	_ "embed"
	"log"
	"os"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/everyday/networkpolicy"
	"github.com/fleetcdk/fleetcdk/everyday/resourcequota"
	"github.com/fleetcdk/fleetcdk/fleet"
)

var (
	//go:embed clusters.yaml
	inventory []byte
	//go:embed tenants.yaml
	tenantsYAML string
	//go:embed ingress.yaml
	ingressYAML string
)

func main() {
	defer jsii.Close()
	clusters, err := fleet.ReadClusters("clusters.yaml", inventory)
	if err != nil {
		log.Fatal(err)
	}
	tenants := fleet.NewBaseline("tenants", "").
		Objects(tenantsYAML, networkpolicy.AllowIngress("web", "team", networkpolicy.Namespace("ingress"))).
		ObjectsFor(func(c fleet.Cluster) []any {
			return []any{resourcequota.Hard("web", "team", map[string]string{"requests.cpu": c.Values["cpu"]})}
		})
	audit := fleet.NewBaseline("audit", "env=prod").
		Roles(clusterrole.Role("auditor", clusterrole.ReadOnly("", "pods", "nodes"))).
		Bindings(clusterrole.Bind("auditors", "auditor", clusterrole.Group("auditors")))

	app := cdktf.NewApp(nil)
	shop, err := fleet.New(app, "shop", &fleet.Config{
		Direct:    true,
		Clusters:  clusters,
		Baselines: []*fleet.Baseline{tenants, audit, gitOps()},
		Waves:     []string{"env=test"},
	})
	if err != nil {
		log.Fatal(err)
	}
	app.Synth()

	if dir := os.Getenv("FLEET_YAML"); dir != "" {
		if err := shop.WriteYAML(dir); err != nil {
			log.Fatal(err)
		}
	}
}

func gitOps() *fleet.Baseline {
	b := fleet.NewBaseline("gitops", "").Objects(ingressYAML).GitOps(fleet.GitSource{
		Name: "apps", URL: "https://git.example.com/shop/apps.git", Semver: ">=1.4.0 <2.0.0",
		Kustomizations: []fleet.Kustomization{
			{Name: "data", Path: "./data", NoPrune: true},
			{Name: "web", Path: "./web", DependsOn: []string{"data"}},
		},
		Substitute: func(c fleet.Cluster) map[string]string {
			return map[string]string{"cluster": c.Name, "region": c.Values["region"]}
		},
	})
	if file := os.Getenv("FLUX_INSTALL"); file != "" {
		flux, err := os.ReadFile(file)
		if err != nil {
			log.Fatal(err)
		}
		b.Objects(flux)
	}
	return b
}
