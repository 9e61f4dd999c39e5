package manifest

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf"
)

// Reference reads from the manifest a value that the program sets, which is so known at plan time. Anything else is
// read from the server after the apply. The resource does not hold the live object, which every plan of a change would print.
func (directCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	s, r := e.State.(*directState), e.Definition.Schema()
	switch {
	case objects.IsRBAC(r):
		steps = apiSteps(steps)
	case r.Untyped() && steps[0] == binding.Attribute("manifest") && !s.patch:
		return steps
	case r.Untyped():
		steps = steps[1:]
	}
	switch {
	case slices.Equal(steps, []binding.Step{binding.Attribute("metadata"), binding.Attribute("uid")}):
		return steps[1:]
	case isScalar(s.shown, steps) && e.Values()[optionReleased] != true && e.Values()[optionDeleted] != true:
		return slices.Concat([]binding.Step{binding.Attribute("manifest")}, steps)
	}
	if s.live == nil {
		s.live = newReadBack(e, directReaderDefinition)
		e.Refresh()
	}
	return slices.Concat([]binding.Step{binding.From{Construct: s.live.element}}, found("objects", s.identity.Kind, []binding.Step{binding.Index(0)}, steps))
}

// Translate keeps the attributes of kubernetes_manifest and of the ClusterRole types working.
func (directCarrier) Translate(e *binding.Element, attribute string) (steps []binding.Step) {
	first := firstName(attribute)
	r := e.Definition.Schema()
	if objects.IsRBAC(r) && r.Root.Field(first) == nil || !objects.IsRBAC(r) && first != "object" {
		return nil
	}
	if steps = []binding.Step{binding.Attribute(first)}; !objects.IsRBAC(r) && !r.Untyped() {
		steps = []binding.Step{}
	}
	return append(steps, laterSteps(attribute)...)
}

// firstName gives the name that an attribute's path starts with.
func firstName(attribute string) string {
	if end := strings.IndexAny(attribute, ".["); end >= 0 {
		return attribute[:end]
	}
	return attribute
}

// laterSteps gives the rest of that path. One that has more than names and indexes, such as a splat, stays text.
func laterSteps(attribute string) (steps []binding.Step) {
	names, isPlain := tf.Traversal(attribute)
	if !isPlain {
		return []binding.Step{binding.Traversal(strings.TrimPrefix(attribute[len(firstName(attribute)):], "."))}
	}
	for _, name := range names[1:] {
		if index, err := strconv.Atoi(name); err == nil {
			steps = append(steps, binding.Index(index))
		} else {
			steps = append(steps, binding.Attribute(name))
		}
	}
	return steps
}

// found gives the path through a data source's attribute to an object, and on into it. A field that is not set is null.
func found(attribute, kind string, toObject, steps []binding.Step) []binding.Step {
	if kind == "Secret" && (len(steps) == 0 || steps[0] != binding.Attribute("metadata")) {
		attribute = "sensitive_" + attribute
	}
	all := slices.Concat([]binding.Step{binding.Attribute(attribute)}, toObject, steps)
	if len(steps) == 0 {
		return all
	}
	return append(all, binding.OrNull{})
}

// isScalar reports whether an object has a string, a number or a bool at a path.
func isScalar(value any, steps []binding.Step) bool {
	for _, step := range steps {
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		switch s := step.(type) {
		case binding.Attribute:
			value = object[string(s)]
		case binding.Key:
			value = object[string(s)]
		case binding.Index:
			if binding.IsToken(float64(s)) || s < 0 || int(s) >= len(list) {
				return false
			}
			value = list[int(s)]
		default:
			return false
		}
	}
	switch value.(type) {
	case string, float64, bool:
		return true
	}
	return false
}

// apiSteps turns a path in the kubernetes provider's ClusterRole or binding into one in the object.
func apiSteps(steps []binding.Step) (out []binding.Step) {
	if steps[0] == binding.Attribute("id") {
		return []binding.Step{binding.Attribute("metadata"), binding.Attribute("name")}
	}
	for i, step := range steps {
		if name, ok := step.(binding.Attribute); ok {
			step = binding.Attribute(kube.APIName(string(name)))
		}
		// The provider holds these as lists of one.
		if _, isIndex := step.(binding.Index); i != 1 || !isIndex || !slices.Contains([]binding.Step{binding.Attribute("metadata"), binding.Attribute("role_ref"), binding.Attribute("aggregation_rule")}, steps[0]) {
			out = append(out, step)
		}
	}
	return out
}

func lookedUpKind(e *binding.Element) string {
	kind, _ := kindAttributes(e, e.Values())["kind"].(string)
	return kind
}

type directLookupCarrier struct{}

func (directLookupCarrier) Blocks() binding.Blocks { return nil }

func (directLookupCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	attributes := kindAttributes(e, values)
	maps.Copy(attributes, pickOptions(values, map[string]string{"@name": "name", "@namespace": "namespace"}))
	return attributes, missingOptions(e, values)
}

func (directLookupCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	if e.Definition.Schema().Untyped() {
		steps = steps[1:]
	}
	return found("object", lookedUpKind(e), nil, steps)
}

// directListLookupCarrier has the attributes of kubernetes_resources.
type directListLookupCarrier struct{ listLookupCarrier }

func (c directListLookupCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	if steps[0] == binding.Attribute("names") {
		return c.listLookupCarrier.Reference(e, steps)
	}
	item := min(2, len(steps))
	return found("objects", lookedUpKind(e), steps[1:item], steps[item:])
}
