package objects

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Source is a Config or a construct of this library, as typed values.
type Source struct {
	resource *schema.Resource
	Values   map[string]any
	// obstacle says why the values are not the whole truth about one object, if they are not.
	obstacle string
}

const repeated = "Count and ForEach repeat a Terraform block, and here there is none; use a loop in Go"

// OfConstruct gives the source that a construct is. It calls cdktf, so the caller must be inside jsii.Exclusive.
func OfConstruct(r *schema.Resource, values map[string]any, construct any) Source {
	s := Source{resource: r, Values: values}
	if resource, ok := construct.(cdktf.TerraformResource); ok {
		if metadata, _ := resource.ToMetadata().(map[string]any); metadata["overrides"] != nil {
			s.obstacle = "the construct has overrides, which exist only in Terraform's output; set the fields in its config"
		} else if IsRepeated(resource) {
			s.obstacle = repeated
		}
	}
	return s
}

// OfConfig gives the source that a Config's struct is.
func OfConfig(r *schema.Resource, values map[string]any, config reflect.Value) Source {
	s := Source{resource: r, Values: values}
	if r.Mode == schema.ModeResource && (!config.FieldByName("Count").IsNil() || !config.FieldByName("ForEach").IsNil()) {
		s.obstacle = repeated
	}
	return s
}

// Resource is the model of the Config or the construct.
func (s Source) Resource() *schema.Resource { return s.resource }

// IsRepeated reports whether a resource has Count or ForEach.
func IsRepeated(r cdktf.TerraformResource) bool { return r.Count() != nil || r.ForEach() != nil }

// Object gives the Kubernetes object. Bad input stays in it as Invalid.
func (s Source) Object() (any, []check.Finding) {
	var b Builder
	r := s.resource
	if r.Mode != schema.ModeResource || r.Kubernetes == nil && !IsRBAC(r) && !r.Untyped() {
		s.obstacle = fmt.Sprintf("a %s does not describe a Kubernetes object", r.TypeName())
	}
	if s.obstacle != "" {
		b.Errorf(ruleid.NotAnObject, nil, "%s", s.obstacle)
		return nil, b.Findings
	}
	object := b.Build(r, s.Values)
	if object == nil {
		return Opaque(s.Values), b.Findings
	}
	return object, b.About(object)
}

// Opaque gives the value of a Manifest that the builder could not see into.
func Opaque(values map[string]any) any {
	if text, ok := values["manifest"].(string); ok && tf.IsLoneToken(text) {
		return tree.Call{Function: "yamldecode", Arguments: []any{text}}
	}
	return values["manifest"]
}

// Nested gives the object for a free-form field of another construct, or an Invalid that says why there is none.
func (s Source) Nested() any {
	object, findings := s.Object()
	if len(findings) == 0 {
		return object
	}
	var messages []string
	for _, f := range findings {
		messages = append(messages, strings.TrimPrefix(f.Field+": "+f.Message, ": "))
	}
	return tree.Invalid{Rule: findings[0].Rule, Message: strings.Join(messages, "; ")}
}
