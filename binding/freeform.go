package binding

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

var anyType = &schema.Type{Kind: schema.Any}

// maxDepth bounds the nesting of free-form data, and so ends a value that contains itself.
const maxDepth = 200

// freeform copies a value that has no schema. v is not nil.
//
// A Config becomes the Kubernetes object that it describes. So does a construct where t is a whole
// object; elsewhere a construct is a reference to it. Any other struct is what encoding/json makes of it.
func (e encoder) freeform(t *schema.Type, v reflect.Value) any {
	if e.depth++; e.depth > maxDepth {
		return e.invalid(ruleid.InvalidValue, "the value is nested deeper than the limit of %d levels, or contains itself", maxDepth)
	}
	given := v.Interface()
	switch given := given.(type) {
	case Live, Call: // They come from a tree that has been read before.
		return Copy(given)
	case json.Number:
		return e.jsonNumber(given)
	case []byte:
		if t.Embedded { // It is YAML, as from os.ReadFile.
			return e.scalar(reflect.ValueOf(string(given)))
		}
		return e.asJSON(given)
	}
	if isLive(given) {
		return Live{Value: given}
	}
	if whole, ok := given.(cdktf.ITerraformAddressable); ok && !t.Embedded {
		return *whole.Fqn()
	}
	if v = indirect(v); v.Kind() == reflect.Struct {
		if source, ok := SourceOf(given); ok {
			object := source.Nested()
			if invalid, ok := object.(Invalid); ok {
				return tree.Place(invalid, e.site.Position)
			}
			return object
		}
	}
	switch {
	case marshalsItself(given), v.Kind() == reflect.Struct && hasJSONTags(v.Type()):
		return e.asJSON(given)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		if t.Embedded {
			return e.list(t, v)
		}
		return e.list(anyType, v)
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return e.entries(anyType, v)
	}
	if value := e.scalar(v); value != nil {
		return value
	}
	return e.invalid(ruleid.WrongType, "got a value of type %T; want a string, number, bool, slice, map with string keys, struct with JSON tags, Config of a Kubernetes kind, or token", given)
}

func marshalsItself(value any) bool {
	_, asJSON := value.(json.Marshaler)
	_, asText := value.(encoding.TextMarshaler)
	return asJSON || asText
}

// hasJSONTags tells a struct that is meant for JSON from one whose Go names would pass for field names.
func hasJSONTags(t reflect.Type) bool {
	return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Tag.Get("json") != "" })
}

func (e encoder) asJSON(given any) any {
	data, err := json.Marshal(given)
	if err != nil {
		return e.invalid(ruleid.InvalidValue, "encoding/json cannot write this %T", given)
	}
	if lost := lostInJSON(reflect.ValueOf(given), 0); lost != nil {
		return e.invalid(ruleid.WrongType, "a %T holds a %s, which JSON would lose; put it in a map, or use a string token", given, lost)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var plain any
	if err := decoder.Decode(&plain); err != nil {
		return e.invalid(ruleid.InvalidValue, "encoding/json cannot read this %T back", given)
	}
	return e.encode(anyType, reflect.ValueOf(&plain).Elem())
}

// lostInJSON finds the type of a resolvable, a construct or a Config inside a value.
func lostInJSON(v reflect.Value, depth int) reflect.Type {
	if isNil(v) || !v.CanInterface() || depth > maxDepth {
		return nil
	}
	given := v.Interface()
	_, addressable := given.(cdktf.ITerraformAddressable)
	if definitionOf(reflect.PointerTo(indirect(v).Type())) != nil || addressable || isLive(given) {
		return reflect.TypeOf(given)
	}
	var inner []reflect.Value
	switch v = indirect(v); v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).Tag.Get("json") != "-" {
				inner = append(inner, v.Field(i))
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, item := range v.Seq2() {
			inner = append(inner, item)
		}
	}
	for _, item := range inner {
		if lost := lostInJSON(item, depth+1); lost != nil {
			return lost
		}
	}
	return nil
}

func (e encoder) jsonNumber(n json.Number) any {
	if whole, err := n.Int64(); err == nil {
		return e.scalar(reflect.ValueOf(whole))
	}
	f, err := n.Float64()
	if err != nil {
		return e.invalid(ruleid.InvalidValue, "the json.Number is not a finite number")
	}
	return f
}
