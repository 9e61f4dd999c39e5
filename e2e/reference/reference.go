// Package reference compiles programs written for this library against the bindings from `cdktf get`.
// They compile on either engine, and run only on the jsii engine.
package reference

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/codegen/catalog"
	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
	"github.com/fleetcdk/fleetcdk/schema"
)

const library = "github.com/fleetcdk/fleetcdk"

// Module is a Go module that can import this library and, under reference/generated/hashicorp, the bindings.
type Module struct {
	harness.Dir
	// constructs holds the library's provider-backed constructs, by package.
	constructs map[string][]*schema.Resource
}

// NewModule has bindings for all that this library generates from the named providers, and for kubernetes_manifest.
// They are made once, and kept among the tools.
func NewModule(t testing.TB, providers ...string) *Module {
	t.Helper()
	harness.NeedTools(t)
	m := &Module{Dir: harness.Dir{Path: t.TempDir()}, constructs: map[string][]*schema.Resource{}}
	wanted := map[schema.Provider][]string{}
	for _, r := range catalog.All() {
		if r.Carrier != "" || !slices.Contains(providers, r.Provider.Name) {
			continue
		}
		m.constructs[r.Dir] = append(m.constructs[r.Dir], r.Resource)
		switch {
		case r.Mode == schema.ModeData:
			wanted[r.Provider] = append(wanted[r.Provider], "data."+r.Type)
		case r.Mode == schema.ModeResource:
			wanted[r.Provider] = append(wanted[r.Provider], r.Type)
		case r.Type == "kubernetes":
			wanted[r.Provider] = append(wanted[r.Provider], "kubernetes_manifest")
		}
	}
	for provider, types := range wanted {
		generated := filepath.Join("generated", "hashicorp", provider.Name)
		must(t, os.CopyFS(filepath.Join(m.Path, generated), os.DirFS(filepath.Join(bindings(t, provider, types), generated))))
	}

	m.StartModule(t, "reference")
	return m
}

// bindings gives the folder in which `cdktf get` has run for these types.
func bindings(t testing.TB, provider schema.Provider, types []string) string {
	dir := filepath.Join(os.Getenv("FLEETCDK_TOOLS"), "reference", provider.Name)
	args := append([]string{provider.Name + "@" + provider.Version}, types...)
	if stamp, _ := os.ReadFile(filepath.Join(dir, "stamp")); string(stamp) == fmt.Sprint(args) {
		return dir
	}
	// Tests of several packages may get here at once, so the folder appears whole.
	must(t, os.MkdirAll(filepath.Dir(dir), 0o755))
	fresh, err := os.MkdirTemp(filepath.Dir(dir), "new-")
	must(t, err)
	harness.Dir{Path: harness.Root()}.Run(t, "scripts/cdktf-get", append([]string{fresh}, args...)...)
	harness.Dir{Path: fresh}.Write(t, "stamp", fmt.Sprint(args))
	must(t, os.RemoveAll(dir))
	must(t, os.Rename(fresh, dir))
	return dir
}

// Build compiles a main package of the module, and gives the program's path.
func (m *Module) Build(t testing.TB, dir string) string {
	t.Helper()
	program := filepath.Join(m.Path, dir, "program")
	m.Run(t, "go", "build", "-mod=mod", "-trimpath", "-o", program, "./"+dir)
	return program
}

// Port copies a package of the checkout, less its tests, to dir in the module, with imports and names changed to the bindings'.
func (m *Module) Port(t testing.TB, from, dir string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(harness.Root(), from, "*.go"))
	must(t, err)
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			source, err := os.ReadFile(file)
			must(t, err)
			m.Write(t, filepath.Join(dir, filepath.Base(file)), m.port(string(source)))
		}
	}
}

func (m *Module) port(source string) string {
	for pkg, constructs := range m.constructs {
		line := fmt.Sprintf("\t%q\n", library+"/"+pkg)
		if !strings.Contains(source, line) {
			continue
		}
		imports := map[string]bool{}
		source = regexp.MustCompile(`\b`+pkg+`\.[A-Z]\w*`).ReplaceAllStringFunc(source, func(selector string) string {
			r, name := rename(constructs, strings.TrimPrefix(selector, pkg+"."))
			if r == nil {
				return selector // The compiler will name it.
			}
			dir := strings.ToLower(referenceName(r))
			if r.Mode == schema.ModeProvider {
				dir = "provider"
			}
			imports[fmt.Sprintf("\t%s%s \"reference/generated/hashicorp/%[1]s/%[2]s\"\n", r.Provider.Name, dir)] = true
			return r.Provider.Name + dir + "." + name
		})
		source = strings.Replace(source, line, strings.Join(slices.Sorted(maps.Keys(imports)), ""), 1)
	}
	return source
}

// rename finds the construct that a name belongs to, and the name in the bindings.
func rename(constructs []*schema.Resource, name string) (owner *schema.Resource, renamed string) {
	longest := 0
	for _, r := range constructs {
		theirs := referenceName(r)
		for ours, replacement := range map[string]string{
			r.TypeName(): theirs, "New" + r.TypeName(): "New" + theirs, r.ConstructorName(): "New" + theirs, r.ConfigName(): theirs + "Config",
		} {
			if rest, ok := strings.CutPrefix(name, ours); ok && len(ours) > longest {
				owner, renamed, longest = r, replacement+rest, len(ours)
			}
		}
	}
	return owner, renamed
}

func referenceName(r *schema.Resource) string {
	switch r.Mode {
	case schema.ModeProvider:
		return goname.Pascal(r.Type) + "Provider"
	case schema.ModeData:
		return "Data" + goname.Pascal(r.Type)
	}
	return goname.Pascal(strings.TrimPrefix(r.Type, r.Provider.Name+"_"))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
