package cdktf

import (
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformModule is the base of a module block.
type TerraformModule interface {
	TerraformElement
	synthesizing
	// Source is the one that is written, which for a local module is its copy among the stack's assets.
	Source() *string
	Version() *string
	SkipAssetCreationFromLocalModules() *bool
	DependsOn() *[]*string
	SetDependsOn(val *[]*string)
	ForEach() ITerraformIterator
	SetForEach(val ITerraformIterator)
	// Providers holds TerraformProviders and *TerraformModuleProviders, as AddProvider takes them.
	Providers() *[]any
	AddProvider(provider any)
	InterpolationForOutput(moduleOutput *string) IResolvable
	GetString(output *string) *string
}

// TerraformHclModule is a module block with untyped variables and outputs.
type TerraformHclModule interface {
	TerraformModule
	Variables() *map[string]any
	Set(variable *string, value any)
	Get(output *string) any
	GetBoolean(output *string) IResolvable
	GetList(output *string) *[]*string
	GetNumber(output *string) *float64
}

type module struct {
	configured
	repeatable
	config    *TerraformModuleConfig
	providers kit.Cell[*[]any]
}

// NewTerraformModule_Override makes t a module, whose variables come from its SynthesizeAttributes.
func NewTerraformModule_Override(t TerraformModule, scope constructs.Construct, id *string, options *TerraformModuleConfig) {
	m := &module{}
	m.add(t, m, scope, id, options)
}

func (m *module) add(self constructs.Construct, base elementBase, scope constructs.Construct, id *string, options *TerraformModuleConfig) {
	m.config = kit.Clone(kit.Given("options", options))
	m.take(options.DependsOn, options.ForEach)
	providerAliases(options.Providers)
	m.providers.Set(m.config.Providers)
	m.start(self, base, scope, id, "module")
	m.attach(scope, id)
	if source := *options.Source; !or(options.SkipAssetCreationFromLocalModules, false) && (strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")) {
		m.config.Source = new(m.stack.moduleAssets().sourceOf(m, source))
	}
}

// providerAliases gives the value of a module's providers.
func providerAliases(providers *[]any) any {
	if providers == nil {
		return absent
	}
	aliases := object{}
	for _, given := range *providers {
		inner, suffix := given, ""
		if members, ok := kit.In(given).(object); ok {
			alias, _ := members["moduleAlias"].(string)
			inner, suffix = members["provider"], "."+alias
		}
		provider, ok := inner.(TerraformProvider)
		if !ok {
			panic(kit.Mistake("a module's provider is a %T; want a TerraformProvider or a *TerraformModuleProvider", given))
		}
		name := *provider.TerraformResourceType() + suffix
		if aliases[name] != nil {
			panic(kit.Mistake("the module is given two providers as %s; give one a ModuleAlias of its own", name))
		}
		aliases[name] = *provider.Fqn()
	}
	return aliases
}

func (m *module) fragment(hcl bool) object {
	self := m.self.(TerraformModule)
	own := object{
		"source": *self.Source(), "version": kit.In(self.Version()), "providers": providerAliases(self.Providers()),
		"depends_on": kit.In(self.DependsOn()), "for_each": forEachOf(self.ForEach()),
	}
	return object{"module": object{m.name(): m.noted(m.body(hcl, nil, own))}}
}

func (m *module) metadata() object { return m.overrides.Get().metadata("module." + *m.config.Source) }

func (m *module) Source() *string { return new(*m.config.Source) }

func (m *module) Version() *string { return kit.Clone(m.config.Version) }

func (m *module) SkipAssetCreationFromLocalModules() *bool {
	return kit.Clone(m.config.SkipAssetCreationFromLocalModules)
}

func (m *module) Providers() *[]any { return kit.Clone(m.providers.Get()) }

func (m *module) AddProvider(provider any) {
	provider = kit.Clone(provider)
	providerAliases(new(append(or(m.Providers(), nil), provider)))
	m.providers.Update(func(all *[]any) *[]any { return new(append(or(all, nil), provider)) })
}

func (m *module) InterpolationForOutput(name *string) IResolvable {
	return m.refer(splat(m.self.(TerraformModule).ForEach()) + kit.Need("output", name))
}

func (m *module) output(name *string) IResolvable {
	return m.self.(TerraformModule).InterpolationForOutput(name)
}

func (m *module) GetString(name *string) *string { return asString(m.output(name)) }

type hclModule struct {
	module
	variables kit.Cell[object]
}

// NewTerraformHclModule adds a module.
func NewTerraformHclModule(scope constructs.Construct, id *string, options *TerraformHclModuleConfig) TerraformHclModule {
	return newHCLModule(nil, scope, id, options)
}

// NewTerraformHclModule_Override is [NewTerraformHclModule] for a subclass.
func NewTerraformHclModule_Override(t TerraformHclModule, scope constructs.Construct, id *string, options *TerraformHclModuleConfig) {
	newHCLModule(t, scope, id, options)
}

func newHCLModule(self, scope constructs.Construct, id *string, options *TerraformHclModuleConfig) *hclModule {
	c, m := kit.Need("options", options), &hclModule{}
	if c.Variables != nil {
		m.variables.Set(objectIn(c.Variables))
	}
	m.own = m.variables.Get
	m.add(self, m, scope, id, &TerraformModuleConfig{
		DependsOn: c.DependsOn, ForEach: c.ForEach, Providers: c.Providers,
		SkipAssetCreationFromLocalModules: c.SkipAssetCreationFromLocalModules, Source: c.Source, Version: c.Version,
	})
	return m
}

func (m *hclModule) Variables() *map[string]any {
	if variables := m.variables.Get(); variables != nil {
		return objectOut(variables)
	}
	return nil
}

func (m *hclModule) Set(variable *string, value any) {
	name, tree := kit.Need("variable", variable), kit.In(value)
	m.variables.Update(func(variables object) object {
		variables = m.merged(variables)
		variables[name] = tree
		return variables
	})
}

func (m *hclModule) Get(name *string) any { return m.output(name) }

func (m *hclModule) GetBoolean(name *string) IResolvable { return m.output(name) }

func (m *hclModule) GetList(name *string) *[]*string { return asList(m.output(name)) }

func (m *hclModule) GetNumber(name *string) *float64 { return asNumber(m.output(name)) }
