package binding

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Rule ids of bad input.
const (
	ruleWrongType    = "input/wrong-type"
	ruleNilElement   = "input/nil-element"
	ruleInvalidValue = "input/invalid-value"
	ruleDetached     = "input/detached-setter"
)

// encoder copies Go values into a tree. Its messages name types, never values, which may be secret.
type encoder struct {
	site Site
	// depth counts the levels of free-form data above the value.
	depth int
}

func (e encoder) invalid(rule, format string, args ...any) Invalid {
	return Invalid{Rule: rule, Message: fmt.Sprintf(format, args...), site: e.site}
}

// encode gives nil for a value that is not set.
func (e encoder) encode(t *schema.Type, v reflect.Value) any {
	if isNil(v) {
		return nil
	}
	if t.Kind == schema.Any {
		return e.freeform(t, v)
	}
	given, loose := v, v.Kind() == reflect.Interface
	if loose {
		given = v.Elem()
		if isLive(given.Interface()) {
			return Live{given.Interface()}
		}
	}
	v = indirect(v)
	if value := e.typed(t, v); value != nil {
		return value
	}
	// A token may stand for a value of any type.
	if text := e.scalar(v); loose && IsToken(text) {
		return text
	}
	return e.invalid(ruleWrongType, "got a value of type %s; want %s, or a token", given.Type(), t.Describe())
}

// typed gives nil for a value of the wrong type.
func (e encoder) typed(t *schema.Type, v reflect.Value) any {
	switch kind := v.Kind(); t.Kind {
	case schema.String:
		if kind == reflect.String {
			return e.scalar(v)
		}
	case schema.Bool:
		if kind == reflect.Bool {
			return v.Bool()
		}
	case schema.Number, schema.Integer, schema.IntOrString:
		if isNumber(v) || t.Kind == schema.IntOrString && kind == reflect.String {
			return e.scalar(v)
		}
	case schema.List, schema.Set:
		if kind == reflect.Slice || kind == reflect.Array {
			return e.list(t.Elem, v)
		}
	case schema.Map:
		if kind == reflect.Map && v.Type().Key().Kind() == reflect.String {
			return e.entries(t.Elem, v)
		}
	case schema.Object:
		if kind == reflect.Struct && v.Type().Name() == t.GoName {
			return e.object(t, v)
		}
	}
	return nil
}

// scalar gives nil for anything but a string, a number or a bool.
func (e encoder) scalar(v reflect.Value) any {
	const maxExact = 1 << 53
	switch {
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Kind() == reflect.String && utf8.ValidString(v.String()):
		return v.String()
	case v.Kind() == reflect.String:
		return e.invalid(ruleInvalidValue, "the text is not valid UTF-8; encode binary data, for example as base64")
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return e.invalid(ruleInvalidValue, "the number is not finite")
	case v.CanFloat():
		return v.Float()
	case v.CanInt() && -maxExact <= v.Int() && v.Int() <= maxExact:
		return float64(v.Int())
	case v.CanUint() && v.Uint() <= maxExact:
		return float64(v.Uint())
	case isNumber(v):
		return e.invalid(ruleInvalidValue, "the integer is beyond 2^53, and cdktf would round it")
	}
	return nil
}

func (e encoder) element(t *schema.Type, v reflect.Value) any {
	value := e.encode(t, v)
	if value == nil && t.Kind != schema.Any && !t.Nullable {
		return e.invalid(ruleNilElement, "the element is nil; want %s", t.Describe())
	}
	return value
}

func (e encoder) list(elem *schema.Type, v reflect.Value) any {
	items := make([]any, v.Len())
	if len(items) == 1 {
		if items[0] = e.scalar(indirect(v.Index(0))); IsToken(items) {
			return items
		}
	}
	for i := range items {
		items[i] = e.element(elem, v.Index(i))
	}
	return items
}

func (e encoder) entries(elem *schema.Type, v reflect.Value) any {
	entries := make(map[string]any, v.Len())
	for iter := v.MapRange(); iter.Next(); {
		key := iter.Key().String()
		switch {
		case !utf8.ValidString(key):
			return e.invalid(ruleInvalidValue, "a key is not valid UTF-8")
		case strings.HasPrefix(key, "&"+tokenMark) && v.Len() > 1:
			return e.invalid(ruleInvalidValue, "entries were added to a map token; join the maps with cdktf.Fn_Merge")
		case strings.HasPrefix(key, "&"+tokenMark):
			entries[key] = e.scalar(indirect(iter.Value()))
		default:
			entries[key] = e.element(elem, iter.Value())
		}
	}
	return entries
}

func (e encoder) object(t *schema.Type, v reflect.Value) map[string]any {
	object := map[string]any{}
	for _, f := range boundFields(t, v.Type()) {
		if value := e.encode(f.Type, v.Field(f.index)); value != nil {
			object[f.Name] = value
		}
	}
	return object
}

// boundField is an input of an object, and its place in the Go struct.
type boundField struct {
	*schema.Field
	index int
}

var bound sync.Map

func boundFields(t *schema.Type, goType reflect.Type) []boundField {
	key := [2]any{t, goType}
	if fields, ok := bound.Load(key); ok {
		return fields.([]boundField)
	}
	var fields []boundField
	for _, f := range t.Fields {
		if member, ok := goType.FieldByName(f.GoName); ok && f.Input() {
			fields = append(fields, boundField{f, member.Index[0]})
		}
	}
	bound.Store(key, fields)
	return fields
}

func isLive(value any) bool {
	_, resolvable := value.(cdktf.IResolvable)
	return resolvable || jsii.IsProxy(value)
}

func isNumber(v reflect.Value) bool { return v.CanFloat() || v.CanInt() || v.CanUint() }

// isNil reports whether v is not set: nil, or a nil pointer, slice or map in an interface.
// A pointer to a nil slice or map is set, and empty.
func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Interface:
		return isNil(v.Elem())
	case reflect.Slice, reflect.Map:
		return v.IsNil()
	}
	return !indirect(v).IsValid()
}

// indirect follows pointers and interfaces. It gives the zero Value at a nil.
func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}
