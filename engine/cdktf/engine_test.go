package cdktf_test

// What only Go has is tested here. The module e2e compares all the rest with cdktf itself.

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

type object = map[string]any

func newStack(t *testing.T) cdktf.TerraformStack {
	return cdktf.NewTerraformStack(cdktf.NewApp(&cdktf.AppConfig{Outdir: new(t.TempDir())}), new("main"))
}

func data(scope constructs.Construct, id string, input object) cdktf.DataResource {
	return cdktf.NewDataResource(scope, &id, &cdktf.DataConfig{Input: &input})
}

func failure(f func()) (message string) {
	defer func() {
		if cause := recover(); cause != nil {
			message = cause.(error).Error()
		}
	}()
	f()
	return ""
}

// synth gives a file of the output, without its layout.
func synth(t *testing.T, stack cdktf.TerraformStack, file string) string {
	app := cdktf.App_Of(stack)
	app.Synth()
	text, err := os.ReadFile(filepath.Join(*app.Outdir(), file))
	if err != nil || strings.HasSuffix(file, ".json") && !json.Valid(text) {
		t.Errorf("%s cannot be read: %v", file, err)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

const mainJSON = "stacks/main/cdk.tf.json"

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%s is not in:\n%.3000s", part, got)
		}
	}
}

func TestGoroutinesBuildOneStack(t *testing.T) {
	const workers, each = 8, 100 // More blocks than one goroutine writes.
	stack := newStack(t)
	shared := data(stack, "shared", nil)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			for i := range each {
				id := fmt.Sprintf("r-%d-%d", w, i)
				r := data(stack, id, object{"from": cdktf.Fn_Upper(shared.Id())})
				r.SetDependsOn(&[]*string{shared.Fqn()})
				r.AddMoveTarget(&id)
				shared.AddOverride(new("input."+id), true)
				cdktf.Annotations_Of(shared).AddInfo(&id)
				cdktf.Aspects_Of(stack).All()
				if i%20 == 0 {
					stack.AllProviders()
				}
			}
		})
	}
	group.Wait()
	text := synth(t, stack, mainJSON)
	for _, part := range []string{`"${upper(terraform_data.shared.id)}"`, `: true`} {
		if n := strings.Count(text, part); n != workers*each {
			t.Errorf("%s is there %d times", part, n)
		}
	}
}

func TestAppsSideBySideShareNothing(t *testing.T) {
	outputs := make([]string, 8)
	var group sync.WaitGroup
	for i := range outputs {
		group.Go(func() {
			stack := newStack(t)
			other := cdktf.NewTerraformStack(cdktf.App_Of(stack), new("other"))
			index := cdktf.NewTerraformVariable(stack, new("index"), &cdktf.TerraformVariableConfig{}).NumberValue()
			data(stack, "r", object{"a": data(other, "far", nil).GetStringAttribute(new(fmt.Sprint("output[", *index, "]")))})
			outputs[i] = synth(t, stack, mainJSON)
		})
	}
	group.Wait()
	for _, output := range outputs {
		if output != outputs[0] || !strings.Contains(output, "outputs.cross-stack-output-terraform_datafaroutput[var.index]") {
			t.Fatalf("got\n%s\nand\n%s", outputs[0], output)
		}
	}
}

func TestArgumentsAreCopiedAndConverted(t *testing.T) {
	type tagged struct {
		Port uint16 `json:"port"`
	}
	stack := newStack(t)
	input := object{"int": int8(1), "typed": map[string][]float32{"a": {0.5}}, "struct": tagged{80}, "raw": json.RawMessage(`[true]`), "unset": (*string)(nil)}
	lifecycle := &cdktf.TerraformResourceLifecycle{PreventDestroy: new(true)}
	r := cdktf.NewDataResource(stack, new("r"), &cdktf.DataConfig{Input: &input, Lifecycle: lifecycle, Count: 2})
	*lifecycle.PreventDestroy, *r.Lifecycle().PreventDestroy = false, false
	clear(input)
	clear(*r.InputInput())
	wantAll(t, synth(t, stack, mainJSON), `"count": 2`, `"prevent_destroy": true`,
		`"input": { "int": 1, "raw": [ true ], "struct": { "port": 80 }, "typed": { "a": [ 0.5 ] } }`)
}

