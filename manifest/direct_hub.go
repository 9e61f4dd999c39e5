package manifest

import (
	"maps"

	"github.com/aws/constructs-go/constructs/v10"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/schema"
)

// HubCarrier is for generated code. It puts GKE Hub's memberships and their IAM onto the library's own provider.
var HubCarrier binding.Carrier = hubCarrier{}

type blockType struct {
	mode schema.Mode
	name string
}

// hubRoutes holds the routes by the block that a construct's model names.
var hubRoutes = map[blockType]*binding.Route{
	{schema.ModeResource, direct.HubMembership}: binding.NewRoute(schema.ModeResource, direct.HubMembership, ownProvider, hubCarrier{}),
	{schema.ModeData, direct.HubMembership}:     binding.NewRoute(schema.ModeData, direct.HubMembership, ownProvider, hubCarrier{}),
	{schema.ModeResource, direct.HubIamPolicy}:  binding.NewRoute(schema.ModeResource, direct.HubIamPolicy, ownProvider, hubCarrier{}),
	{schema.ModeData, direct.HubIamPolicy}:      binding.NewRoute(schema.ModeData, direct.HubIamPolicy, ownProvider, hubCarrier{}),

	{schema.ModeResource, "google_gke_hub_feature_membership"}: binding.NewRoute(schema.ModeResource, direct.HubFeature, ownProvider, hubFeatureCarrier{}),
}

// hubRouteFor gives the route by which the provider would deploy one of GKE Hub's constructs, or nil for any other.
func hubRouteFor(r *schema.Resource) *binding.Route { return hubRoutes[blockType{r.Mode, r.Type}] }

// hubAddress gives the key in the address for each field that is part of it.
var hubAddress = map[string]string{
	"project": "project", "location": "location", "membershipId": "membershipId", "optionsRequestedPolicyVersion": "policyVersion",
}

type hubCarrier struct{ cloudCarrier }

// Route is always taken, since a model cannot hold the provider's version.
func (hubCarrier) Route(e *binding.Element, _ constructs.Construct) *binding.Route {
	return hubRouteFor(e.Definition.Schema())
}

func (c hubCarrier) Attach(e *binding.Element) {
	switch given := providerOf(e); {
	case given != nil && *given.TerraformResourceType() != direct.Name:
		e.Report(check.Finding{Rule: ruleid.BadOption, Severity: check.Error, Field: "Provider",
			Message: "only the fleetcdk provider deploys this, and Provider names " + *given.TerraformResourceType()})
	case given == nil && appOf(e.Construct()).stackOf(e.Construct().CdktfStack()) == nil:
		e.Report(check.Finding{Rule: ruleid.ProviderOrder, Severity: check.Error,
			Message: "only the fleetcdk provider deploys this; call provider.NewFleetcdkProvider on its stack first"})
	}
	if e.Definition.Schema().Mode == schema.ModeResource {
		c.cloudCarrier.Attach(e)
	}
}

func (c hubCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	r := e.Definition.Schema()
	findings := objects.Fit(r, values)
	attributes := pickOptions(values, map[string]string{"@forceDelete": "force_delete"})
	address := pickOptions(values, hubAddress)
	attributes["address"] = address
	if r.Mode == schema.ModeData {
		if f := r.Root.Field("optionsRequestedPolicyVersion"); f != nil && address["policyVersion"] == nil {
			address["policyVersion"] = f.Type.Default
		}
		return attributes, findings
	}
	findings = append(findings, c.withOptions(e, attributes, values[optionTimeouts])...)
	maps.DeleteFunc(values, func(name string, _ any) bool { return hubAddress[name] != "" || r.Root.Field(name).Option() })
	attributes["body"] = keepByteOrderMarks(values)
	return attributes, findings
}

func (hubCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	first, _ := steps[0].(binding.Attribute)
	switch last := steps[len(steps)-1]; {
	case first == "optionsRequestedPolicyVersion":
		return append(inParts("policyVersion"), binding.Function("tonumber"))
	case hubAddress[string(first)] != "":
		return inParts(hubAddress[string(first)])
	case first == "id", first == "name": // An update leaves the output unknown, and so would replace whatever has the name in its address.
		return []binding.Step{binding.Attribute("id")}
	case first == "updateMask", last == binding.Attribute("membershipCrManifest"): // Google does not give them back.
		return append(append([]binding.Step{binding.Attribute("body")}, steps...), binding.OrNull{})
	}
	return inOutput(e, steps)
}
