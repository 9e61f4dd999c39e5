package openapi

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/schema"
)

func decode(t *testing.T, text string) (value map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func asJSON(t *testing.T, v any) map[string]any {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return decode(t, string(data))
}

func withSpec(t *testing.T, spec string) map[string]any {
	return decode(t, `{"apiVersion": "apiextensions.k8s.io/v1", "spec": {"group": "example.com", "scope": "Namespaced",
		"names": {"kind": "Widget", "plural": "widgets"}, "versions": [{"name": "v0"}, {"name": "v1", "served": true, "storage": true,
		"schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": `+spec+`}}}}]}}`)
}

func TestCRDSchemas(t *testing.T) {
	for source, want := range map[string]string{
		`{"type": "string", "pattern": "^a", "format": "date", "minLength": 1, "maxLength": 9, "default": ""}`:     `{"kind": "string", "pattern": "^a", "format": "date", "minSize": 1, "maxSize": 9, "default": ""}`,
		`{"type": "integer", "minimum": 0, "maximum": 5, "exclusiveMaximum": true, "allOf": [{"minimum": 2}]}`:     `{"kind": "integer", "minimum": 2, "maximum": 5, "exclusiveMaximum": true}`,
		`{"type": "string", "allOf": [{"enum": ["a", "b", "c"]}, {"enum": ["c", "b"]}]}`:                           `{"kind": "string", "enum": ["b", "c"]}`,
		`{"x-kubernetes-int-or-string": true, "anyOf": [{"type": "integer"}, {"type": "string"}]}`:                 `{"kind": "int-or-string"}`,
		`{"x-kubernetes-preserve-unknown-fields": true}`:                                                           `{"kind": "any"}`,
		`{"type": "object", "x-kubernetes-preserve-unknown-fields": true, "x-kubernetes-embedded-resource": true}`: `{"kind": "any", "open": true, "embedded": true}`,
		`{"type": "object"}`: `{"kind": "object"}`,
		`{"type": "object", "additionalProperties": {"type": "boolean"}, "maxProperties": 3}`:                   `{"kind": "map", "elem": {"kind": "bool"}, "maxSize": 3}`,
		`{"type": "array", "items": {"type": "number"}, "x-kubernetes-list-type": "set"}`:                       `{"kind": "list", "elem": {"kind": "number"}, "unique": true}`,
		`{"type": "string", "x-kubernetes-validations": [{"rule": "self != ''"}, {"rule": "self == oldSelf"}]}`: `{"kind": "string", "rules": [{"expression": "self != ''"}]}`,
		`{"type": "object", "required": ["a", "b", "c"], "properties": {"a": {"type": "string"}, "b": {"type": "string", "default": "x"}}}`: `{"kind": "object", "demands": ["c"], "fields": [
			{"name": "a", "required": true, "type": {"kind": "string"}}, {"name": "b", "optional": true, "type": {"kind": "string", "default": "x"}}]}`,
	} {
		kinds, err := ReadCRD(withSpec(t, source))
		if err != nil || len(kinds) != 1 {
			t.Fatalf("%s: %d kinds, %v", source, len(kinds), err)
		}
		if diff := cmp.Diff(decode(t, want), asJSON(t, kinds[0].Type.Field("spec").Type)); diff != "" {
			t.Errorf("%s:\n%s", source, diff)
		}
	}
}

func TestUnsupportedSchemasAreNamedByPath(t *testing.T) {
	_, err := ReadCRD(withSpec(t, `{"type": "object", "properties": {
		"ref": {"$ref": "#/x"}, "untyped": {}, "tuple": {"type": "array", "items": [{"type": "string"}]}, "empty": null,
		"both": {"type": "object", "properties": {"a": {"type": "string"}}, "additionalProperties": {"type": "string"}},
		"deep": {"type": "array", "items": {"type": ["string", "null"]}}, "look": {"type": "string", "pattern": "(?!a)"}}}`))
	for _, path := range []string{"ref", "untyped", "tuple", "empty", "both", "deep[]", "look"} {
		if err == nil || !strings.Contains(err.Error(), "Widget/v1.spec."+path+": ") {
			t.Errorf("%s is not reported in: %v", path, err)
		}
	}
}

func TestDocument(t *testing.T) {
	kinds, err := ReadDocument([]byte(`{
		"paths": {"/api/v1/namespaces/{namespace}/things": {"parameters": [], "post": {"x-kubernetes-action": "post",
			"x-kubernetes-group-version-kind": {"group": "", "version": "v1", "kind": "Thing"}}}},
		"components": {"schemas": {
			"Thing": {"type": "object", "x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Thing"}],
				"properties": {"spec": {"default": {}, "allOf": [{"$ref": "#/components/schemas/Spec"}]}}},
			"Spec": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string", "default": ""},
				"plain": {"type": "integer", "default": 0}, "pointer": {"type": "integer"}, "self": {"$ref": "#/components/schemas/Spec"}}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	if want := (schema.Kubernetes{APIVersion: "v1", Kind: "Thing", Plural: "things", Namespaced: true, BuiltIn: true}); kinds[0].Kubernetes != want {
		t.Errorf("got %+v", kinds[0].Kubernetes)
	}
	want := decode(t, `{"kind": "object", "fields": [
		{"name": "name", "required": true, "type": {"kind": "string"}},
		{"name": "plain", "optional": true, "omitEmpty": true, "type": {"kind": "integer"}},
		{"name": "pointer", "optional": true, "type": {"kind": "integer"}},
		{"name": "self", "optional": true, "type": {"kind": "any"}}]}`)
	if diff := cmp.Diff(want, asJSON(t, kinds[0].Type.Field("spec").Type)); diff != "" {
		t.Error(diff)
	}
}
