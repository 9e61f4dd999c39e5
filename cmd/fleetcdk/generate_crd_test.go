package main

import (
	"bytes"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/internal/codegen/scaffold"
	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
)

const widgetsCRD = "testdata/crd/widgets.yaml"

// generateCRD gives the files that the command wrote to out, by their paths, and its message if it failed.
func generateCRD(t *testing.T, out, stdin string, args ...string) (files map[string]string, failure string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if run(append([]string{"generate", "--out", out}, args...), strings.NewReader(stdin), &stdout, &stderr) != 0 {
		failure = stderr.String()
	}
	files = map[string]string{}
	_ = fs.WalkDir(os.DirFS(out), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = crdText(t, filepath.Join(out, path))
		}
		return err
	})
	return files, failure
}

func crdText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func crdOf(group, kind, spec string) string {
	return fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.%s}
spec:
  group: %[1]s
  scope: Cluster
  names: {kind: %s, plural: things}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: %s}}}}]
`, group, kind, spec)
}

func TestGeneratedCRDsWorkOutsideTheCheckout(t *testing.T) {
	dir := t.TempDir()
	// These kinds have the names of keywords, and of packages that generated code imports.
	var awkward string
	for _, kind := range []string{"Type", "Main", "Manifest", "Binding", "String"} {
		awkward += crdOf("example.com", kind, "{type: object, properties: {a: {type: string}}}")
	}
	files, failure := generateCRD(t, filepath.Join(dir, "gen"), awkward, "--crd", "testdata/crd", "--crd", "-", "--descriptions")
	if _, together := generateCRD(t, filepath.Join(dir, "all"), awkward, "--crd", widgetsCRD, "--crd", "-", "--package", "all"); failure+together != "" {
		t.Fatal(failure, together)
	}
	for name, text := range files {
		if formatted, err := format.Source([]byte(text)); strings.HasSuffix(name, ".go") && (err != nil || string(formatted) != text) {
			t.Errorf("%s is not as gofmt writes it: %v\n%s", name, err, cmp.Diff(string(formatted), text))
		}
	}

	root, _ := filepath.Abs("../..")
	const library = "github.com/fleetcdk/fleetcdk"
	module := strings.Replace(crdText(t, "../../go.mod"), library, "example.com/app", 1) + fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", library, root)
	for name, text := range map[string]string{"go.mod": module, "go.sum": crdText(t, "../../go.sum"), "main.go": crdText(t, "testdata/crd/main.go")} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr bytes.Buffer
	commands := [][]string{{"build", "./gen/...", "./all"}, {"run", "."}}
	if seam.Engine != nil {
		commands = slices.Insert(commands, 0, append([]string{"mod", "edit"}, scaffold.Go.Replacements(root, "")...))
	}
	for _, args := range commands {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
		if err := cmd.Run(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, &stderr)
		}
	}
	if diff := cmp.Diff(crdText(t, "testdata/crd/output.txt"), stdout.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCRDPackagesAndDescriptions(t *testing.T) {
	twice := crdOf("a.example.com", "Gate", "{type: string}")
	stdin := twice + twice + crdOf("b.example.com", "Gate", "{type: string}") + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: other}}\n"
	plain, failure := generateCRD(t, t.TempDir(), stdin, "--crd", widgetsCRD, "--crd", "-")
	var want []string
	for _, name := range []string{"aexamplecomgate", "bexamplecomgate", "widget", "widgetv1beta1"} {
		want = append(want, name+"/"+name+".gen.go", name+"/"+name+".gen.json")
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(plain))); diff != "" {
		t.Errorf("%s(-want +got):\n%s", failure, diff)
	}
	described, _ := generateCRD(t, t.TempDir(), "", "--crd", widgetsCRD, "--descriptions")
	if strings.Contains(fmt.Sprint(plain), "Words of") || !strings.Contains(described["widget/widget.gen.go"], "\t// Words of the author. */\n\t// go:generate false\n") {
		t.Error("want the description as a comment with --descriptions, and nowhere without")
	}

	saved, _ := generateCRD(t, t.TempDir(), strings.ReplaceAll("\ufeff---\n---\n"+crdText(t, widgetsCRD), "\n", "\r\n"), "--crd", "-", "--descriptions")
	if diff := cmp.Diff(described, saved); diff != "" {
		t.Errorf("a file saved on Windows gives other code:\n%s", diff)
	}
}

func TestBadCRDsChangeNothing(t *testing.T) {
	gate := crdOf("example.com", "Gate", "{type: string}")
	for want, stdin := range map[string]string{
		"<stdin>:2: Gate/v1.spec.a[]: $ref is not supported": crdOf("example.com", "Gate", "{type: object, properties: {a: {type: array, items: {$ref: x}}}}"),
		"<stdin>:2: Gate.spec.a: is required but not among":  crdOf("example.com", "Gate", "{type: object, required: [a]}"),
		"Gate.spec.@a: a field's name cannot start with @":   crdOf("example.com", "Gate", `{type: object, properties: {"@a": {type: string}}}`),
		"is defined otherwise at <stdin>:2":                  gate + crdOf("example.com", "Gate", "{type: integer}"),
		"both need the Go name GateConfig":                   gate + crdOf("example.com", "GateConfig", "{type: string}"),
		"only apiextensions.k8s.io/v1 is supported":          strings.Replace(gate, "k8s.io/v1", "k8s.io/v1beta1", 1),
		"holds no CustomResourceDefinition":                  "{apiVersion: v1, kind: Namespace}",
		"<stdin>:1:":                                         "a: b: c",
	} {
		files, failure := generateCRD(t, t.TempDir(), stdin, "--crd", widgetsCRD, "--crd", "-", "--package", "all")
		if !strings.Contains(failure, want) || len(files) > 0 {
			t.Errorf("want a failure with %q and no files; got %q and %d files", want, failure, len(files))
		}
	}
}
