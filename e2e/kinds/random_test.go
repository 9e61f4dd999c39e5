package kinds

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/fleetcdk/fleetcdk/internal/testing/randomobject"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

func TestRandomHiveObjects(t *testing.T) {
	needHive(t)
	randomObjects(t, hiveKinds)
}

func TestRandomFlowControl(t *testing.T) {
	needCluster(t)
	randomObjects(t, flowControlKinds)
}

// randomObjects holds an object, its synthesized manifest and its YAML to be one thing, which the server accepts.
func randomObjects(t *testing.T, kinds []kind) {
	const each = 25
	p, source := newProject(t), randomobject.New(2)
	var objects []object
	var configs []any
	var addresses [][]any
	p.synth(t, func(stack cdktf.TerraformStack) {
		synthcheck.Suppress(stack, randomobject.BrokenRule, randomobject.BrokenRuleReason)
		for _, k := range kinds {
			for i := range each {
				source.Density = float64(i) / (each - 1)
				o := source.Object(k.Resource, fmt.Sprint("random-", i))
				id := *k.add(stack, fmt.Sprint(k.GoName, i), o).FriendlyUniqueId()
				address := []any{"resource", k.Type, id, "manifest"}
				if k.Type == "terraform_data" {
					address = []any{"resource", k.Type, id, "triggers_replace", "manifest"}
				}
				objects, configs, addresses = append(objects, o), append(configs, k.config(o)), append(addresses, address)
			}
		}
	})
	var stack object
	data, err := os.ReadFile(filepath.Join(p.Path, "cdk.tf.json"))
	must(t, err)
	must(t, json.Unmarshal(data, &stack))
	text, err := manifest.YAML(configs...)
	must(t, err)
	rendered := readWithKubectl(t, text)
	if len(rendered) != len(objects) {
		t.Fatalf("%d documents for %d objects", len(rendered), len(objects))
	}

	for i, want := range objects {
		k := kinds[i/each]
		name := fmt.Sprint(k.GoName, " ", i%each)
		synthesized := evaluate(t, at(stack, addresses[i]...))
		equal(t, "the manifest of "+name, synthesized, want)
		equal(t, "the YAML of "+name, rendered[i], want)
		response, err := cluster.Do(http.MethodPost, strings.TrimSuffix(k.path(""), "/")+"?dryRun=All&fieldValidation=Strict", nil, synthesized)
		must(t, err)
		if response.Status != http.StatusCreated {
			t.Errorf("the server refuses %s: %s", name, response.Body)
		}
	}
}

// evaluate reads a value of cdk.tf.json with Terraform's own parser.
func evaluate(t *testing.T, value any) (plain any) {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	expression, diagnostics := hcljson.ParseExpression(data, "cdk.tf.json")
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	result, diagnostics := expression.Value(&hcl.EvalContext{})
	if diagnostics.HasErrors() {
		t.Fatalf("%v in %s", diagnostics, data)
	}
	data, err = json.Marshal(ctyjson.SimpleJSONValue{Value: result})
	must(t, err)
	must(t, json.Unmarshal(data, &plain))
	return plain
}

// readWithKubectl gives the objects that kubectl finds in YAML.
func readWithKubectl(t *testing.T, text string) (objects []object) {
	t.Helper()
	// An empty local patch is how kubectl prints what it read and adds nothing.
	decoder := json.NewDecoder(strings.NewReader(kubectl(t, text, "patch", "--local", "--type=json", "--patch=[]", "-f", "-", "-o", "json")))
	for decoder.More() {
		var o object
		must(t, decoder.Decode(&o))
		objects = append(objects, o)
	}
	return objects
}
