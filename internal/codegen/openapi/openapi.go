// Package openapi reads Kubernetes' OpenAPI v3 documents and CustomResourceDefinitions into the schema model.
//
// It keeps what one value can be judged by. anyOf, oneOf and not, and CEL rules that compare
// with the stored object, are left to the API server.
package openapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

// Kind is one version of a kind, as its source states it.
type Kind struct {
	schema.Kubernetes
	// Storage marks the version that the server stores. Every kind of a document has it.
	Storage bool
	// Type describes the whole object. Each field's Doc holds the source's description.
	Type *schema.Type
}

// document is the part of an OpenAPI document that says which kinds there are.
type document struct {
	Paths map[string]struct {
		Post *struct {
			Action string           `json:"x-kubernetes-action"`
			Kind   groupVersionKind `json:"x-kubernetes-group-version-kind"`
		}
	}
	Components struct{ Schemas map[string]*node }
}

type groupVersionKind struct{ Group, Version, Kind string }

func (g groupVersionKind) apiVersion() string {
	return strings.TrimPrefix(g.Group+"/"+g.Version, "/")
}

// ReadDocument returns the kinds that can be created through one of the API server's
// /openapi/v3 documents, sorted by name. It takes them to be built in.
func ReadDocument(data []byte) ([]*Kind, error) {
	var doc document
	if err := json.Unmarshal(data, &doc); err != nil {
		return nil, fmt.Errorf("not an OpenAPI v3 document: %w", err)
	}
	roots := map[groupVersionKind]*node{}
	for _, n := range doc.Components.Schemas {
		if n == nil {
			continue
		}
		for _, gvk := range n.Kinds {
			roots[gvk] = n
		}
	}
	c := converter{components: doc.Components.Schemas, builtIn: true}
	var kinds []*Kind
	for _, path := range slices.Sorted(maps.Keys(doc.Paths)) {
		post := doc.Paths[path].Post
		if post == nil || post.Action != "post" || strings.Contains(path, "{name}") || roots[post.Kind] == nil {
			continue
		}
		kinds = append(kinds, &Kind{
			Kubernetes: schema.Kubernetes{
				APIVersion: post.Kind.apiVersion(),
				Kind:       post.Kind.Kind,
				Plural:     path[strings.LastIndex(path, "/")+1:],
				Namespaced: strings.Contains(path, "{namespace}"),
				BuiltIn:    true,
			},
			Storage: true,
			Type:    c.convert(roots[post.Kind], post.Kind.Kind),
		})
	}
	if len(kinds) == 0 {
		return nil, errors.New("the document describes no kind that can be created")
	}
	slices.SortFunc(kinds, func(a, b *Kind) int { return cmp.Compare(a.Kind, b.Kind) })
	return kinds, errors.Join(c.errors...)
}
