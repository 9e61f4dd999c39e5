//go:build !jsii

package engine

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// maker writes a random program. It keeps clear of the faults that faults_test.go lists, and of nothing else.
type maker struct {
	*rand.Rand
	program
	// valid keeps to what Terraform accepts with no provider.
	valid bool
	ids   int

	// The blocks that may be referred to: those of this stack and of the ones before it.
	blocks, variables, locals, modules, states []*form
	// iterator is that of the block that is being made, if it has one.
	iterator *form
}

func pick[T any](m *maker, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *maker) chance(oneIn int) bool { return m.IntN(oneIn) == 0 }

// some gives a list of up to n terms.
func (m *maker) some(n int, item func() term) *form {
	items := list()
	for range m.IntN(n + 1) {
		items.List = append(items.List, item())
	}
	return items
}

func (m *maker) entries(item func() term) *form {
	entries := fields{}
	for range m.IntN(4) {
		entries[pick(m, "a", "b", "name", "camelCase", "HTTPServer2X", "AWS_REGION", "kebab-case", "with space", "example.com/é", "10", "9", "007", "tags", "for")] = item()
	}
	return dict(entries)
}

// place says where a value goes.
type place struct {
	depth int
	// inCode is set in the arguments of functions.
	inCode bool
	// constant is set where Terraform takes no reference.
	constant bool
}

func (p place) below() place { return place{p.depth + 1, p.inCode, p.constant} }

func (p place) argument() place { return place{p.depth + 1, true, p.constant} }

func (m *maker) text(p place) term {
	if p.inCode || m.chance(2) {
		return pick(m, "", "a", "web", "two words", "é😀", "line\nbreak", "1", "true", "a}", "{a", "<&>", "${path.module}", "$${kept}", `x\\y`, `say \"hi\"`, "100%", "*")
	}
	return pick(m, `"quoted"`, `back\slash`, "tab\there", "\r\n", "\x01\u2028", "${path.module}/x", `${upper("a")}`, "%{ if true }x%{ endif }", "$", "-8.5e+298")
}

func (m *maker) number() term {
	return pick[float64](m, 0, 1, 2, 7, -1, 0.5, 1e21, 1e-7, 123456789012, -2.25)
}

// reference gives an IResolvable for something that Terraform knows.
func (m *maker) reference(p place) *form {
	switch from := m.IntN(9); {
	case from < 3 && len(m.blocks) > 0:
		return pick(m, m.blocks...).then("InterpolationForAttribute", pick(m, "id", "output", "output.a[0]", `output["k"]`))
	case from == 3 && len(m.locals) > 0:
		return pick(m, m.locals...).then("AsBoolean")
	case from == 4 && len(m.modules) > 0:
		return pick(m, m.modules...).then("GetBoolean", "result")
	case from == 5 && len(m.states) > 0:
		return pick(m, m.states...).then("Get", "result")
	case from == 6 && m.iterator != nil:
		return pick(m, call("Token_AsAny", m.iterator.then("Value")), m.tried(resolvableType, m.iterator.then("GetAny", pick(m, "a", "a b", "a-b"))))
	case from == 7 && p.depth < 3:
		return m.tried(resolvableType, m.looped(p))
	}
	return pick(m, m.variables...).then("BooleanValue")
}

func (m *maker) newIterator(p place) *form {
	if m.valid { // Terraform wants to see that a block's for_each is a set or a map.
		return pick(m, call("TerraformIterator_FromList", list("a", "b")), call("TerraformIterator_FromMap", dict(fields{"k": dict(fields{"a": 1.0})})),
			call("TerraformIterator_FromList", pick(m, m.variables...).then("ListValue")))
	}
	switch m.IntN(4) {
	case 0:
		return call("TerraformIterator_FromMap", m.entries(func() term { return m.value(anyType, p.argument()) }))
	case 1:
		return call("TerraformIterator_FromMap", call("Token_AsStringMap", m.reference(p.argument())))
	case 2:
		return call("TerraformIterator_FromComplexList", m.reference(p.argument()), pick(m, "name", "a b"))
	}
	return call("TerraformIterator_FromList", m.value(listType, p.argument()))
}

func (m *maker) looped(p place) *form {
	outer := m.iterator
	defer func() { m.iterator = outer }()
	m.iterator = nil
	made := m.newIterator(p)
	if made.Call == "TerraformIterator_FromMap" && made.Args[0].(*form).Map != nil {
		made.Args[0] = m.entries(func() term { return pick(m, m.text(p.argument()), m.number()) })
	}
	it := m.do(made)
	switch m.IntN(6) {
	case 0:
		return it.then(pick(m, "Keys", "Values"))
	case 1:
		return it.then("PluckProperty", pick(m, "a", "a b"))
	case 2:
		return it.then("ForExpressionForList", pick[term](m, "val if key != null", join("[key, ", m.token(stringType, p.argument()), "]")))
	case 3:
		return it.then("ForExpressionForMap", `"${key}"`, "val")
	}
	m.iterator = it
	return it.then("Dynamic", m.entries(func() term { return m.value(anyType, p.argument()) }))
}

