package plugin

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

func (h *held) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	state, m := blockOf(req.State.Raw), recall(ctx, req.Private)
	if state.KeepOnDestroy {
		return
	}
	r := &reporter{to: &resp.Diagnostics, ref: state.ref}
	ctx, cancel := limited(ctx, state.Timeouts.Delete)
	defer cancel()

	live, err := h.client.Get(ctx, state.ref)
	r.saw(m.applied(state), live)
	switch {
	case live == nil || state.UID != "" && uidOf(live) != state.UID:
	case h.patch:
		err = h.release(ctx, r, live, state.manager())
	case fields.Text(live, resumedMark...) != m.Resumed:
		r.warn("The object is not deleted", "the resource that replaces this one has taken it up")
	default:
		err = h.remove(ctx, live)
	}
	if err != nil && h.patch {
		r.fail("Cannot release the patch", err)
	} else if err != nil {
		r.fail("Cannot delete the object", err)
	}
}

// release applies no fields, which gives them all up. If the object is not valid without them, only their owner goes.
func (h *held) release(ctx context.Context, r *reporter, live map[string]any, manager string) error {
	bare := fields.With(cluster.RefOf(live).Bare(), uidOf(live), "metadata", "uid")
	after, err := h.client.Apply(ctx, bare, cluster.Write{Manager: manager})
	if cluster.IsRefusal(err) {
		r.warn("The patched fields keep their values", "the object is not valid without them: "+r.explain(err))
		after, err = h.setOwners(ctx, live, func(live map[string]any) []any { return fields.Disowned(live, manager) })
	}
	if err == nil {
		_, err = h.handBack(ctx, live, after)
	}
	return err
}

func (s *session) remove(ctx context.Context, live map[string]any) error {
	ref := cluster.RefOf(live)
	aggregated := ref.GroupKind() == "ClusterRole."+kube.RBACGroup && live["aggregationRule"] != nil
	if aggregated {
		// The controller applies the rules from its cache, and so would create the role again. First it must stop caring.
		// If that is refused, the watch below still holds.
		_, _ = s.client.Merge(ctx, ref, map[string]any{"aggregationRule": nil, "metadata": map[string]any{"uid": uidOf(live)}}, "")
	}
	if err := s.client.Delete(ctx, ref, uidOf(live)); err != nil {
		return err
	}
	if err := s.awaitGone(ctx, ref, uidOf(live)); err != nil {
		return err
	}
	if definedKind(live) != "" {
		s.client.ForgetKinds()
	}
	if aggregated {
		return s.keepDeleted(ctx, ref)
	}
	return nil
}

// aggregationDelay is how long a request that the aggregation controller has already decided on is watched for.
const aggregationDelay = 2 * time.Second

func (s *session) keepDeleted(ctx context.Context, ref cluster.Ref) error {
	for quiet := time.Now(); time.Since(quiet) < aggregationDelay && pause(ctx, aggregationDelay/10); {
		live, err := s.client.Get(ctx, ref)
		if isRemnant(live) {
			quiet, err = time.Now(), s.client.Delete(ctx, ref, uidOf(live))
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// isRemnant reports whether an object is a role that the aggregation controller alone has made.
func isRemnant(live map[string]any) bool {
	return slices.Equal(fields.Managers(live), []string{"clusterrole-aggregation-controller"}) && live["aggregationRule"] == nil
}

func (s *session) awaitGone(ctx context.Context, ref cluster.Ref, uid string) error {
	return s.poll(ctx, ref, nil, func(live map[string]any) (string, error) {
		if uidOf(live) != uid {
			return "", nil
		}
		finalizers, _ := fields.Get(live, "metadata", "finalizers").([]any)
		ofNamespace, _ := fields.Get(live, "spec", "finalizers").([]any)
		return fmt.Sprintf("it is being deleted, and waits for the finalizers %q", slices.Concat(finalizers, ofNamespace)), nil
	})
}
