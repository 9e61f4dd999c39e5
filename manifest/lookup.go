package manifest

import (
	"maps"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// ConditionStatus gives the status of the condition of one type, or "Unknown" if there is none.
// conditions is what a Status().Conditions() returns.
func ConditionStatus(conditions cdktf.ITerraformAddressable, conditionType string) (status *string) {
	jsii.Exclusive(func() {
		status = new(`${try([for c in ` + *conditions.Fqn() + ` : c.status if c.type == ` + expression(conditionType) + `][0], "Unknown")}`)
		status = binding.Token(*status)
	})
	return status
}

// expression gives a token that, inside a Terraform expression, stands for a string.
func expression(text any) string {
	return *binding.Token(binding.Call{Function: "tostring", Arguments: []any{text}})
}

// kindAttributes gives the attributes that tell either data source which kind to read.
func kindAttributes(e *binding.Element, values map[string]any) map[string]any {
	if k := e.Definition.Schema().Kubernetes; k != nil {
		return map[string]any{"api_version": k.APIVersion, "kind": k.Kind}
	}
	return pickOptions(values, map[string]string{"@apiVersion": "api_version", "@kind": "kind"})
}

func pickOptions(values map[string]any, names map[string]string) map[string]any {
	attributes := map[string]any{}
	for option, attribute := range names {
		if value, ok := values[option]; ok {
			attributes[attribute] = value
		}
	}
	return attributes
}

// missingOptions reports a lookup's required fields, which are no part of any object.
func missingOptions(e *binding.Element, values map[string]any) []check.Finding {
	var p objects.Problems
	for _, f := range e.Definition.Schema().Root.Fields {
		if f.Required && values[f.Name] == nil {
			p.Errorf(ruleid.BadOption, kube.Path{f.GoName}, "the lookup needs this field")
		}
	}
	return p.Findings
}

type lookupCarrier struct{}

func (lookupCarrier) Blocks() binding.Blocks { return binding.Blocks{"metadata": {}} }

func (lookupCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	attributes := kindAttributes(e, values)
	attributes["metadata"] = pickOptions(values, map[string]string{"@name": "name", "@namespace": "namespace"})
	return attributes, missingOptions(e, values)
}

func (lookupCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	if e.Definition.Schema().Untyped() {
		return steps
	}
	return inObject([]binding.Step{binding.Attribute("object")}, steps)
}

type listLookupCarrier struct{}

func (listLookupCarrier) Blocks() binding.Blocks { return nil }

func (listLookupCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	attributes := kindAttributes(e, values)
	maps.Copy(attributes, pickOptions(values, map[string]string{"@namespace": "namespace", "@labelSelector": "label_selector", "@fieldSelector": "field_selector"}))
	return attributes, missingOptions(e, values)
}

func (listLookupCarrier) Reference(_ *binding.Element, steps []binding.Step) []binding.Step {
	if steps[0] == binding.Attribute("names") {
		return []binding.Step{binding.Traversal("objects[*].metadata.name")}
	}
	steps[0] = binding.Attribute("objects")
	if len(steps) < 2 {
		return steps
	}
	return inObject(steps[:2], steps[2:])
}
