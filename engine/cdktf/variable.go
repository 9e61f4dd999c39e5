package cdktf

import (
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformVariable is a variable block. Value and its typed forms refer to it.
type TerraformVariable interface {
	TerraformElement
	synthesizing
	Value() any
	StringValue() *string
	NumberValue() *float64
	BooleanValue() IResolvable
	ListValue() *[]*string

	Default() any
	Description() *string
	Nullable() *bool
	Sensitive() *bool
	Type() *string
	Validation() *[]*TerraformVariableValidationConfig
	AddValidation(validation *TerraformVariableValidationConfig)
}

type variable struct {
	configured
	config kit.Cell[TerraformVariableConfig]
}

// NewTerraformVariable adds a variable. As in cdktf, the keys of maps in its default are put in snake case,
// unless the default is wrapped in Token_AsAny.
func NewTerraformVariable(scope constructs.Construct, id *string, config *TerraformVariableConfig) TerraformVariable {
	return newVariable(nil, scope, id, config)
}

// NewTerraformVariable_Override is [NewTerraformVariable] for a subclass.
func NewTerraformVariable_Override(t TerraformVariable, scope constructs.Construct, id *string, config *TerraformVariableConfig) {
	newVariable(t, scope, id, config)
}

func newVariable(self, scope constructs.Construct, id *string, config *TerraformVariableConfig) *variable {
	v := &variable{}
	v.config.Set(kit.Clone(kit.Need("config", config)))
	v.own = func() object { return objectIn(v.config.Get()) }
	v.start(self, v, scope, id, "var")
	v.attach(scope, id)
	return v
}

func (v *variable) fragment(hcl bool) object {
	return object{"variable": object{v.name(): v.body(hcl, snakeKeys)}}
}

func (v *variable) ToString() *string { return v.outer().Fqn() }

func (v *variable) Value() any { return v.refer("") }

func (v *variable) StringValue() *string { return asString(v.refer("")) }

func (v *variable) NumberValue() *float64 { return asNumber(v.refer("")) }

func (v *variable) BooleanValue() IResolvable { return v.refer("") }

func (v *variable) ListValue() *[]*string { return asList(v.refer("")) }

func (v *variable) Default() any { return out(kit.In(v.config.Get().Default)) }

func (v *variable) Description() *string { return kit.Clone(v.config.Get().Description) }

func (v *variable) Nullable() *bool { return kit.Clone(v.config.Get().Nullable) }

func (v *variable) Sensitive() *bool { return kit.Clone(v.config.Get().Sensitive) }

func (v *variable) Type() *string { return kit.Clone(v.config.Get().Type) }

func (v *variable) Validation() *[]*TerraformVariableValidationConfig {
	return kit.Clone(v.config.Get().Validation)
}

func (v *variable) AddValidation(validation *TerraformVariableValidationConfig) {
	validation = kit.Clone(kit.Given("validation", validation))
	v.config.Update(func(c TerraformVariableConfig) TerraformVariableConfig {
		c.Validation = new(append(or(c.Validation, nil), validation))
		return c
	})
}

// VariableType_List gives the type of a list.
func VariableType_List(type_ *string) *string { return new("list(" + kit.Need("type_", type_) + ")") }

// VariableType_Set gives the type of a set.
func VariableType_Set(type_ *string) *string { return new("set(" + kit.Need("type_", type_) + ")") }

// VariableType_Map gives the type of a map.
func VariableType_Map(type_ *string) *string { return new("map(" + kit.Need("type_", type_) + ")") }

// VariableType_Tuple gives the type of a tuple.
func VariableType_Tuple(elements ...*string) *string {
	types := make([]string, len(elements))
	for i, element := range elements {
		types[i] = kit.Need("each element", element)
	}
	list := strings.Join(types, ", ")
	if !strings.HasPrefix(list, "[") { // cdktf leaves the brackets to its caller.
		list = "[" + list + "]"
	}
	return new("tuple(" + list + ")")
}

// VariableType_Object gives the type of an object.
func VariableType_Object(attributes *map[string]*string) *string {
	var members []string
	for _, name := range keysOf(objectIn(kit.Given("attributes", attributes))) {
		members = append(members, name+"="+kit.Need("each attribute's type", (*attributes)[name]))
	}
	return new("object({" + strings.Join(members, ", ") + "})")
}
