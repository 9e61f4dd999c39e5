package plugin

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

func (c cloudResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	want := c.blockOf(req.Plan.Raw, &resp.Diagnostics)
	ctx, cancel := cloudLimited(ctx, want.Timeouts.Create)
	defer cancel()
	var answer cloud.Object
	var err error
	if want.ID, want.Address, err = want.locate(); err == nil {
		answer, err = want.service.Create(ctx, want.Resource)
	}
	if errors.Is(err, cloud.ErrExists) {
		answer, err = nil, fmt.Errorf("%w. To take it over, give that ID to the construct's ImportFrom", err)
	}
	if err != nil {
		want.fail(ctx, "Cannot create the resource", err)
	}
	if answer != nil {
		resp.State.Raw = withAttributes(req.Plan.Raw, req.Plan.Raw.Type(), want.answered(answer))
		store(ctx, resp.Private, cloudMemoryKey, want.written(answer, err))
	}
}

func (c cloudResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	want, state := c.blockOf(req.Plan.Raw, &resp.Diagnostics), c.blockOf(req.State.Raw, &resp.Diagnostics)
	if want.all["output"] != (unknown{}) {
		resp.State.Raw = req.Plan.Raw
		return
	}
	ctx, cancel := cloudLimited(ctx, want.Timeouts.Update)
	defer cancel()
	want.Output, want.secrets = state.Output, append(want.secrets, state.secrets...)
	answer, err := want.service.Update(ctx, want.Resource, state.Body)
	if err != nil {
		want.fail(ctx, "Cannot update the resource", err)
		m := load[cloudMemory](ctx, req.Private, cloudMemoryKey)
		m.Unfinished = true
		store(ctx, resp.Private, cloudMemoryKey, m)
		return
	}
	resp.State.Raw = withAttributes(req.Plan.Raw, req.Plan.Raw.Type(), want.answered(answer))
	store(ctx, resp.Private, cloudMemoryKey, want.written(answer, nil))
}

// written gives what to remember of a write, and warns of what the service has not kept.
func (b *cloudBlock) written(answer cloud.Object, err error) cloudMemory {
	m := cloudMemory{Applied: b.Body, Base: b.service.Inputs(b.Resource, answer), Unfinished: err != nil}
	if missing := cloud.Missing(b.service.Expected(b.Resource), m.Base); err == nil && len(missing) > 0 {
		b.Warn("The service has not stored all that it was sent", "its answer differs in "+some(missing))
	}
	return m
}

func (c cloudResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	state := c.blockOf(req.State.Raw, &resp.Diagnostics)
	if state.KeepOnDestroy {
		return
	}
	ctx, cancel := cloudLimited(ctx, state.Timeouts.Delete)
	defer cancel()
	if err := state.service.Delete(ctx, state.Resource); err != nil {
		state.fail(ctx, "Cannot delete the resource", err)
	}
}
