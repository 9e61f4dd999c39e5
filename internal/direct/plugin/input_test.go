package plugin

import (
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

// The provider's behaviour is tested in e2e, through Terraform. These are its two parsers.

// A message proposes an ID, which must name the same object.
func FuzzImportID(f *testing.F) {
	f.Add("", "a")
	f.Add("web", "a,name=b")
	f.Add("", "namespace=a,name=b\n")
	f.Fuzz(func(t *testing.T, namespace, name string) {
		if name == "" || strings.Contains(namespace, ",") {
			return
		}
		id := direct.ImportID("a/v1", "K", namespace, name)
		if got := idForm.FindStringSubmatch(id); !slices.Equal(got, []string{id, "a/v1", "K", namespace, name}) {
			t.Errorf("%q is read as %q", id, got)
		}
	})
}

func FuzzPath(f *testing.F) {
	known := map[string][]string{`spec.ports[0].name`: {"spec", "ports", "0", "name"}, `metadata.labels["a.b/c"]`: {"metadata", "labels", "a.b/c"}, "": nil, "a[*]": nil, "a[null]": nil}
	for seed := range known {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path, err := pathOf(text)
		if want, ok := known[text]; (err == nil) != (len(path) > 0) || ok && !slices.Equal(path, want) {
			t.Errorf("%q is read as %q, %v", text, path, err)
		}
	})
}
