package plugin

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

// Read writes drift into the body, where Terraform shows it against the configuration.
func (c cloudResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	state, m := c.blockOf(req.State.Raw, &resp.Diagnostics), load[cloudMemory](ctx, req.Private, cloudMemoryKey)
	ctx, cancel := limited(ctx, cloudReadTimeout)
	defer cancel()
	answer, err := state.service.Get(ctx, state.Resource)
	switch {
	case errors.Is(err, cloud.ErrUnknown) && state.Output != nil:
		state.Warn(direct.UnknownDriftWarning, err.Error())
		return
	case err != nil:
		state.fail(ctx, "Cannot read the resource", err)
		return
	case answer == nil:
		resp.State.RemoveResource(ctx)
		return
	}
	c.session.refreshed.Store(state.ID, nil)
	changes, body := state.answered(answer), state.service.Inputs(state.Resource, answer)
	if !m.Adopting {
		body = cloud.Drifted(m.Applied, m.Base, body)
	}
	if !reflect.DeepEqual(body, state.Body) {
		changes["body"] = body
	}
	resp.State.Raw = withAttributes(req.State.Raw, req.State.Raw.Type(), changes)
}

// cloudLookup is the data source of a cloudType.
type cloudLookup struct{ resource cloudResource }

func (l cloudLookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = l.resource.name
}

func (cloudLookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"address": schema.MapAttribute{Required: true, ElementType: types.StringType},
		"id":      schema.StringAttribute{Computed: true},
		"parts":   schema.MapAttribute{Computed: true, ElementType: types.StringType},
		"output":  schema.DynamicAttribute{Computed: true},
	}
}

func (l cloudLookup) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	b := l.resource.blockOf(req.Config.Raw, &resp.Diagnostics)
	ctx, cancel := limited(ctx, cloudReadTimeout)
	defer cancel()
	var answer cloud.Object
	var err error
	if b.ID, b.Address, err = b.locate(); err == nil {
		answer, err = cloud.Existing(b.service.Get(ctx, b.Resource))
	}
	if errors.Is(err, cloud.ErrUnknown) {
		err = fmt.Errorf("%w; have the lookup depend on what they come from, so that it is read then", err)
	}
	if err != nil {
		b.fail(ctx, "Cannot read the resource", err)
		return
	}
	resp.State.Raw = withAttributes(req.Config.Raw, req.Config.Raw.Type(), b.answered(answer))
}
