package fleet

import (
	"os"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// The demo runs as for a user who has no copy of Hive's or Flux's CRDs.
func TestDemo(t *testing.T) {
	harness.NeedTools(t)
	temporary := t.TempDir()
	out := harness.Dir{Path: harness.Root(), Env: []string{"HIVE_CRDS=none", "FLUX_CRDS=none", "TMPDIR=" + temporary}}.Run(t, harness.Build(t, "internal/cmd/demo"))
	for _, want := range []string{"without checking their fields", "budget.example.com/monthly", "helmrelease.helm.toolkit.fluxcd.io/gateway",
		"shop-openshift", "ResourceQuota/web/team was changed", "0 added, 1 changed", "3 stacks: 3 in step"} {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %s:\n%s", want, out)
		}
	}
	left, err := os.ReadDir(temporary)
	must(t, err)
	for _, entry := range left {
		if strings.HasPrefix(entry.Name(), "fleetcdk-") {
			t.Errorf("the demo left %s behind", entry.Name())
		}
	}
}
