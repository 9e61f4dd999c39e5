package cloud

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// addHubLookups adds the fields that the docs give these lookups in words.
func addHubLookups(docs map[string]leaves) {
	for name, lookup := range map[string]leaves{"HubMembership": {}, "HubMembershipIamPolicy": {"OptionsRequestedPolicyVersion": true}} {
		for field := range docs[name] {
			if !slices.Contains([]string{"ForceDelete", "Timeouts", "UpdateMask"}, field) {
				lookup[field] = slices.Contains([]string{"Project", "Location", "MembershipId"}, field)
			}
		}
		docs[name+"Lookup"] = lookup
	}
}

// TestTheDocsListEveryField holds the last column to the models, and this the first to the last.
func TestEveryGoogleFieldHasARoute(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(harness.Root(), "docs", "google.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, construct := range []string{"HubMembership", "HubMembershipIamPolicy"} {
		_, table, found := strings.Cut(string(page), "| Reference | Is | `"+construct+"` |\n|---|---|---|\n")
		if !found {
			t.Fatalf("there is no table for %s", construct)
		}
		table, _, _ = strings.Cut(table, "\n\n")
		for row := range strings.Lines(table) {
			cells := strings.Split(row, "|")
			if len(names(cells[3])) == 0 || cells[1] != " – " && !strings.EqualFold(cells[1], strings.ReplaceAll(cells[3], "`", "")) {
				t.Errorf("%s has no route for%s", construct, cells[1])
			}
		}
	}
}
