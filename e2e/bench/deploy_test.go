package bench

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/hive/syncset"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

// deployed gives ClusterRoles, ConfigMaps and SyncSets in equal parts.
func deployed(count int) (configs []any) {
	for i := range count / 3 {
		name := fmt.Sprint("bench-", i)
		settings := map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "data": map[string]any{"index": fmt.Sprint(i)},
			"metadata": map[string]any{"name": name, "namespace": "default"}}
		configs = append(configs, clusterrole.Role(name, clusterrole.ReadOnly("", "pods", "services"), clusterrole.ReadWrite("apps", "deployments")), settings,
			&syncset.SyncSetConfig{
				Metadata: &syncset.SyncSetMetadata{Name: &name, Namespace: new("default")},
				Spec:     &syncset.SyncSetSpec{ClusterDeploymentRefs: []*syncset.SyncSetSpecClusterDeploymentRefs{{Name: &name}}, Resources: []any{settings}},
			})
	}
	return configs
}

// remoteState serves Terraform's http backend, and gives its address. Terraform writes a local state after each object, and a remote one far less often.
func remoteState(b *testing.B) *string {
	file := filepath.Join(b.TempDir(), "state")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			http.ServeFile(w, r, file)
		} else if state, err := io.ReadAll(r.Body); err != nil || os.WriteFile(file, state, 0o600) != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}))
	b.Cleanup(server.Close)
	return &server.URL
}

// BenchmarkDeploy applies objects to an empty server and plans them again: through our provider, through kubernetes_manifest
// and with kubectl. Each has a server of its own. kubernetes_manifest does five objects a second, so it runs once, and not at 3,000.
// The floor is Terraform by itself, with each object in a terraform_data and no provider or request.
func BenchmarkDeploy(b *testing.B) {
	crd := filepath.Join(harness.Hive(b), "hive.openshift.io_syncsets.yaml")
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	for _, count := range []int{300, 3000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			costs, configs := map[string]cost{}, deployed(count)
			// on measures with a new server.
			on := func(name string, rounds int, commands func(cluster *testcluster.Cluster, dir harness.Dir) (apply, plan program)) {
				var applies, plans []cost
				for range rounds {
					cluster, err := testcluster.Start()
					must(err)
					b.Cleanup(cluster.Stop)
					dir := harness.Dir{Path: b.TempDir(), Env: []string{"KUBECONFIG=" + cluster.Kubeconfig}}
					dir.Run(b, "kubectl", "create", "-f", crd)
					dir.Run(b, "kubectl", "wait", "--for=condition=Established", "-f", crd)
					// The server holds the first objects of a kind back for five seconds after its CRD is made.
					dir.Run(b, "sleep", "6")
					apply, plan := commands(cluster, dir)
					applies, plans = append(applies, measure(b, apply)), append(plans, measure(b, plan))
					cluster.Stop()
				}
				for step, samples := range map[string][]cost{"apply": applies, "plan": plans} {
					costs[name+"-"+step] = median(samples)
					b.ReportMetric(median(samples).seconds, name+"-"+step+"-s")
				}
			}
			terraform := func(remote bool, fill func(stack cdktf.TerraformStack, kubeconfig *string)) func(*testcluster.Cluster, harness.Dir) (program, program) {
				return func(cluster *testcluster.Cluster, dir harness.Dir) (apply, plan program) {
					app := cdktf.NewApp(&cdktf.AppConfig{Outdir: &dir.Path})
					stack := cdktf.NewTerraformStack(app, new("bench"))
					if remote {
						cdktf.NewHttpBackend(stack, &cdktf.HttpBackendConfig{Address: remoteState(b)})
					} else {
						cdktf.NewLocalBackend(stack, &cdktf.LocalBackendConfig{Path: new("state")})
					}
					fill(stack, &cluster.Kubeconfig)
					app.Synth()
					dir.Path = filepath.Join(dir.Path, "stacks", "bench")
					dir.Run(b, "terraform", "init")
					return program{name: "apply", dir: dir.Path, args: []string{"terraform", "apply", "-auto-approve"}},
						program{name: "plan", dir: dir.Path, args: []string{"terraform", "plan", "-detailed-exitcode"}}
				}
			}
			addObjects := func(stack cdktf.TerraformStack) {
				for i, config := range configs {
					manifest.NewManifest(stack, new(fmt.Sprint("object", i)), &manifest.ManifestConfig{Manifest: config})
				}
			}
			ours := func(stack cdktf.TerraformStack, kubeconfig *string) {
				provider.NewFleetcdkProvider(stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{ConfigPath: kubeconfig})
				addObjects(stack)
			}
			rounds := map[int]int{300: 3, 3000: 1}[count]
			on("ours", rounds, terraform(false, ours))
			on("remote", rounds, terraform(true, ours))
			on("kubectl", rounds, func(_ *testcluster.Cluster, dir harness.Dir) (apply, plan program) {
				text, err := manifest.YAML(configs...)
				must(err)
				must(os.WriteFile(filepath.Join(dir.Path, "objects.yaml"), []byte(text), 0o644))
				kubectl := func(command string) program {
					return program{name: command, dir: dir.Path, env: dir.Env, args: []string{"kubectl", command, "--server-side", "--cache-dir=cache", "-f", "objects.yaml"}}
				}
				return kubectl("apply"), kubectl("diff")
			})
			times := func(of, to string) { b.ReportMetric(costs[of].seconds/costs[to].seconds, "time:"+of+"/"+to) }
			if times("ours-plan", "kubectl-plan"); count == 300 && !testing.Short() {
				on("floor", rounds, terraform(false, func(stack cdktf.TerraformStack, _ *string) {
					for i, config := range configs {
						text, err := manifest.YAML(config)
						must(err)
						documents, err := yamlread.Read("object", []byte(text))
						must(err)
						stack.AddOverride(new(fmt.Sprintf("resource.terraform_data.object%d.triggers_replace", i)), documents[0].Value)
					}
				}))
				on("manifest", 1, terraform(false, func(stack cdktf.TerraformStack, kubeconfig *string) {
					provider.NewKubernetesProvider(stack, new("kubernetes"), &provider.KubernetesProviderConfig{ConfigPath: kubeconfig})
					addObjects(stack)
				}))
				times("manifest-plan", "ours-plan")
				times("manifest-apply", "ours-apply")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
