package hub

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// fill sets one of the client's structs from a body, whose names may be in either case. Through JSON, a false or
// a 0 would not be sent. Scalars are converted as Terraform would for a typed attribute, which a body is not.
func fill(target any, body cloud.Object) error { return set(reflect.ValueOf(target).Elem(), body, nil) }

func set(v reflect.Value, given any, at kube.Path) error {
	list, isList := given.([]any)
	object, isObject := given.(cloud.Object)
	var errs []error
	switch kind := v.Kind(); {
	case given == nil:
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return set(v.Elem(), given, at)
	case kind == reflect.Struct && isObject:
		for _, name := range slices.Sorted(maps.Keys(object)) {
			errs = append(errs, setField(v, name, object[name], at.Then(name)))
		}
	case kind == reflect.Map && isObject:
		v.Set(reflect.MakeMap(v.Type()))
		for key, member := range object {
			if element := reflect.New(v.Type().Elem()).Elem(); member != nil {
				errs = append(errs, set(element, member, at.Then(key)))
				v.SetMapIndex(reflect.ValueOf(key), element)
			}
		}
	case kind == reflect.Slice && isList:
		v.Set(reflect.MakeSlice(v.Type(), 0, len(list)))
		for i, item := range list {
			if element := reflect.New(v.Type().Elem()).Elem(); item != nil {
				errs = append(errs, set(element, item, at.Then(i)))
				v.Set(reflect.Append(v, element))
			}
		}
	case isList || isObject || !setScalar(v, fmt.Sprint(given)):
		return fmt.Errorf("%s must be %s", at, kindNames[kind])
	}
	return errors.Join(errs...)
}

var kindNames = map[reflect.Kind]string{
	reflect.Struct: "an object", reflect.Map: "a map", reflect.Slice: "a list", reflect.String: "a string", reflect.Bool: "true or false", reflect.Int64: "a whole number",
}

func setField(v reflect.Value, name string, given any, at kube.Path) error {
	for field, value := range v.Fields() {
		if !strings.EqualFold(jsonName(field), strings.ReplaceAll(name, "_", "")) {
			continue
		}
		// Terraform may give a single block as a list, and the google provider has an unset number as "".
		if list, isList := given.([]any); isList && value.Kind() == reflect.Pointer && len(list) <= 1 {
			given = append(list[:len(list):len(list)], nil)[0]
		}
		if given == nil || given == "" {
			return nil
		}
		forced := v.FieldByName("ForceSendFields")
		forced.Set(reflect.Append(forced, reflect.ValueOf(field.Name)))
		return set(value, given, at)
	}
	return fmt.Errorf("GKE Hub has no field %s", at)
}

func setScalar(v reflect.Value, text string) bool {
	switch v.Kind() {
	case reflect.String:
		v.SetString(text)
		return true
	case reflect.Bool:
		v.SetBool(text == "true")
		return text == "true" || text == "false"
	case reflect.Int64:
		number, err := strconv.ParseInt(text, 10, 64)
		v.SetInt(number)
		return err == nil
	}
	return false
}

// jsonName gives "" for a field that is the client's own.
func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return strings.TrimPrefix(name, "-")
}

// objectOf is the reverse of fill, with each field's name as spell gives it. Google leaves out
// a false and a 0, which here are kept, so that a reference to one is not null.
func objectOf(source any, spell func(string) string) cloud.Object {
	object, _ := valueOf(reflect.ValueOf(source), spell).(cloud.Object)
	return object
}

func asIs(name string) string { return name }

func valueOf(v reflect.Value, spell func(string) string) any {
	if kind := v.Kind(); v.IsZero() && kind != reflect.Bool && kind != reflect.Int64 && kind != reflect.Struct {
		return nil
	}
	object := cloud.Object{}
	switch v.Kind() {
	case reflect.Pointer:
		return valueOf(v.Elem(), spell)
	case reflect.Struct:
		for field, value := range v.Fields() {
			if name := jsonName(field); name != "" {
				if member := valueOf(value, spell); member != nil {
					object[spell(name)] = member
				}
			}
		}
		return object
	case reflect.Map:
		for key, value := range v.Seq2() {
			object[key.String()] = elementOf(value, spell)
		}
		return object
	case reflect.Slice:
		list := []any{}
		for _, item := range v.Seq2() {
			list = append(list, elementOf(item, spell))
		}
		return list
	}
	return v.Interface()
}

// elementOf keeps an empty string, such as a label's value.
func elementOf(v reflect.Value, spell func(string) string) any {
	if v.Kind() == reflect.String {
		return v.String()
	}
	return valueOf(v, spell)
}

// without copies an object, less the fields of those names at any depth, and less each false, 0 and empty list.
func without(object cloud.Object, names ...string) cloud.Object {
	out := cloud.Object{}
	for name, value := range object {
		if slices.Contains(names, name) {
			continue
		}
		switch v := value.(type) {
		case cloud.Object:
			out[name] = without(v, names...)
		case []any:
			items := slices.Clone(v)
			for i, item := range items {
				if inner, ok := item.(cloud.Object); ok {
					items[i] = without(inner, names...)
				}
			}
			if len(items) > 0 {
				out[name] = items
			}
		default:
			if v != nil && v != false && v != int64(0) {
				out[name] = v
			}
		}
	}
	return out
}

// isBlank reports whether a value is nil, or an object of nothing but such objects.
func isBlank(value any) bool {
	object, isObject := value.(cloud.Object)
	for _, member := range object {
		if !isBlank(member) {
			return false
		}
	}
	return isObject || value == nil
}
