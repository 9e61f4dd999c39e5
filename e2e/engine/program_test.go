//go:build !jsii

package engine

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// A program is data, which this file runs on the Go engine and js/programs.js on cdktf.
type program struct {
	Steps []term            `json:"steps"`
	Env   map[string]string `json:"env,omitempty"`
}

// A term is nil, a string, a float64, a bool or a *form.
type term = any

// form is one of: a call, an earlier step's result, a list, a map or struct, a joined string, a producer, or an enum's member.
// Its names are Go's.
type form struct {
	Call   string          `json:"call,omitempty"`
	On     term            `json:"on,omitempty"`
	Args   []term          `json:"args,omitempty"`
	Step   *int            `json:"step,omitempty"`
	List   []term          `json:"list,omitzero"`
	Map    map[string]term `json:"map,omitzero"`
	Struct string          `json:"struct,omitempty"`
	Join   []term          `json:"join,omitempty"`
	Lazy   term            `json:"lazy,omitempty"`
	Enum   string          `json:"enum,omitempty"`
}

type fields = map[string]term

func call(name string, args ...term) *form { return &form{Call: name, Args: args} }

func (f *form) then(method string, args ...term) *form { return &form{Call: method, On: f, Args: args} }

func list(items ...term) *form { return &form{List: append([]term{}, items...)} }

func dict(entries fields) *form { return &form{Map: entries} }

func join(parts ...term) *form { return &form{Join: parts} }

// config is a struct. Its name is needed only where Go's type is any.
func config(members fields) *form { return named("config", members) }

func named(name string, members fields) *form { return &form{Struct: name, Map: members} }

// do adds a step, and gives its result.
func (p *program) do(step term) *form {
	p.Steps = append(p.Steps, step)
	return &form{Step: new(len(p.Steps) - 1)}
}

func (p *program) String() string {
	text := ""
	for i, step := range p.Steps {
		data, _ := json.Marshal(step) // It is made of JSON's types.
		text += fmt.Sprintf("%d: %s\n", i, data)
	}
	return text
}

func (p *program) runInGo() {
	var results interpreter
	for _, step := range p.Steps {
		results = append(results, results.evaluate(step, anyType))
	}
}

var anyType = reflect.TypeFor[any]()

// interpreter holds the results of the steps so far.
type interpreter []reflect.Value

// evaluate gives a term as a value of the type that its place wants.
func (in interpreter) evaluate(t term, want reflect.Type) reflect.Value {
	f, isForm := t.(*form)
	switch {
	case t == nil:
		return reflect.Zero(want)
	case !isForm:
		return as(reflect.ValueOf(t), want)
	case f.Step != nil:
		return as(in[*f.Step], want)
	case f.Call != "":
		return as(in.call(f), want)
	case f.Enum != "":
		return reflect.ValueOf(f.Enum).Convert(want)
	case f.Join != nil:
		text := ""
		for _, part := range f.Join {
			text += fmt.Sprint(reflect.Indirect(in.evaluate(part, anyType)))
		}
		return as(reflect.ValueOf(text), want)
	case f.Lazy != nil:
		produce, _ := want.MethodByName("Produce")
		return reflect.ValueOf(producerOf(in.evaluate(f.Lazy, produce.Type.Out(0)).Interface(), produce.Type.Out(0)))
	}
	return in.composite(f, want)
}

func (in interpreter) composite(f *form, want reflect.Type) reflect.Value {
	switch {
	case want.Kind() != reflect.Interface:
	case f.List != nil:
		want = reflect.TypeFor[*[]any]()
	case f.Struct == "":
		want = reflect.TypeFor[*map[string]any]()
	default:
		want = reflect.PointerTo(structsInAny[slices.IndexFunc(structsInAny, func(t reflect.Type) bool { return t.Name() == f.Struct })])
	}
	v := reflect.New(want.Elem()).Elem()
	switch v.Kind() {
	case reflect.Slice:
		for _, item := range f.List {
			v.Set(reflect.Append(v, in.evaluate(item, v.Type().Elem())))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for key, item := range f.Map {
			v.SetMapIndex(reflect.ValueOf(key), in.evaluate(item, v.Type().Elem()))
		}
	default:
		for name, item := range f.Map {
			v.FieldByName(name).Set(in.evaluate(item, v.FieldByName(name).Type()))
		}
	}
	return v.Addr()
}

func (in interpreter) call(f *form) reflect.Value {
	function := functions[f.Call]
	if f.On != nil {
		function = in.evaluate(f.On, anyType).MethodByName(f.Call)
	}
	if !function.IsValid() {
		panic("the test has no function " + f.Call)
	}
	signature := function.Type()
	var args []reflect.Value
	for i := range signature.NumIn() {
		switch {
		case signature.IsVariadic() && i == signature.NumIn()-1:
			for _, arg := range f.Args[i:] {
				args = append(args, in.evaluate(arg, signature.In(i).Elem()))
			}
		case i < len(f.Args):
			args = append(args, in.evaluate(f.Args[i], signature.In(i)))
		default:
			args = append(args, reflect.Zero(signature.In(i)))
		}
	}
	return append(function.Call(args), reflect.Zero(anyType))[0]
}

// as takes a value out of its interface, and gives its address if a pointer is wanted.
func as(v reflect.Value, want reflect.Type) reflect.Value {
	if v.Kind() == reflect.Interface {
		if v.IsNil() {
			return reflect.Zero(want)
		}
		v = v.Elem()
	}
	if want == reflect.PointerTo(v.Type()) {
		pointer := reflect.New(v.Type())
		pointer.Elem().Set(v)
		return pointer
	}
	return v
}

type producer[T any] struct{ value T }

func (p *producer[T]) Produce(cdktf.IResolveContext) T { return p.value }

func producerOf(value any, of reflect.Type) any {
	if of == anyType {
		return &producer[any]{value}
	}
	switch v := value.(type) {
	case *string:
		return &producer[*string]{v}
	case *float64:
		return &producer[*float64]{v}
	}
	return &producer[*[]*string]{value.(*[]*string)}
}

// What the programs define for themselves.

type ownResource struct {
	cdktf.TerraformResource
	attributes *map[string]any
}

func (r *ownResource) SynthesizeAttributes() *map[string]any { return r.attributes }

func NewResource(scope constructs.Construct, id *string, config *cdktf.TerraformResourceConfig, attributes *map[string]any) cdktf.TerraformResource {
	r := &ownResource{attributes: attributes}
	cdktf.NewTerraformResource_Override(r, scope, id, config)
	return r
}

type ownProvider struct {
	cdktf.TerraformProvider
	attributes *map[string]any
}

func (p *ownProvider) SynthesizeAttributes() *map[string]any { return p.attributes }

func (p *ownProvider) Alias() *string {
	if alias, ok := (*p.attributes)["alias"].(string); ok {
		return &alias
	}
	return nil
}

func NewProvider(scope constructs.Construct, id *string, config *cdktf.TerraformProviderConfig, attributes *map[string]any) cdktf.TerraformProvider {
	p := &ownProvider{attributes: attributes}
	cdktf.NewTerraformProvider_Override(p, scope, id, config)
	return p
}

// stamp gives each resource its place among the constructs that it has visited.
type stamp struct {
	path *string
	seen int
}

func (s *stamp) Visit(node constructs.IConstruct) {
	if s.seen++; *cdktf.TerraformResource_IsTerraformResource(node) {
		node.(cdktf.TerraformResource).AddOverride(s.path, s.seen)
	}
}

func NewStamp(path *string) cdktf.IAspect { return &stamp{path: path} }
