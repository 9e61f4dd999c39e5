package importer

import (
	"cmp"
	"fmt"
	"go/format"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

const mainProgram = `// This cdktf app deploys to the cluster that the provider's own variables name: KUBE_CONFIG_PATH and KUBE_CTX.
package main

%s
func main() {
	defer jsii.Close()
	app := cdktf.NewApp(nil)
	stack := cdktf.NewTerraformStack(app, jsii.String(%q))
	provider.New%[4]sProvider(stack, jsii.String(%[5]q), &provider.%[4]sProviderConfig{})
	addObjects(stack)
	app.Synth()
}

func addObjects(scope constructs.Construct) {
%[3]s}
`

const packageProgram = `package %s

%s
// AddObjects adds the Kubernetes objects to scope, whose stack needs a %[4]s provider.
func AddObjects(scope constructs.Construct) {
%[3]s}
`

// reservedIDs are the provider's id, and the names that Terraform refuses for a variable.
const reservedIDs = "kubernetes source version providers count for_each lifecycle depends_on locals"

// suffixes shorten the kinds that end Go variables' names.
var suffixes = map[string]string{"ClusterRole": "Role", "PriorityLevelConfiguration": "Level"}

func (im *importer) program(objects []*object) ([]byte, error) {
	w := &writer{imports: map[string]bool{constructsPath: true}}
	ids, locals := names{}, names{}
	for id := range strings.FieldsSeq(reservedIDs) {
		ids.claim(id, "")
	}
	provider := "Kubernetes"
	if im.Direct {
		provider = "Fleetcdk"
		ids.claim(direct.Name, "")
	}
	var statements []string
	for _, o := range objects {
		var statement strings.Builder
		for _, v := range o.variables {
			name := ids.claim(v.terraformName(), "_")
			v.goName = locals.claim(localName(v.secret.name+" "+v.key, "Variable"), "")
			statement.WriteString(w.variable(v, name))
			im.notef(o, v.at, "the value is not in the code; set TF_VAR_%s to it, %s", name, v.form)
		}
		if o.referenced {
			o.goName = locals.claim(localName(o.name, cmp.Or(suffixes[o.kind], o.kind)), "")
		}
		statements = append(statements, statement.String()+w.statement(o, ids.claim(o.constructID(), "-"), im.Options))
	}
	body := strings.Join(statements, "\n")
	if im.Package != "" {
		return format.Source(fmt.Appendf(nil, packageProgram, im.Package, w.importBlock(), body, provider))
	}
	w.imports[cdktfPath], w.imports[module+"provider"] = true, true
	return format.Source(fmt.Appendf(nil, mainProgram, w.importBlock(), im.Stack, body, provider, strings.ToLower(provider)))
}

func (w *writer) variable(v *variable, name string) string {
	// A description is no template, so braces cannot be escaped in it. No valid key or name has any.
	description := strings.ReplaceAll(fmt.Sprintf("%s of %s, %s", v.key, v.secret, v.form), "{", "")
	config := block("&"+w.cdktf("TerraformVariableConfig"), []string{
		"Description: " + w.stringPointer(description),
		"Type: " + w.stringPointer("string"),
		"Sensitive: " + w.jsii("Bool") + "(true)",
	})
	return fmt.Sprintf("%s := %s(scope, %s, %s)\n", v.goName, w.cdktf("NewTerraformVariable"), w.stringPointer(name), config)
}

// statement gives the statements that make an object.
func (w *writer) statement(o *object, id string, options Options) (text string) {
	w.construct = o.typed
	dir, constructor := "manifest", "NewManifest"
	if o.typed != nil {
		dir, constructor = o.typed.dir, o.typed.ConstructorName()
	}
	if o.untyped != "" {
		text = "// This object is untyped because of " + o.untyped + ".\n"
	}
	if o.referenced {
		text += o.goName + " := "
	}
	text += fmt.Sprintf("%s(scope, %s,%s)", w.library(dir, constructor), w.stringPointer(id), w.config(o, options))
	// kubectl takes a live object over as it is, and has no state to import it into.
	if options.Adopt && (options.Direct || !o.typed.runsKubectl()) {
		if o.referenced {
			text += "\n" + o.goName
		}
		text += ".ImportFrom(" + w.stringPointer(o.importID(options)) + ", nil)"
	}
	return text + "\n"
}

// config gives the constructor's last argument, after the white space that goes before it.
func (w *writer) config(o *object, given Options) string {
	var options []string
	if o.home != nil {
		options = append(options, "DependsOn: &[]"+w.cdktf("ITerraformDependable")+"{"+o.home.goName+"}")
	}
	// The tool that made the object owns its fields, and the first change to one would be a conflict.
	if given.Adopt && !given.Direct && !o.isNative(given) {
		options = append(options, "FieldManager: &"+w.library("manifest", "FieldManager")+"{ForceConflicts: true}")
	}
	if o.typed == nil {
		return " " + block("&"+w.library("manifest", "ManifestConfig"), append([]string{"Manifest: " + block("map[string]any", w.entries(o.value, w.freeform))}, options...))
	}
	if len(options) == 0 {
		if short := w.shorthand(o.typed.Root, o.body()); short != "" {
			return "\n" + short
		}
	}
	return " " + block("&"+w.own(o.typed.ConfigName()), append(w.fields(o.typed.Root, o.body()), options...))
}
