package manifest

import (
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// companion is a Terraform block that a construct adds below itself, and whose attributes it sets.
type companion struct {
	element interface {
		cdktf.IInterpolatingParent
		GetStringAttribute(name *string) *string
	}
	inner *binding.Element
}

func (c *companion) set(attributes map[string]any) {
	c.inner.State = attributes
	c.inner.Refresh()
}

// require adds a precondition. It is an override, because cdktf cannot write the one in Lifecycle as HCL.
func (c *companion) require(condition, message string) {
	c.inner.Construct().AddOverride(new("lifecycle.precondition"), []any{map[string]any{"condition": condition, "error_message": message}})
}

// attribute gives a string token for one of the block's attributes.
func (c *companion) attribute(name string) string { return *c.element.GetStringAttribute(&name) }

type (
	readerConfig       cdktf.TerraformMetaArguments
	holderConfig       cdktf.TerraformMetaArguments
	directReaderConfig cdktf.TerraformMetaArguments

	// jsii makes no callbacks for a struct with this prefix.
	jsiiProxy_reader struct{ binding.DataSource }
	jsiiProxy_holder struct{ binding.Resource }
)

var (
	companions = binding.Load(`{"objects": [], "resources": [
		{"goName": "reader", "mode": "data", "type": "kubernetes_resources", "provider": {"name": "kubernetes"}, "carrier": "companion", "root": {"kind": "object"}},
		{"goName": "directReader", "mode": "data", "type": "` + direct.Objects + `", "provider": {"name": "` + direct.Name + `"}, "carrier": "companion", "root": {"kind": "object"}},
		{"goName": "holder", "mode": "resource", "type": "terraform_data", "provider": {"name": "kubernetes"}, "carrier": "companion", "root": {"kind": "object"}}]}`)
	readerDefinition       = companions.Define((*readerConfig)(nil), companionCarrier{})
	directReaderDefinition = companions.Define((*directReaderConfig)(nil), companionCarrier{})
	holderDefinition       = companions.Define((*holderConfig)(nil), companionCarrier{})
)

// newReader makes a data source for one object. It asks for a list, so that a missing object fails no plan.
func newReader(definition *binding.Definition, scope constructs.Construct, id string, config readerConfig) *companion {
	reader := &jsiiProxy_reader{}
	definition.New(reader, scope, &id, &config)
	return &companion{reader, binding.ElementOf(reader)}
}

// newLiveReader makes the reader that waits for a resource's apply.
func newLiveReader(definition *binding.Definition, resource cdktf.TerraformResource, provider cdktf.TerraformProvider) *companion {
	return newReader(definition, resource, "live", readerConfig{Provider: provider, DependsOn: &[]cdktf.ITerraformDependable{resource}})
}

// newHolder makes a terraform_data.
func newHolder(scope constructs.Construct, config holderConfig) *companion {
	holder := &jsiiProxy_holder{}
	holderDefinition.New(holder, scope, new("holder"), &config)
	return &companion{holder, binding.ElementOf(holder)}
}

var escapeSelector = strings.NewReplacer(`\`, `\\`, ",", `\,`, "=", `\=`)

// query gives a reader's attributes.
func query(id objects.Identity) map[string]any {
	name := id.Name
	if !tree.IsComputed(name) {
		name = escapeSelector.Replace(name)
	}
	attributes := map[string]any{"api_version": id.APIVersion, "kind": id.Kind, "field_selector": "metadata.name=" + name}
	if id.Namespace != "" {
		attributes["namespace"] = id.Namespace
	}
	return attributes
}

type companionCarrier struct{}

func (companionCarrier) Lower(e *binding.Element, _ map[string]any) (map[string]any, []check.Finding) {
	if attributes, ok := e.State.(map[string]any); ok {
		return attributes, nil
	}
	return map[string]any{}, nil
}

func (companionCarrier) Reference(_ *binding.Element, steps []binding.Step) []binding.Step {
	return steps
}

func (companionCarrier) Blocks() binding.Blocks {
	return binding.Blocks{"lifecycle": {"precondition": {}}}
}
