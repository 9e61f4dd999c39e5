package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// Hive deletes the objects of a set in the mode Sync when that set goes, even if another set of the cluster has them too.
// It lists them in the cluster's ClusterSync, and forgets them once it has seen the set in the mode Upsert.

var clusterSyncs = cluster.Ref{APIVersion: "hiveinternal.openshift.io/v1alpha1", Kind: "ClusterSync", Namespace: cluster.AllNamespaces}

func (h *held) isSucceeded(state, want *block) bool {
	return !h.patch && kube.IsSuccessor(want.object, state.object)
}

// succeed creates a SyncSet, and then removes the SelectorSyncSet that the resource was, so that the cluster keeps its objects
// throughout. It is an update, because Terraform would destroy first or, told otherwise, find a cycle. It can be run again after a failure.
func (h *held) succeed(ctx context.Context, r *reporter, want, state *block) (live map[string]any, m memory, err error) {
	if live, m, err = h.create(ctx, r, want); err != nil {
		return nil, m, err
	}
	old, err := h.client.Get(ctx, state.ref)
	if old == nil || state.UID != "" && uidOf(old) != state.UID {
		return live, m, err
	}
	r.saw(old)
	if err := h.disarm(ctx, r, state.ref, want.ref.Namespace); err != nil {
		return nil, m, err
	}
	return live, m, h.remove(ctx, old)
}

// disarm returns once Hive would delete nothing of a set's from the clusters of a namespace.
func (s *session) disarm(ctx context.Context, r *reporter, set cluster.Ref, namespace string) error {
	if elsewhere, err := s.tracking(ctx, set.Name, func(n string) bool { return n != namespace }); err != nil {
		return err
	} else if len(elsewhere) > 0 {
		r.warn("Other clusters may keep the set's objects", "the set before it also selected "+some(elsewhere)+"; delete its objects there if they are not meant to have them")
	}
	if _, err := s.client.Merge(ctx, set, map[string]any{"spec": map[string]any{"resourceApplyMode": "Upsert"}}, ""); err != nil {
		return err
	}
	return s.poll(ctx, set, nil, func(map[string]any) (string, error) {
		waiting, err := s.tracking(ctx, set.Name, func(n string) bool { return n == namespace })
		if len(waiting) == 0 {
			return "", err
		}
		return "Hive would still delete the SelectorSyncSet's objects from " + some(waiting) + "; deploy again once that cluster is running", nil
	})
}

// tracking names the clusters, of some namespaces, from which Hive would delete a SelectorSyncSet's objects.
func (s *session) tracking(ctx context.Context, set string, in func(namespace string) bool) (names []string, _ error) {
	all, err := s.client.List(ctx, clusterSyncs, "", "")
	if err != nil && !errors.Is(err, cluster.ErrNoKind) {
		return nil, fmt.Errorf("asking Hive whether it would delete the set's objects: %w", err)
	}
	for _, sync := range all {
		statuses, _ := fields.Get(sync, "status", "selectorSyncSets").([]any)
		if ref := cluster.RefOf(sync); in(ref.Namespace) && slices.ContainsFunc(statuses, func(status any) bool {
			return fields.Text(status, "name") == set && !kube.IsEmpty(fields.Get(status, "resourcesToDelete"))
		}) {
			names = append(names, ref.Namespace+"/"+ref.Name)
		}
	}
	return names, nil
}
