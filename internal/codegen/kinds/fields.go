package kinds

import (
	"github.com/fleetcdk/fleetcdk/schema"
)

func text() *schema.Type    { return &schema.Type{Kind: schema.String} }
func boolean() *schema.Type { return &schema.Type{Kind: schema.Bool} }

func list(elem *schema.Type) *schema.Type { return &schema.Type{Kind: schema.List, Elem: elem} }

func object(fields ...*schema.Field) *schema.Type {
	return &schema.Type{Kind: schema.Object, Fields: fields}
}

// handWritten describes a struct of package manifest.
func handWritten(name string, fields ...*schema.Field) *schema.Type {
	return &schema.Type{Kind: schema.Object, GoName: name, GoPackage: manifestPackage, Fields: fields}
}

func output(name string, t *schema.Type) *schema.Field { return &schema.Field{Name: name, Type: t} }

func optional(name string, t *schema.Type) *schema.Field {
	return &schema.Field{Name: name, Type: t, Optional: true}
}

func required(name string, t *schema.Type) *schema.Field { return demanded(output(name, t)) }

func demanded(f *schema.Field) *schema.Field {
	f.Required, f.Optional = true, false
	return f
}

// attribute is a field of a hand-written struct.
func attribute(name, goName string, t *schema.Type) *schema.Field {
	return &schema.Field{Name: name, GoName: goName, Type: t, Optional: true}
}

// option is an input that is no field of the object.
func option(name, goName string, t *schema.Type, doc string) *schema.Field {
	return &schema.Field{Name: "@" + name, GoName: goName, Type: t, Optional: true, Doc: doc}
}

// copies gives fields for another construct. They share their types, but are named apart.
func copies(fields []*schema.Field) []*schema.Field {
	all := make([]*schema.Field, len(fields))
	for i, f := range fields {
		all[i] = new(*f)
	}
	return all
}

// outputs gives copies of the fields that can only be read.
func outputs(fields []*schema.Field) (all []*schema.Field) {
	for _, f := range copies(fields) {
		if f.Required, f.Optional = false, false; !f.Option() {
			all = append(all, f)
		}
	}
	return all
}
