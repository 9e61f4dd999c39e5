// Package examples holds the examples to their resource addresses.
package examples

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

// Users' state is filed under these addresses, and a changed one destroys its resource.
// Add lines to testdata as the examples grow, but change or remove none without a tested migration.
func TestResourceAddressesStay(t *testing.T) {
	projects, err := filepath.Glob("*/cdktf.json")
	if err != nil || len(projects) == 0 {
		t.Fatalf("found %d examples: %v", len(projects), err)
	}
	for _, project := range projects {
		name := filepath.Dir(project)
		t.Run(name, func(t *testing.T) {
			outdir, cmd := t.TempDir(), exec.Command("go", "run", "./"+name)
			cmd.Env = append(cmd.Environ(), "CDKTF_OUTDIR="+outdir, "KUBE_CONFIG_PATH=config", "FLEETCDK_PROVIDER=off")
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			var got []string
			for stack := range synthtest.Read(t, outdir, "manifest.json").At("stacks").Object() {
				resources := synthtest.Read(t, outdir, "stacks", stack, "cdk.tf.json").At("resource")
				for kind := range resources.Object() {
					for id := range resources.At(kind).Object() {
						got = append(got, stack+" "+kind+"."+id)
					}
				}
			}
			slices.Sort(got)
			want, err := os.ReadFile(filepath.Join("testdata", name+".addresses"))
			if diff := cmp.Diff(strings.Split(strings.TrimSpace(string(want)), "\n"), got); diff != "" {
				t.Errorf("-recorded +now:\n%s%v", diff, err)
			}
		})
	}
}
