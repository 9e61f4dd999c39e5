package emit

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/schema"
)

// The constructors of wrappers, which `cdktf get` exports.

func (f *file) objectConstructors(field *schema.Field) {
	t := field.Type.Innermost()
	holder := field.Type
	for holder.Elem != nil && holder.Elem != t {
		holder = holder.Elem
	}
	place := f.detached(t)
	switch {
	case holder.Kind == schema.Map:
		f.constructors(t, place+".Entry(complexObjectKey)", ", complexObjectKey *string", ", complexObjectKey")
	case holder != t:
		f.constructors(t, place+".Item(complexObjectIndex, complexObjectIsFromSet)",
			", complexObjectIndex *float64, complexObjectIsFromSet *bool", ", complexObjectIndex, complexObjectIsFromSet")
	case field.Indexed:
		f.constructors(t, place+".Item(new(float64), new(bool))", "", "")
	default:
		f.constructors(t, place, "", "")
	}
}

func (f *file) collectionConstructors(t *schema.Type) {
	if t.Kind == schema.Map {
		f.constructors(t, f.detached(t), "", "")
	} else {
		f.constructors(t, f.detached(t), ", wrapsSet *bool", ", wrapsSet")
	}
}

func (f *file) detached(t *schema.Type) string {
	kinds := ""
	for level := t; level.Elem != nil; level = level.Elem {
		if level == t && t.Kind != schema.Map {
			kinds += ", " + f.binding("ListKind") + "(wrapsSet)"
		} else {
			kinds += fmt.Sprintf(", %q", level.Kind)
		}
	}
	return fmt.Sprintf("%s.Detached(terraformResource, terraformAttribute, %q%s)", f.unit, t.Innermost().GoName, kinds)
}

func (f *file) constructors(t *schema.Type, place, parameters, arguments string) {
	name := wrapperType(t)
	parameters = "terraformResource " + f.cdktf("IInterpolatingParent") + ", terraformAttribute *string" + parameters
	f.function("New"+name+" refers to an attribute of any parent.",
		fmt.Sprintf("New%s(%s) %[1]s", name, parameters), "return "+f.wrap(t, place))
	f.function("New"+name+"_Override does so for a struct that embeds the interface.",
		fmt.Sprintf("New%s_Override(c %[1]s, %s)", name, parameters),
		fmt.Sprintf("%s(c, New%s(terraformResource, terraformAttribute%s))", f.binding("OverrideWrapper"), name, arguments))
}
