package binding

import (
	"reflect"

	"github.com/fleetcdk/fleetcdk/schema"
)

// decode copies a tree into a Go value, which must be addressable. What does not fit is left zero.
func (u *Unit) decode(t *schema.Type, tree any, into reflect.Value) {
	switch v := tree.(type) {
	case nil, Invalid:
		return
	case Live:
		if live := reflect.ValueOf(v.Value); live.Type().AssignableTo(into.Type()) {
			into.Set(live)
		}
		return
	}
	switch into.Kind() {
	case reflect.Interface:
		value := reflect.New(u.looseType(t, tree)).Elem()
		u.decode(t, tree, value)
		into.Set(value)
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		u.decode(t, tree, into.Elem())
	case reflect.Slice:
		items, _ := tree.([]any)
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			u.decode(elemOf(t), item, into.Index(i))
		}
	case reflect.Map:
		entries, _ := tree.(map[string]any)
		into.Set(reflect.MakeMapWithSize(into.Type(), len(entries)))
		for key, item := range entries {
			value := reflect.New(into.Type().Elem()).Elem()
			u.decode(elemOf(t), item, value)
			into.SetMapIndex(reflect.ValueOf(key), value)
		}
	default:
		if object, ok := tree.(map[string]any); ok && into.Kind() == reflect.Struct && t.Kind == schema.Object {
			for _, f := range bind(t, into.Type()).fields {
				u.decode(f.Type, object[f.Name], into.Field(f.index))
			}
		} else if value := reflect.ValueOf(tree); value.Kind() == into.Kind() && value.CanConvert(into.Type()) {
			into.Set(value.Convert(into.Type()))
		}
	}
}

// looseType is the Go type that a value has in an interface{} field, as jsii would give it.
func (u *Unit) looseType(t *schema.Type, tree any) reflect.Type {
	if _, isObject := tree.(map[string]any); isObject && t.Kind == schema.Object && u.structs[t.GoName] != nil {
		return u.structs[t.GoName]
	}
	return reflect.TypeOf(tree)
}

func elemOf(t *schema.Type) *schema.Type {
	if t.Elem == nil {
		return anyType
	}
	return t.Elem
}
