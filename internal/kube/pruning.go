package kube

import (
	"fmt"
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

// LostByChanging does the same for the resources that leave a set.
func LostByChanging(before, after map[string]any) (losses []string) {
	had, _ := Get(before, "spec", "resources").([]any)
	has, isList := Get(after, "spec", "resources").([]any)
	// What is not known yet may be the resource that seems to leave.
	if !HiveDeletes(before) || !HiveDeletes(after) || !isList && Get(after, "spec", "resources") != nil ||
		slices.ContainsFunc(has, func(r any) bool { return nameOf(r).name == "" }) {
		return nil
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
