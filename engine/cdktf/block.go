package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// ITerraformResource is a resource or a data source.
type ITerraformResource interface {
	IInterpolatingParent
	Fqn() *string
	FriendlyUniqueId() *string
	TerraformResourceType() *string
	// Count is a float64, a TerraformCount or nil.
	Count() any
	SetCount(c any)
	DependsOn() *[]*string
	SetDependsOn(d *[]*string)
	ForEach() ITerraformIterator
	SetForEach(f ITerraformIterator)
	Lifecycle() *TerraformResourceLifecycle
	SetLifecycle(l *TerraformResourceLifecycle)
	Provider() TerraformProvider
	SetProvider(p TerraformProvider)
}

// TerraformDataSource is a data block.
type TerraformDataSource interface {
	TerraformElement
	ITerraformResource
	typedAttributes
	synthesizing
	TerraformGeneratorMetadata() *TerraformProviderGeneratorMetadata
	// TerraformMetaArguments gives those that are set, by their names in JavaScript.
	TerraformMetaArguments() *map[string]any
}

// repeatable holds the meta-arguments that modules have too.
type repeatable struct {
	dependsOn kit.Cell[*[]*string]
	forEach   kit.Cell[TerraformIterator]
}

func (r *repeatable) take(dependsOn *[]ITerraformDependable, forEach ITerraformIterator) {
	if dependsOn != nil {
		names := []*string{}
		for _, entry := range dependencies(*dependsOn) {
			names = append(names, asString(entry))
		}
		r.dependsOn.Set(&names)
	}
	r.SetForEach(forEach)
}

func (r *repeatable) DependsOn() *[]*string { return kit.Clone(r.dependsOn.Get()) }

func (r *repeatable) SetDependsOn(names *[]*string) { r.dependsOn.Set(kit.Clone(names)) }

func (r *repeatable) ForEach() ITerraformIterator { return r.forEach.Get() }

func (r *repeatable) SetForEach(iterator ITerraformIterator) { r.forEach.Set(iteratorIn(iterator)) }

// splat is what follows the address of a block in a reference to one of its attributes.
func splat(forEach ITerraformIterator) string {
	if forEach != nil {
		return ".*."
	}
	return "."
}

// block is what resources and data sources share.
type block struct {
	configured
	repeatable
	getters
	terraformType string
	generator     *TerraformProviderGeneratorMetadata

	count     kit.Cell[any]
	lifecycle kit.Cell[*TerraformResourceLifecycle]
	provider  kit.Cell[TerraformProvider]
}

type blockBase interface {
	elementBase
	asBlock() *block
}

func (b *block) start(self constructs.Construct, base blockBase, scope constructs.Construct, id *string, prefix string, config *TerraformResourceConfig) {
	b.terraformType = kit.Need("TerraformResourceType", kit.Need("config", config).TerraformResourceType)
	b.element.start(self, base, scope, id, prefix+b.terraformType)
	b.of = b.self.(IInterpolatingParent)
	if b.generator = config.TerraformGeneratorMetadata; b.library == nil {
		b.generator = kit.Clone(b.generator)
	}
	b.take(config.DependsOn, config.ForEach)
	b.SetCount(config.Count)
	b.SetLifecycle(config.Lifecycle)
	b.SetProvider(config.Provider)
}

func (b *block) asBlock() *block { return b }

func (b *block) TerraformResourceType() *string { return new(b.terraformType) }

func (b *block) TerraformGeneratorMetadata() *TerraformProviderGeneratorMetadata {
	return kit.Clone(b.generator)
}

func (b *block) Count() any { return b.count.Get() }

func (b *block) SetCount(value any) {
	switch n := kit.In(value).(type) {
	case float64, TerraformCount:
		b.count.Set(n)
	case kit.Absent:
		b.count.Set(nil)
	default:
		panic(kit.Mistake("Count got a %T; want a number, which may be a token, or a TerraformCount", value))
	}
}

func (b *block) Lifecycle() *TerraformResourceLifecycle { return kit.Clone(b.lifecycle.Get()) }

func (b *block) SetLifecycle(lifecycle *TerraformResourceLifecycle) {
	b.lifecycle.Set(kit.Clone(lifecycle))
}

func (b *block) Provider() TerraformProvider { return b.provider.Get() }

func (b *block) SetProvider(provider TerraformProvider) { b.provider.Set(provider) }

func (b *block) InterpolationForAttribute(name *string) IResolvable {
	return b.refer(splat(b.self.(ITerraformResource).ForEach()) + kit.Need("terraformAttribute", name))
}

func (b *block) TerraformMetaArguments() *map[string]any { return objectOut(b.ownMetaArguments()) }

func (b *block) ownMetaArguments() object {
	self, meta := b.self.(ITerraformResource), object{}
	set := func(name string, value any) {
		if value != absent {
			meta[name] = value
		}
	}
	if count, ok := self.Count().(TerraformCount); ok {
		set("count", *count.ToTerraform())
	} else {
		set("count", kit.In(self.Count()))
	}
	set("forEach", forEachOf(self.ForEach()))
	if meta["count"] != nil && meta["forEach"] != nil {
		panic(b.mistake("Count and ForEach are both set, but a block can have only one of them"))
	}
	set("dependsOn", kit.In(self.DependsOn()))
	set("lifecycle", withReferences(kit.In(self.Lifecycle())))
	if provider := self.Provider(); provider != nil {
		set("provider", *provider.Fqn())
	}
	if _, ok := b.base.(resourceBase); ok {
		set("connection", kit.In(b.self.(TerraformResource).Connection()))
	}
	return meta
}

func (b *block) metaArguments() object {
	if b.subclass {
		return snakeKeys(objectIn(b.self.(TerraformDataSource).TerraformMetaArguments()))
	}
	return snakeKeys(b.ownMetaArguments())
}

// withReferences puts a reference in the place of each construct in a tree.
func withReferences(tree any) any {
	switch v := tree.(type) {
	case ITerraformAddressable:
		return *v.Fqn()
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = withReferences(item)
		}
		return items
	case object:
		members := make(object, len(v))
		for key, member := range v {
			members[key] = withReferences(member)
		}
		return members
	}
	return tree
}

func (b *block) metadata() object { return b.overrides.Get().metadata(b.terraformType) }

type dataSource struct{ block }

// NewTerraformDataSource adds a data block of any type. Its attributes come from overrides.
func NewTerraformDataSource(scope constructs.Construct, id *string, config *TerraformResourceConfig) TerraformDataSource {
	return new(dataSource).add(nil, scope, id, config)
}

// NewTerraformDataSource_Override is [NewTerraformDataSource] for a subclass, which overrides SynthesizeAttributes.
func NewTerraformDataSource_Override(t TerraformDataSource, scope constructs.Construct, id *string, config *TerraformResourceConfig) {
	new(dataSource).add(t, scope, id, config)
}

// TerraformDataSource_IsTerraformDataSource reports whether x is a TerraformDataSource.
func TerraformDataSource_IsTerraformDataSource(x any) *bool { return is[*dataSource](x) }

func (d *dataSource) add(self, scope constructs.Construct, id *string, config *TerraformResourceConfig) *dataSource {
	d.start(self, d, scope, id, "data.", config)
	d.attach(scope, id)
	return d
}

func (d *dataSource) fragment(hcl bool) object {
	return object{"data": object{d.terraformType: object{d.name(): d.noted(d.body(hcl, nil, d.metaArguments()))}}}
}
