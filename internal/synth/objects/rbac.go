package objects

import (
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// IsRBAC reports whether a construct is the provider's own resource for a ClusterRole or a ClusterRoleBinding.
func IsRBAC(r *schema.Resource) bool {
	_, kind := kube.ProviderKind(r.Type)
	return r.Mode == schema.ModeResource && (kind == "ClusterRole" || kind == "ClusterRoleBinding")
}

// rbac gives the object that the provider would make of a ClusterRole's or a binding's values.
func (b *Builder) rbac(r *schema.Resource, values map[string]any) map[string]any {
	delete(values, "id")
	object := b.renamed(r.Root, values, nil).(map[string]any)
	object["apiVersion"], object["kind"] = kube.ProviderKind(r.Type)
	subjects, _ := object["subjects"].([]any)
	for _, item := range subjects {
		if subject, ok := item.(map[string]any); ok && subject["kind"] == "ServiceAccount" && subject["namespace"] == nil {
			subject["namespace"] = "default"
		}
	}
	return object
}

func (b *Builder) renamed(t *schema.Type, value any, at kube.Path) any {
	if t.Innermost().Kind != schema.Object {
		return value
	}
	if tree.IsToken(value) {
		b.Errorf(ruleid.Token, at, "a token for whole blocks has the provider's field names, not Kubernetes'; give structs, whose fields may be tokens")
		return value
	}
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			v[i] = b.renamed(t.Elem, item, at.Then(i))
		}
	case map[string]any:
		object := make(map[string]any, len(v))
		for key, item := range v {
			name := kube.APIName(key)
			object[name] = b.renamed(t.Field(key).Type, item, at.Then(name))
		}
		return object
	}
	return value
}
