package cdktf

import "github.com/aws/constructs-go/constructs/v10/kit"

// IInterpolatingParent is anything whose attributes can be referred to.
type IInterpolatingParent interface {
	InterpolationForAttribute(terraformAttribute *string) IResolvable
}

// ITerraformAddressable is anything that can be referred to as a whole.
type ITerraformAddressable interface {
	// Fqn is a string token for it.
	Fqn() *string
}

// ITerraformDependable is anything that depends_on can name.
type ITerraformDependable interface{ ITerraformAddressable }

// typedAttributes gives InterpolationForAttribute as each type of token.
type typedAttributes interface {
	IInterpolatingParent
	GetStringAttribute(terraformAttribute *string) *string
	GetNumberAttribute(terraformAttribute *string) *float64
	GetBooleanAttribute(terraformAttribute *string) IResolvable
	GetListAttribute(terraformAttribute *string) *[]*string
	GetNumberListAttribute(terraformAttribute *string) *[]*float64
	GetStringMapAttribute(terraformAttribute *string) *map[string]*string
	GetNumberMapAttribute(terraformAttribute *string) *map[string]*float64
	GetBooleanMapAttribute(terraformAttribute *string) *map[string]*bool
	GetAnyMapAttribute(terraformAttribute *string) *map[string]any
}

type getters struct{ of IInterpolatingParent }

func (g getters) GetBooleanAttribute(name *string) IResolvable {
	return g.of.InterpolationForAttribute(name)
}

func (g getters) GetStringAttribute(name *string) *string {
	return asString(g.of.InterpolationForAttribute(name))
}

func (g getters) GetNumberAttribute(name *string) *float64 {
	return asNumber(g.of.InterpolationForAttribute(name))
}

func (g getters) GetListAttribute(name *string) *[]*string {
	return asList(g.of.InterpolationForAttribute(name))
}

func (g getters) GetNumberListAttribute(name *string) *[]*float64 {
	return asNumberList(g.of.InterpolationForAttribute(name))
}

func (g getters) GetStringMapAttribute(name *string) *map[string]*string {
	return Token_AsStringMap(g.of.InterpolationForAttribute(name), nil)
}

func (g getters) GetNumberMapAttribute(name *string) *map[string]*float64 {
	return Token_AsNumberMap(g.of.InterpolationForAttribute(name), nil)
}

func (g getters) GetBooleanMapAttribute(name *string) *map[string]*bool {
	return Token_AsBooleanMap(g.of.InterpolationForAttribute(name), nil)
}

func (g getters) GetAnyMapAttribute(name *string) *map[string]any {
	return Token_AsAnyMap(g.of.InterpolationForAttribute(name), nil)
}

func ownAttribute(key *string) IResolvable { return reference("self."+kit.Need("key", key), nil) }

// TerraformSelf_GetAny refers, in a provisioner or a connection, to an attribute of its own resource.
func TerraformSelf_GetAny(key *string) any { return ownAttribute(key) }

// TerraformSelf_GetString is [TerraformSelf_GetAny] as a string.
func TerraformSelf_GetString(key *string) *string { return asString(ownAttribute(key)) }

// TerraformSelf_GetNumber is [TerraformSelf_GetAny] as a number.
func TerraformSelf_GetNumber(key *string) *float64 { return asNumber(ownAttribute(key)) }
