//go:build !jsii

package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// manualTable gives the rows of the tables under a heading of docs/engines.md, by their first cells.
func manualTable(t *testing.T, heading string) map[string]string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(harness.Root(), "docs", "engines.md"))
	must(t, err)
	_, section, _ := strings.Cut(string(page), "## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	rows := map[string]string{}
	for line := range strings.Lines(section) {
		if row, ok := strings.CutPrefix(line, "| "); ok {
			first, _, _ := strings.Cut(row, " | ")
			rows[first] = row
		}
	}
	if len(rows) == 0 {
		t.Fatalf("the manual has no table under %q", heading)
	}
	return rows
}
