package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
)

// saved is a Unit's form in a file. Each named object stands once, in Objects;
// where it is used, a Type with only its GoName stands for it.
// A field leaves out a Type that is a plain string, and a GoName that follows from its Name.
type saved struct {
	Resources []*Resource `json:"resources"`
	Objects   []*Type     `json:"objects"`
}

// Marshal writes the unit as JSON, with a line for each resource and each object.
func (u *Unit) Marshal() ([]byte, error) {
	var resources, objects []any
	seen := map[string]bool{}
	var flatten func(*Type) *Type
	flatten = func(t *Type) *Type {
		named := t.Kind == Object && t.GoName != ""
		stub := &Type{GoName: t.GoName, GoPackage: t.GoPackage}
		if named && seen[stub.key()] {
			return stub
		}
		flat := *t
		if t.Elem != nil {
			flat.Elem = flatten(t.Elem)
		}
		flat.Fields = nil
		for _, f := range t.Fields {
			field := *f
			if field.Type = flatten(f.Type); reflect.DeepEqual(*field.Type, Type{Kind: String}) {
				field.Type = nil
			}
			if field.GoName == goname.Pascal(f.Name) {
				field.GoName = ""
			}
			flat.Fields = append(flat.Fields, &field)
		}
		if !named {
			return &flat
		}
		seen[stub.key()] = true
		objects = append(objects, &flat)
		return stub
	}
	for _, r := range u.Resources {
		flat := *r
		flat.Root = flatten(r.Root)
		resources = append(resources, &flat)
	}

	resourceLines, err := lines(resources)
	if err != nil {
		return nil, err
	}
	objectLines, err := lines(objects)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "{\"resources\":[\n%s\n],\"objects\":[\n%s\n]}\n", resourceLines, objectLines), nil
}

func lines(values []any) ([]byte, error) {
	encoded := make([][]byte, len(values))
	for i, v := range values {
		var err error
		if encoded[i], err = json.Marshal(v); err != nil {
			return nil, err
		}
	}
	return bytes.Join(encoded, []byte(",\n")), nil
}

// Unmarshal reads what Marshal wrote.
func Unmarshal(data []byte) (*Unit, error) {
	var file saved
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	objects := map[string]*Type{}
	var missing error
	var link func(*Type) *Type
	link = func(t *Type) *Type {
		if t.Kind == "" {
			if objects[t.key()] == nil {
				missing = fmt.Errorf("schema: object %s is used before it is defined", t.GoName)
			}
			return objects[t.key()]
		}
		if t.Elem != nil {
			t.Elem = link(t.Elem)
		}
		for _, f := range t.Fields {
			if f.Type == nil {
				f.Type = &Type{Kind: String}
			}
			if f.GoName == "" {
				f.GoName = goname.Pascal(f.Name)
			}
			f.Type = link(f.Type)
		}
		return t
	}
	for _, t := range file.Objects {
		objects[t.key()] = link(t)
	}
	for _, r := range file.Resources {
		r.Root = link(r.Root)
	}
	if missing != nil {
		return nil, missing
	}
	return &Unit{Resources: file.Resources}, nil
}

func (t *Type) key() string { return t.GoPackage + "." + t.GoName }
