package binding_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/provider"
)

const awkward = "quote \" backslash \\ newline \n tab \t é 😀 $${kept} %%{kept} \u2028 007"

func annotated(stack cdktf.TerraformStack, id string, annotations map[string]*string) clusterrole.ClusterRoleV1 {
	config := clusterrole.Role(id, clusterrole.ReadOnly("", "pods"))
	config.Metadata.Annotations = &annotations
	return clusterrole.NewClusterRoleV1(stack, &id, config)
}

func TestTheFileIsByteForByteWhatCdktfWrites(t *testing.T) {
	stack := synthtest.Stack(t)
	first := annotated(stack, "first", map[string]*string{"10": new(awkward), "9": new(""), "b": new("x"), "A": new("y")})
	annotated(stack, "empty", map[string]*string{}).PutRule([]*clusterrole.ClusterRoleV1Rule{})
	annotated(stack, "meta", map[string]*string{"after": first.Id()}).SetDependsOn(&[]*string{first.Fqn()})
	annotated(stack, "overridden", nil).AddOverride(new("metadata.labels"), map[string]any{"a": "b"})
	for i := range 300 { // Enough for several writes.
		annotated(stack, fmt.Sprint("role-", i), nil)
	}
	cdktf.NewTerraformLocal(stack, new("mixed"), []any{1.5, true, nil, []any{}, map[string]any{}})
	app := cdktf.App_Of(stack)
	app.Synth()
	ours, err := os.ReadFile(filepath.Join(*app.Outdir(), "stacks/main/cdk.tf.json"))
	if err != nil {
		t.Fatal(err)
	}
	// A stack override of "resource" has cdktf resolve and write everything itself.
	stack.AddOverride(new("resource.kubernetes_cluster_role_v1.first.metadata.name"), "first")
	app.Synth()
	theirs, err := os.ReadFile(filepath.Join(*app.Outdir(), "stacks/main/cdk.tf.json"))
	if err != nil {
		t.Fatal(err)
	}
	// The two differ only in the stack's note of that override, which is at the top.
	_, oursRest, _ := strings.Cut(string(ours), `"stackName"`)
	_, theirsRest, _ := strings.Cut(string(theirs), `"stackName"`)
	if len(oursRest) < 1<<17 || oursRest != theirsRest {
		t.Errorf("ours:\n%.3000s\ncdktf's:\n%.3000s", oursRest, theirsRest)
	}
}

func TestKeysInAProviderAreKept(t *testing.T) {
	stack := cdktf.NewTerraformStack(synthtest.App(t), new("main"))
	provider.NewKubernetesProvider(stack, new("kubernetes"), &provider.KubernetesProviderConfig{Exec: []*provider.KubernetesProviderExec{{
		ApiVersion: new("client.authentication.k8s.io/v1"), Command: new("aws"),
		Env: &map[string]*string{"AWS_PROFILE": new("prod"), "camelCase": new("x")},
	}}})
	got := synthtest.Synth(t, stack).At("provider", "kubernetes", 0, "exec", 0, "env").String()
	if want := `{"AWS_PROFILE":"prod","camelCase":"x"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTextStaysTextInHCL(t *testing.T) {
	stack := synthtest.Stack(t)
	annotated(stack, "role", map[string]*string{"example.com/a b": new(awkward)}).AddOverride(new("metadata.annotations.deep"), "1")
	source := []byte(cdktf.Testing_SynthHcl(stack, new(false), new(false)).(string))
	file, diagnostics := hclsyntax.ParseConfig(source, "cdk.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	blocks := file.Body.(*hclsyntax.Body).Blocks
	value, diagnostics := blocks[len(blocks)-1].Body.Blocks[0].Body.Attributes["annotations"].Expr.Value(nil)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	want := strings.NewReplacer("$${", "${", "%%{", "%{").Replace(awkward)
	if got := value.GetAttr("example.com/a b").AsString(); got != want || value.GetAttr("deep").AsString() != "1" {
		t.Errorf("got %#v from:\n%s", value, source)
	}
}
