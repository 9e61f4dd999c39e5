package manifest

import (
	"maps"
	"slices"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/arm"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/schema"
)

var (
	azureRoute       = binding.NewRoute(schema.ModeResource, direct.AzureResource, ownProvider, azureCarrier{})
	azureLookupRoute = binding.NewRoute(schema.ModeResource, direct.AzureLookup, ownProvider, azureCarrier{})
)

// azureCarrier puts the constructs of package arm, and their lookups, onto the provider.
type azureCarrier struct{ cloudCarrier }

func (c azureCarrier) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	r := e.Definition.Schema()
	request, findings := arm.NewRequest(r, values)
	if request == nil {
		return map[string]any{}, findings
	}
	attributes := map[string]any{"type": r.ARM.Type, "address": request.Address}
	if r.Lookup {
		return attributes, findings
	}
	attributes["body"] = keepByteOrderMarks(request.Body)
	maps.Copy(attributes, pickOptions(values, map[string]string{"@forceDelete": "force_delete"}))
	for name, aside := range map[string]map[string]any{direct.SecretValues: request.Secrets, direct.KeyVaultValues: request.KeyVault} {
		if len(aside) > 0 {
			attributes[name] = keepByteOrderMarks(aside)
		}
	}
	return attributes, append(findings, c.withOptions(e, attributes, values[optionTimeouts])...)
}

func (azureCarrier) Reference(e *binding.Element, steps []binding.Step) []binding.Step {
	first, _ := steps[0].(binding.Attribute)
	switch name := string(first); {
	case name == "id", name == "type":
		return steps
	case arm.IsAddress(e.Definition.Schema(), name):
		return inParts(name)
	case arm.InProperties(name):
		steps = slices.Concat([]binding.Step{binding.Attribute("properties")}, steps)
	}
	return inOutput(e, steps)
}
