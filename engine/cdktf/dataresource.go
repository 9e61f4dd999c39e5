package cdktf

import (
	"cmp"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// DataResource is Terraform's own resource terraform_data.
type DataResource interface {
	TerraformResource
	Id() *string
	Output() AnyMap
	Input() *map[string]any
	SetInput(val *map[string]any)
	InputInput() *map[string]any
	ResetInput()
	TriggersReplace() *map[string]any
	SetTriggersReplace(val *map[string]any)
	TriggersReplaceInput() *map[string]any
	ResetTriggersReplace()
}

type dataResource struct {
	resource
	input, triggers kit.Cell[*map[string]any]
}

// NewDataResource adds a terraform_data. The config may be nil.
func NewDataResource(scope constructs.Construct, id *string, config *DataConfig) DataResource {
	return newDataResource(nil, scope, id, config)
}

// NewDataResource_Override is [NewDataResource] for a subclass.
func NewDataResource_Override(d DataResource, scope constructs.Construct, id *string, config *DataConfig) {
	newDataResource(d, scope, id, config)
}

// DataResource_TfResourceType gives "terraform_data".
func DataResource_TfResourceType() *string { return new("terraform_data") }

// DataResource_GenerateConfigForImport adds an import block, from which Terraform writes the resource.
func DataResource_GenerateConfigForImport(scope constructs.Construct, importToId, importFromId *string, provider TerraformProvider) ImportableResource {
	return newImportable(nil, scope, importToId, DataResource_TfResourceType(), importFromId, provider)
}

func newDataResource(self, scope constructs.Construct, id *string, config *DataConfig) *dataResource {
	c, d := cmp.Or(config, &DataConfig{}), &dataResource{}
	d.SetInput(c.Input)
	d.SetTriggersReplace(c.TriggersReplace)
	d.own = func() object {
		return object{"input": kit.In(d.input.Get()), "triggers_replace": kit.In(d.triggers.Get())}
	}
	d.add(self, d, scope, id, &TerraformResourceConfig{
		Connection: c.Connection, Count: c.Count, DependsOn: c.DependsOn, ForEach: c.ForEach,
		Lifecycle: c.Lifecycle, Provider: c.Provider, Provisioners: c.Provisioners,
		TerraformResourceType:      DataResource_TfResourceType(),
		TerraformGeneratorMetadata: &TerraformProviderGeneratorMetadata{ProviderName: new(builtInProvider)},
	})
	return d
}

func (d *dataResource) Id() *string { return d.GetStringAttribute(new("id")) }

func (d *dataResource) Output() AnyMap { return NewAnyMap(d.of, new("output")) }

func (d *dataResource) Input() *map[string]any { return d.GetAnyMapAttribute(new("input")) }

func (d *dataResource) SetInput(value *map[string]any) { d.input.Set(kit.Clone(value)) }

func (d *dataResource) InputInput() *map[string]any { return mapOut(d.input.Get()) }

func (d *dataResource) ResetInput() { d.input.Set(nil) }

func (d *dataResource) TriggersReplace() *map[string]any {
	return d.GetAnyMapAttribute(new("triggers_replace"))
}

func (d *dataResource) SetTriggersReplace(value *map[string]any) { d.triggers.Set(kit.Clone(value)) }

func (d *dataResource) TriggersReplaceInput() *map[string]any { return mapOut(d.triggers.Get()) }

func (d *dataResource) ResetTriggersReplace() { d.triggers.Set(nil) }

// mapOut gives a map that may be nil in JSON's shapes.
func mapOut(given *map[string]any) *map[string]any {
	if given == nil {
		return nil
	}
	return objectOut(objectIn(given))
}
