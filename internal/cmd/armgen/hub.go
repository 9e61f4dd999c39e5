package main

import (
	"slices"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/schema"
)

// hubDescription is one of GKE Hub's resources, which only the library's own provider deploys. Its fields have the REST API's names.
type hubDescription struct {
	goName, terraformType string
	// manages and reads are the rest of the first sentence about the construct, and about its lookup.
	manages, reads string
	// fields are those that the service gives back. inputs and lookupInputs are only sent.
	fields, inputs, lookupInputs []*schema.Field
}

func (d hubDescription) resources() []*schema.Resource {
	const needs = "\nIts stack needs the fleetcdk provider."
	address := []*schema.Field{
		required("membershipId", text),
		noted(optional("project", text), "Unset, it is the provider's."),
		optional("location", defaulting(text, "global")),
	}
	id := noted(output("id", text), "The membership's full name. It stays known during an update.")
	construct := schema.Resource{
		GoName:   d.goName,
		Doc:      d.manages + needs,
		Mode:     schema.ModeResource,
		Type:     d.terraformType,
		Provider: schema.Provider{Name: direct.Name, Source: direct.Source},
		Carrier:  schema.CarrierHub,
		Root:     object(slices.Concat(address, d.fields, d.inputs, []*schema.Field{id, timeouts()})...),
	}
	found := slices.Concat(address, d.lookupInputs)
	for _, f := range d.fields {
		found = append(found, output(f.Name, f.Type))
	}
	lookup := construct
	lookup.Lookup, lookup.Mode, lookup.Doc, lookup.Root = true, schema.ModeData, d.reads+needs, object(append(found, output("id", text))...)
	return []*schema.Resource{&construct, &lookup}
}
