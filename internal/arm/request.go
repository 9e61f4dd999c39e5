package arm

import (
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Request is a construct's values as Resource Manager takes them directly.
type Request struct {
	Address, Body map[string]any
	// Secrets and KeyVault hold what Body leaves out, under the JSON pointer of the object that it belongs in.
	Secrets, KeyVault map[string]any
}

// NewRequest gives nil for values that are not whole.
func NewRequest(r *schema.Resource, values map[string]any) (*Request, []check.Finding) {
	findings, ok := prepare(r, values)
	if !ok {
		return nil, findings
	}
	properties := map[string]any{}
	q := &Request{Address: map[string]any{}, Body: map[string]any{"properties": properties}, Secrets: map[string]any{}, KeyVault: map[string]any{}}
	for _, f := range r.Root.Fields {
		switch {
		case values[f.Name] == nil, f.Option():
		case IsAddress(r, f.Name):
			q.Address[f.Name] = values[f.Name]
		case besideProperties(f.Name):
			q.place(q.Body, "", f, values[f.Name])
		default:
			q.place(properties, "/properties", f, values[f.Name])
		}
	}
	return q, findings
}

// place puts a field's value into the object at a pointer, or aside if it is secret. No list or map holds objects that have secrets.
func (q *Request) place(object map[string]any, pointer string, f *schema.Field, value any) {
	name, isReference := strings.CutSuffix(f.Name, FromKeyVault)
	aside := q.Secrets
	if isReference {
		aside = q.KeyVault
	}
	members, isObject := value.(map[string]any)
	switch isSecret := isReference || f.Sensitive; {
	case isSecret && f.Type.Kind == schema.Map:
		aside[pointer+direct.Pointer(name)] = value
	case isSecret:
		if aside[pointer] == nil {
			aside[pointer] = map[string]any{}
		}
		aside[pointer].(map[string]any)[name] = value
	case isObject && f.Type.Kind == schema.Object && !tree.IsComputed(value):
		within := map[string]any{}
		for _, member := range f.Type.Fields {
			if members[member.Name] != nil {
				q.place(within, pointer+direct.Pointer(name), member, members[member.Name])
			}
		}
		object[name] = within
	default:
		object[name] = typed(f.Type, value)
	}
}

// typed converts the tokens in a value.
func typed(t *schema.Type, value any) any {
	if tree.IsComputed(value) {
		return converted(t, value)
	}
	switch v := value.(type) {
	case []any:
		for i := range v {
			v[i] = typed(t.Elem, v[i])
		}
	case map[string]any:
		for key := range v {
			if t.Kind == schema.Map {
				v[key] = typed(t.Elem, v[key])
			} else if f := t.Field(key); f != nil {
				v[key] = typed(f.Type, v[key])
			}
		}
	}
	return value
}

// IsAddress reports whether a construct's field is part of the resource's ID.
func IsAddress(r *schema.Resource, name string) bool {
	return name == resourceGroup || slices.Contains(addressOf(r), name)
}

// InProperties reports whether Azure holds any other field in the resource's properties.
func InProperties(name string) bool { return !besideProperties(name) }
