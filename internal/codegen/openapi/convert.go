package openapi

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

// node is an OpenAPI v3 schema object, with Kubernetes' extensions.
type node struct {
	Ref                  string `json:"$ref"`
	Type                 any
	Description          string
	Properties           map[string]*node
	Required             []string
	Items                nodeOrOther
	AdditionalProperties nodeOrOther
	PatternProperties    map[string]any
	AllOf, AnyOf, OneOf  []*node

	Nullable                           bool
	Default                            any
	Enum                               []any
	Pattern, Format                    string
	Minimum, Maximum, MultipleOf       *float64
	ExclusiveMinimum, ExclusiveMaximum bool
	MinLength, MinItems, MinProperties *int
	MaxLength, MaxItems, MaxProperties *int

	IntOrString     bool                    `json:"x-kubernetes-int-or-string"`
	PreserveUnknown bool                    `json:"x-kubernetes-preserve-unknown-fields"`
	Embedded        bool                    `json:"x-kubernetes-embedded-resource"`
	ListType        string                  `json:"x-kubernetes-list-type"`
	ListKeys        []string                `json:"x-kubernetes-list-map-keys"`
	Validations     []struct{ Rule string } `json:"x-kubernetes-validations"`
	Kinds           []groupVersionKind      `json:"x-kubernetes-group-version-kind"`
}

// nodeOrOther is a place that JSON Schema lets hold a schema, a boolean or a list.
type nodeOrOther struct {
	node  *node
	other any
}

func (n *nodeOrOther) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, &n.node)
	}
	return json.Unmarshal(data, &n.other)
}

// converter turns nodes into types, and gathers what it cannot convert.
type converter struct {
	components map[string]*node
	builtIn    bool
	// open holds the references being followed, to notice a type that contains itself.
	open   []string
	errors []error
}

// fail records an error, and returns a type that lets the conversion go on.
func (c *converter) fail(path, format string, args ...any) *schema.Type {
	c.errors = append(c.errors, fmt.Errorf("%s: %s", path, fmt.Sprintf(format, args...)))
	return &schema.Type{Kind: schema.Any}
}

func (c *converter) convert(n *node, path string) *schema.Type {
	if n == nil {
		return c.fail(path, "has no schema")
	}
	t := c.shape(n, path)
	c.limit(t, n, path)
	if !c.builtIn || !isZero(n.Default) { // The server's own documents give Go's zero values as defaults.
		t.Default = n.Default
	}
	t.Nullable = t.Nullable || n.Nullable
	return t
}

func (c *converter) shape(n *node, path string) *schema.Type {
	switch {
	case c.builtIn && strings.HasSuffix(n.Ref, ".resource.Quantity"):
		return &schema.Type{Kind: schema.String, Format: kube.Quantity}
	case n.Ref != "":
		return c.follow(n.Ref, path)
	case n.Type == nil && len(n.AllOf) == 1 && n.AllOf[0] != nil && n.AllOf[0].Ref != "":
		return c.follow(n.AllOf[0].Ref, path)
	case n.IntOrString, n.Format == "int-or-string", c.builtIn && n.Type == nil && len(n.OneOf) > 0:
		return &schema.Type{Kind: schema.IntOrString}
	}
	switch n.Type {
	case "string":
		return &schema.Type{Kind: schema.String}
	case "integer":
		return &schema.Type{Kind: schema.Integer}
	case "number":
		return &schema.Type{Kind: schema.Number}
	case "boolean":
		return &schema.Type{Kind: schema.Bool}
	case "array":
		if n.Items.node == nil {
			return c.fail(path, "an array needs one schema under items")
		}
		t := &schema.Type{Kind: schema.List, Elem: c.convert(n.Items.node, path+"[]"), Unique: n.ListType == "set"}
		if n.ListType == "map" {
			t.Keys = n.ListKeys
		}
		return t
	case "object":
		return c.object(n, path)
	case nil, "":
		if n.PreserveUnknown || c.builtIn {
			return &schema.Type{Kind: schema.Any}
		}
		return c.fail(path, "has no type; give it one, or set x-kubernetes-preserve-unknown-fields")
	}
	return c.fail(path, "type %v is not supported; use one of object, array, string, integer, number and boolean", n.Type)
}

func (c *converter) follow(ref, path string) *schema.Type {
	target := c.components[strings.TrimPrefix(ref, "#/components/schemas/")]
	switch {
	case !c.builtIn:
		return c.fail(path, "$ref is not supported in a CustomResourceDefinition; write the schema in place")
	case target == nil:
		return c.fail(path, "$ref %q is not in the document", ref)
	case slices.Contains(c.open, ref):
		return &schema.Type{Kind: schema.Any}
	}
	c.open = append(c.open, ref)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	return c.convert(target, path)
}