var (
	stringType     = reflect.TypeFor[*string]()
	numberType     = reflect.TypeFor[*float64]()
	listType       = reflect.TypeFor[*[]*string]()
	resolvableType = reflect.TypeFor[cdktf.IResolvable]()
)

// giving lists the functions and operators by the type of their result.
var giving = func() map[reflect.Type][]string {
	names := map[reflect.Type][]string{}
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		if strings.HasPrefix(name, "Fn_") || strings.HasPrefix(name, "Op_") {
			result := functions[name].Type().Out(0)
			names[result] = append(names[result], name)
		}
	}
	return names
}()

func (m *maker) function(result reflect.Type, p place) *form {
	f := call(pick(m, giving[result]...))
	for parameter := range functions[f.Call].Type().Ins() {
		// cdktf takes a false operand or default for a missing one, and puts no parentheses around a conditional.
		isOperand := strings.HasPrefix(f.Call, "Op_") || strings.HasPrefix(f.Call, "Fn_Lookup") || f.Call == "Fn_Conditional" && len(f.Args) == 0
		arg := m.value(parameter, p.argument())
		for isOperand && (arg == 0.0 || arg == false || arg == "" || isConditional(arg)) {
			arg = m.value(parameter, p.argument())
		}
		f.Args = append(f.Args, arg)
	}
	switch f.Call {
	case "Fn_RawString":
		f.Args[0] = pick(m, "a", `say "hi"`, "${a}\n")
	case "Fn_LookupNested":
		f.Args[1] = list(pick[term](m, "a", "a-b", "1", "*", 0.0, m.token(numberType, p.argument())), pick[term](m, "_b", "é", m.token(stringType, p.argument())))
	case "Fn_Lookup", "Fn_Bcrypt", "Fn_Range":
		if m.chance(2) {
			f.Args[len(f.Args)-1] = nil
		}
	}
	if f.Call == "Fn_RawString" {
		return f
	}
	return m.tried(result, f)
}

// tried lets a valid program have an expression whose values, being random, Terraform would most often refuse.
func (m *maker) tried(t reflect.Type, f *form) *form {
	if m.valid {
		return m.encoded(t, call("Fn_Try", list(f, pick(m, m.variables...).then("Value"))))
	}
	return f
}

func isConditional(t term) bool {
	f, ok := t.(*form)
	return ok && (f.Call == "Fn_Conditional" || strings.HasPrefix(f.Call, "Token_As") && isConditional(f.Args[0]))
}

func (m *maker) encoded(t reflect.Type, token term) *form {
	switch t {
	case stringType:
		return call("Token_AsString", token)
	case numberType:
		return call("Token_AsNumber", token)
	case listType:
		return call("Token_AsList", token)
	}
	return call("Token_AsAny", token)
}

// token gives a value of a type that only Terraform knows.
func (m *maker) token(t reflect.Type, p place) *form {
	switch from := m.IntN(8); {
	case from < 3 && p.depth < 4:
		return m.function(t, p)
	case from == 3 && p.depth < 4:
		return m.encoded(t, m.function(anyType, p))
	case from == 4 && len(m.blocks) > 0 && !m.valid:
		return m.encoded(t, m.element(p))
	case from == 5 && len(m.blocks) > 0 && t == stringType && !m.valid:
		return pick(m, pick(m, m.blocks...).then("Fqn"), call("TerraformSelf_GetString", "id"))
	}
	return m.encoded(t, m.reference(p))
}

// element reads into an attribute through one of the classes for collections.
func (m *maker) element(p place) *form {
	parent, kind, index := pick(m, m.blocks...), pick(m, "String", "Number", "Boolean", "Any"), float64(m.IntN(3))
	switch m.IntN(7) {
	case 0:
		return call("New"+kind+"Map", parent, "m").then("Lookup", pick(m, "k", "a b"))
	case 1:
		return call("New"+kind+"ListList", parent, "l", false).then("Get", index)
	case 2:
		return call("New"+kind+"MapList", parent, "l", false).then("Get", index).then("Lookup", "k")
	case 3:
		return call("New"+kind+"ListMap", parent, "m").then("Get", `"k"`)
	case 4:
		return call("NewBooleanList", parent, "l", m.chance(2)).then("Get", pick[term](m, index, m.token(numberType, p.argument())))
	case 5:
		return call("New"+kind+"ListList", parent, "l", m.chance(2))
	}
	return call("NewComplexObject", parent, "o", m.chance(2), index).then(pick(m, "InterpolationForAttribute", "GetStringAttribute"), pick(m, "x", "x-y"))
}

