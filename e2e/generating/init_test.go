package generating

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/codegen/scaffold"
)

func TestInstallThenInit(t *testing.T) {
	harness.NeedTools(t)
	repository, bin := harness.Publish(t), t.TempDir()
	env := repository.GoEnv(t)
	harness.Dir{Path: bin, Env: append(env, "GOBIN="+bin)}.Run(t, "go", "install", harness.Module+"/cmd/fleetcdk@main")
	command := filepath.Join(bin, "fleetcdk")
	// A user may well have set these for that one command. That is enough for the jsii engine,
	// but the Go engine's modules are still to be fetched from the repository.
	afterwards, flags := env, []string{"init"}
	if harness.Engine() == scaffold.Jsii {
		flags, afterwards = append(flags, "--engine", "jsii"), slices.DeleteFunc(env, func(entry string) bool {
			return strings.HasPrefix(entry, "GIT_") || strings.HasPrefix(entry, "GOPRIVATE=") || strings.HasPrefix(entry, "GONOPROXY=")
		})
	}

	for name, c := range map[string]struct{ env, args []string }{
		"the installed version": {afterwards, nil},
		"a git URL":             {harness.SeparateModules(t), []string{"--library", repository.URL + "#main"}},
	} {
		t.Run(name, func(t *testing.T) {
			project := harness.Dir{Path: t.TempDir(), Env: append(c.env, "CI=true")}
			project.Write(t, ".gitignore", "mine\n")
			project.Run(t, command, slices.Concat(flags, c.args)...)
			project.Run(t, "cdktf", "synth")
			if stack := read(t, project, "cdktf.out/stacks/cluster/cdk.tf.json"); !strings.Contains(stack, `"ClusterRoleBinding"`) || !strings.Contains(stack, "fleetcdk_object") {
				t.Errorf("the binding is missing from:\n%s", stack)
			}
			mod, engineLines := read(t, project, "go.mod"), len(harness.Engine().Replacements("", "main"))
			if strings.Count(mod, "=>") != engineLines || strings.Count(mod, "=> "+harness.Module+"/engine/") != engineLines || read(t, project, ".gitignore") != "mine\n" {
				t.Errorf("the project names a checkout or the wrong engine, or .gitignore has changed:\n%s", mod)
			}
		})
	}
}

func read(t *testing.T, dir harness.Dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir.Path, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
