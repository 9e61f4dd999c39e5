package plugin

import (
	"context"
	"maps"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

// stateVersion is the version of every resource's state, with their memory. When it goes up, UpgradeState must read every earlier one.
const stateVersion = 1

// held is both resources: fields that one manager applies, which make a whole object or patch someone else's.
type held struct {
	*session
	patch bool
}

var _ interface {
	resource.ResourceWithValidateConfig
	resource.ResourceWithModifyPlan
	resource.ResourceWithImportState
	resource.ResourceWithMoveState
} = (*held)(nil)

func (h *held) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	if resp.TypeName = direct.Object; h.patch {
		resp.TypeName = direct.Patch
	}
}

func (h *held) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	text := func(doc string) schema.Attribute { return schema.StringAttribute{Optional: true, Description: doc} }
	flag := func(doc string) schema.Attribute { return schema.BoolAttribute{Optional: true, Description: doc} }
	resp.Schema.Version = stateVersion
	resp.Schema.Attributes = map[string]schema.Attribute{
		"manifest": schema.DynamicAttribute{Required: true, Description: "The fields to apply, with apiVersion, kind and metadata.name."},
		direct.SecretValues: schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.MapType{ElemType: types.StringType},
			Description: `The data and stringData of Secrets, each under its JSON pointer in the manifest, such as "/data".`},
		"field_manager":   schema.StringAttribute{Required: h.patch, Optional: !h.patch, Description: "The name that owns the fields."},
		"force_conflicts": flag("False makes it an error to change a field that another manager owns."),
		"keep_on_destroy": flag("True has a destroy leave the cluster as it is."),
		"uid":             schema.StringAttribute{Computed: true, Description: "The object's uid."},
	}
	if h.patch {
		return
	}
	condition := map[string]schema.Attribute{"type": schema.StringAttribute{Required: true}, "status": schema.StringAttribute{Required: true}}
	maps.Copy(resp.Schema.Attributes, map[string]schema.Attribute{
		"owner":           text("Names this resource in an annotation, by which an apply knows an object that an interrupted one has made."),
		"allow_replace":   flag("True lets a change replace an object that holds data or a cluster."),
		"computed_fields": schema.ListAttribute{Optional: true, ElementType: types.StringType, Description: "Paths that others may change."},
		"timeouts":        timeoutsAttribute(defaultTimeout),
		"wait": schema.SingleNestedAttribute{Optional: true, Description: "What must hold before an apply goes on.", Attributes: map[string]schema.Attribute{
			"condition": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: condition}},
			"fields":    schema.MapAttribute{Optional: true, ElementType: types.StringType, Description: "Regular expressions, by path."},
			"rollout":   flag("For a Deployment, StatefulSet or DaemonSet."),
		}},
	})
}

func timeoutsAttribute(unset time.Duration) schema.Attribute {
	text := schema.StringAttribute{Optional: true}
	return schema.SingleNestedAttribute{Optional: true, Description: "Go durations, each " + unset.String() + " unless set.",
		Attributes: map[string]schema.Attribute{"create": text, "update": text, "delete": text}}
}

func (h *held) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if err := blockOf(req.Config.Raw).validate(); err != nil {
		resp.Diagnostics.AddError("Bad input", err.Error())
	}
}
