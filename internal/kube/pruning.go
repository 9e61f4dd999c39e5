package kube

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// The API groups of Flux's own kinds.
const (
	FluxSourceGroup    = "source.toolkit.fluxcd.io"
	FluxKustomizeGroup = "kustomize.toolkit.fluxcd.io"
	FluxHelmGroup      = "helm.toolkit.fluxcd.io"
)

// Succeeds is an annotation of a SyncSet. It names the SelectorSyncSet, of the same name, whose objects the SyncSet takes over.
const Succeeds = "fleetcdk/succeeds"

// named is what tells an object from the others of its cluster. A part that is no string is empty.
type named struct{ group, kind, namespace, name string }

func nameOf(object any) named {
	text := func(path ...string) string {
		s, _ := Get(object, path...).(string)
		return s
	}
	return named{GroupOf(text("apiVersion")), text("kind"), text("metadata", "namespace"), text("metadata", "name")}
}

func (n named) String() string {
	if n.namespace == "" {
		return n.kind + " " + strconv.Quote(n.name)
	}
	return n.kind + " " + strconv.Quote(n.namespace+"/"+n.name)
}

// IsSuccessor reports whether an object takes over the objects of a set.
func IsSuccessor(object, set map[string]any) bool {
	next, old := nameOf(object), nameOf(set)
	return old.group == HiveGroup && old.kind == "SelectorSyncSet" && next.group == HiveGroup && next.kind == "SyncSet" &&
		next.name == old.name && Get(object, "metadata", "annotations", Succeeds) == old.name
}

// HiveDeletes reports whether an object is a set whose resources Hive deletes when they leave it, or it leaves their cluster.
func HiveDeletes(object any) bool {
	n := nameOf(object)
	return n.group == HiveGroup && (n.kind == "SyncSet" || n.kind == "SelectorSyncSet") && Get(object, "spec", "resourceApplyMode") == "Sync"
}

// LostByDeleting says what goes with an object that is deleted, each loss in a sentence.
func LostByDeleting(object any) []string {
	n, spec := nameOf(object), Get(object, "spec")
	resources, _ := Get(spec, "resources").([]any)
	policy := Get(spec, "deletionPolicy")
	prunes := policy == "Delete" || policy == "WaitForTermination" || (policy == nil || policy == "MirrorPrune") && Get(spec, "prune") == true
	var loss string
	switch {
	case n.group == "" && n.kind == "Namespace":
		loss = "deletes all that it holds"
	case n.group == "apiextensions.k8s.io" && n.kind == "CustomResourceDefinition":
		loss = "deletes every object of its kind"
	case n.group == "" && (n.kind == "PersistentVolumeClaim" || n.kind == "PersistentVolume"):
		loss = "may delete the data of its volume"
	case HiveDeletes(object) && len(resources) > 0:
		loss = "has Hive delete its resources from its clusters; to keep them, first deploy it with the resourceApplyMode Upsert"
	case Get(spec, "suspend") == true:
		return nil
	case n.group == FluxKustomizeGroup && n.kind == "Kustomization" && prunes:
		loss = "has Flux delete all that it has applied; to keep that, first deploy it without pruning"
	case n.group == FluxHelmGroup && n.kind == "HelmRelease":
		loss = "has Flux uninstall its chart"
	default:
		return nil
	}
	return []string{fmt.Sprintf("deleting the %s %s", n, loss)}
}

// FleetNamespace is the label by which a fleet tells its ClusterDeployment from those of the same name.
const FleetNamespace = "fleetcdk/namespace"

// mayLeaveClusters reports whether a set is aimed anew, other than by a fleet's adding FleetNamespace. What is not known yet differs.
func mayLeaveClusters(before, after map[string]any) bool {
	refs, _ := Get(after, "spec", "clusterDeploymentRefs").([]any)
	had, _ := Get(before, "spec", "clusterDeploymentRefs").([]any)
	for _, ref := range had {
		if !slices.ContainsFunc(refs, func(r any) bool { return reflect.DeepEqual(r, ref) }) {
			return true
		}
	}
	was, is := Get(before, "spec", "clusterDeploymentSelector"), Get(after, "spec", "clusterDeploymentSelector")
	labels, _ := Get(is, "matchLabels").(map[string]any)
	for key, value := range labels {
		if old := Get(was, "matchLabels", key); !reflect.DeepEqual(old, value) && (old != nil || key != FleetNamespace) {
			return true
		}
	}
	return Get(is, "matchExpressions") != nil && !reflect.DeepEqual(Get(was, "matchExpressions"), Get(is, "matchExpressions"))
}

// LostByChanging does the same for a set that resources leave, or that may leave a cluster.
func LostByChanging(before, after map[string]any) (losses []string) {
	had, _ := Get(before, "spec", "resources").([]any)
	has, isList := Get(after, "spec", "resources").([]any)
	if _, isKnown := after["spec"].(map[string]any); !isKnown || !HiveDeletes(before) || IsSuccessor(after, before) {
		return nil
	}
	if len(had) > 0 && mayLeaveClusters(before, after) {
		losses = append(losses, fmt.Sprintf("the %s may be for other clusters now, and Hive deletes its resources from any that it leaves", nameOf(before)))
	}
	// What is not known yet may be the resource that seems to leave.
	if !HiveDeletes(after) || !isList && Get(after, "spec", "resources") != nil || slices.ContainsFunc(has, func(r any) bool { return nameOf(r).name == "" }) {
		return losses
	}
	stays := make(map[named]bool, len(has))
	for _, resource := range has {
		stays[nameOf(resource)] = true
	}
	for _, resource := range had {
		if !stays[nameOf(resource)] {
			for _, loss := range LostByDeleting(resource) {
				losses = append(losses, fmt.Sprintf("Hive deletes what leaves the %s, and %s", nameOf(before), loss))
			}
		}
	}
	return losses
}
