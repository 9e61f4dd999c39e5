package jsii

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go/runtime"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
)

const statics = "fleetcdk.Runtime"

// Tree is a tree of values on its way to JavaScript: JSON, and beside it what JSON cannot hold.
// attributes.js describes Extras.
type Tree struct {
	JSON   string
	Extras *string
	Live   []any
	// value stands for JSON on the Go engine.
	value map[string]any
}

// NewTree takes JSON values. The Go engine keeps them, so whoever changes them must send an update.
func NewTree(value map[string]any, extras *string, live []any) Tree {
	if seam.Engine != nil {
		return Tree{value: value, Extras: extras, Live: live}
	}
	data, err := json.Marshal(value)
	must(err)
	return Tree{JSON: string(data), Extras: extras, Live: live}
}

func (t Tree) message() seam.Tree { return seam.Tree{Value: t.value, Extras: t.Extras, Live: t.Live} }

func (t Tree) arguments(before ...any) []any {
	args := append(before, t.JSON)
	if t.Extras != nil {
		args = append(args, t.Extras, t.Live)
	}
	return args
}

// Definition is a type of construct.
type Definition struct {
	Class Class
	// Index is unique in the process. JSON is what state.js describes.
	Index int
	JSON  string
	Host  Host
	// Answer is Host for the Go engine, which also says which App the request is about.
	Answer func(app any, request string) string
	// Eager keeps its constructs out of a Batch, because their constructors go on to call cdktf.
	Eager bool
}

// Create makes self a construct, in at most one call to the kernel. The caller must be inside Exclusive. Meta may be nil.
// Site gives the line that made the construct.
func Create(self any, scope constructs.Construct, id string, d *Definition, serial int, attributes Tree, meta *cdktf.TerraformMetaArguments,
	site func() (file string, line int)) {
	if seam.Engine != nil {
		seam.Engine.Create(self, scope, id, seam.Definition{JSON: d.JSON, Host: d.Answer}, serial, attributes.message(), meta, site)
		return
	}
	Load()
	if meta == nil && enqueue(self, scope, id, d, serial, attributes) {
		return
	}
	flush()
	args := attributes.arguments(scope, id, d.Index, serial)
	if meta != nil {
		args = []any{scope, id, d.Index, serial, attributes.JSON, attributes.Extras, attributes.Live, meta}
	}
	withDefinitions([]*Definition{d}, func() { runtime.Create(runtime.FQN(d.Class), args, self) })
}

// withDefinitions makes a call, and makes it again if the kernel first needs to be sent the definitions.
func withDefinitions(definitions []*Definition, call func()) {
	defer func() {
		failure := recover()
		if failure == nil {
			return
		}
		if err, ok := failure.(error); !ok || !strings.Contains(err.Error(), "fleetcdk: unknown definition") {
			panic(failure)
		}
		for _, d := range definitions {
			var first bool
			if runtime.StaticInvoke(statics, "define", []any{d.Index, d.JSON, d.Host}, &first); first {
				tokens = &ledger{} // Any that are left are those of a kernel that has been closed.
			}
		}
		call()
	}()
	call()
}

// Update replaces a construct's attributes. The caller must be inside Exclusive.
func Update(self any, attributes Tree) {
	if seam.Engine != nil {
		seam.Engine.Update(self, attributes.message())
		return
	}
	flush()
	runtime.StaticInvokeVoid(statics, "update", attributes.arguments(self))
}

func invoke(method string, args []any, result any) {
	Exclusive(func() {
		Load()
		flush()
		runtime.StaticInvoke(statics, method, args, result)
	})
}

// Token gives a string token for the member "value" of a tree.
func Token(tree Tree) (token *string) {
	if seam.Engine != nil {
		return new(seam.Engine.Token(tree.message()))
	}
	invoke("token", tree.arguments(), &token)
	return token
}

// Reference is an attribute of Root, between two pieces of expression such as "tolist(" and ").0.name".
type Reference struct {
	Root                     cdktf.IInterpolatingParent
	Attribute, Before, After string
}

// answered reports whether the Go engine has stored the reference in result.
func (r Reference) answered(form string, result any) bool {
	if seam.Engine != nil {
		reflect.ValueOf(result).Elem().Set(reflect.ValueOf(seam.Engine.Reference(form, r.Root, r.Attribute, r.Before, r.After)))
	}
	return seam.Engine != nil
}

// Encode stores the reference in result as the token that a function of cdktf.Token, such as "asList", makes of it.
func (r Reference) Encode(encoder string, result any) {
	if r.answered(encoder, result) {
		return
	}
	var encoded string
	invoke("encodedReference", []any{encoder, r.Root, r.Attribute, r.Before, r.After}, &encoded)
	must(json.Unmarshal([]byte(encoded), result))
}

// Object stores the reference in result as a class of cdktf, such as "StringMap", or for "" as a cdktf.IResolvable.
func (r Reference) Object(class string, result any) {
	if r.answered(class, result) {
		return
	}
	invoke("objectReference", []any{class, r.Root, r.Attribute, r.Before, r.After}, result)
}

// Importable makes an import block whose resource Terraform is to write.
func Importable(scope constructs.Construct, id *string, terraformType string, importID *string, provider cdktf.TerraformProvider) (made cdktf.ImportableResource) {
	if seam.Engine != nil {
		return seam.Engine.Importable(scope, id, terraformType, importID, provider)
	}
	invoke("importable", []any{scope, id, terraformType, importID, provider}, &made)
	return made
}

// AddDependencies has each of the stacks depend on each of the others, in one call to the kernel.
// All must be new, so that none is a dependency already and no cycle can come of it.
func AddDependencies(stacks, on []cdktf.TerraformStack) {
	if seam.Engine == nil {
		invoke("addDependencies", []any{stacks, on}, new(any))
		return
	}
	for _, stack := range stacks {
		// AddDependency would search the list for each.
		stack.SetDependencies(new(append(*stack.Dependencies(), on...)))
	}
}
