// Package compat tests this library against, and together with, the bindings from `cdktf get`.
package compat

import (
	"go/types"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/reference"
)

// TestEveryNameOfTheBindingsExists compares functions, fields and methods, with their types.
func TestEveryNameOfTheBindingsExists(t *testing.T) {
	m := reference.NewModule(t, "kubernetes")
	const bindings = "reference/generated/hashicorp/kubernetes/"
	ours := api(t, m, harness.Module+"/clusterrole", harness.Module+"/provider")
	theirs := api(t, m, bindings+"clusterrole", bindings+"clusterrolev1", bindings+"clusterrolebinding", bindings+"clusterrolebindingv1", bindings+"provider")
	if len(theirs) < 1000 {
		t.Fatalf("the bindings have only %d names", len(theirs))
	}
	for name, want := range theirs {
		if got := ours[name]; got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

// ourList matches what our List types are aliases of.
var ourList = regexp.MustCompile(`binding\.List\[(\w+)OutputReference\]`)

// api gives the type of every exported name, and of every member as TYPE.MEMBER.
func api(t *testing.T, m *reference.Module, paths ...string) map[string]string {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes | packages.NeedName, Dir: m.Path, BuildFlags: []string{"-mod=mod", "-trimpath"}}, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %v: %v", paths, err)
	}
	all := map[string]string{}
	for _, pkg := range loaded {
		add := func(prefix string, o types.Object) {
			if o.Exported() {
				all[prefix+o.Name()] = describe(o, pkg.Types)
			}
		}
		for _, name := range pkg.Types.Scope().Names() {
			o := pkg.Types.Scope().Lookup(name)
			if add("", o); !o.Exported() {
				continue
			}
			switch u := o.Type().Underlying().(type) {
			case *types.Interface:
				for method := range u.Methods() {
					add(name+".", method)
				}
			case *types.Struct:
				for field := range u.Fields() {
					add(name+".", field)
				}
			}
		}
	}
	return all
}

// describe leaves out the names of parameters, and the package that an object is in.
func describe(o types.Object, home *types.Package) string {
	text := func(t types.Type) string {
		written := types.TypeString(t, func(p *types.Package) string {
			if p == home {
				return ""
			}
			return p.Name()
		})
		return ourList.ReplaceAllString(strings.ReplaceAll(written, "interface{}", "any"), "${1}List")
	}
	signature, ok := o.Type().(*types.Signature)
	if !ok {
		return text(o.Type())
	}
	out := "func"
	for _, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
		for v := range tuple.Variables() {
			out += " " + text(v.Type())
		}
		out += ";"
	}
	return out
}
