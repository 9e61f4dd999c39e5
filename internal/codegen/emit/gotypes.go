package emit

import (
	"fmt"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

// inputType is the Go type that users give for t.
func (f *file) inputType(t *schema.Type) string {
	switch t.Kind {
	case schema.String:
		return "*string"
	case schema.Number, schema.Integer:
		return "*float64"
	case schema.Object:
		if t.GoPackage != "" {
			return "*" + f.qualified(t.GoPackage, t.GoName)
		}
		return "*" + t.GoName
	case schema.Any:
		if f.compatible() {
			return "*map[string]any"
		}
	case schema.List, schema.Set, schema.Map:
		container := "[]"
		if t.Kind == schema.Map {
			container = "map[string]"
		}
		switch {
		case hasTokenForm(t.Elem), t.Kind == schema.Map && t.Elem.Kind == schema.Bool && f.compatible():
			return "*" + container + f.inputType(t.Elem)
		case !f.compatible():
			return container + f.inputType(t.Elem)
		}
	}
	return "any"
}

// hasTokenForm reports whether cdktf can write a list or map of t as a token of the same Go type.
func hasTokenForm(t *schema.Type) bool {
	return t.Kind == schema.String || t.Kind == schema.Number || t.Kind == schema.Integer
}

// cdktfCollections are cdktf's classes for outputs that hold no objects.
var cdktfCollections = newNames(strings.Fields(`StringMap NumberMap BooleanMap AnyMap BooleanList
	StringListList NumberListList BooleanListList StringMapList NumberMapList BooleanMapList AnyMapList
	StringListMap NumberListMap BooleanListMap`))

// className names t as cdktf does: a list of maps of strings is a StringMapList.
func className(t *schema.Type) string {
	switch t.Kind {
	case schema.List, schema.Set:
		return className(t.Elem) + "List"
	case schema.Map:
		return className(t.Elem) + "Map"
	case schema.Object:
		return t.GoName
	}
	return map[schema.Kind]string{schema.String: "String", schema.Number: "Number", schema.Bool: "Boolean", schema.Any: "AnyMap"}[t.Kind]
}

// referenceType is the Go type of a reference to a field that holds no objects.
func (f *file) referenceType(field *schema.Field) string {
	t := field.Type
	input := f.inputType(t)
	switch {
	case f.compatible() && field.Input():
		return input
	case f.compatible() && cdktfCollections[className(t)]:
		return f.cdktf(className(t))
	case strings.HasPrefix(input, "*"):
		return input
	}
	return f.cdktf("IResolvable")
}

// wrapperType is the interface that refers to an object, or to a collection of objects.
func wrapperType(t *schema.Type) string {
	if t.Kind == schema.Object {
		return t.GoName + "OutputReference"
	}
	return className(t)
}

// wrap is the expression that makes the wrapper of type t at a place.
func (f *file) wrap(t *schema.Type, place string) string {
	if t.Kind == schema.Object {
		return fmt.Sprintf("%sAt(%s)", wrapperStruct(t), place)
	}
	constructor := f.binding("NewList")
	if t.Kind == schema.Map {
		constructor = f.binding("NewMap")
	}
	if t.Elem.Kind == schema.Object {
		return fmt.Sprintf("%s(%s, %sAt)", constructor, place, wrapperStruct(t.Elem))
	}
	return fmt.Sprintf("%s(%s, wrap%s)", constructor, place, wrapperType(t.Elem))
}

func holdsObjects(t *schema.Type) bool { return t.Innermost().Kind == schema.Object }
