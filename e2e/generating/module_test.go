// Package generating runs `fleetcdk generate` and `fleetcdk init` as users do, in modules outside the checkout.
package generating

import (
	"path/filepath"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// newModule starts a project on the checkout, and gives it with the command's path.
func newModule(t *testing.T) (module harness.Dir, command string) {
	t.Helper()
	harness.NeedTools(t)
	module, command = harness.Dir{Path: filepath.Join(t.TempDir(), "app")}, harness.Build(t, "cmd/fleetcdk")
	harness.Dir{}.Run(t, command, "init", "--engine", string(harness.Engine()), "--library", harness.Root(), module.Path)
	return module, command
}
