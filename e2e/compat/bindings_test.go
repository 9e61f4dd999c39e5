//go:build !jsii

package compat

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/reference"
)

// The bindings restate every method that they inherit, so this also has the compiler compare those with the engine's.
func TestAProgramWithBindingsIsToldHowToSwitchBack(t *testing.T) {
	m := reference.NewModule(t, "kubernetes")
	if err := os.CopyFS(filepath.Join(m.Path, "mixed"), os.DirFS("testdata/mixed")); err != nil {
		t.Fatal(err)
	}
	out, err := m.Try(m.Build(t, "mixed"))
	command := strings.Fields(regexp.MustCompile(`go mod edit .*`).FindString(out))
	if err == nil || len(command) == 0 || !strings.Contains(out, `uses bindings from "cdktf get"`) || !strings.Contains(out, "fleetcdk generate") {
		t.Fatalf("%v\n%s", err, out)
	}
	m.Run(t, command[0], command[1:]...)
	if mod, err := os.ReadFile(filepath.Join(m.Path, "go.mod")); err != nil || strings.Contains(string(mod), "engine") {
		t.Errorf("after the command in the message, go.mod is:\n%s%v", mod, err)
	}
}
