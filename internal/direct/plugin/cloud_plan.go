package plugin

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// ModifyPlan leaves the ID of a new resource unknown, so that what refers to a replaced one is made anew with it.
// An unknown output is what tells Update to write.
func (c cloudResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	want := c.blockOf(req.Plan.Raw, &resp.Diagnostics)
	id, parts, err := "", map[string]string(nil), cloud.ErrUnknown
	if !hasUnknown(want.identity()) {
		id, parts, err = want.locate()
	}
	if err != nil && !errors.Is(err, cloud.ErrUnknown) {
		want.fail(ctx, "Bad address", err)
		return
	}
	defer func() {
		if c.hasBody && (len(resp.RequiresReplace) > 0 || !members(resp.Plan.Raw)["output"].IsKnown()) {
			c.session.changing.Store(strings.ToLower(id), true)
		}
	}()
	if req.State.Raw.IsNull() {
		return
	}

	state, m := c.blockOf(req.State.Raw, &resp.Diagnostics), load[cloudMemory](ctx, req.Private, cloudMemoryKey)
	if m.Adopting && state.Output == nil {
		state.fail(ctx, "Cannot plan", errors.New("it has moved here and has not been read yet; plan with a refresh"))
		return
	}
	isSame := err == nil && maps.EqualFunc(parts, state.Address, strings.EqualFold) && strings.EqualFold(id, state.ID)
	switch {
	case !isSame && !reflect.DeepEqual(want.identity(), state.identity()):
		resp.RequiresReplace.Append(path.Root("address"))
		if c.options["type"] != nil {
			resp.RequiresReplace.Append(path.Root("type"))
		}
		return
	case !isSame && err == nil:
		state.Warn("The provider's settings have changed", "the same address now means "+id+". The resource stays where it is, until it is replaced")
	}
	if changed := createOnlyChanges(want, state, m); len(changed) > 0 {
		resp.RequiresReplace.Append(path.Root("body"))
		state.Warn("The resource will be replaced", "only a create can set "+some(changed))
		return
	}

	computed := members(req.State.Raw)
	planned := map[string]any{"id": computed["id"], "parts": computed["parts"], "output": computed["output"]}
	maps.Copy(want.all, map[string]any{"id": state.all["id"], "parts": state.all["parts"], "output": state.all["output"]})
	_, isRefreshed := c.session.refreshed.Load(state.ID)
	_, isChanging := c.session.changing.Load(strings.ToLower(state.ID))
	switch {
	case m.Unfinished || !reflect.DeepEqual(want.content(), state.content()):
		planned["output"] = unknown{}
	case !c.hasBody && (isChanging || !reflect.DeepEqual(want.all, state.all)): // A lookup reads again after what it depends on is written.
		planned["output"] = unknown{}
	case isRefreshed && reflect.DeepEqual(want.all, state.all):
		// Only Terraform's types differ. An apply, which refreshes nothing, must keep to the types of its plan.
		resp.Plan.Raw = req.State.Raw
		return
	}
	resp.Plan.Raw = withAttributes(req.Plan.Raw, req.Plan.Raw.Type(), planned)
}

// createOnlyChanges lists the fields in which the plan asks for what no update can do.
func createOnlyChanges(want, state *cloudBlock, m cloudMemory) (changed []string) {
	stored := state.service.Inputs(state.Resource, state.Output)
	for _, f := range state.service.CreateOnly(state.Resource) {
		given := valueAt(want.all["body"], f.Path)
		wanted := given
		if given == nil {
			wanted = f.Default
		}
		lacks := func(body cloud.Object) bool { return len(cloud.Missing(fields.Get(body, f.Path...), wanted)) > 0 }
		switch {
		case reflect.DeepEqual(given, fields.Get(state.Body, f.Path...)):
		// What the service has and the plan lacks may be a default, unless the program had set it.
		case hasUnknown(given), len(cloud.Missing(wanted, fields.Get(stored, f.Path...))) > 0, lacks(m.Applied) && lacks(stored):
			changed = append(changed, strings.Join(f.Path, "."))
		}
	}
	return changed
}

// valueAt gives unknown for all that lies within it.
func valueAt(value any, path []string) any {
	for _, key := range path {
		if value == (unknown{}) {
			break
		}
		value = fields.Get(value, key)
	}
	return value
}
