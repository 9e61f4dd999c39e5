package arm

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

func (deployment) Reference(e *binding.Element, path []binding.Step) []binding.Step {
	r := e.Definition.Schema()
	self := e.Construct().(cdktf.TerraformResource)
	first, _ := path[0].(binding.Attribute)
	var output []binding.Step
	switch name := string(first); {
	case name == resourceGroup:
		return steps("resource_group_name")
	case slices.Contains(addressOf(r), name):
		return steps("tags", name)
	case name == "id":
		return []binding.Step{binding.From{Construct: &resourceID{self, r}}, first}
	case name == "type":
		output, path = steps("type", "value"), nil
	case besideProperties(name):
		output = steps("resource", "value")
	default:
		output = steps("resource", "value", "properties")
	}
	return slices.Concat([]binding.Step{binding.From{Construct: &outputs{self}}}, output, path)
}

func steps(attributes ...string) (path []binding.Step) {
	for _, name := range attributes {
		path = append(path, binding.Attribute(name))
	}
	return path
}

// outputs is where references into a deployment's outputs start. They give null for what Azure leaves out.
type outputs struct{ deployment cdktf.TerraformResource }

func (o *outputs) InterpolationForAttribute(path *string) (reference cdktf.IResolvable) {
	r := jsii.Reference{Root: o.deployment, Before: "jsondecode(", Attribute: "output_content", After: ")." + *path}
	// Under ForEach there is no one output to read, and try would turn that mistake into a null.
	var repeated bool
	if jsii.Exclusive(func() { repeated = o.deployment.ForEach() != nil }); !repeated {
		r.Before, r.After = "try("+r.Before, r.After+", null)"
	}
	r.Object("", &reference)
	return reference
}

// resourceID derives the resource's ID from the deployment's. It does not read the outputs,
// because those are unknown during an update, and whatever holds the ID would then be replaced.
type resourceID struct {
	deployment cdktf.TerraformResource
	schema     *schema.Resource
}

func (id *resourceID) InterpolationForAttribute(*string) (reference cdktf.IResolvable) {
	jsii.Exclusive(func() { reference = id.derive() })
	return reference
}

func (id *resourceID) derive() cdktf.IResolvable {
	attribute := func(name string) any { return *id.deployment.GetStringAttribute(&name) }
	var parts []any
	for _, name := range clusterOf(id.schema) {
		parts = append(parts, attribute("tags."+name))
	}
	if len(parts) > 0 {
		parts = append(parts, "providers")
	}
	segments := strings.Split(id.schema.ARM.Type, "/")
	parts = append(parts, segments[0])
	for i, name := range namesOf(id.schema) {
		parts = append(parts, segments[i+1], attribute("tags."+name))
	}
	return cdktf.Token_AsAny(binding.Token(call("replace", attribute("id"), "/Microsoft.Resources/deployments/.*/", call("join", "/", parts))))
}
