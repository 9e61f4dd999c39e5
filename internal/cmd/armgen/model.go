package main

import "github.com/fleetcdk/fleetcdk/schema"

// Short ways to write the schema model.

var (
	text    = &schema.Type{Kind: schema.String}
	boolean = &schema.Type{Kind: schema.Bool}
	integer = &schema.Type{Kind: schema.Integer}
	free    = &schema.Type{Kind: schema.Any}
)

func listOf(elem *schema.Type) *schema.Type { return &schema.Type{Kind: schema.List, Elem: elem} }
func mapOf(elem *schema.Type) *schema.Type  { return &schema.Type{Kind: schema.Map, Elem: elem} }

func object(fields ...*schema.Field) *schema.Type {
	return &schema.Type{Kind: schema.Object, Fields: fields}
}

func named(goName string, t *schema.Type) *schema.Type {
	t.GoName = goName
	return t
}

// enum is a string whose values get constants that start with prefix.
func enum(prefix string, values ...any) *schema.Type {
	return &schema.Type{Kind: schema.String, GoName: prefix, Enum: values}
}

func matching(pattern string) *schema.Type {
	return &schema.Type{Kind: schema.String, Pattern: pattern}
}

// defaulting copies t, and states what Azure uses where it is unset.
func defaulting(t *schema.Type, value any) *schema.Type {
	copied := *t
	copied.Default = value
	return &copied
}

func required(name string, t *schema.Type) *schema.Field {
	return &schema.Field{Name: name, Type: t, Required: true}
}

func optional(name string, t *schema.Type) *schema.Field {
	return &schema.Field{Name: name, Type: t, Optional: true}
}

func output(name string, t *schema.Type) *schema.Field {
	return &schema.Field{Name: name, Type: t, Computed: true}
}

// textOutputs is an object of strings that only Azure sets.
func textOutputs(names ...string) *schema.Type {
	t := object()
	for _, name := range names {
		t.Fields = append(t.Fields, output(name, text))
	}
	return t
}

func secret(name string, t *schema.Type) *schema.Field {
	return &schema.Field{Name: name, Type: t, Optional: true, Sensitive: true}
}

func noted(f *schema.Field, doc string) *schema.Field {
	f.Doc = doc
	return f
}

// extended is t with more fields.
func extended(t *schema.Type, fields ...*schema.Field) *schema.Type {
	t.Fields = append(t.Fields, fields...)
	return t
}
