// Command fleet rolls access, flow control and GitOps out to every kind of cluster, canary first.
//
// The file in KUBE_CONFIG_PATH must have the contexts "canary", "onprem" and "hub". The hub keeps every state,
// and runs Hive. The Azure and Google members sign in as their providers' own variables say, and need TF_VAR_git_token.
// FLEET_AUDITORS names the auditors' group. FLEET_DIRECT=true deploys through the library's own provider, and moves what is deployed over.
package main

import (
	"cmp"
	"log"
	"os"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

const (
	repository = "https://git.example.com/platform/fleet.git"
	azure      = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/shop/providers/"
)

var (
	kubeconfig = cmp.Or(os.Getenv("KUBE_CONFIG_PATH"), "~/.kube/config")
	production = map[string]string{"env": "prod"}

	clusters = []fleet.Cluster{
		{Name: "canary", Labels: map[string]string{"env": "test"}, Kubernetes: fleet.Kubeconfig(kubeconfig, "canary")},
		{Name: "onprem", Labels: production, Kubernetes: fleet.Kubeconfig(kubeconfig, "onprem")},
		{Name: "openshift", Labels: production, Platform: fleet.Hive{Hub: fleet.Kubeconfig(kubeconfig, "hub")}},
		{Name: "aks-eu", Labels: production, Platform: fleet.AKS{ID: azure + "Microsoft.ContainerService/managedClusters/shop-eu"}},
		{Name: "arc-store", Labels: production, Platform: fleet.Arc{ID: azure + "Microsoft.Kubernetes/connectedClusters/store-17"}},
		{Name: "gke-us", Labels: production, Platform: fleet.GKE{ID: "projects/shop-prod/locations/us-central1/clusters/shop-us"}},
	}
)

// The cloud clusters have no context here, so they take everything from Git.
func baselines() []*fleet.Baseline {
	auditors := clusterrole.Group(cmp.Or(os.Getenv("FLEET_AUDITORS"), "auditors"))
	return []*fleet.Baseline{
		fleet.NewBaseline("access", "fleetcdk/platform in (other,hive)").
			Roles(clusterrole.Role("auditor", clusterrole.ReadOnly("", "pods", "nodes"))).
			Bindings(clusterrole.Bind("auditors", "auditor", auditors)),
		fleet.NewBaseline("fairness", "env=prod,fleetcdk/platform in (other,hive)").
			PriorityLevels(flowschema.QueuingLevel("audits", 5)).
			FlowSchemas(flowschema.Route("audits", "audits", 7000, flowschema.AllRequests(flowschema.Group(*auditors.Name)))),
		fleet.NewBaseline("identity", "fleetcdk/platform=other").Build(func(m *fleet.Member) {
			manifest.NewManifest(m.Stack, new("labels"), &manifest.ManifestConfig{Manifest: map[string]any{
				"apiVersion": "v1", "kind": "ConfigMap", "data": m.Labels,
				"metadata": map[string]any{"name": "cluster-labels", "namespace": "default"},
			}})
		}),
		fleet.NewBaseline("flux", "fleetcdk/platform in (aks,arc)").GitOps(fleet.GitSource{
			Name: "platform", URL: repository, Branch: "main", User: "flux", TokenVariable: "git_token",
			Kustomizations: []fleet.Kustomization{
				{Name: "infrastructure", Path: "./infrastructure"},
				{Name: "apps", Path: "./apps", DependsOn: []string{"infrastructure"}},
			},
		}),
		fleet.NewBaseline("config-sync", "fleetcdk/platform=gke").GitOps(fleet.GitSource{
			Name: "platform", URL: repository, Branch: "main", Kustomizations: []fleet.Kustomization{{Name: "all", Path: "gke"}},
		}),
	}
}

func keepStateOnHub(stack cdktf.TerraformStack, name string) {
	fleet.NewKubernetesBackend(stack, fleet.KubernetesBackendConfig{Name: name, ConfigPath: kubeconfig, ConfigContext: "hub"})
}

func main() {
	defer jsii.Close()
	app := cdktf.NewApp(nil)
	shop, err := fleet.New(app, "shop", &fleet.Config{
		Clusters:  clusters,
		Baselines: baselines(),
		Waves:     []string{"env=test", "fleetcdk/platform=other"},
		Backend:   func(m *fleet.Member) { keepStateOnHub(m.Stack, m.StackName) },
		Direct:    os.Getenv("FLEET_DIRECT") == "true",
	})
	if err != nil {
		log.Fatal(err)
	}
	manifest.MoveOver(app)
	shop.Member("gke-us").Stack.AddDependency(enableConfigSync(app))
	app.Synth()
}

// enableConfigSync has a stack of its own, because the feature is the project's and not any one cluster's.
func enableConfigSync(app cdktf.App) cdktf.TerraformStack {
	stack := cdktf.NewTerraformStack(app, new("google-features"))
	keepStateOnHub(stack, "google-features")
	provider.NewGoogleProvider(stack, new("google"), &provider.GoogleProviderConfig{})
	membership.NewFeature(stack, new("config-sync"), &membership.FeatureConfig{
		Name: new(membership.FeatureConfigManagement), Location: new("global"),
	})
	return stack
}
