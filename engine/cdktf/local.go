package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformLocal is a local value. Expression and its typed forms refer to it.
type TerraformLocal interface {
	TerraformElement
	Expression() any
	SetExpression(val any)
	AsString() *string
	AsNumber() *float64
	AsBoolean() IResolvable
	AsList() *[]*string
	AsAnyMap() *map[string]any
	AsStringMap() *map[string]*string
	AsNumberMap() *map[string]*float64
	AsBooleanMap() *map[string]*bool
}

type local struct {
	element
	value kit.Cell[any]
}

// NewTerraformLocal adds a local value.
func NewTerraformLocal(scope constructs.Construct, id *string, expression any) TerraformLocal {
	return newLocal(nil, scope, id, expression)
}

// NewTerraformLocal_Override is [NewTerraformLocal] for a subclass.
func NewTerraformLocal_Override(t TerraformLocal, scope constructs.Construct, id *string, expression any) {
	newLocal(t, scope, id, expression)
}

func newLocal(self, scope constructs.Construct, id *string, value any) *local {
	l := &local{}
	l.SetExpression(value)
	l.start(self, l, scope, id, "local")
	l.attach(scope, id)
	return l
}

func (l *local) fragment(bool) object { return object{"locals": object{l.name(): l.value.Get()}} }

func (l *local) metadata() object { return l.overrides.Get().metadata("local") }

func (l *local) AddOverride(path *string, value any) {
	l.element.AddOverride(path, value)
	warn(l.self, kit.Here(), "an override of a local value changes nothing; call SetExpression")
}

func (l *local) ToString() *string { return l.outer().Fqn() }

func (l *local) Expression() any { return l.refer("") }

func (l *local) SetExpression(value any) { l.value.Set(kit.In(kit.Given("expression", value))) }

func (l *local) AsString() *string { return asString(l.refer("")) }

func (l *local) AsNumber() *float64 { return asNumber(l.refer("")) }

func (l *local) AsBoolean() IResolvable { return l.refer("") }

func (l *local) AsList() *[]*string { return asList(l.refer("")) }

func (l *local) AsAnyMap() *map[string]any { return Token_AsAnyMap(l.refer(""), nil) }

func (l *local) AsStringMap() *map[string]*string { return Token_AsStringMap(l.refer(""), nil) }

func (l *local) AsNumberMap() *map[string]*float64 { return Token_AsNumberMap(l.refer(""), nil) }

func (l *local) AsBooleanMap() *map[string]*bool { return Token_AsBooleanMap(l.refer(""), nil) }
