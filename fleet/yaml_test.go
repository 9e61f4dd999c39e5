package fleet_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/manifest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func kustomize(t *testing.T, dir string) string {
	t.Helper()
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
	must(t, err)
	text, err := built.AsYaml()
	must(t, err)
	return string(text)
}

func TestWriteYAMLHasWhatTheStackDeploys(t *testing.T) {
	for _, isDirect := range []bool{false, true} {
		config := direct(t, []fleet.Cluster{plain("a", "prod"), onHub("b")}, tenant().GitOps(git("s")),
			fleet.NewBaseline("more", "env=prod").Build(func(m *fleet.Member) {
				namespace.NewNamespace(m.Stack, new("built"), namespace.Named("built"))
				m.Roles["reader"].Metadata().SetLabels(&map[string]*string{"set": new("later")})
			}))
		config.Direct = isDirect
		_, f := build(t, config)
		dir := t.TempDir()
		must(t, f.WriteYAML(dir))
		for name, count := range map[string]int{"a": 10, "b": 9} {
			text := kustomize(t, filepath.Join(dir, name))
			if strings.Count("\n"+text, "\nkind: ") != count || !strings.Contains(text, "run: echo ${HOME} $${x}\n") || strings.Contains(text, "set: later") != (name == "a") {
				t.Errorf("%s has:\n%s", name, text)
			}
		}
	}
}

func TestWriteYAMLTouchesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	write := func(clusters int) error {
		_, f := build(t, &fleet.Config{Clusters: many(clusters)})
		return f.WriteYAML(dir)
	}
	must(t, write(4))
	if text := kustomize(t, filepath.Join(dir, "c0")); text != "" {
		t.Errorf("a cluster without objects has %s", text)
	}
	want := filesIn(t, dir)
	save := func(name, text string) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		want[name] = text
	}
	save("c2/notes.md", "mine")
	save("copy/baseline.yaml", want["c2/baseline.yaml"])
	save("c9/baseline.yaml", strings.NewReplacer("c2", "c9", "fleet f.", "fleet g.").Replace(want["c2/baseline.yaml"]))
	save("c3/baseline.yaml", "\ufeff"+strings.ReplaceAll(want["c3/baseline.yaml"], "\n", "\r\n"))
	must(t, write(2))
	for _, name := range []string{"c2/baseline.yaml", "c2/kustomization.yaml", "c3/baseline.yaml", "c3/kustomization.yaml"} {
		delete(want, name)
	}
	if _, err := os.Stat(filepath.Join(dir, "c3")); err == nil {
		t.Error("an empty folder is left")
	}
	save("c2/kustomization.yaml", "resources: []")
	if err := write(4); !strings.Contains(fmt.Sprint(err), filepath.Join("c2", "kustomization.yaml")+" was not written for the fleet f") {
		t.Errorf("got %v", err)
	}
	if diff := cmp.Diff(want, filesIn(t, dir)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestWriteYAMLRefusesWhatGitMustNotOrCannotHold(t *testing.T) {
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: web}, stringData: {a: s3cret}}"
	all, private, token := func() *fleet.Baseline { return fleet.NewBaseline("b", "") }, git("s"), settings("a")
	private.User, private.TokenVariable, token["data"] = "u", "v", map[string]string{"a": "${var.a}"}
	for want, baseline := range map[string]*fleet.Baseline{
		"Secret/web/a: a Secret does not belong in Git": all().Objects(secret),
		"SyncSet/web/a: a Secret":                       all().Objects("{apiVersion: hive.openshift.io/v1, kind: SyncSet, metadata: {name: a, namespace: web}, spec: {resources: [" + secret + "]}}"),
		"for a source set SecretName":                   all().GitOps(private),
		"ConfigMap/web/a: data.a":                       all().Objects(token),
		"patch changes the cluster": fleet.NewBaseline("b", "env=prod").Build(func(m *fleet.Member) {
			manifest.NewManifestPatch(m.Stack, new("patch"), &manifest.ManifestPatchConfig{Manifest: settings("a")})
		}),
	} {
		_, f := build(t, direct(t, append(many(1), onHub("hive")), baseline))
		dir := t.TempDir()
		message := fmt.Sprint(f.WriteYAML(dir))
		if !strings.Contains(message, want) || strings.Contains(message, "\n") || strings.Contains(message, "s3cret") || len(filesIn(t, dir)) > 0 {
			t.Errorf("got %s and the files %v; want one line with %q", message, filesIn(t, dir), want)
		}
	}
}
