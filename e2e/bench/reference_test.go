//go:build jsii

package bench

import (
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/reference"
)

func BenchmarkRoles(b *testing.B) {
	m := reference.NewModule(b, "kubernetes")
	m.Port(b, programs+"roles", "roles")
	ours, theirs := harness.Build(b, programs+"roles"), m.Build(b, "roles")
	floor, fleet := harness.Build(b, programs+"floor"), harness.Build(b, programs+"fleet")
	for _, args := range [][]string{{"1"}, {"1000"}, {"10000"}, {"10000", "chained"}} {
		b.Run(strings.Join(args, "-"), func(b *testing.B) {
			all := []program{
				{name: "ours", args: append([]string{ours}, args...)},
				{name: "unchecked", args: append([]string{ours}, args...), env: []string{"FLEETCDK_CHECKS=off"}},
				{name: "reference", args: append([]string{theirs}, args...)},
				{name: "floor", args: append([]string{floor}, args...)},
			}
			if len(args) == 1 {
				all = append(all, program{name: "baseline", args: []string{fleet, "1", args[0], "roles"}})
			}
			costs := compare(b, rounds, all...)
			ratio(b, costs, "ours", "floor")
			ratio(b, costs, "ours", "reference")
			ratio(b, costs, "ours", "unchecked")
			if len(args) == 1 {
				ratio(b, costs, "baseline", "floor")
			}
		})
	}
}

func BenchmarkFlowSchemas(b *testing.B) {
	m := reference.NewModule(b, "kubernetes")
	m.Port(b, "e2e/bench/testdata/untyped", "untyped")
	costs := compare(b, rounds,
		program{name: "ours", args: []string{harness.Build(b, programs+"flowschemas")}},
		program{name: "reference", args: []string{m.Build(b, "untyped")}})
	ratio(b, costs, "ours", "reference")
}
