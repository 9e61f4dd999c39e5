package fleet

import (
	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/flowschema"
)

// Baseline is what every cluster that matches a selector should have. Its methods add to it and return it.
// A finding about a part of it names the line that added that part.
type Baseline struct {
	name, selector string
	site           binding.Site
	objects        []given
	varying        []varying
	failures       []failure
	sources        []source
	functions      []func(*Member)
	adopts         bool
}

// varying is a function of ObjectsFor.
type varying struct {
	objects func(Cluster) []any
	site    binding.Site
}

// failure is bad input to Objects, which New reports.
type failure struct {
	err  error
	site binding.Site
}

// NewBaseline starts a baseline. The selector is written as for kubectl, such as "env=prod,region in (eu,us)",
// and an empty one matches every cluster. The name is for messages: no address depends on it.
func NewBaseline(name, selector string) *Baseline {
	return &Baseline{name: name, selector: selector, site: binding.Here()}
}

// Objects adds Kubernetes objects of any kind, in any form that manifest.YAML takes: Configs, maps, structs, YAML text, and slices of those.
// Their order does not matter, as CRDs and Namespaces come first. Two baselines may give a cluster the same object, if both have it alike.
func (b *Baseline) Objects(objects ...any) *Baseline {
	site := binding.Here()
	all, err := gather(site, objects)
	b.objects, b.failures = append(b.objects, all...), append(b.failures, failure{err, site})
	return b
}

// ObjectsFor adds objects that differ between clusters. [New] calls the function once for each of the baseline's.
func (b *Baseline) ObjectsFor(objects func(c Cluster) []any) *Baseline {
	b.varying = append(b.varying, varying{objects, binding.Here()})
	return b
}

// Adopt takes over the objects of [Baseline.Objects] and the like where they were applied before, as by kubectl. It needs a Direct
// fleet. Terraform refuses to adopt what does not exist, so remove the call once the baseline is deployed. Hive adopts by itself.
func (b *Baseline) Adopt() *Baseline {
	b.adopts = true
	return b
}

// Roles adds ClusterRoles.
func (b *Baseline) Roles(configs ...*clusterrole.ClusterRoleV1Config) *Baseline {
	return addTyped(b, roles, configs)
}

// Bindings adds ClusterRoleBindings.
func (b *Baseline) Bindings(configs ...*clusterrole.ClusterRoleBindingV1Config) *Baseline {
	return addTyped(b, bindings, configs)
}

// PriorityLevels adds PriorityLevelConfigurations.
func (b *Baseline) PriorityLevels(configs ...*flowschema.PriorityLevelConfigurationConfig) *Baseline {
	return addTyped(b, priorityLevels, configs)
}

// FlowSchemas adds FlowSchemas.
func (b *Baseline) FlowSchemas(configs ...*flowschema.FlowSchemaConfig) *Baseline {
	return addTyped(b, flowSchemas, configs)
}

// GitOps has the clusters follow a Git repository: through the Flux extension on AKS and Arc, and through Config Sync on GKE.
// Any other cluster gets Flux's own objects, in flux-system, and must have Flux or get it from Objects.
func (b *Baseline) GitOps(git GitSource) *Baseline {
	b.sources = append(b.sources, source{GitSource: git, site: binding.Here()})
	return b
}

// Build adds a function that may add any construct to a member's Stack, or change the member's constructs.
// It runs once all members have theirs. A Hive-managed cluster cannot take it, as its stack deploys to the hub.
func (b *Baseline) Build(f func(m *Member)) *Baseline {
	b.functions = append(b.functions, f)
	return b
}