type (
	tiered struct{ cdktf.TerraformResource }
	// A subclass of a subclass, by value and unexported.
	gold struct{ tiered }

	prefixed struct{ cdktf.TerraformStack }
	banner   struct{ cdktf.TerraformElement }
)

func (*tiered) SynthesizeAttributes() *map[string]any {
	return &object{"tier": "any", "none": cdktf.Token_NullValue(), "gone": 1}
}

func (g *gold) SynthesizeAttributes() *map[string]any {
	attributes := g.tiered.SynthesizeAttributes()
	(*attributes)["tier"] = "gold"
	return attributes
}

func (*gold) SynthesizeHclAttributes() *map[string]any {
	return &object{"limits": object{"isBlock": true, "type": "list", "value": []any{object{"cpu": object{"isBlock": false, "type": "simple", "value": 1}}}}}
}

func (p *prefixed) AllocateLogicalId(of any) *string {
	return new("x_" + *p.TerraformStack.AllocateLogicalId(of))
}

func (*banner) ToTerraform() any { return object{"locals": object{"banner": "hi"}} }

func TestSubclasses(t *testing.T) {
	stack, g := &prefixed{}, &gold{}
	cdktf.NewTerraformStack_Override(stack, cdktf.App_Of(newStack(t)), new("sub"))
	config := &cdktf.TerraformResourceConfig{TerraformResourceType: new("t_r")}
	cdktf.NewTerraformResource_Override(g, stack, new("g"), config)
	cdktf.NewTerraformResource_Override(&tiered{}, stack, new("t"), config)
	cdktf.NewTerraformElement_Override(&banner{}, stack, new("banner"), nil)
	g.AddOverride(new("gone"), nil)
	if stack.Node().FindChild(new("g")) != constructs.IConstruct(g) || g.CdktfStack() != cdktf.TerraformStack(stack) || !*cdktf.TerraformResource_IsTerraformResource(g) {
		t.Error("the tree does not hold the program's own values")
	}
	wantAll(t, synth(t, stack, "stacks/sub/cdk.tf.json"), `"uniqueId": "x_g" } }, "none": null, "tier": "gold" }`, `"banner": "hi"`)
	wantAll(t, strings.Join(strings.Fields((*stack.ToHclTerraform())["hcl"].(string)), " "),
		`resource "t_r" "x_g" { limits { cpu = 1 } }`, `resource "t_r" "x_t" { gone = 1 none = null tier = "any" }`, `locals { banner = "hi" }`)
}

type (
	shout struct {
		cdktf.LazyBase
		of *string
	}
	exclaim  struct{}
	producer func(cdktf.IResolveContext) any
	visitor  func(constructs.IConstruct)
	wrapping struct{ inner cdktf.IStackSynthesizer }
)

func (s *shout) ResolveLazy(context cdktf.IResolveContext) any {
	context.SetSuppressBraces(new(true))
	code := context.Resolve(s.of)
	context.SetSuppressBraces(nil)
	return fmt.Sprintf("${upper(%s)}", code)
}

func (exclaim) PostProcess(input any, _ cdktf.IResolveContext) any { return input.(string) + "!" }

func (p producer) Produce(context cdktf.IResolveContext) any { return p(context) }

func (v visitor) Visit(node constructs.IConstruct) { v(node) }

func (w *wrapping) Synthesize(session cdktf.ISynthesisSession) {
	w.inner.Synthesize(session)
	if err := os.WriteFile(filepath.Join(*session.Outdir(), "done"), []byte(*session.Manifest().StackFileName()), 0o600); err != nil {
		panic(err)
	}
}

