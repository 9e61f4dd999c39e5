package scaffold

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestParseLibrary(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]Library{
		"../../..":                          {Checkout: root},
		"https://example.com/fleetcdk.git":  {URL: "https://example.com/fleetcdk.git", Version: "latest"},
		"git@example.com:a/fleetcdk#v1.2.0": {URL: "git@example.com:a/fleetcdk", Version: "v1.2.0"},
	} {
		if got, err := ParseLibrary(source); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", source, got, err)
		}
	}
	if got, err := ParseLibrary("../../../e2e"); err == nil {
		t.Errorf("another module is taken for the library: %+v", got)
	}
}

func TestTheEngineIsOfTheLibrarysRevision(t *testing.T) {
	const cdktf = "-replace=github.com/hashicorp/terraform-cdk-go/cdktf="
	for _, c := range []struct {
		library      Library
		engine       Engine
		listed, want string
	}{
		{Library{Checkout: "/src"}, Go, "", cdktf + filepath.Join("/src", "engine", "cdktf")},
		{Library{Version: "main"}, Go, `{"Version": "v0.0.0-20260101000000-0123456789ab"}`, cdktf + Module + "/engine/cdktf@0123456789ab"},
		{Library{Version: "v1.2.0"}, Go, `{"Version": "v1.2.0", "Origin": {"Hash": "abcdef"}}`, cdktf + Module + "/engine/cdktf@abcdef"},
		{Library{Version: "v1.2.0"}, Go, `{"Version": "v1.2.0"}`, "does not say which commit v1.2.0 is"},
		{Library{Checkout: "/src"}, Jsii, "", "[-require=" + Module + "@v0.0.0 -replace=" + Module + "=/src]"},
		{Library{Version: "v1.2.0", sum: "h1:"}, Jsii, "", "[-require=" + Module + "@v1.2.0]"},
	} {
		if got := fmt.Sprint(c.library.require(c.engine, func(...string) (string, error) { return c.listed, nil })); !strings.Contains(got, c.want) {
			t.Errorf("%+v on %s: got %s, want %s", c.library, c.engine, got, c.want)
		}
	}
}

func TestModuleName(t *testing.T) {
	for dir, want := range map[string]string{"/a/My Fleet!": "example.com/my-fleet", "/a/net": "example.com/net", "/a/v2": "example.com/app", "/": "example.com/app"} {
		if got := moduleName(dir); got != want {
			t.Errorf("%s: got %s, want %s", dir, got, want)
		}
	}
}
