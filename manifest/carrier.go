package manifest

import (
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// The carriers are for generated code. Each puts one sort of typed construct onto Terraform blocks.
var (
	// ObjectCarrier manages an object through kubernetes_manifest.
	ObjectCarrier binding.Carrier = objectCarrier{}
	// AppliedCarrier manages, through kubectl, an object that kubernetes_manifest cannot send.
	AppliedCarrier binding.Carrier = kubectlCarrier{}
	// PatchCarrier holds some fields of someone else's object, through kubectl.
	PatchCarrier binding.Carrier = kubectlCarrier{patch: true}
	// LookupCarrier reads one object.
	LookupCarrier binding.Carrier = lookupCarrier{}
	// ListLookupCarrier reads the objects that match selectors.
	ListLookupCarrier binding.Carrier = listLookupCarrier{}
	// ProviderCarrier is that of the library's own provider, which puts the others' constructs onto its own blocks.
	ProviderCarrier binding.Carrier = providerCarrier{}
)

type objectCarrier struct{}

func (objectCarrier) Blocks() binding.Blocks {
	return binding.Blocks{"wait": {"condition": {}}, "field_manager": {}, "timeouts": {}}
}

func (objectCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	var b objects.Builder
	r := e.Definition.Schema()
	object := b.Build(r, values)
	attributes := map[string]any{"manifest": keepByteOrderMarks(object)}
	if object == nil {
		attributes["manifest"] = objects.Opaque(values)
	}
	warnOfNoNamespace(&b.Problems, r, object)
	for _, at := range b.Undeclared {
		b.Errorf(ruleid.UndeclaredField, at, "kubernetes_manifest sends only the fields that the CRD declares; deploy through the fleetcdk provider, set this one with a %sPatch, or render the object as YAML", r.GoName)
	}
	if wait, ok := values[optionWait].(map[string]any); ok {
		attributes["wait"] = waitBlock(&b.Problems, wait)
	}
	if timeouts, ok := values[optionTimeouts].(map[string]any); ok {
		checkTimeouts(&b.Problems, timeouts)
		attributes["timeouts"] = timeouts
	}
	if manager, ok := values[optionFieldManager].(map[string]any); ok {
		attributes["field_manager"] = manager
	}
	if fields := computedFields(b.Computed, values[optionComputedFields]); fields != nil {
		attributes["computed_fields"] = fields
	}
	if live, ok := e.State.(*companion); ok {
		live.set(query(objects.Identify(object)))
	}
	return attributes, b.About(object)
}

// warnOfNoNamespace is no error, because kubectl and Flux would supply one to the rendered object.
func warnOfNoNamespace(p *objects.Problems, r *schema.Resource, object map[string]any) {
	if metadata := objects.Member(object, "metadata"); metadata != nil && metadata["namespace"] == nil && r.Kubernetes != nil && r.Kubernetes.Namespaced {
		p.Findings = append(p.Findings, check.Finding{Rule: ruleid.NoNamespace, Severity: check.Warning, Field: "metadata.namespace",
			Message: "a " + r.Kubernetes.Kind + " cannot be deployed without a namespace, as the provider assumes none; set one"})
	}
}

func (objectCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	if e.Definition.Schema().Untyped() {
		return steps
	}
	if isLeftOut(steps) {
		return liveReference(readBack(e), steps)
	}
	return inObject([]binding.Step{binding.Attribute("object")}, steps)
}

// isLeftOut reports whether a path leads to what the server writes, which the provider leaves out of a managed object.
func isLeftOut(steps []binding.Step) bool {
	if steps[0] == binding.Attribute("metadata") && len(steps) > 1 {
		name, _ := steps[1].(binding.Attribute)
		return kube.IsServerMetadata(string(name))
	}
	return steps[0] == binding.Attribute("status")
}

// readBack gives the data source that reads a managed object once it is applied, and makes it on first use.
func readBack(e *binding.Element) (live *companion) {
	jsii.Exclusive(func() {
		if live, _ = e.State.(*companion); live != nil {
			return
		}
		live = newReadBack(e, readerDefinition)
		e.State = live
		e.Refresh()
	})
	return live
}

func newReadBack(e *binding.Element, reader *binding.Definition) *companion {
	resource := e.Construct().(cdktf.TerraformResource)
	if objects.IsRepeated(resource) {
		e.Report(check.Finding{Rule: ruleid.BadOption, Severity: check.Error, Field: "status",
			Message: "with Count or ForEach there is no one object whose status or uid could be read; use a lookup"})
	}
	return newLiveReader(reader, resource, resource.Provider())
}

func liveReference(live *companion, steps []binding.Step) []binding.Step {
	return inObject([]binding.Step{binding.From{Construct: live.element}, binding.Attribute("objects"), binding.Index(0)}, steps)
}

// optionalMetadata is missing from a custom resource where it is unset, while every other field is null.
var optionalMetadata = []binding.Step{binding.Attribute("labels"), binding.Attribute("annotations"),
	binding.Attribute("finalizers"), binding.Attribute("ownerReferences")}

// inObject continues a path that leads to a Kubernetes object.
func inObject(object, steps []binding.Step) []binding.Step {
	all := slices.Concat(object, steps)
	if len(steps) == 2 && steps[0] == binding.Attribute("metadata") && slices.Contains(optionalMetadata, steps[1]) {
		return append(all, binding.OrNull{})
	}
	return all
}
