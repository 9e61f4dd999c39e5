package released

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/hive/selectorsyncset"
	"github.com/fleetcdk/fleetcdk/internal/codegen/generate"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

func TestReleasedCodeSynthesizes(t *testing.T) {
	stack := synthtest.Stack(t)
	gate := NewGate(stack, new("gate"), &GateConfig{Metadata: &GateMetadata{Name: new("a")}, Spec: &GateSpec{Width: new(1.0)}, Wait: manifest.WaitFor("Ready", "True")})
	gate.Spec().SetWidth(new(2.0))
	NewConfigMapV1Data(stack, new("data"), &ConfigMapV1DataConfig{Metadata: &ConfigMapV1DataMetadata{Name: gate.Metadata().Name()}, Data: &map[string]*string{}})
	resources := synthtest.Synth(t, stack).At("resource")
	for want, got := range map[string]synthtest.JSON{
		`{"apiVersion":"example.com/v1","kind":"Gate","metadata":{"name":"a"},"spec":{"width":2}}`: resources.At("kubernetes_manifest", "gate", "manifest"),
		`{"name":"${kubernetes_manifest.gate.object.metadata.name}"}`:                              resources.At("kubernetes_config_map_v1_data", "data", "metadata"),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestReleasedFilesCanBeGeneratedOver(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	model := filepath.Join(dir, "gate.gen.json")
	for _, files := range []generate.Files{
		{model: []byte(`{"version":7,"resources":[]}`), filepath.Join(dir, "gate.gen.go"): nil},
		{model: []byte(`{"version":1,"resources":[]}`)},
	} {
		if err := files.Write(); err != nil {
			t.Error(err)
		}
	}
}

// GateV2 has another Go name than its kind, as a second version does, and a kind that two groups share.
func TestPlainDataIsCheckedAgainstItsOwnVersion(t *testing.T) {
	for object, want := range map[string]string{
		"apiVersion: example.com/v1, spec: {width: 0}":              "schema/range",
		"apiVersion: example.com/v1, spec: {width: 1, state: open}": "",
		"apiVersion: example.com/v2, spec: {state: open}":           "schema/enum",
		"apiVersion: example.com/v2, spec: {state: Open}":           "",
		"apiVersion: example.org/v2, spec: {state: open}":           "",
	} {
		stack, text := synthtest.Stack(t), "{kind: Gate, metadata: {name: a}, "+object+"}"
		manifest.NewManifest(stack, new("plain"), &manifest.ManifestConfig{Manifest: text})
		selectorsyncset.NewSelectorSyncSet(stack, new("set"), &selectorsyncset.SelectorSyncSetConfig{
			Metadata: &selectorsyncset.SelectorSyncSetMetadata{Name: new("set")}, Spec: &selectorsyncset.SelectorSyncSetSpec{Resources: []any{text}},
		})
		var got []string
		for _, f := range synthcheck.Findings(stack) {
			got = append(got, f.Rule)
		}
		if !slices.Equal(got, strings.Fields(want+" "+want)) {
			t.Errorf("%s gives %v, want %q on its own and in the set", object, got, want)
		}
	}
}
