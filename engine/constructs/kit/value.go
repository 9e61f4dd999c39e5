package kit

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"
)

// A tree is a value in JSON's shapes: nil for null, bool, float64, string, []any and map[string]any.
// It may also hold Absent, and objects such as tokens and constructs. Trees are shared, and so never changed.

// Absent is what Go's nil becomes in a tree: a value that is not written, where null would be.
type Absent struct{}

// MaxDepth bounds the nesting of a value, and so ends one that contains itself.
const MaxDepth = 1000

// In copies an argument into a tree. A struct of cdktf's becomes a map with its JSON names.
func In(value any) any { return in(value, 0) }

func in(value any, depth int) any {
	if depth > MaxDepth {
		panic(Mistake("a value is nested deeper than the limit of %d levels, or contains itself", MaxDepth))
	}
	if IsNil(value) {
		return Absent{}
	}
	switch v := value.(type) {
	case Absent, interface{ ToString() *string }, interface{ Fqn() *string }:
		return value
	case time.Time:
		return v.UTC().Format("2006-01-02T15:04:05.000Z")
	case *time.Time:
		return in(*v, depth)
	case json.Number, json.Marshaler:
		return viaJSON(v, depth)
	}
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Pointer:
		if t := v.Type().Elem(); t.Kind() == reflect.Struct && !isData(t) {
			return value
		}
		return in(v.Elem().Interface(), depth+1)
	case reflect.Slice, reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = in(v.Index(i).Interface(), depth+1)
		}
		return items
	case reflect.Map:
		if v.Type().Key().Kind() != reflect.String {
			panic(Mistake("got a %T; a map needs string keys", value))
		}
		entries := make(map[string]any, v.Len())
		for key, item := range v.Seq2() {
			entries[scalar(key).(string)] = in(item.Interface(), depth+1)
		}
		return entries
	case reflect.Struct:
		if !isData(v.Type()) {
			return viaJSON(value, depth)
		}
		return members(v, depth)
	default:
		return scalar(v)
	}
}

func scalar(v reflect.Value) any {
	const exact = 1 << 53
	switch {
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Kind() == reflect.String && utf8.ValidString(v.String()):
		return v.String()
	case v.Kind() == reflect.String:
		panic(Mistake("a text is not valid UTF-8; encode binary data, for example as base64"))
	case v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		return v.Float()
	case v.CanInt() && -exact <= v.Int() && v.Int() <= exact:
		return float64(v.Int())
	case v.CanUint() && v.Uint() <= exact:
		return float64(v.Uint())
	case v.CanFloat() || v.CanInt() || v.CanUint():
		panic(Mistake("a number is not finite, or is an integer beyond 2^53 and would be rounded"))
	}
	panic(Mistake("Terraform has no value for a %s", v.Type()))
}

// isData tells the structs of cdktf's API, which say of each field whether it is required.
func isData(t reflect.Type) bool { return t.NumField() > 0 && t.Field(0).Tag.Get("field") != "" }

func members(v reflect.Value, depth int) map[string]any {
	object := map[string]any{}
	for field, value := range v.Fields() {
		if member := in(value.Interface(), depth+1); member != (Absent{}) {
			object[field.Tag.Get("json")] = member
		} else if field.Tag.Get("field") == "required" {
			panic(Mistake("%s.%s is required, but it is nil", v.Type().Name(), field.Name))
		}
	}
	return object
}

func viaJSON(value any, depth int) any {
	var plain any
	if data, err := json.Marshal(value); err != nil || json.Unmarshal(data, &plain) != nil {
		panic(Mistake("encoding/json cannot write this %T", value))
	}
	return in(plain, depth+1)
}

// Out copies a tree for the user. What is absent is left out, and null stands for each null.
func Out(tree, null any) any {
	switch v := tree.(type) {
	case nil:
		return null
	case Absent:
		return nil
	case []any:
		items := make([]any, 0, len(v))
		for _, item := range v {
			if item != (Absent{}) {
				items = append(items, Out(item, null))
			}
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(v))
		for key, item := range v {
			if item != (Absent{}) {
				entries[key] = Out(item, null)
			}
		}
		return entries
	}
	return tree
}

// Clone copies an argument or a result in its own Go type. Objects such as constructs are not copied.
func Clone[T any](value T) T {
	In(value) // It refuses what is not a value, and one that contains itself.
	v := reflect.ValueOf(&value).Elem()
	v.Set(clone(v))
	return value
}

func clone(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	switch kind := v.Kind(); {
	case v.IsZero():
	case kind == reflect.Interface:
		out.Set(clone(v.Elem()))
	case kind == reflect.Pointer && (v.Elem().Kind() != reflect.Struct || isData(v.Elem().Type())):
		out.Set(clone(v.Elem()).Addr())
	case kind == reflect.Slice:
		out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			out.Index(i).Set(clone(v.Index(i)))
		}
	case kind == reflect.Map:
		out.Set(reflect.MakeMap(v.Type()))
		for key, item := range v.Seq2() {
			out.SetMapIndex(key, clone(item))
		}
	case kind == reflect.Struct && isData(v.Type()):
		for i := range v.NumField() {
			out.Field(i).Set(clone(v.Field(i)))
		}
	}
	return out
}

// Strings gives a list in the form that the API has.
func Strings(texts []string) *[]*string {
	list := make([]*string, len(texts))
	for i, text := range texts {
		list[i] = &text
	}
	return &list
}

// Index reads a name that JavaScript takes for an index of an array.
func Index(name string) (int64, bool) {
	if name == "" || name[0] > '9' || name[0] < '0' || name[0] == '0' && len(name) > 1 {
		return 0, false
	}
	n, err := strconv.ParseInt(name, 10, 64)
	return n, err == nil && n < math.MaxUint32
}

// IndexesFirst puts items in the order that a JavaScript object gives its members: those named by an index
// come first, rising. That order shows in cdktf's output.
func IndexesFirst[T any](items []T, name func(T) string) []T {
	rank := func(item T) int64 {
		if n, ok := Index(name(item)); ok {
			return n
		}
		return math.MaxUint32
	}
	if slices.ContainsFunc(items, func(item T) bool { return rank(item) < math.MaxUint32 }) {
		slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
	}
	return items
}
