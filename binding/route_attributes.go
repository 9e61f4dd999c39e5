package binding

import "github.com/hashicorp/terraform-cdk-go/cdktf"

// Translator is the Carrier of a Route whose Terraform type has other attributes than the one that it stands in for.
type Translator interface {
	// Translate gives the path in the typed construct for an attribute that a program names as text, or nil to leave that as it is.
	Translate(e *Element, attribute string) []Step
}

// named answers one of cdktf's methods that name an attribute as text, which is cdktf's own business unless the construct is routed.
func named[T any](r *Resource, name *string, own func(*string) T) T {
	if translator, ok := r.e.carrier().(Translator); ok && name != nil {
		if steps := translator.Translate(r.e, *name); steps != nil {
			return token[T](r.place().base.then(steps...))
		}
	}
	return own(name)
}

// InterpolationForAttribute is cdktf's, and so are the methods below.
func (r *Resource) InterpolationForAttribute(name *string) cdktf.IResolvable {
	return named(r, name, r.TerraformResource.InterpolationForAttribute)
}

func (r *Resource) GetAnyMapAttribute(name *string) *map[string]any {
	return named(r, name, r.TerraformResource.GetAnyMapAttribute)
}

func (r *Resource) GetBooleanAttribute(name *string) cdktf.IResolvable {
	return named(r, name, r.TerraformResource.GetBooleanAttribute)
}

func (r *Resource) GetBooleanMapAttribute(name *string) *map[string]*bool {
	return named(r, name, r.TerraformResource.GetBooleanMapAttribute)
}

func (r *Resource) GetListAttribute(name *string) *[]*string {
	return named(r, name, r.TerraformResource.GetListAttribute)
}

func (r *Resource) GetNumberAttribute(name *string) *float64 {
	return named(r, name, r.TerraformResource.GetNumberAttribute)
}

func (r *Resource) GetNumberListAttribute(name *string) *[]*float64 {
	return named(r, name, r.TerraformResource.GetNumberListAttribute)
}

func (r *Resource) GetNumberMapAttribute(name *string) *map[string]*float64 {
	return named(r, name, r.TerraformResource.GetNumberMapAttribute)
}

func (r *Resource) GetStringAttribute(name *string) *string {
	return named(r, name, r.TerraformResource.GetStringAttribute)
}

func (r *Resource) GetStringMapAttribute(name *string) *map[string]*string {
	return named(r, name, r.TerraformResource.GetStringMapAttribute)
}
