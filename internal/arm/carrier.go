// Package arm carries typed constructs on azurerm_resource_group_template_deployment, for what
// azurerm has no resource of its own. Each construct is one deployment of one resource.
//
// The template holds only literal values, so it is plain JSON that a plan can always show.
// Tokens and secrets travel as parameters, which Azure never reads as expressions.
// For a stack with the library's own provider, it gives the same values as a Request.
//
// The folder may import binding and all below it. Generated code names its path, so it cannot move.
package arm

import (
	"path"
	"slices"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/schema"
)

// FromKeyVault ends the name of a field that gives the secret before it as a Key Vault reference.
const FromKeyVault = "FromKeyVault"

// The carriers of a managed resource and of a lookup.
var (
	Deployment binding.Carrier = deployment{}
	Lookup     binding.Carrier = lookup{}
)

type (
	deployment struct{}
	lookup     struct{ deployment }
)

// Attach notes the construct's path, which keeps two lookups of one resource from sharing a deployment.
func (lookup) Attach(e *binding.Element) { e.State = binding.Literal(*e.Construct().Node().Path()) }

func (deployment) Blocks() binding.Blocks { return nil }

func (deployment) Lower(e *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	r := e.Definition.Schema()
	findings, ok := prepare(r, values)
	for _, f := range r.Root.Fields {
		if f.Option() && values[f.Name] != nil && values[f.Name] != false {
			findings = append(findings, check.Finding{Rule: ruleid.BadOption, Severity: check.Error, Field: f.Name[1:],
				Message: "needs the fleetcdk provider, which does not deploy this construct"})
		}
	}
	if !ok {
		return map[string]any{}, findings
	}

	// The deployment's tags hold the address. Unlike its outputs, they stay known while it is updated.
	tags := map[string]any{}
	var identity []any
	for _, name := range addressOf(r) {
		tags[name] = values[name]
		identity = append(identity, values[name])
	}
	prefix := "fleetcdk-"
	if r.Lookup {
		prefix, identity = "fleetcdk-lookup-", append(identity, e.State)
	}
	template, parameters := render(r, values)
	return map[string]any{
		// A new address gives a new name, so Terraform deletes the old resource. An update would orphan it.
		"name":                call("format", prefix+path.Base(r.ARM.Type)+"-%.16s", call("sha256", call("lower", call("join", "/", identity)))),
		"resource_group_name": values[resourceGroup],
		"deployment_mode":     "Incremental",
		"tags":                tags,
		"template_content":    template,
		"parameters_content":  parameters,
	}, findings
}

// prepare checks the values and adds their defaults. It reports whether they are whole enough to be written.
func prepare(r *schema.Resource, values map[string]any) (findings []check.Finding, ok bool) {
	findings = validate(r, values)
	if len(binding.Problems(values)) > 0 || slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Rule == ruleid.Required }) {
		return findings, false
	}
	addDefaults(r, values)
	return findings, true
}

func call(function string, arguments ...any) binding.Call {
	return binding.Call{Function: function, Arguments: arguments}
}

// clusterRps gives the resource provider of each type of cluster.
var clusterRps = map[string]string{
	"managedClusters":     "Microsoft.ContainerService",
	"connectedClusters":   "Microsoft.Kubernetes",
	"provisionedClusters": "Microsoft.HybridContainerService",
}

// sourceKinds gives the sourceKind of each source of a Flux configuration.
var sourceKinds = map[string]string{"gitRepository": "GitRepository", "bucket": "Bucket", "azureBlob": "AzureBlob", "ociRepository": "OCIRepository"}

// addDefaults sets what follows from other fields, where Azure's own default would contradict them.
func addDefaults(r *schema.Resource, values map[string]any) {
	setDefault := func(name string, value any) {
		if r.Root.Field(name) != nil && values[name] == nil {
			values[name] = value
		}
	}
	clusterType, _ := values[clusterResourceName].(string)
	setDefault(clusterRp, clusterRps[clusterType])
	for source, kind := range sourceKinds {
		if values[source] != nil {
			setDefault("sourceKind", kind)
		}
	}
	if values["version"] != nil {
		setDefault("autoUpgradeMinorVersion", false)
	}
}
