package manifest

import (
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/schema"
)

// cloudCarrier is what the carriers of Azure's and Google's resources share.
type cloudCarrier struct{}

func (cloudCarrier) Blocks() binding.Blocks { return nil }

func (cloudCarrier) Attach(e *binding.Element) {
	resource := e.Construct().(cdktf.TerraformResource)
	m := &marks{element: e, resource: resource}
	if stack := appOf(resource).stackOf(resource.CdktfStack()); stack != nil {
		stack.marked = append(stack.marked, m)
	}
	e.State = m
}

// withOptions adds the attributes that every such resource has, and checks the timeouts, which may be nil.
func (cloudCarrier) withOptions(e *binding.Element, attributes map[string]any, timeouts any) []check.Finding {
	if m, _ := e.State.(*marks); m != nil && m.keep {
		attributes["keep_on_destroy"] = true
	}
	if timeouts == nil {
		return nil
	}
	attributes["timeouts"] = timeouts
	var p objects.Problems
	if given, ok := timeouts.(map[string]any); ok {
		checkTimeouts(&p, given)
	}
	return p.Findings
}

// inParts gives the path to a part of a resource's address, which stays known during an update.
func inParts(key string) []binding.Step {
	return []binding.Step{binding.Attribute("parts"), binding.Attribute(key)}
}

// inOutput gives the path to a field of the service's answer, which is null where the service leaves it out.
func inOutput(e *binding.Element, steps []binding.Step) []binding.Step {
	steps = slices.Concat([]binding.Step{binding.Attribute("output")}, steps)
	// Under ForEach there is no one output to read, and a null would hide that mistake.
	if block, ok := e.Construct().(interface {
		ForEach() cdktf.ITerraformIterator
	}); ok && block.ForEach() != nil {
		return steps
	}
	return append(steps, binding.OrNull{})
}

// isCloud reports whether a construct that the provider could deploy is Azure's or Google's.
func isCloud(r *schema.Resource) bool { return r.ARM != nil || hubRouteFor(r) != nil }
