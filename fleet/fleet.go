package fleet

import (
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/extension"
	"github.com/fleetcdk/fleetcdk/flowschema"
	flux "github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/hive/selectorsyncset"
	"github.com/fleetcdk/fleetcdk/hive/syncset"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

// Config describes a fleet.
type Config struct {
	Clusters  []Cluster
	Baselines []*Baseline
	// Waves are selectors, in the order of the rollout. A cluster is in the first wave that
	// matches it, and those that match none come last.
	Waves []string
	// Backend adds a Terraform backend to a member's Stack, with a place for the state that depends
	// only on its StackName. Without it, each state is a local file.
	Backend func(m *Member)
	// Direct deploys the Kubernetes objects and Config Sync's settings through the library's own provider, with the settings that the
	// clusters give for the kubernetes and google providers. For a fleet that is deployed already, also call manifest.MoveOver on the App.
	Direct bool
}

// Fleet is the stacks of a fleet.
type Fleet struct {
	id      string
	members []*Member
	byName  map[string]*Member
}

// Member is a cluster with its stack and constructs. What does not apply to the cluster is nil.
type Member struct {
	Cluster
	// StackName is "<fleet's id>-<cluster's name>".
	StackName string
	Stack     cdktf.TerraformStack
	// Wave is an index of Config.Waves, or their number for a cluster that matches none.
	Wave int

	// FleetcdkProvider, in a Direct fleet, or else KubernetesProvider reaches the cluster or, for a Hive-managed one, its hub.
	FleetcdkProvider   provider.FleetcdkProvider
	KubernetesProvider provider.KubernetesProvider
	AzurermProvider    provider.AzurermProvider
	GoogleProvider     provider.GoogleProvider
	// HubProvider, in a Direct fleet, writes a GKE cluster's feature settings. Make it the Provider of any that you add.
	HubProvider provider.FleetcdkProvider

	// These hold the baselines' typed objects by name.
	Roles          map[string]clusterrole.ClusterRoleV1
	Bindings       map[string]clusterrole.ClusterRoleBindingV1
	PriorityLevels map[string]flowschema.PriorityLevelConfiguration
	FlowSchemas    map[string]flowschema.FlowSchema
	// Objects holds all others, under keys such as "Namespace/web" and "Deployment.apps/web/api".
	Objects map[string]manifest.Manifest

	// A Hive-managed cluster has its objects in one of these instead: in a Direct fleet, and without MatchLabels, in the second.
	SyncSet           selectorsyncset.SelectorSyncSet
	NamespacedSyncSet syncset.SyncSet

	// The Flux configurations are held by the names of their sources.
	FluxExtension         extension.Extension
	FluxConfigurations    map[string]flux.FluxConfiguration
	ArcFluxExtension      extension.ArcExtension
	ArcFluxConfigurations map[string]flux.ArcFluxConfiguration

	Membership membership.Membership
	ConfigSync membership.FeatureMembership

	direct    bool
	objects   []*object
	adopted   map[string]bool
	sources   []source
	functions []func(*Member)
}

// New adds a stack for each cluster to the app. They are its direct children, because the cdktf CLI
// cannot follow dependencies between any others. The id, a DNS label, starts their names.
//
// The error lists every mistake in the description, such as a baseline that a cluster cannot take, and nothing
// has then been added. Mistakes in the objects are reported at synth, each once, with the number of its clusters.
func New(app cdktf.App, id string, config *Config) (*Fleet, error) {
	p := makePlan(id, config)
	f := &Fleet{id: id, members: p.members, byName: map[string]*Member{}}
	var err error
	jsii.Exclusive(func() { err = f.addStacks(app, p) })
	if err != nil {
		return nil, err
	}
	// The program's own functions run without the lock, as they may wait for goroutines that need it.
	for _, m := range f.members {
		if config.Backend != nil {
			config.Backend(m)
		}
		jsii.Exclusive(func() { m.platform().build(m) })
		if m.HubProvider != nil && m.ConfigSync != nil {
			// Even a fleet that was Direct already may have this on the google provider, whose destroy would turn Config Sync off.
			manifest.MoveOver(m.ConfigSync)
		}
	}
	jsii.Exclusive(func() { takeTurns(f.members) })
	for _, warning := range p.warnings {
		f.members[0].anyProvider().Report(warning)
	}
	for _, m := range f.members {
		for _, build := range m.functions {
			build(m)
		}
	}
	return f, nil
}

// addStacks adds nothing if the plan has a mistake.
func (f *Fleet) addStacks(app cdktf.App, p *plan) error {
	for _, m := range f.members {
		if app.Node().TryFindChild(&m.StackName) != nil {
			p.refuse(p.site, m.Name, "the app has a construct with the name of this cluster's stack already")
		}
	}
	if err := p.err(); err != nil {
		return err
	}
	var stacks []constructs.Construct
	for _, m := range f.members {
		m.Stack = cdktf.NewTerraformStack(app, &m.StackName)
		f.byName[m.Name], stacks = m, append(stacks, m.Stack)
	}
	f.order()
	synthcheck.Together(stacks...)
	return nil
}

// Members gives every member, in the order of the waves and, within one, of the names.
func (f *Fleet) Members() []*Member { return slices.Clone(f.members) }

// Member gives the member for the cluster of that name, or nil.
func (f *Fleet) Member(name string) *Member { return f.byName[name] }

// order has each wave's stacks depend on those of the last wave before it that has any.
func (f *Fleet) order() {
	var waves [][]cdktf.TerraformStack
	for i, m := range f.members {
		if i == 0 || m.Wave != f.members[i-1].Wave {
			waves = append(waves, nil)
		}
		waves[len(waves)-1] = append(waves[len(waves)-1], m.Stack)
	}
	// Last first: for each new dependency, cdktf searches that stack's own for a cycle, and so it has none yet.
	for i := len(waves) - 1; i > 0; i-- {
		jsii.AddDependencies(waves[i], waves[i-1])
	}
}

func (m *Member) anyProvider() *binding.Element {
	switch {
	case m.AzurermProvider != nil:
		return binding.ElementOf(m.AzurermProvider)
	case m.GoogleProvider != nil:
		return binding.ElementOf(m.GoogleProvider)
	case m.FleetcdkProvider != nil:
		return binding.ElementOf(m.FleetcdkProvider)
	}
	return binding.ElementOf(m.KubernetesProvider)
}
