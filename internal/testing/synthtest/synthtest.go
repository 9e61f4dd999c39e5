// Package synthtest synthesizes apps in tests, as `cdktf synth` would have them do.
package synthtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/provider"
)

// App writes to a temporary folder.
func App(t testing.TB) cdktf.App { return cdktf.NewApp(&cdktf.AppConfig{Outdir: new(t.TempDir())}) }

// Stack is "main" in a new App, with a kubernetes provider.
func Stack(t testing.TB) cdktf.TerraformStack {
	stack := cdktf.NewTerraformStack(App(t), new("main"))
	provider.NewKubernetesProvider(stack, new("kubernetes"), &provider.KubernetesProviderConfig{})
	return stack
}

// Failure gives the message with which f panics, or "" if it does not.
func Failure(f func()) (message string) {
	defer func() {
		if failure := recover(); failure != nil {
			message = fmt.Sprint(failure)
		}
	}()
	f()
	return ""
}

// Synth synthesizes the stack's app, and gives the stack's output.
func Synth(t testing.TB, stack cdktf.TerraformStack) JSON {
	t.Helper()
	if message := Failure(cdktf.App_Of(stack).Synth); message != "" {
		t.Fatal(message)
	}
	return Output(t, stack)
}

// Output reads what a synth has written for the stack.
func Output(t testing.TB, stack cdktf.TerraformStack) JSON {
	t.Helper()
	return Read(t, *cdktf.App_Of(stack).Outdir(), "stacks", *stack.Node().Id(), "cdk.tf.json")
}

// JSON is a decoded value.
type JSON struct{ Value any }

// Read decodes the file at a path, given in parts.
func Read(t testing.TB, path ...string) (file JSON) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err == nil {
		err = json.Unmarshal(data, &file.Value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// At follows keys and indexes. What is missing is nil.
func (j JSON) At(steps ...any) JSON {
	for _, step := range steps {
		list, _ := j.Value.([]any)
		object, _ := j.Value.(map[string]any)
		if i, ok := step.(int); ok && i < len(list) {
			j.Value = list[i]
		} else {
			j.Value = object[fmt.Sprint(step)]
		}
	}
	return j
}

// Object gives the members of an object.
func (j JSON) Object() map[string]any {
	object, _ := j.Value.(map[string]any)
	return object
}

// String gives compact JSON, with sorted keys.
func (j JSON) String() string {
	data, _ := json.Marshal(j.Value) // It came from JSON.
	return string(data)
}

// NextLine gives "file:line" for the line after the call.
func NextLine() string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("%s:%d", file, line+1)
}
