package bench

import (
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

const programs = "e2e/bench/programs/"

func BenchmarkFleet(b *testing.B) {
	fleet := harness.Build(b, programs+"fleet")
	costs := compare(b, rounds,
		program{name: "50", args: []string{fleet, "50", "50"}},
		program{name: "500", args: []string{fleet, "500", "50"}})
	ratio(b, costs, "500", "50")
}
