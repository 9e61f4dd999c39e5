package binding

import (
	"reflect"
	"sync"

	"github.com/fleetcdk/fleetcdk/schema"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// boundStruct pairs the inputs of an object with the fields of its Go struct.
type boundStruct struct {
	fields []boundField
	// unbound are the inputs that have no field, and unknown the fields that have no input.
	unbound []*schema.Field
	unknown []reflect.StructField
}

// boundField is an input of an object, and its place in the Go struct.
type boundField struct {
	*schema.Field
	index int
}

var boundStructs sync.Map

func bind(t *schema.Type, goType reflect.Type) *boundStruct {
	key := [2]any{t, goType}
	if bound, ok := boundStructs.Load(key); ok {
		return bound.(*boundStruct)
	}
	bound, named := &boundStruct{}, map[string]bool{}
	for _, f := range t.Fields {
		if !f.Input() {
			continue
		}
		if member, ok := goType.FieldByName(f.GoName); ok && canHold(member.Type, f.Type) {
			bound.fields = append(bound.fields, boundField{f, member.Index[0]})
		} else {
			bound.unbound = append(bound.unbound, f)
		}
		named[f.GoName] = true
	}
	isConfig := definitionOf(reflect.PointerTo(goType)) != nil
	for member := range goType.Fields() {
		_, isMeta := reflect.TypeFor[cdktf.TerraformMetaArguments]().FieldByName(member.Name)
		if !named[member.Name] && (!isConfig || !isMeta) {
			bound.unknown = append(bound.unknown, member)
		}
	}
	boundStructs.Store(key, bound)
	return bound
}

// canHold reports whether a Go type is one that values of t are read back into.
func canHold(goType reflect.Type, t *schema.Type) bool {
	switch goType.Kind() {
	case reflect.Pointer:
		return canHold(goType.Elem(), t)
	case reflect.String:
		return t.Kind == schema.String
	case reflect.Float64:
		return t.Kind == schema.Number || t.Kind == schema.Integer
	case reflect.Slice:
		return (t.Kind == schema.List || t.Kind == schema.Set) && canHold(goType.Elem(), t.Elem)
	case reflect.Map:
		return t.Kind == schema.Any || t.Kind == schema.Map && canHold(goType.Elem(), t.Elem)
	case reflect.Struct:
		return t.Kind == schema.Object && t.GoName == goType.Name()
	}
	return true
}
