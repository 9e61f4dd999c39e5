package fleet

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// roleView is what aggregation reads of a role.
type roleView struct {
	labels    labels.Set
	selectors []labels.Selector
}

// gathers gives the roles that any of the selectors matches. An aggregated role depends on them, so that
// Terraform removes it before them. Kubernetes rewrites an aggregated role when a gathered one goes, by
// server-side apply from a cache, and so brings it back if both are removed at once.
func (v roleView) gathers(all []*object) (gathered []*object) {
	if len(v.selectors) == 0 {
		return nil
	}
	for _, other := range all {
		if other.groupKind == roles.groupKind && slices.ContainsFunc(v.selectors, func(s labels.Selector) bool { return s.Matches(other.role.labels) }) {
			gathered = append(gathered, other)
		}
	}
	return gathered
}

// viewRole reads an object, or a typed Config's values. spelt gives the key that they have for a field of Kubernetes'.
func viewRole(values map[string]any, spelt func(string) string) roleView {
	view := roleView{labels: labelSet(kube.Get(values, "metadata", "labels"))}
	for _, selector := range itemsOf[map[string]any](kube.Get(values, spelt("aggregationRule"), spelt("clusterRoleSelectors"))) {
		view.selectors = append(view.selectors, readSelector(selector, spelt))
	}
	return view
}

// readSelector gives a selector that matches nothing where an expression is invalid or holds a token.
func readSelector(values map[string]any, spelt func(string) string) labels.Selector {
	selector := labels.SelectorFromValidatedSet(labelSet(values[spelt("matchLabels")]))
	for _, e := range itemsOf[map[string]any](values[spelt("matchExpressions")]) {
		key, _ := e["key"].(string)
		operator, _ := e["operator"].(string)
		requirement, err := labels.NewRequirement(key, operators[operator], itemsOf[string](e["values"]))
		if err != nil {
			return labels.Nothing()
		}
		selector = selector.Add(*requirement)
	}
	return selector
}

var operators = map[string]selection.Operator{
	"In": selection.In, "NotIn": selection.NotIn, "Exists": selection.Exists, "DoesNotExist": selection.DoesNotExist,
}

func labelSet(value any) labels.Set {
	entries, _ := value.(map[string]any)
	set := labels.Set{}
	for key, entry := range entries {
		set[key], _ = entry.(string)
	}
	return set
}

func itemsOf[T any](value any) (items []T) {
	list, _ := value.([]any)
	for _, item := range list {
		if typed, ok := item.(T); ok {
			items = append(items, typed)
		}
	}
	return items
}
