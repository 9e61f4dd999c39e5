package direct

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

const (
	builtInKinds = "namespaces,configmaps,clusterroles,clusterrolebindings,flowschemas,prioritylevelconfigurations"
	hiveKinds    = ",clusterimagesets,clusterpools,clusterclaims,clusterdeployments,machinepools,selectorsyncsets"
)

var helperDestroyed = regexp.MustCompile(`# terraform_data\.\S+ will be destroyed`)

// movedOver builds an example as its user would edit it: with the other provider, and the one call.
func movedOver(t *testing.T, example string, edits ...string) string {
	file := filepath.Join(harness.Root(), "examples", example, "main.go")
	source, err := os.ReadFile(file)
	must(t, err)
	edits = append(edits, `provider.NewKubernetesProvider(stack, jsii.String("kubernetes"), &provider.KubernetesProviderConfig{})`,
		`provider.NewFleetcdkProvider(stack, jsii.String("fleetcdk"), &provider.FleetcdkProviderConfig{}); moving.MoveOver(stack)`,
		"import (", `import (moving "`+harness.Module+`/manifest"`)
	dir := harness.Dir{Path: t.TempDir()}
	dir.Write(t, "main.go", strings.NewReplacer(edits...).Replace(string(source)))
	dir.Write(t, "overlay", fmt.Sprintf(`{"Replace": {%q: %q}}`, file, filepath.Join(dir.Path, "main.go")))
	program := filepath.Join(dir.Path, "app")
	harness.Dir{Path: filepath.Dir(file)}.Run(t, "go", "build", "-overlay", filepath.Join(dir.Path, "overlay"), "-o", program, ".")
	return program
}

// deployment runs programs, and Terraform on one of their stacks.
type deployment struct {
	harness.Dir
	binary, stack string
}

func (d deployment) terraform(t *testing.T, args ...string) string {
	t.Helper()
	return harness.Dir{Path: filepath.Join(d.Path, "cdktf.out/stacks", d.stack), Env: d.Env}.Run(t, d.binary, append(args, "-no-color")...)
}

func (d deployment) deploy(t *testing.T, program string) string {
	t.Helper()
	d.Run(t, program)
	d.terraform(t, "init")
	return d.terraform(t, "apply", "-auto-approve")
}

func TestExamplesMoveOver(t *testing.T) {
	crds := harness.Hive(t)
	servers, err := testcluster.StartFleet()
	must(t, err)
	t.Cleanup(servers.Stop)
	must(t, servers.InstallHive(crds))
	must(t, servers.Hub.StartControllers(testcluster.Aggregation, testcluster.Namespaces))
	hub, today, moved := servers.Hub, map[string]string{}, map[string]string{}
	for _, example := range []string{"rbac", "fairness", "hive"} {
		today[example], moved[example] = harness.Build(t, "examples/"+example), movedOver(t, example)
	}
	fleet, unlabelled := harness.Build(t, "examples/fleet"), movedOver(t, "rbac", `.WithLabel(onCallLabel, "true")`, "")

	// move gives what the move has printed.
	move := func(t *testing.T, d deployment, cluster *testcluster.Cluster, kinds, before, after string) string {
		d.deploy(t, before)
		want := uids(t, cluster, kinds)
		d.Env = append(d.Env, "FLEET_DIRECT=true")
		out := d.deploy(t, after)
		says(t, out, "(moved from kubernetes_", "Resources: 0 added")
		if strings.Count(out, "will be destroyed") != len(helperDestroyed.FindAllString(out, -1)) {
			t.Errorf("more than a patch's helper is destroyed:\n%s", out)
		}
		if diff := cmp.Diff(want, uids(t, cluster, kinds)); diff != "" {
			t.Errorf("the uids have changed:\n%s", diff)
		}
		d.terraform(t, "plan", "-detailed-exitcode")
		if state := d.terraform(t, "show"); strings.Contains(state, `"kubernetes_`) || strings.Contains(state, "terraform_data") {
			t.Errorf("the state still has the old resources:\n%s", state)
		}
		return out
	}
	for _, binary := range []string{"terraform", "tofu"} {
		start := func(t *testing.T, stack string) deployment {
			return deployment{harness.Dir{Path: t.TempDir(), Env: []string{"KUBE_CONFIG_PATH=" + servers.Kubeconfig, "KUBE_CTX=hub"}}, binary, stack}
		}
		t.Run(binary+"/rbac", func(t *testing.T) {
			d := start(t, "rbac")
			move(t, d, hub, builtInKinds, today["rbac"], moved["rbac"])
			// What the old provider wrote is ours, and so goes when the program drops it.
			d.deploy(t, unlabelled)
			if labelled := kubectl(t, hub, "get", "clusterroles", "-l", "example.com/aggregate-to-on-call", "-o", "name"); labelled != "" {
				t.Errorf("these still have the label: %s", labelled)
			}
			d.terraform(t, "destroy", "-auto-approve")
		})
		t.Run(binary+"/fairness", func(t *testing.T) {
			d := start(t, "fairness")
			level := func(field string) string {
				return kubectl(t, hub, "get", "prioritylevelconfiguration", "workload-low", "-o", "jsonpath={"+field+"}")
			}
			const updates = `.metadata.annotations.apf\.kubernetes\.io/autoupdate-spec`
			move(t, d, hub, builtInKinds, today["fairness"], moved["fairness"])
			if got := level(".spec.limited.nominalConcurrencyShares") + " " + level(updates); got != "80 false" {
				t.Errorf("the patch no longer holds: %s", got)
			}
			if d.terraform(t, "destroy", "-auto-approve"); level(updates) != "true" {
				t.Error("the patch is not released")
			}
		})
		if binary == "tofu" { // The rest moves no other type.
			continue
		}
		t.Run(binary+"/hive", func(t *testing.T) {
			d := start(t, "hive")
			says(t, move(t, d, hub, builtInKinds+hiveKinds, today["hive"], moved["hive"]), "0 destroyed")
			d.terraform(t, "destroy", "-auto-approve")
		})
		// Package fleet has the Hive-managed cluster, whose set changes its kind.
		t.Run(binary+"/fleet", func(t *testing.T) {
			d := start(t, "shop-onprem")
			move(t, d, servers.Onprem, builtInKinds, fleet, fleet)
			d.terraform(t, "destroy", "-auto-approve")
		})
	}
}
