//go:build jsii

package compat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/reference"
)

func TestOneStackMixesBothLibraries(t *testing.T) {
	m := reference.NewModule(t, "kubernetes")
	if err := os.CopyFS(filepath.Join(m.Path, "mixed"), os.DirFS("testdata/mixed")); err != nil {
		t.Fatal(err)
	}
	m.Run(t, m.Build(t, "mixed"))

	cluster := harness.Cluster(t)
	stack := harness.Dir{Path: filepath.Join(m.Path, "cdktf.out/stacks/mixed"), Env: []string{"KUBE_CONFIG_PATH=" + cluster.Kubeconfig}}
	stack.Run(t, "terraform", "init", "-no-color")
	stack.Run(t, "terraform", "apply", "-auto-approve", "-no-color")
	for question, want := range map[[2]string]bool{{"first", "pods"}: true, {"first", "services"}: false, {"second", "services"}: true, {"second", "pods"}: false} {
		if got := harness.Can(cluster, question[0], "watch", question[1]); got != want {
			t.Errorf("can %s watch %s? Got %v", question[0], question[1], got)
		}
	}
	state := stack.Run(t, "terraform", "state", "pull")
	if strings.Count(state, `\"].ours"`) != 2 || strings.Count(state, `\"].theirs"`) != 2 {
		t.Errorf("want two resources for each provider:\n%s", state)
	}
}
