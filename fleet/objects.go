package fleet

import (
	"github.com/aws/constructs-go/constructs/v10"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// kind is a Kubernetes kind that a baseline can hold.
type kind struct {
	name string
	// group is the id of the construct that holds a stack's objects of the kind. It is part of their addresses.
	group  string
	create func(m *Member, scope constructs.Construct, name string, config any)
}

var (
	roles = &kind{"ClusterRole", "roles", func(m *Member, scope constructs.Construct, name string, config any) {
		own := *config.(*clusterrole.ClusterRoleV1Config)
		own.Provider = m.providerFor(own.Provider)
		put(&m.Roles, name, clusterrole.NewClusterRoleV1(scope, &name, &own))
	}}
	bindings = &kind{"ClusterRoleBinding", "bindings", func(m *Member, scope constructs.Construct, name string, config any) {
		own := *config.(*clusterrole.ClusterRoleBindingV1Config)
		own.Provider = m.providerFor(own.Provider)
		put(&m.Bindings, name, clusterrole.NewClusterRoleBindingV1(scope, &name, &own))
	}}
	priorityLevels = &kind{"PriorityLevelConfiguration", "levels", func(m *Member, scope constructs.Construct, name string, config any) {
		put(&m.PriorityLevels, name, flowschema.NewPriorityLevelConfiguration(scope, &name, config.(*flowschema.PriorityLevelConfigurationConfig)))
	}}
	flowSchemas = &kind{"FlowSchema", "flowschemas", func(m *Member, scope constructs.Construct, name string, config any) {
		put(&m.FlowSchemas, name, flowschema.NewFlowSchema(scope, &name, config.(*flowschema.FlowSchemaConfig)))
	}}

	// kinds has what is referred to before what refers to it.
	kinds = []*kind{roles, bindings, priorityLevels, flowSchemas}
)

// object is a Kubernetes object of a baseline.
type object struct {
	kind *kind
	// config is a pointer to the kind's Config.
	config any
	site   binding.Site
}

func addObjects[C any](b *Baseline, k *kind, configs []*C) *Baseline {
	site := binding.Here()
	for _, config := range configs {
		b.objects = append(b.objects, object{k, config, site})
	}
	return b
}

// namedObject is an object whose Config has been read, once for all its clusters.
type namedObject struct {
	object
	// name is empty unless the object has a name that is known before the deploy.
	name string
	// role is empty for other kinds.
	role roleView
}

func (o object) read() namedObject {
	_, values := binding.Values(o.config)
	metadata, _ := values["metadata"].(map[string]any)
	named := namedObject{object: o}
	if name, _ := metadata["name"].(string); !binding.IsToken(name) {
		named.name = name
	}
	if o.kind == roles {
		named.role = viewRole(values)
	}
	return named
}

// addObjects makes the member's Kubernetes objects. An address holds only the kind and the name,
// so an object that moves to another baseline stays as it is.
func (m *Member) addObjects() {
	for _, k := range kinds {
		if len(m.objects[k]) == 0 {
			continue
		}
		scope := constructs.NewConstruct(m.Stack, &k.group)
		create := func(o namedObject) { o.site.Stand(func() { k.create(m, scope, o.name, o.config) }) }
		jsii.Batch(func() { m.addInOrder(m.objects[k], create) })
	}
}

func put[T any](into *map[string]T, key string, value T) {
	if *into == nil {
		*into = map[string]T{}
	}
	(*into)[key] = value
}
