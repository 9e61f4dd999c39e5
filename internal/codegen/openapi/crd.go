package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

type definition struct {
	APIVersion string
	Metadata   struct{ Name string }
	Spec       struct {
		Group, Scope string
		Names        struct{ Kind, Plural string }
		Versions     []struct {
			Name            string
			Served, Storage bool
			Schema          struct{ OpenAPIV3Schema *node }
			Subresources    struct {
				Scale struct{ SpecReplicasPath string }
			}
		}
	}
}

// IsCRD reports whether a Kubernetes object is a CustomResourceDefinition.
func IsCRD(object map[string]any) bool { return object["kind"] == "CustomResourceDefinition" }

// ReadCRD returns the versions that a CustomResourceDefinition serves, in its order.
// The error names every part of the schema that the model cannot hold, each by its path.
func ReadCRD(object map[string]any) ([]*Kind, error) {
	data, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	var crd definition
	if err := json.Unmarshal(data, &crd); err != nil {
		var wrong *json.UnmarshalTypeError
		if errors.As(err, &wrong) {
			return nil, fmt.Errorf("%s: a CustomResourceDefinition cannot have a value of type %s there", wrong.Field, wrong.Value)
		}
		return nil, err
	}
	spec := crd.Spec
	switch {
	case crd.APIVersion != "apiextensions.k8s.io/v1":
		return nil, fmt.Errorf("apiVersion: only apiextensions.k8s.io/v1 is supported, not %q", crd.APIVersion)
	case spec.Group == "" || spec.Names.Kind == "" || spec.Names.Plural == "":
		return nil, errors.New("spec: group, names.kind and names.plural are all required")
	case spec.Scope != "Namespaced" && spec.Scope != "Cluster":
		return nil, errors.New("spec.scope: must be Namespaced or Cluster")
	}
	var c converter
	var kinds []*Kind
	for _, version := range spec.Versions {
		if !version.Served {
			continue
		}
		path := spec.Names.Kind + "/" + version.Name
		root := version.Schema.OpenAPIV3Schema
		if root == nil {
			c.fail(path, "has no schema.openAPIV3Schema")
			continue
		}
		t := c.convert(root, path)
		if t.Kind != schema.Object && t.Kind != schema.Any {
			c.fail(path, "must be an object with properties, or preserve unknown fields")
		}
		openMetadata(t)
		c.limitReplicas(t, version.Subresources.Scale.SpecReplicasPath)
		kinds = append(kinds, &Kind{
			Kubernetes: schema.Kubernetes{
				APIVersion: spec.Group + "/" + version.Name,
				Kind:       spec.Names.Kind,
				Plural:     spec.Names.Plural,
				Namespaced: spec.Scope == "Namespaced",
			},
			Storage: version.Storage,
			Type:    t,
		})
	}
	if len(kinds) == 0 && len(c.errors) == 0 {
		c.fail("spec.versions", "no version is served")
	}
	return kinds, errors.Join(c.errors...)
}

// limitReplicas holds the field behind a scale subresource to what the server allows there, whatever its schema says.
func (c *converter) limitReplicas(t *schema.Type, path string) {
	for name := range strings.SplitSeq(strings.TrimPrefix(path, "."), ".") {
		f := t.Field(name)
		if f == nil {
			return
		}
		t = f.Type
	}
	if t.Kind == schema.Integer {
		c.limit(t, &node{Minimum: new(0.0), Maximum: new(float64(math.MaxInt32))}, path)
	}
}

// openMetadata gives a whole object the fields that it has whatever its schema says.
// A CRD can only limit the name in metadata.
func openMetadata(t *schema.Type) {
	if t.Kind != schema.Object {
		return
	}
	for _, name := range []string{"apiVersion", "kind"} {
		if t.Field(name) == nil {
			t.Fields = append(t.Fields, &schema.Field{Name: name, Optional: true, Type: &schema.Type{Kind: schema.String}})
		}
	}
	metadata := t.Field("metadata")
	if metadata == nil {
		metadata = &schema.Field{Name: "metadata", Optional: true}
		t.Fields = append(t.Fields, metadata)
	}
	if metadata.Type == nil || len(metadata.Type.Fields) == 0 {
		metadata.Type = &schema.Type{Kind: schema.Any}
	}
	metadata.Type.Open = true
	t.Demands = undeclared(t, t.Demands)
}
