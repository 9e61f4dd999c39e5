package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformOutput is an output block. A construct in its value is a reference to that construct.
type TerraformOutput interface {
	TerraformElement
	synthesizing
	Value() any
	SetValue(val any)
	DependsOn() *[]ITerraformDependable
	SetDependsOn(val *[]ITerraformDependable)
	Description() *string
	SetDescription(val *string)
	Precondition() *Precondition
	SetPrecondition(val *Precondition)
	Sensitive() *bool
	SetSensitive(val *bool)
	// StaticId says that the output is named by its id alone, wherever it is in the stack.
	StaticId() *bool
	SetStaticId(val *bool)
}

type output struct {
	configured
	config kit.Cell[TerraformOutputConfig]
}

// NewTerraformOutput adds an output.
func NewTerraformOutput(scope constructs.Construct, id *string, config *TerraformOutputConfig) TerraformOutput {
	return newOutput(nil, scope, id, config)
}

// NewTerraformOutput_Override is [NewTerraformOutput] for a subclass.
func NewTerraformOutput_Override(t TerraformOutput, scope constructs.Construct, id *string, config *TerraformOutputConfig) {
	newOutput(t, scope, id, config)
}

// TerraformOutput_IsTerraformOutput reports whether x is a TerraformOutput.
func TerraformOutput_IsTerraformOutput(x any) *bool { return is[*output](x) }

func newOutput(self, scope constructs.Construct, id *string, config *TerraformOutputConfig) *output {
	o := &output{}
	o.config.Set(kit.Clone(kit.Need("config", config)))
	o.own = o.attributes
	o.start(self, o, scope, id, "")
	o.attach(scope, id)
	if or(config.StaticId, false) {
		o.SetStaticId(config.StaticId)
	}
	return o
}

func (o *output) attributes() object {
	c := o.config.Get()
	attributes := object{"value": kit.In(c.Value), "description": kit.In(c.Description), "sensitive": kit.In(c.Sensitive)}
	if c.DependsOn != nil {
		attributes["depends_on"] = kit.In(dependencies(*c.DependsOn))
	}
	if c.Precondition != nil {
		attributes["precondition"] = []any{snakeKeys(objectIn(c.Precondition))}
	}
	return withReferences(attributes).(object)
}

func (o *output) fragment(hcl bool) object {
	return object{"output": object{o.name(): o.body(hcl, nil)}}
}

func (o *output) metadata() object { return o.overrides.Get().metadata("output") }

func (o *output) change(set func(*TerraformOutputConfig)) {
	o.config.Update(func(c TerraformOutputConfig) TerraformOutputConfig {
		set(&c)
		return c
	})
}

func (o *output) Value() any { return out(kit.In(o.config.Get().Value)) }

func (o *output) SetValue(value any) {
	value = kit.Clone(kit.Given("val", value))
	o.change(func(c *TerraformOutputConfig) { c.Value = value })
}

func (o *output) DependsOn() *[]ITerraformDependable { return kit.Clone(o.config.Get().DependsOn) }

func (o *output) SetDependsOn(on *[]ITerraformDependable) {
	o.change(func(c *TerraformOutputConfig) { c.DependsOn = kit.Clone(on) })
}

func (o *output) Description() *string { return kit.Clone(o.config.Get().Description) }

func (o *output) SetDescription(text *string) {
	o.change(func(c *TerraformOutputConfig) { c.Description = kit.Clone(text) })
}

func (o *output) Precondition() *Precondition { return kit.Clone(o.config.Get().Precondition) }

func (o *output) SetPrecondition(condition *Precondition) {
	condition = kit.Clone(condition)
	o.change(func(c *TerraformOutputConfig) { c.Precondition = condition })
}

func (o *output) Sensitive() *bool { return kit.Clone(o.config.Get().Sensitive) }

func (o *output) SetSensitive(sensitive *bool) {
	o.change(func(c *TerraformOutputConfig) { c.Sensitive = kit.Clone(sensitive) })
}

func (o *output) StaticId() *bool { return new(o.name() == *o.node.Id()) }

func (o *output) SetStaticId(static *bool) {
	if kit.Need("val", static) {
		o.OverrideLogicalId(o.node.Id())
	} else {
		o.ResetOverrideLogicalId()
	}
}
