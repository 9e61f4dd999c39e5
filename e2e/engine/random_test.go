//go:build !jsii

package engine

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

var (
	firstSeed = flag.Uint64("seed", 1, "seed of the first random program")
	programs  = flag.Int("programs", 2000, "number of random programs")
)

// everyValid says how often a random program is one that Terraform must accept.
const everyValid = 10

// assertSame reports whether both engines wrote their files, which must then be equal byte for byte.
func assertSame(t *testing.T, name string, p *program, theirs result) (wrote bool) {
	t.Helper()
	ours := onGo(t, p)
	switch {
	case (ours.failure == "") != (theirs.failure == ""), strings.Contains(ours.failure, "reflect"), strings.Contains(ours.failure, "runtime error"):
		t.Errorf("%s:\ncdktf: %.600q\nGo: %.600q", name, theirs.failure, ours.failure)
	case ours.failure == "":
		want, got := theirs.files(t), ours.files(t)
		want[manifestFile], got[manifestFile] = comparableManifest(t, want[manifestFile]), comparableManifest(t, got[manifestFile])
		if diff := cmp.Diff(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))); diff != "" {
			t.Errorf("%s: the files differ (-cdktf +Go):\n%s", name, diff)
		}
		for file := range want {
			if a, b := firstDifference(want[file], got[file]); a != b {
				t.Errorf("%s: %s differs\ncdktf: %s\nGo:    %s", name, file, a, b)
			}
		}
	}
	return ours.failure == ""
}

const manifestFile = "manifest.json"

// comparableManifest sorts each stack's dependencies, which are a set, and leaves out the engine's
// warnings of what has no effect. faults_test.go has those.
func comparableManifest(t *testing.T, text string) string {
	var manifest struct {
		Version string
		Stacks  map[string]map[string]any
	}
	must(t, json.Unmarshal([]byte(text), &manifest))
	for _, stack := range manifest.Stacks {
		slices.SortFunc(stack["dependencies"].([]any), func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
		stack["annotations"] = slices.DeleteFunc(stack["annotations"].([]any), func(a any) bool { return strings.Contains(fmt.Sprint(a), "changes nothing") })
	}
	data, err := json.Marshal(manifest)
	must(t, err)
	return string(data)
}

// firstDifference gives two texts around the first place where they differ.
func firstDifference(a, b string) (string, string) {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	around := func(text string) string {
		return strings.ReplaceAll(text[max(i-120, 0):min(i+120, len(text))], "\n", "|")
	}
	return around(a), around(b)
}

func TestRandomProgramsGiveCdktfsOutput(t *testing.T) {
	newProject(t)
	all := make([]*program, *programs)
	for i := range all {
		seed := *firstSeed + uint64(i)
		all[i] = randomProgram(seed, seed%everyValid == 0)
	}
	written, text := 0, strings.Builder{}
	for i, theirs := range onCdktf(t, all...) {
		failed := t.Failed()
		if assertSame(t, fmt.Sprint("seed ", *firstSeed+uint64(i)), all[i], theirs) {
			written++
			text.WriteString(all[i].String())
		}
		if t.Failed() != failed {
			t.Logf("that program:\n%.6000s", all[i])
		}
	}
	t.Logf("%d programs gave the same files, and %d failed on both engines", written, len(all)-written)
	if written < len(all)*9/10 {
		t.Error("too few programs gave any output")
	}
	if len(all) < 2000 {
		return
	}

	sources, err := filepath.Glob(filepath.Join(harness.Root(), "engine/cdktf/*.go"))
	must(t, err)
	for _, name := range sources {
		source, err := os.ReadFile(name)
		must(t, err)
		for _, match := range regexp.MustCompile(`(?m)^func ((?:Fn|Op|Lazy)_\w+|New\w+Backend|NewDataTerraformRemoteState[^_(]*)\(`).FindAllSubmatch(source, -1) {
			if !strings.Contains(text.String(), fmt.Sprintf("%q", match[1])) {
				t.Errorf("no program that gave output calls %s", match[1])
			}
		}
	}
}

func TestToBeValidTerraformAsksTerraform(t *testing.T) {
	harness.NeedTools(t)
	t.Setenv("TMPDIR", t.TempDir())
	for value, want := range map[string]bool{"${path.module}": true, "${var.undeclared}": false} {
		stack := cdktf.NewTerraformStack(cdktf.Testing_App(nil), new("main"))
		cdktf.NewTerraformLocal(stack, new("l"), value)
		if got := *cdktf.Testing_ToBeValidTerraform(cdktf.Testing_FullSynth(stack)); got != want {
			t.Errorf("%s: got %v", value, got)
		}
	}
}

func TestTerraformAcceptsASample(t *testing.T) {
	newProject(t)
	const sample = 15
	for i := range uint64(sample) {
		for _, hcl := range []string{"false", "true"} {
			seed := (*firstSeed + i) * everyValid
			p := randomProgram(seed, true)
			p.Env = map[string]string{"SYNTH_HCL_OUTPUT": hcl}
			r := onGo(t, p)
			if r.failure != "" {
				t.Fatalf("seed %d: %s", seed, r.failure)
			}
			stacks := slices.DeleteFunc(slices.Sorted(maps.Keys(r.files(t))), func(name string) bool { return !strings.HasPrefix(filepath.Base(name), "cdk.tf") })
			if len(stacks) == 0 || strings.HasSuffix(stacks[0], ".tf") != (hcl == "true") {
				t.Fatalf("seed %d wrote %v", seed, stacks)
			}
			for _, file := range stacks {
				stack := harness.Dir{Path: filepath.Join(r.dir, filepath.Dir(file))}
				for _, command := range []string{"init", "validate"} {
					if out, err := stack.Try("terraform", command, "-no-color"); err != nil {
						t.Errorf("seed %d, %s: %s", seed, file, out)
						break
					}
				}
			}
		}
	}
}
