package importing

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/codegen/catalog"
	"github.com/fleetcdk/fleetcdk/internal/testing/randomobject"
)

const rbacGroup = "rbac.authorization.k8s.io"

// randomObjects gives some objects of each kind that has a typed construct, from sparse to full, and ConfigMaps.
func randomObjects(t *testing.T, seed uint64) (objects []tree) {
	source := randomobject.New(seed)
	kinds := catalog.Kinds()
	if len(kinds) != 20 {
		t.Fatalf("found %d kinds, want 20", len(kinds))
	}
	for _, kind := range kinds {
		rounds := 4
		if kind.Kubernetes.BuiltIn { // These have helpers, which only some objects suit.
			rounds = 40
		}
		for i := range rounds {
			source.Density = []float64{0.1, 0.4, 0.7, 1}[i%4]
			objects = append(objects, source.Object(kind, fmt.Sprint("random-", i)))
		}
	}
	r := rbacSource{source, rand.New(rand.NewPCG(seed, 1))}
	for i := range 40 {
		role := r.role(r.name(i))
		objects = append(objects, role, r.binding(r.name(i), role["metadata"].(tree)["name"]),
			tree{"apiVersion": "v1", "kind": "ConfigMap", "metadata": tree{"name": fmt.Sprint(i), "namespace": "default"}, "data": r.entries()})
	}
	return objects
}

type rbacSource struct {
	*randomobject.Source
	rand *rand.Rand
}

// name has no "{{", which would be refused as a Helm template, and nothing that the server refuses in a role's name.
func (r rbacSource) name(i int) string {
	return fmt.Sprint(i, strings.NewReplacer("{{", "", "/", "", "%", "").Replace(r.Text()))
}

func (r rbacSource) some(next func() any) (items []any) {
	for range 1 + r.rand.IntN(3) {
		items = append(items, next())
	}
	return items
}

func (r rbacSource) pick(choices ...any) any { return choices[r.rand.IntN(len(choices))] }

func (r rbacSource) texts() []any { return r.some(func() any { return r.Text() }) }

func (r rbacSource) entries() tree {
	entries := tree{}
	for _, text := range r.texts() {
		entries[r.Key()] = text
	}
	return entries
}

func (r rbacSource) object(kind, name string) tree {
	metadata := r.pick(tree{}, tree{}, tree{"labels": r.Labels()}, tree{"labels": r.Labels(), "annotations": tree{"example.com/Note": r.Text()}}).(tree)
	metadata["name"] = name
	return tree{"apiVersion": rbacGroup + "/v1", "kind": kind, "metadata": metadata}
}

func (r rbacSource) role(name string) tree {
	role := r.object("ClusterRole", name)
	if r.rand.IntN(4) == 0 {
		role["aggregationRule"] = tree{"clusterRoleSelectors": r.some(func() any {
			return r.pick(tree{"matchLabels": r.Labels()}, tree{"matchLabels": tree{"no": "0644"}}, tree{"matchExpressions": []any{r.Requirement()}})
		})}
		return role
	}
	role["rules"] = r.some(func() any {
		verbs := r.pick(r.texts(), []any{"get", "list", "watch"}, []any{"watch", "list", "get"},
			[]any{"get", "list", "watch", "create", "update", "patch", "delete"})
		return r.pick(tree{"verbs": verbs, "nonResourceURLs": r.texts()},
			tree{"verbs": verbs, "apiGroups": r.texts(), "resources": r.texts()},
			tree{"verbs": verbs, "apiGroups": r.texts(), "resources": r.texts(), "resourceNames": r.texts()})
	})
	return role
}

func (r rbacSource) binding(name string, role any) tree {
	binding := r.object("ClusterRoleBinding", name)
	binding["roleRef"] = tree{"apiGroup": rbacGroup, "kind": "ClusterRole", "name": r.pick(role, "other"+r.name(0))}
	binding["subjects"] = r.some(func() any {
		name := "s" + r.Text()
		return r.pick(tree{"kind": r.pick("User", "Group"), "apiGroup": rbacGroup, "name": name},
			tree{"kind": "Group", "apiGroup": rbacGroup, "name": name, "namespace": "default"},
			tree{"kind": "ServiceAccount", "name": r.pick("no", "0644", "a.b"), "namespace": r.pick("null", "1e3")})
	})
	return binding
}
