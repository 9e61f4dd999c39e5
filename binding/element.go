package binding

import (
	"reflect"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/synth"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// Element is the Go half of one construct.
type Element struct {
	Definition *Definition
	// Site is the line that made the construct.
	Site Site
	// Meta holds the meta-arguments that the Config gave, or nil if it gave none.
	Meta *cdktf.TerraformMetaArguments
	// State is the Carrier's to use.
	State any

	self  cdktf.TerraformElement
	store store
	// route, if set, takes the place of the definition's Terraform type and carrier.
	route *Route
	// serial is the element's place among those of its App. subclass is set where self overrides methods.
	serial   int
	subclass bool
	// attributes and findings follow from the store. lasting holds the findings that no setter can mend.
	attributes        map[string]any
	findings, lasting []check.Finding
}

// Construct is a construct of this library.
type Construct interface {
	Holder
	element() *Element
}

// ElementOf gives the Go half of a construct.
func ElementOf(c Construct) *Element { return c.element() }

// Base is the struct of a generated construct.
type Base interface {
	Construct
	start(*Element)
}

type core struct{ e *Element }

func (c *core) element() *Element { return c.e }

func (c *core) place() Field {
	e := c.e
	root, _ := e.self.(cdktf.IInterpolatingParent)
	return Field{typ: e.Definition.Schema().Root, unit: e.Definition.unit, store: &e.store, base: path{root: root, element: e}}
}

// Resource, DataSource and Provider are what generated constructs embed.
type (
	Resource struct {
		cdktf.TerraformResource
		core
	}
	DataSource struct {
		cdktf.TerraformDataSource
		core
	}
	Provider struct {
		cdktf.TerraformProvider
		core
	}
)

func (r *Resource) start(e *Element) {
	r.e = e
	jsii.InitProxy(&r.TerraformResource)
}

func (d *DataSource) start(e *Element) {
	d.e = e
	jsii.InitProxy(&d.TerraformDataSource)
}

func (p *Provider) start(e *Element) {
	p.e = e
	jsii.InitProxy(&p.TerraformProvider)
}

// New makes base a construct. Its struct's name must start with "jsiiProxy_", or jsii would call back for its methods.
func (d *Definition) New(base Base, scope constructs.Construct, id *string, config any) {
	d.create(base, base, scope, id, config)
}

// Override makes self, a struct that embeds the interface I, a construct whose methods cdktf calls back.
func Override[I any](d *Definition, self I, base Base, scope constructs.Construct, id *string, config any) {
	embed[I](self, base)
	jsii.Exclusive(func() { jsii.RegisterBase(reflect.TypeFor[I]()) })
	d.create(self, base, scope, id, config)
}

func (d *Definition) create(self any, base Base, scope constructs.Construct, id *string, config any) {
	if scope == nil || id == nil {
		panic("fleetcdk: " + d.Schema().ConstructorName() + " needs a scope and an id, but one is nil")
	}
	e := &Element{Definition: d, Site: Here(), self: self.(cdktf.TerraformElement)}

	jsii.Exclusive(func() {
		e.store = store{root: d.encode(reflect.ValueOf(config).Elem(), e.Site), element: e}
		e.Meta = e.metaArguments(config)
		meta := e.Meta
		if meta != nil && d.Schema().Provider.Name == "terraform" {
			// Terraform's own resources take no provider. The Config's is for the Carrier.
			meta = new(*meta)
			meta.Provider = nil
		}
		app, remote := synth.AppOf(scope), d.remote
		if e.route = routeOf(e, scope, app); e.route != nil {
			remote, meta = e.route.remote, e.Meta
		}
		base.start(e)
		e.serial, e.subclass = app.Add(e), self != any(base)
		jsii.Create(self, scope, *id, remote(), e.serial, e.lower(e.subclass), meta, e.Site.Position)
		if attacher, ok := e.carrier().(Attacher); ok {
			attacher.Attach(e)
			e.push()
		}
	})
}

// Construct is the construct itself.
func (e *Element) Construct() cdktf.TerraformElement { return e.self }

// Values gives a copy of the construct's typed values, as a tree.
func (e *Element) Values() (values map[string]any) {
	jsii.Exclusive(func() { values = Copy(e.store.root).(map[string]any) })
	return values
}

// Report adds a finding, which is told at synth. One without a file is placed at the line that made the construct.
func (e *Element) Report(finding check.Finding) {
	jsii.Exclusive(func() {
		e.lasting = append(e.lasting, finding)
		e.push()
	})
}

// Refresh lowers the construct again, after a change to its State.
func (e *Element) Refresh() { jsii.Exclusive(e.push) }

// push sends changes at once, because Aspects make theirs in the middle of a synth.
func (e *Element) push() { jsii.Update(e.self, e.lower(false)) }

func (e *Element) lower(subclass bool) jsii.Tree {
	d, carrier := e.Definition, e.carrier()
	e.attributes = e.store.root.(map[string]any)
	e.findings = slices.Concat(e.lasting, Problems(e.attributes))
	if carrier != nil || d.Adjust != nil {
		e.attributes = Copy(e.attributes).(map[string]any)
	}
	if carrier != nil {
		var findings []check.Finding
		e.attributes, findings = carrier.Lower(e, e.attributes)
		e.findings = append(e.findings, findings...)
	}
	if d.Adjust != nil {
		d.Adjust(e.attributes)
	}
	for i := range e.findings {
		if f := &e.findings[i]; f.File == "" {
			f.File, f.Line = e.Site.Position()
		}
	}
	packed, _ := pack(e.attributes, extras{Error: errorText(e.findings), Subclass: subclass})
	return packed
}

// ImportConfig makes an import block, from which `cdktf plan` writes the construct's code.
func (d *Definition) ImportConfig(scope constructs.Construct, toID, fromID *string, provider cdktf.TerraformProvider) cdktf.ImportableResource {
	return jsii.Importable(scope, toID, d.Schema().Type, fromID, provider)
}

// embed stores base in the field of self that embeds the interface I.
func embed[I any](self I, base any) {
	want := reflect.TypeFor[I]()
	if v := indirect(reflect.ValueOf(self)); v.Kind() == reflect.Struct && v.CanAddr() {
		for _, field := range reflect.VisibleFields(v.Type()) {
			if slot, err := v.FieldByIndexErr(field.Index); err == nil && field.Anonymous && field.Type == want {
				slot.Set(reflect.ValueOf(base))
				return
			}
		}
	}
	panic("fleetcdk: an _Override constructor needs a pointer to a struct that embeds " + want.String())
}
