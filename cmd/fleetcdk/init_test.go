package main

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestInitChangesNothingWhenItFails(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	putFile(t, "taken/main.go", "package main\n")
	before := folderSnapshot(t)
	for want, args := range map[string][]string{
		"main.go exists already":           {"taken"},
		"neither a git URL nor a checkout": {"new", "--library", "taken"},
		"malformed module path":            {"new", "--module", "two words"},
		"go get":                           {"new", "--library", "file://" + dir + "/no-repository", "--engine", "jsii"},
		"go list":                          {"new", "--library", "file://" + dir + "/no-repository"},
		`there is no engine "node"`:        {"new", "--engine", "node"},
	} {
		t.Setenv("GOPROXY", "off")
		t.Setenv("GOMODCACHE", t.TempDir())
		var stderr bytes.Buffer
		if status := run(append([]string{"init"}, args...), nil, io.Discard, &stderr); status != 2 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%v: status %d and %q, want %q", args, status, &stderr, want)
		}
		if diff := cmp.Diff(before, folderSnapshot(t)); diff != "" {
			t.Fatalf("%v (-before +after):\n%s", args, diff)
		}
	}
}
