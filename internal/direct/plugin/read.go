package plugin

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// Read writes drift into the attributes, where Terraform shows it against the configuration.
func (h *held) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	state, m := blockOf(req.State.Raw), recall(ctx, req.Private)
	r := &reporter{to: &resp.Diagnostics, ref: state.ref}
	live, err := h.client.Get(cluster.Probing(ctx), state.ref)
	switch {
	case errors.Is(err, cluster.ErrUnknown) && !m.Unread:
		r.warn(direct.UnknownDriftWarning, err.Error())
		return
	case err != nil:
		r.fail("Cannot read the object", err)
		return
	case live == nil:
		resp.State.RemoveResource(ctx)
		return
	}
	h.refreshed.Store(state.ref, live)
	m.Resumed = fields.Text(live, resumedMark...)
	if h.patch {
		m.Resumed = ""
	}
	if fields.Get(live, "metadata", "deletionTimestamp") != nil {
		r.warn(direct.DeletingWarning, "it stays in the state until it is gone; a plan after that creates it again")
	}

	changes := map[string]any{}
	switch applied := m.applied(state); {
	case m.Unread:
		owned := fields.Owned(live, cmp.Or(m.Former, state.manager()))
		owned = fields.With(withoutAnnotation(owned, resumedMark), state.ref.Name, "metadata", "name")
		owned["apiVersion"], owned["kind"] = state.ref.APIVersion, state.ref.Kind
		if state.ref.Namespace != "" {
			owned = fields.With(owned, state.ref.Namespace, "metadata", "namespace")
		}
		changes, m.Unread = state.attributes(owned), false
	case m.Adopting: // Nothing has been applied that could drift. The plan compares with the live object.
	case live["apiVersion"] != state.ref.APIVersion:
		r.warn(direct.UnknownDriftWarning, "the server no longer has this kind in "+state.ref.APIVersion+"; change apiVersion to "+fields.Text(live, "apiVersion"))
	case m.Applied != nil || fields.Digest(live) != m.Digest:
		r.saw(applied, live)
		drifted, sure, err := h.drift(ctx, r, state, applied, live, m)
		if err != nil {
			r.fail("Cannot compare the object", err)
			return
		}
		if m.Applied, m.Digest = nil, ""; !reflect.DeepEqual(drifted, applied) {
			m.Applied = applied
		} else if sure {
			m.Digest = fields.Digest(live)
		}
		if !reflect.DeepEqual(drifted, state.object) {
			changes = state.attributes(drifted)
		}
	}
	if changes["uid"] = uidOf(live); len(changes) > 1 || uidOf(live) != state.UID {
		resp.State.Raw = withAttributes(req.State.Raw, req.State.Raw.Type(), changes)
	}
	m.save(ctx, resp.Private)
}

// drift gives the applied object as the live one has it. It is not sure where the server would not judge.
func (h *held) drift(ctx context.Context, r *reporter, state *block, applied, live map[string]any, m memory) (_ map[string]any, sure bool, _ error) {
	request := h.request(state, applied, applied, live, m)
	answer, err := h.client.Apply(ctx, request, cluster.Write{Manager: state.manager(), Force: true, DryRun: true})
	if sure = err == nil; !sure {
		if !cluster.IsRefusal(err) && !apierrors.IsForbidden(err) && !apierrors.IsNotFound(err) {
			return nil, false, err
		}
		r.warn("Drift is judged without the server", "the object has changed since it was applied, and a dry run is refused, "+
			"so a difference in spelling may show as drift: "+r.explain(err))
		answer = fields.Guess(request, live)
	}
	if h.patch && fields.Get(applied, autoUpdate...) == nil && !reflect.DeepEqual(fields.Get(answer, autoUpdate...), fields.Get(live, autoUpdate...)) {
		applied = fields.With(applied, "false", autoUpdate...)
	}
	return fields.Drift(applied, answer, live, state.manager()), sure, nil
}
