package compat

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/internal/testing/hcltest"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

func TestSameJSONAsTheReference(t *testing.T) {
	compare(t, "json", func(t testing.TB, data []byte) (value any) {
		if err := json.Unmarshal(data, &value); err != nil {
			t.Fatal(err)
		}
		return value
	})
}

func TestEquivalentHCLToTheReference(t *testing.T) {
	compare(t, "hcl", func(t testing.TB, data []byte) any { return hcltest.Meaning(t, data) })
}

func TestRulesAreOffOnlyWhereTheyMustBe(t *testing.T) {
	for name, s := range scenarios {
		app := synthtest.App(t)
		s.build(app)
		if failure := synthtest.Failure(app.Synth); s.breaksRules != strings.Contains(failure, ": error: ") {
			t.Errorf("%s: breaksRules is %v, and the synth gave %q", name, s.breaksRules, failure)
		}
	}
}

func compare(t *testing.T, format string, meaning func(testing.TB, []byte) any) {
	outputs, err := Outputs(format)
	if err != nil {
		t.Fatal(err)
	}
	goldens, err := filepath.Glob("testdata/*." + format)
	if err != nil || len(goldens) != len(outputs) {
		t.Errorf("%d outputs but %d golden files (%v); run `make golden`", len(outputs), len(goldens), err)
	}
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		t.Run(name, func(t *testing.T) {
			golden, err := os.ReadFile(filepath.Join("testdata", name))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(meaning(t, golden), meaning(t, outputs[name])); diff != "" {
				t.Errorf("-reference +ours:\n%s", diff)
			}
		})
	}
}
