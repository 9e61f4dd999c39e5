package fleet

import (
	"reflect"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// kind is a Kubernetes kind whose typed constructs a Member holds.
type kind struct {
	groupKind string
	// scope is the id of the construct that holds a stack's objects of the kind. It is part of their addresses.
	scope  string
	config reflect.Type
	create func(m *Member, scope constructs.Construct, name string, config any) cdktf.TerraformResource
}

func newKind[C any, T cdktf.TerraformResource](groupKind, scope string, create func(constructs.Construct, *string, *C) T, held func(*Member) *map[string]T) *kind {
	return &kind{groupKind, scope, reflect.TypeFor[*C](), func(m *Member, scope constructs.Construct, name string, config any) cdktf.TerraformResource {
		construct := create(scope, &name, config.(*C))
		put(held(m), name, construct)
		return construct
	}}
}

var (
	roles = newKind("ClusterRole."+kube.RBACGroup, "roles", clusterrole.NewClusterRoleV1,
		func(m *Member) *map[string]clusterrole.ClusterRoleV1 { return &m.Roles })
	bindings = newKind("ClusterRoleBinding."+kube.RBACGroup, "bindings", clusterrole.NewClusterRoleBindingV1,
		func(m *Member) *map[string]clusterrole.ClusterRoleBindingV1 { return &m.Bindings })
	priorityLevels = newKind("PriorityLevelConfiguration."+kube.FlowGroup, "levels", flowschema.NewPriorityLevelConfiguration,
		func(m *Member) *map[string]flowschema.PriorityLevelConfiguration { return &m.PriorityLevels })
	flowSchemas = newKind("FlowSchema."+kube.FlowGroup, "flowschemas", flowschema.NewFlowSchema,
		func(m *Member) *map[string]flowschema.FlowSchema { return &m.FlowSchemas })

	kinds = []*kind{roles, bindings, priorityLevels, flowSchemas}
)

func kindOfConfig(config reflect.Type) *kind {
	if i := slices.IndexFunc(kinds, func(k *kind) bool { return k.config == config }); i >= 0 {
		return kinds[i]
	}
	return nil
}

const (
	crdKind       = "CustomResourceDefinition.apiextensions.k8s.io"
	namespaceKind = "Namespace"
	// otherKinds stands for those that applyOrder does not name.
	otherKinds = "*"
)

// applyOrder has what is needed before what needs it, limits before what they limit, and last what makes the server call a workload.
var applyOrder = []string{
	crdKind, namespaceKind, roles.groupKind, bindings.groupKind, priorityLevels.groupKind, flowSchemas.groupKind,
	"PriorityClass.scheduling.k8s.io", "RuntimeClass.node.k8s.io", "StorageClass.storage.k8s.io", "ServiceAccount", "Secret", "ConfigMap",
	"Role." + kube.RBACGroup, "RoleBinding." + kube.RBACGroup, "LimitRange", "ResourceQuota", "NetworkPolicy.networking.k8s.io",
	otherKinds,
	"APIService.apiregistration.k8s.io", "MutatingWebhookConfiguration.admissionregistration.k8s.io", "ValidatingWebhookConfiguration.admissionregistration.k8s.io",
}

func rank(groupKind string) int {
	if i := slices.Index(applyOrder, groupKind); i >= 0 {
		return i
	}
	return slices.Index(applyOrder, otherKinds)
}

// sortForApply keeps the order of the objects of one rank.
func sortForApply(all []*object) {
	slices.SortStableFunc(all, func(a, b *object) int { return rank(a.groupKind) - rank(b.groupKind) })
}

func put[K comparable, T any](into *map[K]T, key K, value T) {
	if *into == nil {
		*into = map[K]T{}
	}
	(*into)[key] = value
}
