// Package harness runs the real tools for the end-to-end tests: the cdktf CLI, Terraform and an API server.
package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

// Root is the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// NeedTools skips the test unless scripts/with-tools started it. That script also stops the tools' calls home.
func NeedTools(t testing.TB) {
	t.Helper()
	if os.Getenv("FLEETCDK_TOOLS") == "" {
		t.Skip("needs the pinned tools: run `make test`, or `scripts/with-tools go test`")
	}
}

// Node is the working directory, with the environment in which Node finds the pinned npm packages.
func Node(t testing.TB) Dir {
	t.Helper()
	NeedTools(t)
	return Dir{Env: []string{"NODE_NO_WARNINGS=1", "NODE_PATH=" + filepath.Join(os.Getenv("FLEETCDK_TOOLS"), "npm", "node_modules")}}
}

// Hive gives the folder of Hive's CRDs, or one at a path from there. It skips the test where there is none.
func Hive(t testing.TB, path ...string) string {
	t.Helper()
	NeedTools(t)
	dir := filepath.Join(os.Getenv("HIVE_CRDS"), filepath.Join(path...))
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("there is no folder %s; set HIVE_CRDS to one that holds Hive's CRDs", dir)
	}
	return dir
}

// Flux gives YAML with Flux's CRDs and its namespace. It skips the test where there are none.
func Flux(t testing.TB) string {
	t.Helper()
	NeedTools(t)
	crds, err := testcluster.ReadCRDs(os.Getenv("FLUX_CRDS"))
	if err != nil {
		t.Skipf("%v; set FLUX_CRDS to a folder that holds Flux's", err)
	}
	return testcluster.FluxNamespace + crds
}

// Eventually fails the test unless something comes to hold within two minutes.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// Cluster starts an API server that lasts until the test ends. The flags are added to kube-apiserver's.
func Cluster(t testing.TB, flags ...string) *testcluster.Cluster {
	t.Helper()
	NeedTools(t)
	cluster, err := testcluster.Start(flags...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cluster.Stop)
	return cluster
}

// Can asks the server whether a member of a group may do something.
func Can(cluster *testcluster.Cluster, group, verb, resource string) bool {
	out, _ := cluster.Kubectl("", "auth", "can-i", verb, resource, "--as=someone", "--as-group="+group) // It exits 1 for "no".
	return out == "yes\n"
}

// Dir is a folder to run commands in.
type Dir struct {
	Path string
	// Env holds NAME=value entries, which are added to the test's own environment.
	Env []string
}

// Try runs a command and returns both of its output streams as one.
func (d Dir) Try(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = d.Path
	cmd.Env = append(cmd.Environ(), d.Env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// Run is Try, and fails the test when the command fails.
func (d Dir) Run(t testing.TB, name string, args ...string) string {
	t.Helper()
	out, err := d.Try(name, args...)
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return out
}

// Write saves a file under the folder.
func (d Dir) Write(t testing.TB, name, content string) {
	t.Helper()
	path := filepath.Join(d.Path, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Build compiles the main package in a folder, given from the top of the checkout, and returns the program's path.
func Build(t testing.TB, dir string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), filepath.Base(dir))
	Dir{Path: filepath.Join(Root(), dir)}.Run(t, "go", "build", "-o", program, ".")
	return program
}
