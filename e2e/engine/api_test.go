//go:build !jsii

package engine

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

const (
	cdktfModule      = "github.com/hashicorp/terraform-cdk-go/cdktf"
	constructsModule = "github.com/aws/constructs-go/constructs/v10"
	// seamName is the one name that the engine has of its own.
	seamName = "cdktf.EncodingOptions.FleetcdkEngine"
)

// An api describes each exported name, as PACKAGE.NAME or PACKAGE.TYPE.MEMBER.
type api map[string]string

func TestTheEngineHasCdktfsAPI(t *testing.T) {
	theirs, ours := npmAPI(t), goAPI(t, harness.Root(), cdktfModule, constructsModule)
	if _, ok := ours[seamName]; !ok || len(ours) < 2000 {
		t.Fatalf("the engine has only %d names, or no seam", len(ours))
	}
	delete(ours, seamName)
	for _, name := range slices.Sorted(maps.Keys(ours)) {
		if ours[name] != theirs[name] {
			t.Errorf("%s is %q, but in the npm package it is %q", name, ours[name], theirs[name])
		}
	}

	// The manual has a pattern for all that is left out, and none that matches nothing.
	used := map[string]bool{}
	for first := range manualTable(t, "What is left out") {
		for _, quoted := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(first, -1) {
			used[quoted[1]] = false
		}
	}
	left := 0
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		_, short, _ := strings.Cut(name, ".")
		owner := name[:strings.LastIndexByte(name, '.')]
		if ours[name] != "" || theirs[owner] != "" && ours[owner] == "" {
			continue
		}
		listed := false
		for pattern := range used {
			if matches, _ := path.Match(pattern, short); matches {
				used[pattern], listed = true, true
			}
		}
		if left++; !listed {
			t.Errorf("%s is left out, and the manual does not say so", name)
		}
	}
	for pattern, matched := range used {
		if !matched {
			t.Errorf("the manual says that %s is left out, but nothing of that name is", pattern)
		}
	}
	t.Logf("%d names are the same, and %d are left out", len(ours), left)
}

// The comparison is only as good as its idea of how jsii names things in Go. constructs' own Go module shows that.
func TestTheComparisonAgreesWithJsii(t *testing.T) {
	module := harness.Dir{Path: t.TempDir()}
	module.Write(t, "go.mod", "module real\n\ngo 1.26.0\n\nrequire (\n"+constructsModule+" v10.4.2\ngithub.com/aws/jsii-runtime-go v1.143.0\n)\n")
	sums, err := os.ReadFile(filepath.Join(harness.Root(), "go.sum"))
	must(t, err)
	module.Write(t, "go.sum", string(sums))
	want, got := goAPI(t, module.Path, constructsModule), npmAPI(t)
	maps.DeleteFunc(got, func(name, _ string) bool { return !strings.HasPrefix(name, "constructs.") })
	if !maps.Equal(want, got) || len(want) < 50 {
		t.Errorf("the module has\n%v\nand the test expects\n%v", want, got)
	}
}

// The library cannot be compiled against cdktf's own module here, so it must keep to the names that are compared.
func TestTheLibraryImportsOnlyWhatBothEnginesHave(t *testing.T) {
	imports := harness.Dir{Path: harness.Root()}.Run(t, "go", "list", "-f", `{{join .Imports "\n"}}`, "./...")
	allowed := []string{cdktfModule, cdktfModule + "/jsii", constructsModule}
	for name := range strings.FieldsSeq(imports) {
		if (strings.HasPrefix(name, cdktfModule) || strings.HasPrefix(name, constructsModule)) && !slices.Contains(allowed, name) {
			t.Errorf("the library imports %s", name)
		}
	}
	if !strings.Contains(imports, cdktfModule) {
		t.Errorf("the library's imports are only:\n%s", imports)
	}
}

func goAPI(t *testing.T, dir string, paths ...string) api {
	config := &packages.Config{Mode: packages.NeedTypes | packages.NeedName, Dir: dir}
	if dir != harness.Root() {
		config.BuildFlags = []string{"-mod=mod"}
	}
	loaded, err := packages.Load(config, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %v: %v", paths, err)
	}
	all := api{}
	for _, pkg := range loaded {
		for _, name := range pkg.Types.Scope().Names() {
			if token.IsExported(name) {
				all.addObject(pkg.Name+"."+name, pkg.Types.Scope().Lookup(name))
			}
		}
	}
	return all
}

func (a api) addObject(name string, o types.Object) {
	switch o := o.(type) {
	case *types.Const:
		a[name] = "const " + goType(o.Type()) + " " + o.Val().String()
	case *types.TypeName:
		switch u := o.Type().Underlying().(type) {
		case *types.Struct:
			a[name] = "struct"
			for i := range u.NumFields() {
				a[name+"."+u.Field(i).Name()] = fmt.Sprint("field ", i, " ", goType(u.Field(i).Type()), " ", u.Tag(i))
			}
		case *types.Interface:
			a[name] = "interface"
		default:
			a[name] = u.String()
		}
		if o.IsAlias() {
			a[name] = "alias"
		}
		for _, receiver := range []types.Type{o.Type(), types.NewPointer(o.Type())} {
			for method := range types.NewMethodSet(receiver).Methods() {
				if method.Obj().Exported() {
					a.addObject(name+"."+method.Obj().Name(), method.Obj())
				}
			}
		}
	case *types.Func:
		var parameters []string
		for v := range o.Signature().Params().Variables() {
			parameters = append(parameters, goType(v.Type()))
		}
		if last := len(parameters) - 1; o.Signature().Variadic() {
			parameters[last] = "..." + parameters[last][len("[]"):]
		}
		a[name] = "func(" + strings.Join(parameters, ", ") + ")"
		for v := range o.Signature().Results().Variables() {
			a[name] += " " + goType(v.Type())
		}
	default:
		a[name] = "var"
	}
}

