package plugin

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

func (c cloudResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	if err := c.adopt(ctx, req.ID, &resp.State, resp.Private); err != nil {
		resp.Diagnostics.AddError("Bad import ID", err.Error())
	}
}

func (c cloudResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
		state, _ := cloud.Decode(req.SourceRawState.JSON) // No service finds an ID in nil.
		id := c.service(c.session).Moved(req.SourceTypeName, state)
		if id == "" {
			resp.Diagnostics.AddError("Cannot move the resource", "The state of this "+req.SourceTypeName+" holds nothing that could move to a "+c.name+".")
		} else if err := c.adopt(ctx, id, &resp.TargetState, resp.TargetPrivate); err != nil {
			resp.Diagnostics.AddError("Cannot move the resource", err.Error())
		}
	}}}
}

// adopt leaves the body and the output to the refresh that follows.
func (c cloudResource) adopt(ctx context.Context, id string, into *tfsdk.State, private privateState) error {
	r, err := c.service(c.session).Parse(id)
	if err != nil {
		return err
	}
	attributes := map[string]any{"id": r.ID, "address": texts(r.Address), "parts": texts(r.Address)}
	maps.Copy(attributes, r.Options)
	t := into.Schema.Type().TerraformType(ctx)
	into.Raw = withAttributes(tftypes.NewValue(t, nil), t, attributes)
	store(ctx, private, cloudMemoryKey, cloudMemory{Adopting: true})
	return nil
}
