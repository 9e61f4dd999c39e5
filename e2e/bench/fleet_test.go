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

// BenchmarkLargeFleet has three waves, of 10, 30 and 60 in a hundred clusters.
func BenchmarkLargeFleet(b *testing.B) {
	fleet, dir := harness.Build(b, programs+"fleet"), b.TempDir()
	// The output of one round is half a gigabyte, and writing it back to the disk would slow the next.
	empty := func() { harness.Dir{Path: dir}.Run(b, "sh", "-c", "rm -rf cdktf.out && sync") }
	costs := compare(b, 5,
		program{name: "500", args: []string{fleet, "500", "50"}, dir: dir, before: empty},
		program{name: "5000", args: []string{fleet, "5000", "50"}, dir: dir, before: empty})
	ratio(b, costs, "5000", "500")
}
