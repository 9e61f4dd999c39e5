// Package yamlread reads Kubernetes YAML and JSON as kubectl does, and remembers the line of each field.
package yamlread

import (
	"bytes"
	"io"
	"slices"
	"strings"
)

// Document is one mapping of the input: a YAML document, a JSON value, or an item of a list of objects.
type Document struct {
	// Value holds JSON values: string, float64, bool, nil, []any and map[string]any. An integer that
	// a float64 would round is a json.Number. No part of it is shared, even where the input used aliases.
	Value map[string]any
	File  string
	Line  int

	place *place
}

// Load gives a stream's bytes. It stops just past MaxBytes, so that Read refuses them.
func Load(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxBytes+1)) }

// ReadMappings is Read for a file that may hold something else: it skips what is not a mapping.
func ReadMappings(name string, data []byte) ([]Document, error) {
	return reader{file: name, mappingsOnly: true}.read(data)
}

// Read returns the documents in data, and an *Error if there is anything that it cannot read.
// It skips empty documents, and gives the items of a List, or of an array, in place of the list.
func Read(name string, data []byte) ([]Document, error) { return reader{file: name}.read(data) }

// ReadStable is Read for text that a program deploys, whose values must not change with an upgrade.
// Where the syntax of YAML 1.2 and kubectl's differ, it follows YAML 1.2, and it adds no final newline.
func ReadStable(name string, data []byte) ([]Document, error) {
	return reader{file: name, stable: true}.read(data)
}

type reader struct {
	file                 string
	mappingsOnly, stable bool
	values, aliasValues  int
	documents            []Document
}

func (r reader) read(data []byte) ([]Document, error) {
	text, err := Text(r.file, data)
	if err != nil {
		return nil, err
	}
	failure := r.readText(text)
	if failure != nil && failure.Cause == Broken || failure == nil && !r.stable && bytes.Contains(text, []byte("#@")) {
		if line := templateLine(text, failure != nil); line > 0 {
			failure = r.template(line)
		}
	}
	if failure != nil {
		return nil, failure
	}
	return r.documents, nil
}

func (r *reader) readText(text []byte) *Error {
	end, err := r.readJSON(text)
	if err != nil || len(bytes.TrimSpace(text[end:])) == 0 {
		return err
	}
	if r.stable {
		whole := reader{file: r.file, stable: true}
		if parsed, err := whole.readYAML12(text); parsed {
			*r = whole
			return err
		}
	}
	return r.readYAML(text[end:], lineAt(text, end))
}

// add keeps a value as a document, or as the documents that it lists.
func (r *reader) add(value any, at *place) *Error {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		for i, item := range value {
			if err := r.add(item, &at.inside[i]); err != nil {
				return err
			}
		}
		return nil
	case map[string]any:
		if items, ok := r.itemsOf(value); ok {
			return r.add(items, at.child("items"))
		}
		document := Document{Value: value, File: r.file, Line: int(at.line), place: at}
		metadata, _ := value["metadata"].(map[string]any)
		for _, key := range []string{"name", "namespace"} {
			text, _ := metadata[key].(string)
			if strings.Contains(text, "{{") && strings.Contains(text, "}}") || !r.stable && statement.MatchString(text) {
				return r.template(document.LineOf("metadata", key))
			}
		}
		r.documents = append(r.documents, document)
		return nil
	}
	if r.mappingsOnly {
		return nil
	}
	return r.broken(int(at.line), SingleValue)
}

// SingleValue is the message for a document that is no mapping.
const SingleValue = "expected an object with apiVersion and kind, but found a single value"

// itemsOf opens a list. kubectl applies the objects under items whatever the kind around them.
func (r *reader) itemsOf(object map[string]any) ([]any, bool) {
	kind, _ := object["kind"].(string)
	itemKind, named := strings.CutSuffix(kind, "List")
	field, present := object["items"]
	items, _ := field.([]any)
	holdsObjects := kind != "" && !r.stable && slices.ContainsFunc(items, func(item any) bool {
		fields, _ := item.(map[string]any)
		return fields["kind"] != nil && fields["apiVersion"] != nil
	})
	if !holdsObjects && (!named || !present || items == nil && field != nil) {
		return nil, false
	}
	// The API server leaves the type off the items of a typed list, such as a ClusterRoleList.
	for _, item := range items {
		if fields, ok := item.(map[string]any); ok && itemKind != "" && fields["kind"] == nil && fields["apiVersion"] == nil {
			fields["apiVersion"], fields["kind"] = object["apiVersion"], itemKind
		}
	}
	return items, true
}
