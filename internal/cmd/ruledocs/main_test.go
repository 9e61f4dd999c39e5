package main

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
)

func TestPageIsCurrent(t *testing.T) {
	want, err := page()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../../../docs/rules.md"); err != nil || string(got) != want {
		t.Errorf("docs/rules.md is stale (%v); run `go generate ./internal/cmd/ruledocs`", err)
	}
}

// Constructs report some rules themselves, and package check must list those too.
func TestRulesOfConstructsAreListed(t *testing.T) {
	id := regexp.MustCompile(`(?:\bRule:|\brule[A-Z]\w* +=) +"([a-z]+/[a-z-]+)"`)
	root, found := os.DirFS("../../.."), 0
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		for _, match := range id.FindAllSubmatch(source, -1) {
			found++
			if _, err := check.FindRule(string(match[1])); err != nil {
				t.Errorf("%s: %v; add it to check/rule_constructs.go", path, err)
			}
		}
		return err
	})
	if err != nil || found < 15 {
		t.Errorf("found only %d rule ids: %v", found, err)
	}
}
