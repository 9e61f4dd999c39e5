package emit

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
	"github.com/fleetcdk/fleetcdk/schema"
)

// typesBelow writes the structs, wrappers and constants of an object's fields, each once in the package.
func (f *file) typesBelow(parent *schema.Type) {
	for _, field := range parent.Fields {
		t := field.Type.Innermost()
		if t.Kind != schema.Object {
			f.constants(t)
			continue
		}
		if t.GoPackage != "" {
			continue
		}
		wrapped := f.resource.Mode != schema.ModeProvider
		if wrapped {
			f.collectionWrappers(field.Type)
		}
		if f.compatible() && !slices.Contains(f.loose, t.GoName) && f.storedType(field) == "any" {
			f.loose = append(f.loose, t.GoName)
		}
		if f.written[t] || f.declared[t.GoName] {
			continue
		}
		f.written[t], f.declared[t.GoName] = true, true
		if f.hasStruct(t) {
			f.printf("\n// %s is the value of %q.\ntype %[1]s struct {\n", t.GoName, field.Name)
			f.structFields(t)
			f.printf("}\n")
		}
		if wrapped {
			f.objectWrapper(field)
		}
		f.typesBelow(t)
	}
}

// hasStruct leaves out the structs of outputs, except where `cdktf get` has them.
func (f *file) hasStruct(t *schema.Type) bool {
	return f.compatible() || f.inputs[t]
}

func (f *file) structFields(t *schema.Type) {
	for _, field := range t.Fields {
		if !field.Input() {
			continue
		}
		goType, key := f.inputType(field.Type), field.Name
		if f.compatible() {
			key = goname.Unexported(field.GoName)
		}
		f.structField(fieldDoc(field, goType == "any"), field.GoName, goType, key, field.Required)
	}
}

// structField puts a comment above every field, which also keeps gofmt from aligning them.
// Only the structs of `cdktf get` have tags.
func (f *file) structField(doc, name, goType, key string, required bool) {
	f.printf("%s\t%s %s", comment("\t", doc), name, goType)
	if f.compatible() {
		f.printf(" `field:%q json:%q yaml:%[2]q`", map[bool]string{true: "required", false: "optional"}[required], key)
	}
	f.printf("\n")
}

// constants writes the values of a string enum.
func (f *file) constants(t *schema.Type) {
	var constants [][2]string
	width := 0
	for _, value := range t.Enum {
		text, _ := value.(string)
		if key := t.GoName + "=" + text; goname.Suffix(text) != "" && !f.declared[key] {
			f.declared[key] = true
			name := f.names.claim(nil, t.GoName+goname.Suffix(text))
			constants = append(constants, [2]string{name, text})
			width = max(width, utf8.RuneCountInString(name))
		}
	}
	if len(constants) == 0 {
		return
	}
	f.printf("\n// The values of %s.\nconst (\n", t.GoName)
	for _, c := range constants {
		f.printf("\t%-*s = %q\n", width, c[0], c[1])
	}
	f.printf(")\n")
}

func (f *file) objectWrapper(field *schema.Field) {
	t := field.Type.Innermost()
	name, impl := wrapperType(t), wrapperStruct(t)
	methods := f.methods(t, wrapperMethods)
	if f.hasStruct(t) {
		goType := "*" + t.GoName
		if f.compatible() && field.Input() && !field.Indexed {
			goType = "any"
		}
		methods = append(methods,
			method{signature: "InternalValue() " + goType, body: fmt.Sprintf("return %s[%s](r)", f.binding("Value"), goType)},
			method{signature: "SetInternalValue(value " + goType + ")", body: f.binding("SetValue") + "(r, value)"})
	}
	f.interfaceType(fmt.Sprintf("%s refers to %q.", name, field.Name), name, []string{f.cdktf("ComplexObject")}, methods)
	if f.compatible() {
		f.objectConstructors(field)
	}
	f.implementation(impl, "Object", t)
	f.function("", fmt.Sprintf("%sAt(f %s) %s", impl, f.binding("Field"), name), fmt.Sprintf("return &%s{%s(f)}", impl, f.binding("NewObject")))
	f.implement(impl, methods)
}

// collectionWrappers writes the interface of each collection around an object.
func (f *file) collectionWrappers(outermost *schema.Type) {
	for t := outermost; t.Elem != nil; t = t.Elem {
		name, generic := wrapperType(t), "List"
		if t.Kind == schema.Map {
			generic = "Map"
		}
		if t != outermost && !f.declared["wrap"+name] {
			f.declared["wrap"+name] = true
			f.function("", fmt.Sprintf("wrap%s(f %s) %[1]s", name, f.binding("Field")), "return "+f.wrap(t, "f"))
		}
		if f.declared[name] {
			continue
		}
		f.declared[name] = true
		f.interfaceType(fmt.Sprintf("%s refers to a %s of objects.", name, t.Kind), name,
			[]string{fmt.Sprintf("%s[%s]", f.binding(generic), wrapperType(t.Elem))}, nil)
		if f.compatible() {
			f.collectionConstructors(t)
		}
	}
}
