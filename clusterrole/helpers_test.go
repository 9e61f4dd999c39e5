package clusterrole_test

import (
	"testing"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
)

func TestHelpers(t *testing.T) {
	stack := synthtest.Stack(t)
	rule := clusterrole.ReadWrite("apps", "deployments")
	plain := clusterrole.Role("role", rule, rule.Named("a", "b"), clusterrole.AllowURLs([]string{"get"}, "/metrics")).WithLabel("x", "1")
	plain.WithLabel("y", "2") // It leaves its receiver alone, as Named does.
	clusterrole.NewClusterRoleV1(stack, new("role"), plain)
	clusterrole.NewClusterRoleBindingV1(stack, new("binding"),
		clusterrole.Bind("binding", "role", clusterrole.Group("g"), clusterrole.User("u"), clusterrole.ServiceAccount("ns", "sa")))

	resources := synthtest.Synth(t, stack).At("resource")
	role, binding := resources.At("kubernetes_cluster_role_v1", "role"), resources.At("kubernetes_cluster_role_binding_v1", "binding")
	const verbs = `"verbs":["get","list","watch","create","update","patch","delete"]`
	for want, got := range map[string]synthtest.JSON{
		`{"labels":{"x":"1"},"name":"role"}`:                                                           role.At("metadata"),
		`{"api_groups":["apps"],"resources":["deployments"],` + verbs + `}`:                            role.At("rule", 0),
		`{"api_groups":["apps"],"resource_names":["a","b"],"resources":["deployments"],` + verbs + `}`: role.At("rule", 1),
		`{"non_resource_urls":["/metrics"],"verbs":["get"]}`:                                           role.At("rule", 2),
		`{"api_group":"rbac.authorization.k8s.io","kind":"Group","name":"g","namespace":""}`:           binding.At("subject", 0),
		`{"api_group":"rbac.authorization.k8s.io","kind":"User","name":"u","namespace":""}`:            binding.At("subject", 1),
		`{"kind":"ServiceAccount","name":"sa","namespace":"ns"}`:                                       binding.At("subject", 2),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