func goType(t types.Type) string {
	return strings.ReplaceAll(types.TypeString(t, (*types.Package).Name), "interface{}", "any")
}

// What the test reads of jsii's type information.
type (
	jsiiType struct {
		Assembly, Name, Kind, Base, Namespace string
		Datatype, Abstract                    bool
		Interfaces                            []string
		Initializer                           *jsiiMember
		Properties, Methods, Members          []jsiiMember
	}
	jsiiMember struct {
		Name                                  string
		Static, Immutable, Optional, Variadic bool
		Type                                  jsiiReference
		Parameters                            []jsiiMember
		Returns                               *jsiiMember
	}
	jsiiReference struct {
		Primitive, Fqn string
		Collection     *struct {
			Kind        string
			Elementtype jsiiReference
		}
	}
	jsiiTypes map[string]*jsiiType
)

func npmAPI(t *testing.T) api {
	harness.NeedTools(t)
	all := jsiiTypes{}
	for _, name := range []string{"cdktf", "constructs"} {
		folder := filepath.Join(os.Getenv("FLEETCDK_TOOLS"), "npm", "node_modules", name)
		var assembly struct {
			Filename string // The file is only a pointer to a compressed one.
			Types    jsiiTypes
		}
		data, err := os.ReadFile(filepath.Join(folder, ".jsii"))
		must(t, err)
		if must(t, json.Unmarshal(data, &assembly)); assembly.Filename != "" {
			data, err = os.ReadFile(filepath.Join(folder, assembly.Filename))
			must(t, err)
			plain, err := gzip.NewReader(bytes.NewReader(data))
			must(t, err)
			must(t, json.NewDecoder(plain).Decode(&assembly))
		}
		maps.Copy(all, assembly.Types)
	}
	described := api{}
	for name, each := range all {
		if each.Namespace == "" { // The one namespace, of Jest's matchers, is another package in Go.
			all.describe(described, name, each)
		}
	}
	return described
}

func exported(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func (all jsiiTypes) goType(r jsiiReference) string {
	switch t := all[r.Fqn]; {
	case r.Collection != nil:
		return map[string]string{"array": "*[]", "map": "*map[string]"}[r.Collection.Kind] + all.goType(r.Collection.Elementtype)
	case t != nil && t.Datatype:
		return "*" + r.Fqn
	case t != nil:
		return r.Fqn
	case r.Primitive == "" || r.Primitive == "any": // The first is a union.
		return "any"
	}
	return map[string]string{"string": "*string", "number": "*float64", "boolean": "*bool", "json": "*map[string]any"}[r.Primitive]
}

func (all jsiiTypes) signature(parameters []jsiiMember, result *jsiiMember) string {
	var texts []string
	for _, p := range parameters {
		texts = append(texts, map[bool]string{true: "..."}[p.Variadic]+all.goType(p.Type))
	}
	if result == nil {
		return "func(" + strings.Join(texts, ", ") + ")"
	}
	return "func(" + strings.Join(texts, ", ") + ") " + all.goType(result.Type)
}

// lineage gives all that a type inherits from, and then the type.
func (all jsiiTypes) lineage(t *jsiiType) (line []*jsiiType) {
	for _, name := range append(slices.Clone(t.Interfaces), t.Base) {
		if name != "" {
			line = append(line, all.lineage(all[name])...)
		}
	}
	return append(line, t)
}

func (all jsiiTypes) describe(a api, name string, t *jsiiType) {
	a[name] = "interface"
	for _, member := range t.Members {
		a[name], a[name+"_"+member.Name] = "string", fmt.Sprintf("const %s %q", name, member.Name)
	}
	fields := 0
	for _, from := range all.lineage(t) {
		place := func(m jsiiMember, prefix string) string {
			return name + map[bool]string{true: "_", false: "."}[m.Static] + prefix + exported(m.Name)
		}
		for _, p := range from.Properties {
			if t.Datatype {
				a[name] = "struct"
				a[place(p, "")] = fmt.Sprintf(`field %d %s field:%q json:%q yaml:%[4]q`, fields, all.goType(p.Type), map[bool]string{true: "optional", false: "required"}[p.Optional], p.Name)
				fields++
			} else if a[place(p, "")] = all.signature(nil, &p); !p.Immutable {
				a[place(p, "Set")] = all.signature([]jsiiMember{p}, nil)
			}
		}
		for _, m := range from.Methods {
			a[place(m, "")] = all.signature(m.Parameters, m.Returns)
		}
	}
	if init, self := t.Initializer, (jsiiMember{Type: jsiiReference{Fqn: name}}); init != nil {
		a[t.Assembly+".New"+t.Name+"_Override"] = all.signature(append([]jsiiMember{self}, init.Parameters...), nil)
		if !t.Abstract {
			a[t.Assembly+".New"+t.Name] = all.signature(init.Parameters, &self)
		}
	}
}
