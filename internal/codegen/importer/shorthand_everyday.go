package importer

import (
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

// everyday gives the helper's call for a Namespace, a ServiceAccount, a Role or a RoleBinding.
func (w *writer) everyday(t *schema.Type, v tree) (expression string) {
	metadata, role := member(v, "metadata"), completeRoleRef(v)
	labels, names, named := member(metadata, "labels"), list(metadata["name"]), tree{"name": metadata["name"], "labels": metadata["labels"]}
	if w.construct.namespaced {
		names, named["namespace"] = list(metadata["namespace"], metadata["name"]), metadata["namespace"]
	}
	if names[0] == nil || !is(metadata, named) || len(labels) > maxChainedLabels {
		return ""
	}
	switch kind := w.construct.GoName; {
	case kind == "Role" && hasOnly(v, "metadata", "rules") && len(listAt(v, "rules")) > 0:
		expression = call(w.own("Named"), w.stringValues(names), w.each(t, v, "rules")...)
	case kind == "RoleBinding" && hasOnly(v, "metadata", "roleRef", "subjects") && len(listAt(v, "subjects")) > 0:
		helper := map[any]string{"Role": "Bind", "ClusterRole": "BindClusterRole"}[role["kind"]]
		if helper == "" || role["apiGroup"] != kube.RBACGroup || role["name"] == nil {
			return ""
		}
		expression = call(w.own(helper), w.stringValues(append(names, role["name"])), w.each(t, v, "subjects")...)
	case kind != "RoleBinding" && hasOnly(v, "metadata"):
		expression = call(w.own("Named"), w.stringValues(names))
	default:
		return ""
	}
	for _, key := range sortedKeys(labels) {
		expression += call(".WithLabel", w.stringValues(list(key, labels[key])))
	}
	return expression
}
