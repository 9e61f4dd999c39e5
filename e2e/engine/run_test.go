//go:build !jsii

package engine

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

// newProject makes a folder with two local modules the working directory.
func newProject(t *testing.T) {
	harness.NeedTools(t)
	project := harness.Dir{Path: t.TempDir()}
	project.Write(t, "cdktf.json", "{}")
	for _, name := range []string{"modules/a/main.tf", "modules/b/main.tf"} {
		project.Write(t, name, "# "+name+"\nvariable \"someInput\" {}\noutput \"result\" { value = var.someInput }\n")
	}
	project.Write(t, "modules/b/files/notes.txt", "notes")
	project.Write(t, "modules/unlisted.txt", "in the hash, but not in the copy")
	t.Chdir(project.Path)
}

// runNode runs a script of js/ on a file with the input, and decodes what it prints.
func runNode(t *testing.T, script string, input, output any) {
	t.Helper()
	data, err := json.Marshal(input)
	must(t, err)
	file := filepath.Join(t.TempDir(), "input.json")
	must(t, os.WriteFile(file, data, 0o600))
	printed := harness.Node(t).Run(t, "node", filepath.Join(harness.Root(), "e2e/engine/js", script), file)
	if err := json.Unmarshal([]byte(printed), output); err != nil {
		t.Fatalf("%v in %.2000s", err, printed)
	}
}

// result is the folder that a program wrote to, and the message with which it failed.
type result struct {
	failure string
	dir     string
}

func (p *program) writingTo(dir string) *program {
	env := map[string]string{"CDKTF_OUTDIR": dir}
	maps.Copy(env, p.Env)
	return &program{p.Steps, env}
}

func onCdktf(t *testing.T, programs ...*program) []result {
	t.Helper()
	top, results, placed := t.TempDir(), make([]result, len(programs)), make([]*program, len(programs))
	for i, p := range programs {
		results[i].dir = filepath.Join(top, fmt.Sprint(i))
		placed[i] = p.writingTo(results[i].dir)
	}
	var failures []string
	runNode(t, "programs.js", placed, &failures)
	for i := range results {
		results[i].failure = failures[i]
	}
	return results
}

func onGo(t *testing.T, p *program) result {
	dir := t.TempDir()
	for name, value := range p.writingTo(dir).Env {
		must(t, os.Setenv(name, value))
		defer func() { must(t, os.Unsetenv(name)) }()
	}
	return result{synthtest.Failure(p.runInGo), dir}
}

// files gives the text of each file. An archive stands for the files in it.
func (r result) files(t *testing.T) map[string]string {
	t.Helper()
	found := map[string]string{}
	var read func(prefix string, folder fs.FS)
	read = func(prefix string, folder fs.FS) {
		must(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(folder, name)
			if err != nil || !strings.HasSuffix(name, ".zip") {
				found[prefix+name] = string(data)
				return err
			}
			archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
			if err == nil {
				read(name+"/", archive)
			}
			return err
		}))
	}
	read("", os.DirFS(r.dir))
	return found
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
