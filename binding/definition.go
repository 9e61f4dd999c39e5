package binding

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Definition is a type of construct.
type Definition struct {
	// Adjust, if a package's init sets it, changes the attributes on their way to Terraform. It is given a copy.
	Adjust func(attributes map[string]any)

	unit *Unit
	// config is the struct.
	config  reflect.Type
	carrier Carrier
	schema  func() *schema.Resource
	remote  func() *jsii.Definition
}

var (
	definitionsByConfig sync.Map
	definitionCount     atomic.Int64
)

// Define gives the definition of the construct that takes config, a nil pointer. The carrier may be nil.
func (u *Unit) Define(config any, carrier Carrier) *Definition {
	d := &Definition{unit: u, config: reflect.TypeOf(config).Elem(), carrier: carrier}
	d.schema = sync.OnceValue(func() *schema.Resource {
		resources := u.model().Resources
		i := slices.IndexFunc(resources, func(r *schema.Resource) bool { return r.ConfigName() == d.config.Name() })
		if i < 0 {
			u.lacks("construct that takes a " + d.config.Name())
		}
		return resources[i]
	})
	d.remote = sync.OnceValue(func() *jsii.Definition { return describe(d.Schema(), carrier) })
	definitionsByConfig.Store(reflect.TypeOf(config), d)
	return d
}

// Schema is the construct's model. It must not be changed.
func (d *Definition) Schema() *schema.Resource { return d.schema() }

// Values copies a generated Config, given by pointer, into a tree without making a construct.
// Meta-arguments are left out, and [Problems] tells of bad input. Anything but a Config gives nil.
func Values(config any) (*Definition, map[string]any) {
	d := definitionOf(reflect.TypeOf(config))
	if d == nil {
		return nil, nil
	}
	return d, d.values(reflect.ValueOf(config).Elem(), Here())
}

// definitionOf takes the type of a pointer to a Config, and gives nil for any other.
func definitionOf(config reflect.Type) *Definition {
	found, _ := definitionsByConfig.Load(config)
	d, _ := found.(*Definition)
	return d
}

// values takes the lock, since a Config may hold constructs and tokens, which only cdktf can read.
func (d *Definition) values(config reflect.Value, site Site) (values map[string]any) {
	jsii.Exclusive(func() { values = d.encode(config, site) })
	return values
}

// encode takes a Config's struct, or the zero Value for nil. The caller must be inside jsii.Exclusive.
func (d *Definition) encode(config reflect.Value, site Site) map[string]any {
	if !config.IsValid() {
		return map[string]any{}
	}
	return encoder{site: site}.object(d.Schema().Root, config)
}

func describe(r *schema.Resource, carrier Carrier) *jsii.Definition {
	var shape Blocks
	if carrier != nil {
		shape = carrier.Blocks()
	} else {
		shape = shapeOf(r.Root)
	}
	if shape == nil {
		shape = Blocks{}
	}
	classes := map[schema.Mode]jsii.Class{schema.ModeResource: jsii.Resource, schema.ModeData: jsii.DataSource, schema.ModeProvider: jsii.Provider}
	_, attaches := carrier.(Attacher)
	return &jsii.Definition{
		Class:  classes[r.Mode],
		Index:  int(definitionCount.Add(1)),
		JSON:   marshal(map[string]any{"mode": r.Mode, "type": r.Type, "provider": r.Provider, "shape": shape}),
		Host:   theHost,
		Answer: answer,
		Eager:  attaches,
	}
}

func shapeOf(t *schema.Type) Blocks {
	shape := Blocks{}
	for _, f := range t.Fields {
		if f.Block && f.Type.Kind != schema.Map {
			shape[f.Name] = shapeOf(f.Type.Innermost())
		}
	}
	return shape
}
