package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/everyday/role"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

// BenchmarkStatus plans 20 deployed stacks of 10 objects, which share one API server. Neither side synthesizes.
// A cold round starts as a nightly job does, with no stack initialized.
func BenchmarkStatus(b *testing.B) {
	server, command := harness.Cluster(b), harness.Build(b, "cmd/fleetcdk")
	project := harness.Dir{Path: b.TempDir(), Env: []string{"CI=true"}}
	project.Write(b, "cdktf.json", `{"language": "go", "app": "false", "projectId": "bench", "sendCrashReports": "false"}`)
	kubeconfig, contexts := filepath.Join(project.Path, "kubeconfig"), map[string]*testcluster.Cluster{}
	config := &fleet.Config{
		Direct: true,
		Backend: func(m *fleet.Member) {
			cdktf.NewLocalBackend(m.Stack, &cdktf.LocalBackendConfig{Path: new(filepath.Join(project.Path, m.Name+".tfstate"))})
		},
		Baselines: []*fleet.Baseline{fleet.NewBaseline("all", "").ObjectsFor(func(c fleet.Cluster) []any {
			objects := []any{namespace.Named(c.Name)}
			for i := range 9 {
				objects = append(objects, role.Named(c.Name, fmt.Sprint("role-", i), role.ReadOnly("", "pods")))
			}
			return objects
		})},
	}
	for i := range 20 {
		name := fmt.Sprint("cluster-", i)
		contexts[name], config.Clusters = server, append(config.Clusters, fleet.Cluster{Name: name, Kubernetes: fleet.Kubeconfig(kubeconfig, name)})
	}
	outdir := filepath.Join(project.Path, "cdktf.out")
	synth := func() {
		err := os.RemoveAll(outdir)
		app := cdktf.NewApp(&cdktf.AppConfig{Outdir: &outdir})
		if _, refusal := fleet.New(app, "bench", config); err != nil || refusal != nil {
			b.Fatal(err, refusal)
		}
		app.Synth()
	}
	if err := testcluster.WriteKubeconfig(kubeconfig, contexts); err != nil {
		b.Fatal(err)
	}
	synth()
	project.Run(b, "sh", "-ec", `for s in cdktf.out/stacks/*; do (cd $s && terraform init && terraform apply -auto-approve); done`)

	status := program{dir: project.Path, env: project.Env, args: []string{command, "status"}}
	diffs := program{dir: project.Path, env: project.Env, args: []string{"sh", "-ec",
		`for s in $(ls cdktf.out/stacks); do cdktf diff $s --skip-synth --skip-provider-lock >log; grep -q "No changes" log; done`}}
	as := func(name string, p program, before func()) program {
		p.name, p.before = name, before
		return p
	}
	costs := compare(b, 3, as("status-cold", status, synth), as("status", status, nil), as("diffs-cold", diffs, synth), as("diffs", diffs, nil))
	b.ReportMetric(costs["diffs"].seconds/costs["status"].seconds, "time:diffs/status")
	b.ReportMetric(costs["diffs-cold"].seconds/costs["status-cold"].seconds, "time:diffs-cold/status-cold")
}
