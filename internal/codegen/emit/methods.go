package emit

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/fleetcdk/fleetcdk/schema"
)

type method struct{ doc, signature, body string }

// methods gives the accessors of an object's fields. inherited are the names that its type has from cdktf.
func (f *file) methods(t *schema.Type, inherited []string) (methods []method) {
	isProvider := f.resource.Mode == schema.ModeProvider
	names := accessorsOf(t, inherited, func(field *schema.Field) string {
		if holdsObjects(field.Type) && !isProvider {
			return "Put"
		}
		return "Set"
	})
	for _, field := range t.Fields {
		if isOption(field) || isProvider && !field.Input() {
			continue
		}
		at := "r, " + strconv.Quote(field.Name)
		input := func(name, goType string) method {
			return method{signature: name + "() " + goType, body: fmt.Sprintf("return %s[%s](%s)", f.binding("Input"), goType, at)}
		}
		var getter method
		switch {
		case isProvider:
			getter = input(field.GoName, f.inputType(field.Type))
		case holdsObjects(field.Type):
			getter.signature = field.GoName + "() " + wrapperType(field.Type)
			getter.body = "return " + f.wrap(field.Type, f.binding("At")+"("+at+")")
		default:
			goType := f.referenceType(field)
			getter.signature = field.GoName + "() " + goType
			getter.body = fmt.Sprintf("return %s[%s](%s)", f.binding("Ref"), goType, at)
		}
		if !field.Input() {
			// An input has its comment in the struct.
			getter.doc = fieldDoc(field, false)
			methods = append(methods, getter)
			continue
		}
		name, goType := names[field], f.inputType(field.Type)
		methods = append(methods, getter,
			method{signature: fmt.Sprintf("%s(value %s)", name.set, goType), body: fmt.Sprintf("%s(%s, value)", f.binding("Set"), at)},
			input(name.input, f.storedType(field)))
		if !field.Required {
			methods = append(methods, method{signature: name.reset + "()", body: fmt.Sprintf("%s(%s, nil)", f.binding("Set"), at)})
		}
	}
	return methods
}

// storedType is the Go type in which a field's value is read back. In `cdktf get`,
// an object that is not a list of one may have been replaced by a token.
func (f *file) storedType(field *schema.Field) string {
	if f.compatible() && f.resource.Mode != schema.ModeProvider && field.Type.Kind == schema.Object && !field.Indexed && field.Input() {
		return "any"
	}
	return f.inputType(field.Type)
}

func (f *file) interfaceType(doc, name string, embedded []string, methods []method) {
	f.printf("\n%stype %s interface {\n", comment("", doc), name)
	for _, e := range embedded {
		f.printf("\t%s\n", e)
	}
	for _, m := range methods {
		f.printf("%s\t%s\n", comment("\t", m.doc), m.signature)
	}
	f.printf("}\n")
}

// implementation writes the struct behind t's interface. It embeds a struct of the runtime,
// under another name where one of t's getters has that struct's.
func (f *file) implementation(name, base string, t *schema.Type) {
	embedded := f.binding(base)
	if slices.ContainsFunc(t.Fields, func(field *schema.Field) bool { return field.GoName == base }) {
		f.printf("\ntype baseOf_%s = %s\n", name, embedded)
		embedded = "baseOf_" + name
	}
	f.printf("\ntype %s struct {\n\t%s\n}\n", name, embedded)
}

func (f *file) implement(receiver string, methods []method) {
	for _, m := range methods {
		f.function("", "(r *"+receiver+") "+m.signature, m.body)
	}
}
