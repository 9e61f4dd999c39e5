package objects

import (
	"encoding/json"
	"errors"

	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
	"github.com/fleetcdk/fleetcdk/internal/tf"
)

// ReadLiteral reads objects, with their text escaped for Terraform.
func ReadLiteral(name string, text []byte) ([]yamlread.Document, error) {
	documents, err := yamlread.ReadStable(name, text)
	if err != nil {
		return nil, err
	}
	for i, document := range documents {
		object, err := literalTree(document.Value)
		if err != nil {
			return nil, &yamlread.Error{File: name, Line: document.Line, Message: err.Error()}
		}
		documents[i].Value = object.(map[string]any)
	}
	return documents, nil
}

// ReadNamed is ReadLiteral for objects that must each have a name.
func ReadNamed(name string, text []byte) ([]yamlread.Document, error) {
	documents, err := ReadLiteral(name, text)
	for _, document := range documents {
		if Identify(document.Value).Name == "" {
			return nil, &yamlread.Error{File: name, Line: document.Line, Message: "the object needs a metadata.name, which is a string"}
		}
	}
	return documents, err
}

// literalTree escapes the keys and strings of JSON values.
func literalTree(value any) (escaped any, err error) {
	switch v := value.(type) {
	case string:
		return Literal(v), nil
	case json.Number:
		return nil, errors.New("the object holds an integer beyond 2^53, which cdktf would round")
	case []any:
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = literalTree(v[i])
		}
	case map[string]any:
		members := make(map[string]any, len(v))
		for key, item := range v {
			if members[Literal(key)], err = literalTree(item); err != nil {
				return nil, err
			}
		}
		return members, nil
	}
	return value, err
}

// Literal escapes text that holds no token.
func Literal(text string) string { return tf.EscapeAround(text, tf.Interpolated) }
