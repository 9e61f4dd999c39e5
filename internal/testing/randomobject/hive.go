package randomobject

import (
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/ruleid"
)

// BrokenRule is the one rule that tests of these objects switch off, for BrokenRuleReason.
const (
	BrokenRule       = ruleid.HivePlatform
	BrokenRuleReason = "the platforms hold most of Hive's fields, and with one in each object most would never be tried"
)

// mendHive makes an object keep the rules that Hive has in its webhooks and not in its CRDs.
func (s *Source) mendHive(object map[string]any) {
	spec, _ := object["spec"].(map[string]any)
	if selector, ok := spec["clusterDeploymentSelector"].(map[string]any); ok {
		replace(selector, "matchLabels", s.Labels())
		replace(selector, "matchExpressions", []any{s.Requirement()})
	}
	switch object["kind"] {
	case "MachinePool":
		deployment, pool, _ := strings.Cut(object["metadata"].(map[string]any)["name"].(string), "-")
		spec["clusterDeploymentRef"], spec["name"] = map[string]any{"name": deployment}, pool
		replace(spec, "labels", s.Labels())
		replace(spec, "replicas", float64(s.rand.IntN(9)))
		if replace(spec, "autoscaling", map[string]any{"minReplicas": 1.0, "maxReplicas": float64(1 + s.rand.IntN(9))}); spec["replicas"] != nil && spec["autoscaling"] != nil {
			delete(spec, pick(s, "replicas", "autoscaling"))
		}
	case "SyncSet", "SelectorSyncSet":
		replace(spec, "resourceApplyMode", pick(s, "Sync", "Upsert"))
		for _, patch := range objects(spec["patches"]) {
			replace(patch, "patchType", pick(s, "strategic", "merge", "json"))
		}
		for _, mapping := range objects(spec["secretMappings"]) {
			replace(mapping["sourceRef"].(map[string]any), "namespace", "default")
		}
	}
}

// replace changes a field only if it is set.
func replace(object map[string]any, name string, value any) {
	if object[name] != nil {
		object[name] = value
	}
}
