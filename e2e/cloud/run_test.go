package cloud

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// Every secret in these tests starts with this, so one search finds any of them. So do their base64 forms.
const (
	hush       = "hush-"
	hushBase64 = "aHVzaC"
)

// workspace runs Terraform on one stack, against a stand-in of its own.
type workspace struct {
	*testing.T
	cloud  *standin.Server
	dir    harness.Dir
	outdir string
}

func newWorkspace(t *testing.T, env ...string) *workspace {
	harness.NeedTools(t)
	w := &workspace{T: t, cloud: standin.Start(t), outdir: t.TempDir()}
	w.dir = harness.Dir{Path: filepath.Join(w.outdir, "stacks", "cloud"), Env: append(w.cloud.Env(), env...)}
	return w
}

// synth writes the stack as JSON, in the place of what was there.
func (w *workspace) synth(build func(cdktf.TerraformStack)) (stack cdktf.TerraformStack) {
	w.remove("cdk.tf")
	jsii.Exclusive(func() {
		app := cdktf.NewApp(&cdktf.AppConfig{Outdir: &w.outdir})
		stack = cdktf.NewTerraformStack(app, new("cloud"))
		cdktf.NewLocalBackend(stack, &cdktf.LocalBackendConfig{Path: new(filepath.Join(w.outdir, "state"))})
		build(stack)
		app.Synth()
	})
	return stack
}

// switchToHCL replaces the JSON with what `cdktf synth --hcl` writes for the stack.
func (w *workspace) switchToHCL(stack cdktf.TerraformStack) {
	var hcl any
	jsii.Exclusive(func() { hcl = (*stack.ToHclTerraform())["hcl"] })
	w.remove("cdk.tf.json")
	w.dir.Write(w, "cdk.tf", hcl.(string))
}

func (w *workspace) remove(name string) {
	if err := os.RemoveAll(filepath.Join(w.dir.Path, name)); err != nil {
		w.Fatal(err)
	}
}

// terraform runs a command, whose output must hold no secret.
func (w *workspace) terraform(args ...string) string {
	w.Helper()
	out := w.dir.Run(w, "terraform", append(args, "-no-color")...)
	assertNoSecret(w, "terraform "+args[0], out)
	return out
}

func (w *workspace) apply() string {
	w.Helper()
	return w.terraform("apply", "-auto-approve")
}

func (w *workspace) assertPlan(want string) {
	w.Helper()
	if out := w.terraform("plan"); !strings.Contains(out, want) {
		w.Fatalf("the plan lacks %q:\n%s", want, out)
	}
}

func (w *workspace) destroy() {
	w.Helper()
	w.terraform("destroy", "-auto-approve")
	assertEmpty(w, w.cloud)
}

// assertOutputs compares the stack's outputs with a JSON object.
func (w *workspace) assertOutputs(want string) {
	w.Helper()
	got := map[string]any{}
	for name, output := range parse(w, w.terraform("output", "-json")).(standin.Object) {
		got[name] = standin.At(output, "value")
	}
	assertJSON(w, "the outputs", got, want)
}

// assertSays looks for texts in Terraform's output, which wraps its messages.
func assertSays(t testing.TB, out string, texts ...string) {
	t.Helper()
	flat := strings.Join(strings.Fields(out), " ")
	for _, text := range texts {
		if !strings.Contains(flat, text) {
			t.Fatalf("the output lacks %q:\n%s", text, out)
		}
	}
}

var applyAll = []string{"apply", "-auto-approve"}

// assertCommandFails runs a command that must fail with those texts, and show no secret.
func assertCommandFails(w *workspace, args []string, texts ...string) {
	w.Helper()
	out, err := w.dir.Try("terraform", append([]string{args[0], "-no-color"}, args[1:]...)...)
	assertNoSecret(w, "terraform "+args[0], out)
	if err == nil {
		w.Fatalf("terraform %s did not fail:\n%s", args[0], out)
	}
	assertSays(w, out, texts...)
}

func assertNoSecret(t testing.TB, where, text string) {
	t.Helper()
	if strings.Contains(text, hush) || strings.Contains(text, hushBase64) {
		t.Errorf("%s shows a secret:\n%s", where, text)
	}
}

func assertEmpty(t testing.TB, cloud *standin.Server) {
	t.Helper()
	if left := cloud.IDs(); len(left) > 0 {
		t.Errorf("destroy left %q", left)
	}
}

func parse(t testing.TB, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func quote(value any) string {
	data, _ := json.Marshal(value) // The tests give it only JSON values.
	return string(data)
}

func assertJSON(t testing.TB, what string, got any, want string) {
	t.Helper()
	if diff := cmp.Diff(parse(t, want), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// latest gives the position of the last request with a method and the end of an ID, and its body.
func latest(t testing.TB, cloud *standin.Server, method, idSuffix string) (int, standin.Object) {
	t.Helper()
	for i, r := range slices.Backward(cloud.Requests()) {
		if r.Method == method && strings.HasSuffix(r.ID, idSuffix) {
			return i, r.Body
		}
	}
	t.Fatalf("no %s arrived for …%s", method, idSuffix)
	return 0, nil
}

// assertSent compares the part of the last such request at a dotted path, or for "" its whole body, with JSON.
func assertSent(t testing.TB, cloud *standin.Server, method, idSuffix, path, want string) {
	t.Helper()
	_, body := latest(t, cloud, method, idSuffix)
	keys := strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
	assertJSON(t, method+" …"+idSuffix+" "+path, standin.At(body, keys...), want)
}

func variable(stack cdktf.TerraformStack, name string, config cdktf.TerraformVariableConfig) cdktf.TerraformVariable {
	return cdktf.NewTerraformVariable(stack, &name, &config)
}

func outputs(stack cdktf.TerraformStack, values map[string]any) {
	for name, value := range values {
		cdktf.NewTerraformOutput(stack, new("output-"+name), &cdktf.TerraformOutputConfig{Value: value}).OverrideLogicalId(&name)
	}
}

func after(constructs ...cdktf.ITerraformDependable) *[]cdktf.ITerraformDependable {
	return &constructs
}
