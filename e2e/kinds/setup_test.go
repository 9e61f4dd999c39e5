// Package kinds tests the Kubernetes kinds against a real API server: through the kubernetes provider and, in the files direct_*, the library's own.
package kinds

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/aws/jsii-runtime-go"
	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	providers "github.com/fleetcdk/fleetcdk/internal/direct/install"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
	"github.com/fleetcdk/fleetcdk/provider"
)

type object = map[string]any

const (
	flowSchemas = "/apis/flowcontrol.apiserver.k8s.io/v1/flowschemas/"
	levels      = "/apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations/"
	configMaps  = "/api/v1/namespaces/default/configmaps/"
	inHive      = "/apis/hive.openshift.io/v1/"
)

// cluster is the one API server that the tests share. Each uses names of its own.
var (
	cluster      *testcluster.Cluster
	startCluster = sync.OnceValue(func() (err error) {
		cluster, err = testcluster.Start()
		return err
	})
	installHive = sync.OnceValue(func() error { return install(os.Getenv("HIVE_CRDS")) })
)

func TestMain(m *testing.M) {
	defer func() {
		jsii.Close()
		if cluster != nil {
			cluster.Stop()
		}
	}()
	m.Run()
}

func needCluster(t *testing.T) {
	t.Helper()
	harness.NeedTools(t)
	must(t, startCluster())
}

func needHive(t *testing.T) {
	t.Helper()
	harness.Hive(t)
	needCluster(t)
	must(t, installHive())
}

// install adds the CRDs in a file or folder.
func install(path string) error {
	if _, err := cluster.Kubectl("", "create", "-f", path); err != nil {
		return err
	}
	_, err := cluster.Kubectl("", "wait", "--for=condition=Established", "--timeout=2m", "-f", path)
	return err
}

func kubectl(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	out, err := cluster.Kubectl(stdin, args...)
	must(t, err)
	return out
}

// get gives nil for an object that does not exist.
func get(t *testing.T, path string) (live object) {
	t.Helper()
	response, err := cluster.Do(http.MethodGet, path, nil, nil)
	must(t, err)
	if response.Status == http.StatusNotFound {
		return nil
	}
	if response.Status != http.StatusOK {
		t.Fatalf("GET %s: %s", path, response.Body)
	}
	must(t, json.Unmarshal(response.Body, &live))
	return live
}

// project is one stack, which Terraform runs in the folder that it is synthesized to.
type project struct {
	harness.Dir
	out string
	hcl bool
	// binary is terraform or tofu. direct, if set, has the library's provider take the kubernetes provider's place.
	binary string
	direct *provider.FleetcdkProviderConfig
}

func newProject(t *testing.T) *project {
	out := t.TempDir()
	return &project{Dir: harness.Dir{Path: filepath.Join(out, "stacks", "test")}, out: out, binary: "terraform"}
}

// synth replaces the stack with one that build fills.
func (p *project) synth(t *testing.T, build func(cdktf.TerraformStack)) {
	app := cdktf.NewApp(&cdktf.AppConfig{Outdir: &p.out})
	stack := cdktf.NewTerraformStack(app, new("test"))
	cdktf.NewLocalBackend(stack, &cdktf.LocalBackendConfig{Path: new(filepath.Join(p.out, "state"))})
	if p.direct != nil {
		provider.NewFleetcdkProvider(stack, new("fleetcdk"), p.direct)
	} else {
		provider.NewKubernetesProvider(stack, new("kubernetes"), &provider.KubernetesProviderConfig{ConfigPath: &cluster.Kubeconfig})
	}
	build(stack)
	if p.hcl { // Otherwise only a variable in the kernel's environment selects HCL.
		p.Write(t, "cdk.tf", cdktf.Testing_SynthHcl(stack, new(true), new(false)).(string))
		if p.direct != nil {
			must(t, providers.Link(p.Path, io.Discard))
		}
		return
	}
	app.Synth()
}

func (p *project) init(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(p.Path, ".terraform")); err != nil {
		p.Run(t, p.binary, "init", "-no-color")
	}
}

func (p *project) terraform(t *testing.T, command string, args ...string) string {
	t.Helper()
	p.init(t)
	return p.Run(t, p.binary, append([]string{command, "-no-color"}, args...)...)
}

func (p *project) deploy(t *testing.T, build func(cdktf.TerraformStack)) string {
	t.Helper()
	p.synth(t, build)
	return p.terraform(t, "apply", "-auto-approve")
}

// planEmpty fails the test if the plan holds a change.
func (p *project) planEmpty(t *testing.T) string {
	t.Helper()
	return p.terraform(t, "plan", "-detailed-exitcode")
}

func (p *project) destroy(t *testing.T) {
	t.Helper()
	p.terraform(t, "destroy", "-auto-approve")
}

func (p *project) outputs(t *testing.T) object {
	t.Helper()
	var all map[string]struct{ Value any }
	must(t, json.Unmarshal([]byte(p.terraform(t, "output", "-json")), &all))
	values := object{}
	for name, output := range all {
		values[name] = output.Value
	}
	return values
}

func output(stack cdktf.TerraformStack, name string, value any) {
	cdktf.NewTerraformOutput(stack, new("output "+name), &cdktf.TerraformOutputConfig{Value: value}).OverrideLogicalId(&name)
}

// at gives the value at the end of keys and indexes, or nil.
func at(value any, steps ...any) any {
	for _, step := range steps {
		items, _ := value.([]any)
		if i, ok := step.(int); !ok {
			fields, _ := value.(object)
			value = fields[step.(string)]
		} else if value = nil; i < len(items) {
			value = items[i]
		}
	}
	return value
}

// within leaves out of got the fields that want does not have, such as the server's defaults.
func within(got, want any) any {
	switch want := want.(type) {
	case object:
		if fields, ok := got.(object); ok {
			kept := object{}
			for key := range want {
				kept[key] = within(fields[key], want[key])
			}
			return kept
		}
	case []any:
		if items, ok := got.([]any); ok && len(items) == len(want) {
			kept := make([]any, len(items))
			for i := range items {
				kept[i] = within(items[i], want[i])
			}
			return kept
		}
	}
	return got
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return string(data)
}
