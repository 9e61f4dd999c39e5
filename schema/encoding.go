package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
)

// formatVersion is that of the models which Marshal writes. It goes up with any new or changed key, and Unmarshal
// goes on reading every earlier one. A model that names none is of version 1.
const formatVersion = 1

// saved is a Unit's form in a file. Each named object stands once, in Objects;
// where it is used, a Type with only its GoName stands for it.
// A field leaves out a Type that is a plain string, and a GoName that follows from its Name.
type saved struct {
	Version   int         `json:"version"`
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
	return fmt.Appendf(nil, "{\"version\":%d,\"resources\":[\n%s\n],\"objects\":[\n%s\n]}\n", formatVersion, resourceLines, objectLines), nil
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

// Unmarshal reads what Marshal wrote, in this release or an earlier one. It refuses a model of a later
// format, and one with a key that it does not know, since that may be a limit or a field.
func Unmarshal(data []byte) (*Unit, error) {
	var file saved
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	// The version is read even if another key does not fit.
	err := decoder.Decode(&file)
	if file.Version > formatVersion {
		return nil, fmt.Errorf("the model has format version %d, and this library reads up to version %d; "+
			"upgrade the library, or generate the code again with this library's own command", file.Version, formatVersion)
	}
	if err == nil {
		err = file.link()
	}
	if err != nil {
		return nil, fmt.Errorf("the model is damaged (%w); generate the code again", err)
	}
	return &Unit{Resources: file.Resources}, nil
}

// link puts each named object in the places of its stubs.
func (file *saved) link() error {
	objects := map[string]*Type{}
	var failure error
	var link func(*Type) *Type
	link = func(t *Type) *Type {
		switch {
		case t == nil || slices.Contains(t.Fields, nil):
			failure = errors.New("a type or a field is missing")
			return &Type{}
		case t.Kind == "" && objects[t.key()] == nil:
			failure = fmt.Errorf("object %s is used before it is defined", t.GoName)
			return t
		case t.Kind == "":
			return objects[t.key()]
		case t.Kind == List || t.Kind == Set || t.Kind == Map:
			t.Elem = link(t.Elem)
		case t.Elem != nil || !slices.Contains([]Kind{String, Number, Integer, Bool, IntOrString, Any, Object}, t.Kind):
			failure = fmt.Errorf("a type of the kind %q cannot be read", t.Kind)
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
		t = link(t)
		objects[t.key()] = t
	}
	if slices.Contains(file.Resources, nil) {
		return errors.New("a resource is missing")
	}
	for _, r := range file.Resources {
		r.Root = link(r.Root)
	}
	return failure
}

func (t *Type) key() string { return t.GoPackage + "." + t.GoName }
