package manifest

import (
	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// hubFeatureCarrier puts the google provider's feature membership onto ours, whose body has the same blocks.
type hubFeatureCarrier struct{ cloudCarrier }

var featureAddress = map[string]string{
	"project": "project", "location": "location", "feature": "feature", "membership": "membership", "membership_location": "membershipLocation",
}

// featureOwn holds the attributes that both providers have.
var featureOwn = map[string]bool{"id": true, "deletion_policy": true, "timeouts": true}

func (c hubFeatureCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	attributes := pickOptions(values, map[string]string{"deletion_policy": "deletion_policy"})
	attributes["address"] = pickOptions(values, featureAddress)
	attributes["body"] = keepByteOrderMarks(pickOptions(values, map[string]string{
		"configmanagement": "configmanagement", "mesh": "mesh", "policycontroller": "policycontroller",
	}))
	return attributes, append(objects.Fit(e.Definition.Schema(), values), c.withOptions(e, attributes, values["timeouts"])...)
}

// Reference leaves out the steps that only the google provider needs: ours has a single block as an object, and a set as a sorted list.
func (hubFeatureCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	switch first, _ := steps[0].(binding.Attribute); {
	case featureAddress[string(first)] != "":
		return inParts(featureAddress[string(first)])
	case featureOwn[string(first)]:
		return steps
	}
	var kept []binding.Step
	t, single := e.Definition.Schema().Root, false
	for _, step := range steps {
		if _, isIndex := step.(binding.Index); (!isIndex || !single) && step != binding.Function("tolist") {
			kept = append(kept, step)
		}
		single = false
		if name, ok := step.(binding.Attribute); ok {
			if f := t.Field(string(name)); f != nil {
				t, single = f.Type.Innermost(), f.Indexed
			}
		}
	}
	return inOutput(e, kept)
}

// Translate keeps the attributes of google_gke_hub_feature_membership working.
func (hubFeatureCarrier) Translate(e *binding.Element, attribute string) []binding.Step {
	first := firstName(attribute)
	// What Reference leaves as it is comes back here, as text.
	if featureOwn[first] || e.Definition.Schema().Root.Field(first) == nil {
		return nil
	}
	// A splat still works, since it takes an object for a list of one.
	return append([]binding.Step{binding.Attribute(first)}, laterSteps(attribute)...)
}
