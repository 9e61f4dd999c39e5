package plugin

import (
	"context"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// resumedMark is set when a create takes up an object that is there already. Under create_before_destroy
// that is the very object which Terraform goes on to delete, and the mark tells the deletion that it has a new holder.
var resumedMark = []string{"metadata", "annotations", "fleetcdk/resumed"}

var autoUpdate = []string{"metadata", "annotations", kube.AutoUpdate}

func uidOf(object map[string]any) string { return fields.Text(object, "metadata", "uid") }

// request gives what is sent to apply an object over the live one. Before is what was applied last, or nil.
func (h *held) request(b *block, object, before, live map[string]any, m memory) map[string]any {
	for _, text := range b.ComputedFields {
		// What others have made of such a field stays, until the program itself changes it.
		if path, err := pathOf(text); err == nil && before != nil && fields.Get(object, path...) != nil &&
			reflect.DeepEqual(fields.Get(object, path...), fields.Get(before, path...)) {
			object = fields.With(object, within(fields.Get(object, path...), fields.Get(live, path...)), path...)
		}
	}
	if m.Resumed != "" {
		object = fields.With(object, m.Resumed, resumedMark...)
	}
	// The server undoes a patch of its own flow control unless this is "false".
	if h.patch && b.ref.Group() == kube.FlowGroup && object["spec"] != nil && fields.Get(live, autoUpdate...) != nil && fields.Get(object, autoUpdate...) == nil {
		object = fields.With(object, "false", autoUpdate...)
	}
	if live == nil {
		return object
	}
	// With the uid, the apply cannot create the object or change its successor.
	return fields.With(fields.Unemptied(object, live, b.manager()), uidOf(live), "metadata", "uid")
}

// emptied gives what an object must become after an apply of the request, or nil if it is as it should be. See fields.Unemptied.
func emptied(b *block, before, answer map[string]any) map[string]any {
	after := fields.Emptied(b.object, before, answer, b.manager())
	if reflect.DeepEqual(after, answer) {
		return nil
	}
	return after
}

// apply sends the request and, in the rare case that needs them, the steps that follow it.
func (h *held) apply(ctx context.Context, b *block, before, live map[string]any, m memory) (map[string]any, error) {
	for patched := false; ; {
		answer, err := h.client.Apply(ctx, h.request(b, b.object, before, live, m), b.write())
		if err != nil || patched || live == nil || emptied(b, before, answer) == nil {
			return answer, err
		}
		live, err = h.client.Overwrite(ctx, emptied(b, before, answer), cluster.Write{Manager: b.manager()})
		if patched = err == nil; apierrors.IsConflict(err) {
			live = answer
		} else if err != nil {
			return nil, err
		}
	}
}

// within gives the live values of the fields that ours has, so that no others become ours.
func within(ours, live any) any {
	members, isMap := ours.(map[string]any)
	if !isMap || live == nil {
		return live
	}
	out := map[string]any{}
	for key, member := range members {
		if value := within(member, fields.Get(live, key)); value != nil {
			out[key] = value
		}
	}
	return out
}

// setOwners rewrites an object's managedFields. It gives nil if the object is gone.
func (s *session) setOwners(ctx context.Context, live map[string]any, entries func(live map[string]any) []any) (map[string]any, error) {
	for ref := cluster.RefOf(live); live != nil; {
		now := entries(live)
		if had, _ := fields.Get(live, "metadata", "managedFields").([]any); reflect.DeepEqual(now, had) {
			break
		}
		if len(now) == 0 { // The server takes an empty list for no change.
			now = []any{map[string]any{}}
		}
		changed, err := s.client.Merge(ctx, ref, map[string]any{"metadata": map[string]any{
			"managedFields": now, "resourceVersion": fields.Get(live, "metadata", "resourceVersion")}}, "")
		if !apierrors.IsConflict(err) {
			return changed, err
		}
		if live, err = s.client.Get(ctx, ref); err != nil {
			return nil, err
		}
	}
	return live, nil
}

// handBack gives a flow-control object back to the server's own controller, once no patch holds its annotation.
func (h *held) handBack(ctx context.Context, before, after map[string]any) (map[string]any, error) {
	ref := cluster.RefOf(after)
	if !h.patch || ref.Group() != kube.FlowGroup || !fields.IsOwned(before, autoUpdate...) || fields.IsOwned(after, autoUpdate...) {
		return after, nil
	}
	return h.client.Merge(ctx, ref, fields.With(nil, "true", autoUpdate...), "api-priority-and-fairness-config-producer-v1")
}
