package importer

import (
	"maps"
	"reflect"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

// maxChainedLabels is the most labels that read better as calls of WithLabel than as a map.
const maxChainedLabels = 1

func (w *writer) role(t *schema.Type, v tree) (expression string) {
	metadata := member(v, "metadata")
	labels, label := member(metadata, "labels"), soleSelectedLabel(member(v, "aggregationRule"))
	if !hasOnly(metadata, "name") && !hasOnly(metadata, "name", "labels") || len(labels) > maxChainedLabels {
		return ""
	}
	switch {
	case v["aggregationRule"] == nil:
		expression = call(w.own("Role"), []string{w.stringValue(metadata["name"])}, w.each(t, v, "rules")...)
	case label != nil:
		expression = call(w.own("AggregatedRole"), w.stringValues(append(list(metadata["name"]), label...)))
	default:
		return ""
	}
	for _, key := range sortedKeys(labels) {
		expression += call(".WithLabel", w.stringValues(list(key, labels[key])))
	}
	return expression
}

// soleSelectedLabel gives the key and value of an aggregation rule that selects by one label and nothing else.
func soleSelectedLabel(rule tree) []any {
	if selectors := listAt(rule, "clusterRoleSelectors"); len(selectors) == 1 && hasOnly(selectors[0].(tree), "matchLabels") {
		if labels := member(selectors[0].(tree), "matchLabels"); len(labels) == 1 {
			key := sortedKeys(labels)[0]
			return list(key, labels[key])
		}
	}
	return nil
}

// withoutEmpties gives a copy without the empty lists and strings, which mean nothing in RBAC.
func withoutEmpties(v tree) tree {
	v = maps.Clone(v)
	maps.DeleteFunc(v, func(_ string, value any) bool { return kube.IsEmpty(value) })
	return v
}

func (w *writer) rule(v tree) (expression string) {
	v = withoutEmpties(v)
	if hasOnly(v, "verbs", "nonResourceURLs") && w.construct.native() {
		return call(w.own("AllowURLs"), []string{w.verbs(v)}, w.stringValues(listAt(v, "nonResourceURLs"))...)
	}
	names := listAt(v, "resourceNames")
	if delete(v, "resourceNames"); !hasOnly(v, "verbs", "apiGroups", "resources") || len(listAt(v, "apiGroups")) != 1 {
		return ""
	}
	group, resources := w.stringValue(listAt(v, "apiGroups")[0]), w.stringValues(listAt(v, "resources"))
	switch {
	case reflect.DeepEqual(v["verbs"], list("get", "list", "watch")):
		expression = call(w.own("ReadOnly"), []string{group}, resources...)
	case reflect.DeepEqual(v["verbs"], list("get", "list", "watch", "create", "update", "patch", "delete")):
		expression = call(w.own("ReadWrite"), []string{group}, resources...)
	default:
		expression = call(w.own("Allow"), []string{w.verbs(v), group}, resources...)
	}
	if len(names) > 0 {
		expression += call(".Named", nil, w.stringValues(names)...)
	}
	return expression
}

// completeRoleRef gives a binding's roleRef, with the apiGroup that the server would fill in and the construct demands.
func completeRoleRef(binding tree) tree {
	role := member(binding, "roleRef")
	if role != nil && kube.IsEmpty(role["apiGroup"]) {
		role["apiGroup"] = kube.RBACGroup
	}
	return role
}

func (w *writer) binding(t *schema.Type, v tree) string {
	metadata, role := member(v, "metadata"), completeRoleRef(v)
	if !hasOnly(metadata, "name") || role["name"] == nil || !is(role, tree{"apiGroup": kube.RBACGroup, "kind": "ClusterRole", "name": role["name"]}) {
		return ""
	}
	return call(w.own("Bind"), w.stringValues(list(metadata["name"], role["name"])), w.each(t, v, "subjects")...)
}

func (w *writer) subject(given tree) string {
	switch v, kind := withoutEmpties(given), stringAt(given, "kind"); {
	case kind == "ServiceAccount" && hasOnly(v, "kind", "namespace", "name"):
		return call(w.own(kind), w.stringValues(list(v["namespace"], v["name"])))
	case (kind == "User" || kind == "Group") && (hasOnly(v, "kind", "name") || hasOnly(v, "kind", "name", "apiGroup") && v["apiGroup"] == kube.RBACGroup):
		return call(w.own(kind), w.stringValues(list(v["name"])))
	}
	if given["namespace"] == nil && w.construct.native() { // The provider would put "default".
		given["namespace"] = ""
	}
	return ""
}
