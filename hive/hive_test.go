package hive

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAKindCompilesNoOtherAndNoCELLibrary(t *testing.T) {
	const hive = "github.com/fleetcdk/fleetcdk/hive"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	kinds := 0
	for line := range strings.Lines(string(out)) {
		name, dependencies, _ := strings.Cut(line, " ")
		if name == hive {
			continue
		}
		kinds++
		for dependency := range strings.FieldsSeq(dependencies) {
			if strings.HasPrefix(dependency, hive) || strings.Contains(dependency, "cel-go") {
				t.Errorf("%s compiles %s", name, dependency)
			}
		}
	}
	if kinds != 18 {
		t.Errorf("want 18 kinds, got %d", kinds)
	}
}

// A kind imports the top package for the provider's source, and that package embeds every model. This program imports one kind.
func TestAProgramHoldsOnlyTheModelsOfItsKinds(t *testing.T) {
	read := func(path string, err error) []byte {
		data, failure := os.ReadFile(path)
		if err != nil || failure != nil {
			t.Fatal(err, failure)
		}
		return data
	}
	program := read(os.Executable())
	for kind, want := range map[string]bool{"clusterclaim": true, "machinepool": false} {
		if got := bytes.Contains(program, read(kind+"/"+kind+".gen.json", nil)); got != want {
			t.Errorf("holds the model of %s: %v", kind, got)
		}
	}
}
