package kinds

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	harness.NeedTools(t)
	gen := harness.Build(t, "internal/cmd/kindsgen")
	for _, name := range []string{"manifest", "flowschema"} {
		t.Run(name, func(t *testing.T) { wantCurrent(t, name, "*.gen.*", gen, name) })
	}
	t.Run("hive", func(t *testing.T) {
		crds, err := filepath.Abs(harness.Hive(t))
		must(t, err)
		wantCurrent(t, "hive", "*/*.gen.*", harness.Build(t, "cmd/fleetcdk"), "generate", "--crd", crds)
	})
}

// wantCurrent runs a generator in an empty folder, and compares what it writes with a folder of the checkout.
func wantCurrent(t *testing.T, folder, pattern, program string, args ...string) {
	read := func(dir string) map[string]string {
		paths, err := filepath.Glob(filepath.Join(dir, pattern))
		must(t, err)
		files := map[string]string{}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			must(t, err)
			files[filepath.Base(path)] = string(data)
		}
		return files
	}
	fresh := harness.Dir{Path: t.TempDir()}
	fresh.Run(t, program, args...)
	equal(t, "after `make generate`", read(filepath.Join(harness.Root(), folder)), read(fresh.Path))
}
