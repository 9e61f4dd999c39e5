package plugin

import (
	"context"
	"maps"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

// The limits on a write that has no timeout of its own, and on a read.
const (
	cloudTimeout     = 30 * time.Minute
	cloudReadTimeout = "5m"
)

// cloudType is one Terraform type that calls a cloud.
type cloudType struct {
	name    string
	service func(*session) cloud.Service
	// options holds the attributes that only this type has.
	options               map[string]schema.Attribute
	hasBody, isDataSource bool
}

var (
	azureType   = schema.StringAttribute{Required: true, Description: `Such as "Microsoft.KubernetesConfiguration/extensions".`}
	forceDelete = schema.BoolAttribute{Optional: true, Description: "True forces a destroy."}
	textsType   = types.MapType{ElemType: types.StringType}
)

var cloudTypes = []cloudType{
	{name: direct.AzureResource, service: func(s *session) cloud.Service { return s.azure.Resources() }, hasBody: true, options: map[string]schema.Attribute{
		"type": azureType, "force_delete": forceDelete,
		direct.SecretValues: schema.MapAttribute{Optional: true, Sensitive: true, ElementType: textsType,
			Description: `Secret fields, under the JSON pointer of the object in the body that gets them, such as "/properties/azureBlob".`},
		direct.KeyVaultValues: schema.MapAttribute{Optional: true, ElementType: types.MapType{ElemType: textsType},
			Description: "The same, with a vaultId, a name and any version in place of each value."},
	}},
	{name: direct.AzureLookup, service: func(s *session) cloud.Service { return s.azure.Lookups() }, options: map[string]schema.Attribute{"type": azureType}},
	{name: direct.HubMembership, service: func(s *session) cloud.Service { return s.google.Memberships() }, hasBody: true, isDataSource: true,
		options: map[string]schema.Attribute{"force_delete": forceDelete}},
	{name: direct.HubIamPolicy, service: func(s *session) cloud.Service { return s.google.Policies() }, hasBody: true, isDataSource: true},
	{name: direct.HubFeature, service: func(s *session) cloud.Service { return s.google.Features() }, hasBody: true,
		options: map[string]schema.Attribute{"deletion_policy": schema.StringAttribute{Optional: true, Description: "DELETE, ABANDON or PREVENT."}}},
}

// cloudResource drives a cloud.Service.
type cloudResource struct {
	session *session
	cloudType
}

var _ interface {
	resource.ResourceWithValidateConfig
	resource.ResourceWithModifyPlan
	resource.ResourceWithImportState
	resource.ResourceWithMoveState
} = cloudResource{}

func (c cloudResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = c.name
}

func (c cloudResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Version = stateVersion
	resp.Schema.Attributes = map[string]schema.Attribute{
		"address":         schema.MapAttribute{Required: true, ElementType: types.StringType, Description: "The names that pick the resource out."},
		"keep_on_destroy": schema.BoolAttribute{Optional: true, Description: "True has a destroy leave the cloud as it is."},
		"timeouts":        timeoutsAttribute(cloudTimeout),
		"id":              schema.StringAttribute{Computed: true, Description: "What an import takes."},
		"parts":           schema.MapAttribute{Computed: true, ElementType: types.StringType, Description: "The address, with its defaults."},
		"output":          schema.DynamicAttribute{Computed: true, Description: "The service's last answer, without secrets."},
	}
	maps.Copy(resp.Schema.Attributes, c.options)
	if c.hasBody {
		resp.Schema.Attributes["body"] = schema.DynamicAttribute{Required: true, Description: "The fields to send."}
	}
}

func (c cloudResource) ValidateConfig(_ context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	b := c.blockOf(req.Config.Raw, &resp.Diagnostics)
	if body := b.all["body"]; c.hasBody && b.Body == nil && body != (unknown{}) {
		resp.Diagnostics.AddError("Bad input", "body must be an object")
	}
	if err := b.Timeouts.validate(); err != nil {
		resp.Diagnostics.AddError("Bad input", err.Error())
	}
}

// cloudMemory is what a cloud resource keeps in its private state. It is stored data: see stateVersion.
type cloudMemory struct {
	// Applied is the body that was last written, and Base the Inputs of the answer to it.
	Applied cloud.Object `json:"applied,omitempty"`
	Base    cloud.Object `json:"base,omitempty"`
	// Adopting is set from an import or a move until the first write.
	Adopting bool `json:"adopting,omitempty"`
	// Unfinished is set after a write that failed, whatever the service has kept of it.
	Unfinished bool `json:"unfinished,omitempty"`
}

const cloudMemoryKey = "cloud"
