package emit

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk"
	"github.com/fleetcdk/fleetcdk/schema"
)

func wantFormatted(t *testing.T, name string, source []byte) {
	t.Helper()
	formatted, err := format.Source(source)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if !bytes.Equal(formatted, source) {
		t.Errorf("%s (-gofmt +got):\n%s", name, cmp.Diff(string(formatted), string(source)))
	}
}

func TestOurOwnModels(t *testing.T) {
	top, _ := fs.Glob(fleetcdk.Schemas, "*/*.gen.json")
	hive, _ := fs.Glob(fleetcdk.Schemas, "hive/*/*.gen.json")
	roles := 0
	for _, file := range append(top, hive...) {
		data, _ := fleetcdk.Schemas.ReadFile(file)
		unit, err := schema.Unmarshal(data)
		if err != nil {
			t.Fatal(err)
		}
		name := path.Base(path.Dir(file))
		source := NewPackage(name, unit).Source(unit, path.Base(file))
		wantFormatted(t, file, source)
		if lines := bytes.Count(source, []byte("\n")); name == "clusterrole" {
			if roles++; lines > 1200 {
				t.Errorf("%s gives %d lines, more than 1,200", file, lines)
			}
		}
	}
	if roles != 4 {
		t.Errorf("want the four models of package clusterrole, got %d", roles)
	}
}

func resource(fields ...*schema.Field) *schema.Unit {
	return &schema.Unit{Resources: []*schema.Resource{{GoName: "Thing", Mode: schema.ModeResource, Type: "x_thing", Root: object(fields...)}}}
}

func object(fields ...*schema.Field) *schema.Type {
	return &schema.Type{Kind: schema.Object, Fields: fields}
}

func field(name string, t *schema.Type) *schema.Field {
	return &schema.Field{Name: name, Type: t, Optional: true}
}

func text() *schema.Type { return &schema.Type{Kind: schema.String} }

// declarations parses a unit's source. It lists each type, function and constant, and each method after its receiver.
func declarations(t *testing.T, unit *schema.Unit) (names []string, file *ast.File) {
	t.Helper()
	source := NewPackage("thing", unit).Source(unit, "thing.gen.json")
	wantFormatted(t, "thing", source)
	file, _ = parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	for _, declaration := range file.Decls {
		ast.Inspect(declaration, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.GenDecl:
				return true
			case *ast.TypeSpec:
				names = append(names, n.Name.Name)
			case *ast.ValueSpec:
				names = append(names, n.Names[0].Name)
			case *ast.FuncDecl:
				receiver := ""
				if n.Recv != nil {
					receiver = n.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name + "."
				}
				names = append(names, receiver+n.Name.Name)
			}
			return false
		})
	}
	return names, file
}

func TestNamesThatWouldMeet(t *testing.T) {
	inner := func() *schema.Type { return object(field("a", text())) }
	names, _ := declarations(t, resource(
		field("count", text()), field("self", text()), field("get_password", text()),
		field("size", text()), field("size_input", text()), field("reset_size", text()),
		field("config", inner()), field("rule", &schema.Type{Kind: schema.List, Elem: inner()}), field("rule_list", inner()),
		field("mode", &schema.Type{Kind: schema.String, Enum: []any{"a-b", "a_b", "", "é"}}),
	))
	for _, want := range strings.Fields(`jsiiProxy_Thing.CountAttribute jsiiProxy_Thing.SelfAttribute jsiiProxy_Thing.FetchPassword
		jsiiProxy_Thing.SizeTfInput jsiiProxy_Thing.ResetTfSize ThingConfigA ThingRuleList ThingRuleListStruct ThingModeAB ThingModeABA ThingModeÉ`) {
		if !slices.Contains(names, want) {
			t.Errorf("%s is not declared", want)
		}
	}
	slices.Sort(names)
	if distinct := slices.Compact(slices.Clone(names)); len(distinct) != len(names) {
		t.Errorf("declared twice:\n%s", cmp.Diff(distinct, names))
	}
}

func TestASchemasTextStaysText(t *testing.T) {
	unit := func(words string) *schema.Unit {
		f := field("a", &schema.Type{Kind: schema.String, Pattern: words, Format: words, Default: words, Enum: []any{"x", "x" + words}})
		f.Doc = words
		return resource(f)
	}
	plain, _ := declarations(t, unit("words"))
	got, file := declarations(t, unit("*/ `\"\r\x00\ufeff\nfunc Extra() {}\ngo:generate false\n+build ignore\n\n# Title\n  - item\n1. one\n\tcode ''x''"))
	if len(got) != len(plain) || slices.Contains(got, "Extra") {
		t.Errorf("the text changed what is declared:\n%s", cmp.Diff(plain, got))
	}
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Text != "//" && !strings.HasPrefix(c.Text, "// ") && c.Text != "//go:embed thing.gen.json" || strings.HasPrefix(c.Text, "// +build") {
				t.Errorf("%q is a directive", c.Text)
			}
		}
	}
}

func TestCELIsImportedOnlyForRulesThatNeedIt(t *testing.T) {
	for rule, want := range map[string]bool{"self != 'a'": false, "self.startsWith('a')": true} {
		_, file := declarations(t, resource(field("a", &schema.Type{Kind: schema.String, Rules: []schema.Rule{{Expression: rule}}})))
		if got := slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return strings.Contains(i.Path.Value, "check/cel") }); got != want {
			t.Errorf("%s: imported is %v", rule, got)
		}
	}
}

func TestEveryInheritedMethodIsReserved(t *testing.T) {
	for base, reserved := range map[reflect.Type][]string{
		reflect.TypeFor[cdktf.TerraformResource]():   constructMethods,
		reflect.TypeFor[cdktf.TerraformDataSource](): constructMethods,
		reflect.TypeFor[cdktf.ComplexObject]():       wrapperMethods,
	} {
		for method := range base.Methods() {
			if !slices.Contains(reserved, method.Name) {
				t.Errorf("a field could take the name of %s.%s", base, method.Name)
			}
		}
	}
}
