package main

import (
	"os"
	"testing"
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