func TestAProgramsOwnTokensAndSynthesizer(t *testing.T) {
	stack := newStack(t)
	token := &shout{of: data(stack, "a", nil).Id()}
	cdktf.NewLazyBase_Override(token)
	token.AddPostProcessor(exclaim{})
	empty := cdktf.Lazy_AnyValue(producer(func(cdktf.IResolveContext) any { return []string{} }), &cdktf.LazyAnyValueOptions{OmitEmptyArray: new(true)})
	data(stack, "b", object{"whole": token, "text": "say " + *token.ToString(), "empty": empty})
	stack.SetSynthesizer(&wrapping{stack.Synthesizer()})
	wantAll(t, synth(t, stack, mainJSON), `"input": { "text": "say ${upper(terraform_data.a.id)}!", "whole": "${upper(terraform_data.a.id)}!" }`)
	wantAll(t, synth(t, stack, "done"), "cdk.tf.json")
}

func TestMistakesNameTheirLineAndNoValue(t *testing.T) {
	const secret = "hush"
	data := func(scope constructs.Construct, input any) (constructs.Construct, *string, *cdktf.DataConfig) {
		return scope, new("r"), &cdktf.DataConfig{Input: &object{"a": input}}
	}
	add := cdktf.NewDataResource
	// Each function is on one line, which is where its mistake must be placed, even if only the synth finds it.
	for want, build := range map[string]func(cdktf.TerraformStack){
		"id is required":                       func(s cdktf.TerraformStack) { cdktf.NewDataResource(s, nil, nil) },
		"scope is required":                    func(cdktf.TerraformStack) { cdktf.NewDataResource(nil, new("r"), nil) },
		"str is required":                      func(cdktf.TerraformStack) { cdktf.Fn_Upper(nil) },
		"S3BackendConfig.Key is required":      func(s cdktf.TerraformStack) { cdktf.NewS3Backend(s, &cdktf.S3BackendConfig{Bucket: new(secret)}) },
		"Count got a string":                   func(s cdktf.TerraformStack) { add(data(s, 1)).SetCount(secret) },
		"ForEach got a []string":               func(s cdktf.TerraformStack) { add(data(s, 1)).SetForEach([]string{secret}) },
		"needs a pointer to a struct":          func(s cdktf.TerraformStack) { cdktf.NewTerraformStack_Override(&prefixed{s}, s, new("s")) },
		"use Fn_Element, Fn_Join or Fn_Concat": func(s cdktf.TerraformStack) { add(data(s, secret+*(*cdktf.Fn_Tolist(1))[0])) },
		"no value for a *struct":               func(s cdktf.TerraformStack) { add(data(s, &struct{ A string }{secret})) },
		"refers to itself":                     func(s cdktf.TerraformStack) { add(data(s, circular())) },
		"and not in an Aspect":                 func(s cdktf.TerraformStack) { referLate(add(data(s, 1))) },
	} {
		stack := newStack(t)
		got := failure(func() {
			build(stack)
			cdktf.App_Of(stack).Synth()
		})
		if line := lineOf(build); !strings.HasPrefix(got, line) || !strings.Contains(got, want) || strings.Contains(got, secret) {
			t.Errorf("got %q, want %s…%s", got, line, want)
		}
	}
}

func lineOf(function func(cdktf.TerraformStack)) string {
	entry := reflect.ValueOf(function).Pointer()
	file, line := runtime.FuncForPC(entry).FileLine(entry)
	return fmt.Sprintf("%s:%d: ", file, line)
}

func circular() (token cdktf.IResolvable) {
	token = cdktf.Lazy_AnyValue(producer(func(cdktf.IResolveContext) any { return []any{token} }), nil)
	return token
}

func referLate(r cdktf.DataResource) {
	far := data(cdktf.NewTerraformStack(cdktf.App_Of(r), new("other")), "far", nil)
	cdktf.Aspects_Of(r).Add(visitor(func(constructs.IConstruct) { r.AddOverride(new("input"), far.Id()) }))
}

func TestALibraryOfAnotherRevisionIsRefused(t *testing.T) {
	wantAll(t, failure(func() { cdktf.EncodingOptions{}.FleetcdkEngine(0) }), "from the same revision as the library")
}
