//go:build jsii

package compat

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/reference"
)

var update = flag.Bool("update", false, "rewrite internal/testing/compat/testdata from the reference bindings")

const writeOutputs = `package main

import (
	"os"
	"path/filepath"
	"reference/compat"
	"regexp"
)

func main() {
	for _, format := range []string{"json", "hcl"} {
		outputs, err := compat.Outputs(format)
		if err != nil {
			panic(err)
		}
		for name, data := range outputs {
			// Without their indentation the JSON files are half the size, and still differ line by line.
			if format == "json" {
				data = regexp.MustCompile("(?m)^ +").ReplaceAll(data, nil)
			}
			if err := os.WriteFile(filepath.Join(os.Args[1], name), data, 0o644); err != nil {
				panic(err)
			}
		}
	}
}
`

func TestGoldenFilesAreTheReferencesOutput(t *testing.T) {
	m := reference.NewModule(t, "kubernetes", "azurerm", "google")
	m.Port(t, "internal/testing/compat", "compat")
	m.Write(t, "golden/main.go", writeOutputs)
	fresh, golden := t.TempDir(), filepath.Join(harness.Root(), "internal", "compat", "testdata")
	m.Run(t, m.Build(t, "golden"), fresh)
	if *update {
		if err := os.RemoveAll(golden); err != nil {
			t.Fatal(err)
		}
		if err := os.CopyFS(golden, os.DirFS(fresh)); err != nil {
			t.Fatal(err)
		}
	}
	if diff, err := m.Try("diff", "-ru", golden, fresh); err != nil {
		t.Errorf("run `make golden`:\n%s", diff)
	}
}
