package doctest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
)

const module = "github.com/fleetcdk/fleetcdk/"

// layers runs from the bottom up. A package may import its own folder, and the folders of the layers below it.
var layers = [][]string{
	{"internal/tf", "internal/ruleid", "keyvault", "."},
	{"schema"},
	{"internal/kube"},
	{"internal/direct"},
	{"check"},
	{"internal/synth", "internal/codegen"},
	{"jsii", "internal/inputs"},
	{"binding", "filecheck", "cmd"},
	{"internal/arm", "synthcheck"},
	{"manifest"},
	{"clusterrole", "everyday", "extension", "flowschema", "fluxconfiguration", "hive", "membership", "privatelink", "provider"},
	{"fleet", "sourcecontrol"},
	{"examples", "internal/testing"},
	{"internal/cmd"},
}

// The tools and the runtime share only what is below both: so the command needs no engine, and a program no generator.
var (
	tools  = []string{"internal/codegen", "internal/inputs", "filecheck", "cmd"}
	common = []string{".", "internal/tf", "internal/ruleid", "schema", "internal/kube", "internal/direct", "check"}
	onTop  = []string{"internal/testing", "internal/cmd"}
)

// folderOf gives the folder that a package counts as part of.
func folderOf(dir string) string {
	steps := strings.Split(dir, "/")
	if steps[0] == "internal" {
		return path.Join(steps[:2]...)
	}
	return steps[0]
}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, folder) })
}

// objection says why a package in one folder must not have an import, or is empty.
func objection(from, importPath string) string {
	dir, ours := strings.CutPrefix(importPath+"/", module)
	to := folderOf(path.Clean(dir))
	isEngine := strings.Contains(importPath, "terraform-cdk-go") || strings.HasPrefix(importPath, "github.com/aws/")
	switch {
	case isEngine && (slices.Contains(tools, from) || slices.Contains(common, from)):
		return "the command must not need an engine"
	case !ours || to == from:
	case layerOf(to) < 0 || layerOf(to) >= layerOf(from):
		return "that is not below it"
	case !slices.Contains(onTop, from) && !slices.Contains(common, to) && slices.Contains(tools, from) != slices.Contains(tools, to):
		return "the tools and the runtime do not import each other"
	}
	return ""
}

// sources parses the library's Go, without its tests.
func sources(t *testing.T) map[string]*ast.File {
	parsed := map[string]*ast.File{}
	for name, source := range files(t, ".go") {
		if top := folderOf(name); top == "e2e" || top == "engine" || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") {
			continue
		}
		mode := parser.ParseComments
		if strings.HasSuffix(name, ".gen.go") {
			mode = parser.ImportsOnly
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, mode)
		if err != nil {
			t.Fatal(err)
		}
		parsed[name] = file
	}
	return parsed
}

func TestImportsPointDown(t *testing.T) {
	for name, file := range sources(t) {
		from := folderOf(path.Dir(name))
		if name == "internal/codegen/scaffold/starter/main.go" { // It is the text of a new project's program.
			from = "examples"
		}
		if layerOf(from) < 0 {
			t.Errorf("%s is in no layer", from)
		}
		for _, spec := range file.Imports {
			if why := objection(from, strings.Trim(spec.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s: %s", name, spec.Path.Value, why)
			}
		}
	}
	for _, wrong := range [][2]string{
		{"internal/tf", module + "schema"}, {"binding", module + "manifest"}, {"manifest", module + "internal/inputs"},
		{"cmd", module + "internal/synth/seam"}, {"fleet", module + "internal/testing/synthtest"}, {"check", "github.com/aws/jsii-runtime-go"},
	} {
		if objection(wrong[0], wrong[1]) == "" {
			t.Errorf("%s could import %s", wrong[0], wrong[1])
		}
	}
}

func TestEveryFolderIsDescribed(t *testing.T) {
	page, comments := files(t, ".md")["docs/architecture.md"], map[string]string{}
	for name, file := range sources(t) {
		if dir := path.Dir(name); dir == folderOf(dir) {
			comments[dir] += file.Doc.Text()
		}
	}
	count := 0
	for _, folder := range slices.Concat(layers...) {
		if strings.HasPrefix(folder, "internal/") {
			if count++; !regexp.MustCompile(`(?s)^Package .*[Tt]he\sfolder\s.*import`).MatchString(comments[folder]) {
				t.Errorf("%s needs a doc comment that says its job, and what the folder may import", folder)
			}
		}
	}
	if count > 10 {
		t.Errorf("internal has %d folders, and may have ten", count)
	}
	for _, pattern := range []string{"[a-z]*", "internal/*", "internal/*/*"} {
		names, err := fs.Glob(checkout, pattern)
		if err != nil || len(names) == 0 {
			t.Fatal(pattern, err)
		}
		for _, name := range names {
			inside, _ := fs.Glob(checkout, name+"/*") // The pattern is well formed.
			if len(inside) > 0 && path.Base(name) != "testdata" && !strings.Contains(page, "`"+name+"`") && !strings.Contains(page, "`"+path.Base(name)+"`") {
				t.Errorf("docs/architecture.md does not name %s", name)
			}
		}
	}
}

func TestEachRuleIDIsSpeltOnce(t *testing.T) {
	places, subjects := map[string][]string{}, map[string]bool{}
	for _, rule := range check.Rules() {
		places[rule.ID], subjects[path.Dir(rule.ID)] = nil, true
	}
	for name, file := range sources(t) {
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && folderOf(name) != "examples" {
				if id := strings.Trim(literal.Value, "\"`"); subjects[path.Dir(id)] && !strings.HasSuffix(id, "/") {
					places[id] = append(places[id], name)
				}
			}
			return true
		})
	}
	for id, in := range places {
		if _, err := check.FindRule(id); err != nil || len(in) != 1 {
			t.Errorf("%s is spelt in %v: %v", id, in, err)
		}
	}
}
