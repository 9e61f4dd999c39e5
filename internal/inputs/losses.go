package inputs

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
)

// Losses says what workloads go with one of a plan's resource_changes, given as JSON values.
func Losses(resourceChange map[string]any) []string {
	terraformType, change := text(resourceChange["type"]), object(resourceChange, "change")
	before := withoutSecrets(change, "before")
	after := object(masked(withoutSecrets(change, "after"), change["after_unknown"], func(any) bool { return true }))
	deletes := slices.Contains(list(change["actions"]), "delete")
	if resourceChange["mode"] != "managed" || !deletes && !slices.Contains(list(change["actions"]), "update") || deletes && before["keep_on_destroy"] == true {
		return nil
	}
	had, has := KubernetesObject(terraformType, before), KubernetesObject(terraformType, after)
	switch {
	case had == nil:
		return lostOnAzure(terraformType, before, after, deletes)
	case !deletes:
		return kube.LostByChanging(had, has)
	}
	return kube.LostByDeleting(had)
}

// KubernetesObject gives the object that a resource's attributes manage, or nil. Of the kubernetes provider's typed resources it has only the name.
func KubernetesObject(terraformType string, attributes map[string]any) map[string]any {
	if terraformType == direct.Object || terraformType == "kubernetes_manifest" {
		return object(attributes, "manifest")
	}
	if apiVersion, kind := kube.ProviderKind(terraformType); kind != "" && len(list(attributes["metadata"])) == 1 {
		return map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": list(attributes["metadata"])[0]}
	}
	return nil
}

func lostOnAzure(terraformType string, before, after map[string]any, deletes bool) (losses []string) {
	had := azureKustomizations(terraformType, before)
	has := azureKustomizations(terraformType, after)
	if _, unsure := has[""]; unsure && !deletes {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(had)) {
		if _, stays := has[name]; had[name] && (deletes || !stays) {
			losses = append(losses, fmt.Sprintf("deleting the kustomization %q has Flux delete all that it has applied; to keep that, first deploy it without pruning", name))
		}
	}
	return losses
}

// azureKustomizations says of each in a Flux configuration whether it prunes. The name "" stands for any that is not known.
func azureKustomizations(terraformType string, attributes map[string]any) map[string]bool {
	prunes, all := map[string]bool{}, attributes["kustomizations"]
	switch {
	case strings.HasPrefix(terraformType, "azurerm_") && strings.HasSuffix(terraformType, "_flux_configuration"):
		for _, k := range list(all) {
			prunes[text(object(k)["name"])] = object(k)["garbage_collection_enabled"] == true
		}
	case terraformType == direct.AzureResource:
		all = kube.Get(attributes, "body", "properties", "kustomizations")
		for name, k := range object(all) {
			prunes[name] = object(k)["prune"] == true
		}
	}
	if _, unknown := all.(check.Unknown); unknown {
		prunes[""] = false
	}
	return prunes
}

// losses gives a finding for each loss in the set's plans.
func (s *Set) losses() (findings []check.Finding) {
	for _, d := range s.Plans {
		for i, item := range list(d.Value["resource_changes"]) {
			for _, loss := range Losses(object(item)) {
				findings = append(findings, check.Finding{Rule: ruleid.DeletesWorkloads, Severity: check.Warning, Object: text(object(item)["address"]),
					Message: loss, File: d.File, Line: d.LineOf("resource_changes", strconv.Itoa(i)), Cluster: d.File})
			}
		}
	}
	return findings
}