// value gives a value of a Go type.
func (m *maker) value(t reflect.Type, p place) term {
	isLeaf := p.depth > 3 || m.chance(2)
	switch {
	case t == anyType && p.constant:
		return m.entries(m.number)
	case t == anyType:
		return m.anyValue(p)
	case t == stringType && isLeaf:
		return m.text(p)
	case t == numberType && isLeaf:
		return m.number()
	case t == stringType && m.chance(3):
		return m.joined(p)
	case t == stringType, t == numberType, t == resolvableType, t == listType && !isLeaf:
		if !p.inCode && t != resolvableType && m.chance(6) {
			return call("Lazy_"+map[reflect.Type]string{stringType: "String", numberType: "Number", listType: "List"}[t]+"Value", &form{Lazy: m.value(t, p.below())})
		}
		return m.token(t, p)
	case t == reflect.TypeFor[*bool]():
		return m.chance(2)
	case t.Elem().Kind() == reflect.Slice:
		items := m.some(2, func() term { return m.value(t.Elem().Elem(), p.below()) })
		if m.valid && len(items.List) == 0 { // A call with too few arguments is refused even inside try.
			items.List = append(items.List, m.value(t.Elem().Elem(), p.below()))
		}
		return items
	case t.Elem().Kind() == reflect.Map:
		return m.entries(func() term { return m.value(t.Elem().Elem(), p.below()) })
	}
	return m.structOf(t.Elem(), p, nil)
}

// structOf fills the required fields of a struct and some of the others, but for those that are given.
func (m *maker) structOf(t reflect.Type, p place, given fields) *form {
	members := fields{}
	for field := range t.Fields() {
		if value, ok := given[field.Name]; ok && value != nil {
			members[field.Name] = value
		} else if !ok && (field.Tag.Get("field") == "required" || m.chance(3)) {
			members[field.Name] = m.value(field.Type, p.below())
		}
	}
	return named(t.Name(), members)
}

func (m *maker) joined(p place) term {
	token := func() term {
		if m.valid { // Only a string may stand in one.
			return call("Token_AsString", call("Fn_Try", list(call("Fn_Tostring", m.token(stringType, p.argument())), "")))
		}
		return call("Token_AsString", m.function(resolvableType, p.argument()))
	}
	switch {
	case p.depth > 3:
		return "a"
	case p.inCode || m.valid || m.chance(2):
		return join(pick(m, "", "a-", "é\n"), token(), pick(m, "", "/b"), m.maybeAnother(token))
	case m.chance(2):
		return join("n=", m.token(numberType, p.below()), " ${path.module} ", m.token(stringType, p.below()))
	}
	return join("${f(", token(), ", ", call("Tokenization_StringifyNumber", m.token(numberType, p.argument())), ")} $${x} ", token())
}

func (m *maker) maybeAnother(token func() term) term {
	if m.chance(3) {
		return token()
	}
	return "."
}

func (m *maker) anyValue(p place) term {
	switch kind := m.IntN(12); {
	case kind < 2 && p.depth < 4:
		return m.entries(func() term { return m.anyValue(p.below()) })
	case kind < 4 && p.depth < 4:
		return m.some(3, func() term { return m.anyValue(p.below()) })
	case kind == 4:
		return m.chance(2)
	case kind == 5:
		return call("Token_As"+pick(m, "StringMap", "NumberMap", "BooleanMap", "AnyMap", "NumberList"), m.reference(p))
	case kind == 6 && !p.inCode:
		return pick(m, call("Token_NullValue"), call("Token_AsAny", m.anyValue(p.below())), call("Lazy_AnyValue", &form{Lazy: m.anyValue(p.below())}))
	}
	return m.value(pick(m, stringType, stringType, numberType, listType, resolvableType), p)
}

// id gives a new id, which is most often odd.
func (m *maker) id() string {
	m.ids++
	odd := pick(m, "", "", "a b", "a.b", "a/b", "_", "-x-", "é😀", "Resource", "Default", "x"+strings.Repeat("y.", m.IntN(300)), strings.Repeat("z", 230+m.IntN(40)))
	switch {
	case m.valid:
		return fmt.Sprint("n", m.ids, odd)
	case m.chance(8):
		return fmt.Sprint(1000 - m.ids) // JavaScript lists such ids first, and rising.
	}
	return fmt.Sprint(pick(m, "n", "N-", "1", "."), m.ids, odd)
}
