package emit

import (
	"fmt"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
	"github.com/fleetcdk/fleetcdk/schema"
)

var modes = map[schema.Mode]struct{ class, noun string }{
	schema.ModeResource: {"Resource", "resource"},
	schema.ModeData:     {"DataSource", "data source"},
	schema.ModeProvider: {"Provider", "provider"},
}

// construct writes a construct's interface, Config, constructors and methods.
func (f *file) construct() {
	r := f.resource
	name, class := r.TypeName(), modes[r.Mode].class
	impl, definition := "jsiiProxy_"+name, goname.Unexported(name)+"Definition"
	methods := f.methods(r.Root, constructMethods)

	doc := fmt.Sprintf("%s is the Terraform %s %s.", name, modes[r.Mode].noun, r.Type)
	if r.Doc != "" {
		doc = name + " " + r.Doc
	}
	deprecation := ""
	if r.Deprecated != "" {
		deprecation = "\n\nDeprecated: " + r.Deprecated
	}
	f.interfaceType(doc, name, []string{f.cdktf("Terraform" + class), f.binding("Construct")}, methods)

	f.printf("\n// %s holds the inputs of [%s].\ntype %[1]s struct {\n", r.ConfigName(), r.ConstructorName())
	if r.Mode != schema.ModeProvider {
		f.metaArguments()
	}
	f.structFields(r.Root)
	f.printf("}\n")

	scope := "scope " + f.qualified(constructPath, "Construct")
	parameters := fmt.Sprintf("%s, id *string, config *%s", scope, r.ConfigName())
	f.function(fmt.Sprintf("%s adds a [%s] to scope.%s", r.ConstructorName(), name, deprecation),
		fmt.Sprintf("%s(%s) %s", r.ConstructorName(), parameters, name),
		fmt.Sprintf("c := &%s{}", impl), definition+".New(c, scope, id, config)", "return c")
	f.function(fmt.Sprintf("%s_Override does so for c, a struct that embeds %s and overrides some of its methods.", r.ConstructorName(), name),
		fmt.Sprintf("%s_Override(c %s, %s)", r.ConstructorName(), name, parameters),
		fmt.Sprintf("%s(%s, c, &%s{}, scope, id, config)", f.binding("Override"), definition, impl))
	if f.compatible() {
		f.statics(name, class, definition, scope)
	}

	carrier := "nil"
	if dot := strings.LastIndex(r.Carrier, "."); dot >= 0 {
		carrier = f.qualified(r.Carrier[:dot], r.Carrier[dot+1:])
	}
	f.printf("\nvar %s = %s.Define((*%s)(nil), %s)\n", definition, f.unit, r.ConfigName(), carrier)
	f.implementation(impl, class, r.Root)
	f.implement(impl, methods)
}

// metaArguments writes the fields of cdktf.TerraformMetaArguments, which the runtime expects first and in this order.
func (f *file) metaArguments() {
	for _, m := range [][3]string{
		{"Connection", "any", "a *cdktf.SSHProvisionerConnection or *cdktf.WinrmProvisionerConnection"},
		{"Count", "any", "a number or a cdktf.TerraformCount"},
		{"DependsOn", "*[]" + f.cdktf("ITerraformDependable"), ""},
		{"ForEach", f.cdktf("ITerraformIterator"), ""},
		{"Lifecycle", "*" + f.cdktf("TerraformResourceLifecycle"), ""},
		{"Provider", f.cdktf("TerraformProvider"), ""},
		{"Provisioners", "*[]any", "cdktf's provisioner structs"},
	} {
		f.structField(strings.TrimSuffix("Meta-argument: "+m[2], ": ")+".", m[0], m[1], goname.Unexported(m[0]), false)
	}
}

func (f *file) statics(name, class, definition, scope string) {
	f.function(name+"_GenerateConfigForImport adds an import block, from which `cdktf plan` writes the construct's code.",
		fmt.Sprintf("%s_GenerateConfigForImport(%s, importToId *string, importFromId *string, provider %s) %s",
			name, scope, f.cdktf("TerraformProvider"), f.cdktf("ImportableResource")),
		"return "+definition+".ImportConfig(scope, importToId, importFromId, provider)")
	for _, test := range [][2]string{
		{"Construct", f.qualified(constructPath, "Construct_IsConstruct")},
		{"TerraformElement", f.cdktf("TerraformElement_IsTerraformElement")},
		{"Terraform" + class, f.cdktf("Terraform" + class + "_IsTerraform" + class)},
	} {
		f.function(fmt.Sprintf("%s_Is%s reports whether x is a %[2]s.", name, test[0]),
			fmt.Sprintf("%s_Is%s(x any) *bool", name, test[0]), "return "+test[1]+"(x)")
	}
	f.function(name+"_TfResourceType gives the Terraform type.", name+"_TfResourceType() *string",
		fmt.Sprintf("name := %q", f.resource.Type), "return &name")
}
