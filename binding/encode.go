package binding

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// encoder copies Go values into a tree. Its messages name types, never values, which may be secret.
type encoder struct {
	site Site
	// depth counts the levels of free-form data above the value.
	depth int
}

func (e encoder) invalid(rule, format string, args ...any) Invalid {
	return tree.Place(Invalid{Rule: rule, Message: fmt.Sprintf(format, args...)}, e.site.Position)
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
			return Live{Value: given.Interface()}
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
	return e.invalid(ruleid.WrongType, "got a value of type %s; want %s, or a token", given.Type(), t.Describe())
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
		return e.invalid(ruleid.InvalidValue, "the text is not valid UTF-8; encode binary data, for example as base64")
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return e.invalid(ruleid.InvalidValue, "the number is not finite")
	case v.CanFloat():
		return v.Float()
	case v.CanInt() && -maxExact <= v.Int() && v.Int() <= maxExact:
		return float64(v.Int())
	case v.CanUint() && v.Uint() <= maxExact:
		return float64(v.Uint())
	case isNumber(v):
		return e.invalid(ruleid.InvalidValue, "the integer is beyond 2^53, and cdktf would round it")
	}
	return nil
}

func (e encoder) element(t *schema.Type, v reflect.Value) any {
	value := e.encode(t, v)
	if value == nil && t.Kind != schema.Any && !t.Nullable {
		return e.invalid(ruleid.NilElement, "the element is nil; want %s", t.Describe())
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
			return e.invalid(ruleid.InvalidValue, "a key is not valid UTF-8")
		case strings.HasPrefix(key, tf.MapMark) && v.Len() > 1:
			return e.invalid(ruleid.InvalidValue, "entries were added to a map token; join the maps with cdktf.Fn_Merge")
		case strings.HasPrefix(key, tf.MapMark):
			entries[key] = e.scalar(indirect(iter.Value()))
		default:
			entries[key] = e.element(elem, iter.Value())
		}
	}
	return entries
}

func (e encoder) object(t *schema.Type, v reflect.Value) map[string]any {
	object, bound := map[string]any{}, bind(t, v.Type())
	for _, f := range bound.fields {
		if value := e.encode(f.Type, v.Field(f.index)); value != nil {
			object[f.Name] = value
		}
	}
	for _, f := range bound.unbound {
		object[f.Name] = e.invalid(ruleid.InvalidValue, "%s", mismatch("%s has no field %s that fits the model's", v.Type(), f.GoName))
	}
	// A struct that is written by hand may have gained a field since the model was saved, so an unset one is no mistake.
	for _, f := range bound.unknown {
		if !v.FieldByIndex(f.Index).IsZero() {
			object[f.Name] = e.invalid(ruleid.InvalidValue, "%s", mismatch("the model has no input for %s.%s", v.Type(), f.Name))
		}
	}
	return object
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
