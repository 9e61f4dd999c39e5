package main

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	settings "github.com/hashicorp/terraform-plugin-framework/provider/schema"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/plugin"
	"github.com/fleetcdk/fleetcdk/schema"
)

// ownProvider describes the library's provider, from the schema that it gives Terraform.
func ownProvider() *schema.Unit {
	var response provider.SchemaResponse
	plugin.New().Schema(context.Background(), provider.SchemaRequest{}, &response)
	response.Schema.Attributes["alias"] = settings.StringAttribute{Optional: true, Description: "Set on a further provider, which a construct must name as its Provider."}
	return &schema.Unit{Resources: []*schema.Resource{{
		GoName: "FleetcdkProvider", Mode: schema.ModeProvider, Type: direct.Name, Carrier: schema.CarrierProvider,
		Doc: "is the library's own provider. It deploys the Kubernetes objects, patches and lookups that are added to its stack after it,\n" +
			"and the Arm and Hub constructs. It takes ClusterRoles and their bindings too unless the stack has a kubernetes provider,\n" +
			"and feature memberships unless it has a google one. The first synth builds it.",
		Provider: schema.Provider{Name: direct.Name, Source: direct.Source}, Root: objectOf(response.Schema.Attributes),
	}}}
}

func objectOf(attributes map[string]settings.Attribute) *schema.Type {
	object := &schema.Type{Kind: schema.Object}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		a, t := attributes[name], &schema.Type{Kind: schema.String}
		switch a := a.(type) {
		case settings.BoolAttribute:
			t = &schema.Type{Kind: schema.Bool}
		case settings.ListAttribute:
			t = &schema.Type{Kind: schema.List, Elem: t}
		case settings.MapAttribute:
			t = &schema.Type{Kind: schema.Map, Elem: t}
		case settings.SingleNestedAttribute:
			t = objectOf(a.Attributes)
		}
		object.Fields = append(object.Fields, &schema.Field{Name: name, Type: t, Required: a.IsRequired(), Optional: a.IsOptional(), Doc: a.GetDescription()})
	}
	return object
}
