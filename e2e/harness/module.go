package harness

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/codegen/scaffold"
	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
)

// Engine is the one that the tests run on. Every module that a test makes must be put on it too.
func Engine() scaffold.Engine {
	if seam.Engine != nil {
		return scaffold.Go
	}
	return scaffold.Jsii
}

// StartModule makes the folder a module that takes the library, and the tests' engine, from the checkout.
// Commands there need -mod=mod, to complete its go.mod.
func (d Dir) StartModule(t testing.TB, name string) {
	t.Helper()
	sums, err := os.ReadFile(filepath.Join(Root(), "go.sum"))
	if err != nil {
		t.Fatal(err)
	}
	d.Write(t, "go.sum", string(sums))
	d.Write(t, "go.mod", fmt.Sprintf("module %s\n\ngo 1.26\n\nrequire %s v0.0.0\n", name, Module))
	d.Run(t, "go", append([]string{"mod", "edit", "-replace=" + Module + "=" + Root()}, Engine().Replacements(Root(), "")...)...)
}