func (c *converter) object(n *node, path string) *schema.Type {
	values, open := n.AdditionalProperties.node, n.PreserveUnknown || n.AdditionalProperties.other == true
	switch {
	case n.PatternProperties != nil:
		return c.fail(path, "patternProperties is not supported; use additionalProperties")
	case values != nil && len(n.Properties) > 0:
		return c.fail(path, "properties and additionalProperties cannot be used together")
	case values != nil:
		return &schema.Type{Kind: schema.Map, Elem: c.convert(values, path+"[*]")}
	case open && n.Embedded, len(n.Properties) == 0 && (open || c.builtIn):
		return &schema.Type{Kind: schema.Any, Open: true, Embedded: n.Embedded}
	}
	t := &schema.Type{Kind: schema.Object, Open: open, Embedded: n.Embedded}
	for _, name := range slices.Sorted(maps.Keys(n.Properties)) {
		property := n.Properties[name]
		f := &schema.Field{Name: name, Type: c.convert(property, path+"."+name)}
		// The server fills in a default before it looks for required fields.
		f.Required = slices.Contains(n.Required, name) && f.Type.Default == nil
		f.Optional = !f.Required
		if property != nil {
			f.Doc = property.Description
			// A built-in kind is stored as a Go struct, which cannot tell empty from unset. Its
			// document shows a field that is not a pointer by giving the zero value as its default.
			scalarZero := f.Type.Kind != schema.Object && property.Default != nil && isZero(property.Default)
			f.OmitEmpty = c.builtIn && f.Optional && (f.Type.Elem != nil || scalarZero)
		}
		t.Fields = append(t.Fields, f)
	}
	t.Demands = undeclared(t, n.Required)
	if n.Embedded {
		openMetadata(t)
	}
	return t
}

func undeclared(t *schema.Type, names []string) (missing []string) {
	for _, name := range names {
		if t.Field(name) == nil {
			missing = append(missing, name)
		}
	}
	return missing
}

var usesOldSelf = regexp.MustCompile(`\boldSelf\b`)

// limit narrows t by the limits that n states, those under allOf included.
func (c *converter) limit(t *schema.Type, n *node, path string) {
	if n.Pattern != "" && t.Pattern == "" {
		if _, err := regexp.Compile(n.Pattern); err != nil {
			c.fail(path, "the pattern is not one that Kubernetes takes: %v", err)
		}
		t.Pattern = n.Pattern
	}
	if n.Format != "" && t.Kind != schema.IntOrString {
		t.Format = n.Format
	}
	if n.Enum != nil && t.Enum == nil {
		t.Enum = slices.Clone(n.Enum)
	} else if n.Enum != nil {
		t.Enum = slices.DeleteFunc(t.Enum, func(v any) bool {
			return !slices.ContainsFunc(n.Enum, func(w any) bool { return reflect.DeepEqual(v, w) })
		})
	}
	t.Enum = slices.DeleteFunc(t.Enum, func(v any) bool { return v == nil })
	if n.Minimum != nil && (t.Minimum == nil || *n.Minimum > *t.Minimum) {
		t.Minimum, t.ExclusiveMinimum = n.Minimum, n.ExclusiveMinimum
	}
	if n.Maximum != nil && (t.Maximum == nil || *n.Maximum < *t.Maximum) {
		t.Maximum, t.ExclusiveMaximum = n.Maximum, n.ExclusiveMaximum
	}
	if n.MultipleOf != nil {
		t.MultipleOf = n.MultipleOf
	}
	least, most := n.sizes(t.Kind)
	if least != nil && (t.MinSize == nil || *least > *t.MinSize) {
		t.MinSize = least
	}
	if most != nil && (t.MaxSize == nil || *most < *t.MaxSize) {
		t.MaxSize = most
	}
	for _, v := range n.Validations {
		if !usesOldSelf.MatchString(v.Rule) {
			t.Rules = append(t.Rules, schema.Rule{Expression: v.Rule})
		}
	}
	for _, part := range n.AllOf {
		if part != nil {
			c.limit(t, part, path)
		}
	}
}

// sizes returns the pair of bounds that applies to a value of the kind.
func (n *node) sizes(kind schema.Kind) (least, most *int) {
	switch kind {
	case schema.String, schema.IntOrString:
		return n.MinLength, n.MaxLength
	case schema.List:
		return n.MinItems, n.MaxItems
	case schema.Map, schema.Object, schema.Any:
		return n.MinProperties, n.MaxProperties
	}
	return nil, nil
}

func isZero(v any) bool {
	if object, ok := v.(map[string]any); ok {
		return len(object) == 0
	}
	return v == nil || v == "" || v == 0.0 || v == false
}
