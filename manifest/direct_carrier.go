package manifest

import (
	"maps"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// directCarrier puts an object or a patch onto the provider's resource for it.
type directCarrier struct{ patch bool }

// directState is what such a construct learns once it is in the tree.
type directState struct {
	marks
	patch bool
	// name is an object's owner, or a patch's default manager.
	name string
	// These follow from the construct's values. shown is its attribute manifest, and defines is set for a CRD.
	shown    any
	identity objects.Identity
	defines  struct{ group, kind string }
	// live reads the object after the apply. It is made when a reference first needs it.
	live *companion
	// after is set by directStack.
	after []*directState
}

func (directCarrier) Blocks() binding.Blocks { return nil }

func (c directCarrier) Attach(e *binding.Element) {
	resource := e.Construct().(cdktf.TerraformResource)
	s := &directState{marks: marks{element: e, resource: resource}, patch: c.patch, name: binding.Literal(*resource.Node().Path())}
	if c.patch {
		s.name = managerFor(resource)
	}
	if undone(new(objects.Problems), e.Values()) {
		resource.SetForEach(nil)
		resource.SetCount(0)
	}
	// The Config may name a provider of another stack, which cdktf reports.
	if stack := appOf(resource).stackOf(resource.CdktfStack()); stack != nil {
		stack.resources, stack.marked = append(stack.resources, s), append(stack.marked, &s.marks)
	}
	e.State = s
}

func (c directCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	s, ok := e.State.(*directState)
	if !ok {
		return map[string]any{}, nil
	}
	r := e.Definition.Schema()
	// The typed provider's own resources have empty strings that mean nothing.
	b := objects.Builder{Exact: !objects.IsRBAC(r)}
	undone(&b.Problems, values)
	attributes := s.options(&b.Problems, values)
	object := b.Build(r, values)
	s.identity = objects.Identify(object)
	if s.defines.kind = ""; s.identity.Kind == "CustomResourceDefinition" && s.identity.Group() == "apiextensions.k8s.io" {
		s.defines.group, _ = objects.Member(object, "spec")["group"].(string)
		s.defines.kind, _ = objects.Member(object, "spec", "names")["kind"].(string)
	}
	if metadata := objects.Member(object, "metadata"); objects.IsRBAC(r) && metadata["name"] == nil {
		b.Errorf(ruleid.NotAnObject, kube.Path{"metadata", "name"}, "the fleetcdk provider applies an object by its name, and cannot have one generated; set it")
	}
	warnOfNoNamespace(&b.Problems, r, object)
	if object == nil {
		maps.Copy(attributes, splitInTerraform(objects.Opaque(values)))
	} else {
		maps.Copy(attributes, splitSecrets(&b.Problems, keepByteOrderMarks(object).(map[string]any)))
	}
	if s.shown = attributes["manifest"]; s.live != nil {
		s.live.set(query(s.identity))
	}
	return attributes, b.About(object)
}

// options gives the attributes beside the object.
func (s *directState) options(p *objects.Problems, values map[string]any) map[string]any {
	attributes := pickOptions(values, map[string]string{optionComputedFields: "computed_fields"})
	if values[optionKubectl] != nil { // It may name another cluster than the provider's.
		p.Errorf(ruleid.BadOption, kube.Path{"Kubectl"}, "the fleetcdk provider runs no kubectl; remove this, and choose the cluster by Provider")
	}
	if s.keep {
		attributes["keep_on_destroy"] = true
	}
	if s.patch {
		attributes["field_manager"] = or(values[optionFieldManager], s.name)
		return attributes
	}
	if attributes["owner"] = s.name; s.replace {
		attributes["allow_replace"] = true
	}
	if manager, ok := values[optionFieldManager].(map[string]any); ok {
		maps.Copy(attributes, pickOptions(manager, map[string]string{"name": "field_manager", "force_conflicts": "force_conflicts"}))
	}
	if wait, ok := values[optionWait].(map[string]any); ok {
		attributes["wait"] = waitBlock(p, wait)
	}
	if timeouts, ok := values[optionTimeouts].(map[string]any); ok {
		checkTimeouts(p, timeouts)
		attributes["timeouts"] = timeouts
	}
	return attributes
}
