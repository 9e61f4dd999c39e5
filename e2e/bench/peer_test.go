//go:build !jsii

package bench

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

func peer(t testing.TB, script string, args ...string) program {
	return program{name: "peer", args: append([]string{"node", filepath.Join(harness.Root(), "e2e/bench/peer", script)}, args...), env: harness.Node(t).Env}
}

func rolePrograms(t testing.TB) func(args ...string) []program {
	ours, bare := harness.Build(t, programs+"roles"), harness.Build(t, programs+"bare")
	return func(args ...string) []program {
		return []program{
			{name: "ours", args: append([]string{ours}, args...)},
			{name: "unchecked", args: append([]string{ours}, args...), env: []string{"FLEETCDK_CHECKS=off"}},
			{name: "bare", args: append([]string{bare}, args...)},
			peer(t, "roles.js", args...),
		}
	}
}

func flowSchemaPrograms(t testing.TB) []program {
	return []program{{name: "ours", args: []string{harness.Build(t, programs+"flowschemas")}}, peer(t, "flowschemas.js")}
}

func BenchmarkRoles(b *testing.B) {
	with := rolePrograms(b)
	for _, args := range [][]string{{"1"}, {"1000"}, {"10000"}, {"10000", "chained"}} {
		b.Run(strings.Join(args, "-"), func(b *testing.B) {
			costs := compare(b, rounds, with(args...)...)
			ratio(b, costs, "peer", "ours")
			ratio(b, costs, "ours", "bare")
			ratio(b, costs, "ours", "unchecked")
		})
	}
}

func BenchmarkScaling(b *testing.B) {
	roles := harness.Build(b, programs+"roles")
	costs := compare(b, rounds, program{name: "10000", args: []string{roles, "10000"}}, program{name: "100000", args: []string{roles, "100000"}})
	ratio(b, costs, "100000", "10000")
}

func BenchmarkFlowSchemas(b *testing.B) {
	ratio(b, compare(b, rounds, flowSchemaPrograms(b)...), "peer", "ours")
}

// A comparison means something only if the programs do the same work.
func TestTheProgramsWriteTheSameResources(t *testing.T) {
	with := rolePrograms(t)
	for _, all := range [][]program{with("3"), with("3", "chained"), flowSchemaPrograms(t)} {
		written := map[string]string{}
		for _, p := range all {
			dir := harness.Dir{Path: t.TempDir(), Env: p.env}
			dir.Run(t, p.args[0], p.args[1:]...)
			resources := synthtest.Read(t, dir.Path, "cdktf.out/stacks/bench/cdk.tf.json").At("resource").Object()
			if len(resources) == 0 {
				t.Fatalf("%s wrote no resources", p.name)
			}
			if written[p.name] = fmt.Sprint(resources); written[p.name] != written["ours"] {
				t.Errorf("%v wrote\n%.1500s\nand ours\n%.1500s", p.args, written[p.name], written["ours"])
			}
		}
	}
}
