package emit

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/schema"
)

const manifestPath = module + "/manifest"

// isOption reports whether a field is an input of the construct, and no field of what it describes. It has no accessors.
func isOption(f *schema.Field) bool {
	return f.Type.Innermost().GoPackage != "" || f.Option()
}

func listNames(r *schema.Resource) []string {
	return []string{r.GoName + "List", r.GoName + "ListConfig", "New" + r.GoName + "List"}
}

func (f *file) list() {
	name := f.resource.GoName
	f.printf("\n// %sList is several of [%[1]s] as one construct.\ntype %[1]sList = *%s[%[1]s]\n", name, f.qualified(manifestPath, "List"))
	f.printf("\n// %sListConfig holds the inputs of [New%[1]sList].\ntype %[1]sListConfig = %s[%[1]sConfig]\n", name, f.qualified(manifestPath, "ListConfig"))
	f.function(fmt.Sprintf("New%sList adds a [%[1]sList] to scope.", name),
		fmt.Sprintf("New%sList(scope %s, id *string, config *%[1]sListConfig) %[1]sList", name, f.qualified(constructPath, "Construct")),
		fmt.Sprintf("return %s(scope, id, config, New%s)", f.qualified(manifestPath, "NewList"), name))
}

// packageDoc gives the comment of a package that holds one kind and nothing else.
func packageDoc(name string, units []*schema.Unit) string {
	if len(units) != 1 || units[0].Resources[0].Kubernetes == nil {
		return ""
	}
	r := units[0].Resources[0]
	return comment("", fmt.Sprintf("Package %s has typed constructs for the kind %s of %s.\nStart with [%s] or [Lookup%s].",
		name, r.Kubernetes.Kind, r.Kubernetes.APIVersion, r.ConstructorName(), r.GoName))
}
