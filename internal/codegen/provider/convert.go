package provider

import (
	"fmt"
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/fleetcdk/fleetcdk/schema"
)

// converter's methods take the path of what they convert, for their errors.
type converter struct{ descriptions bool }

func (c converter) doc(description string) string {
	if c.descriptions {
		return description
	}
	return ""
}

func (c converter) block(path string, block *tfjson.SchemaBlock) (*schema.Type, error) {
	if block == nil {
		return &schema.Type{Kind: schema.Object}, nil
	}
	object, err := c.attributes(path, block.Attributes)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		nested := block.NestedBlocks[name]
		f := &schema.Field{Name: name, Block: true, Required: nested.MinItems > 0, Optional: nested.MinItems == 0}
		if nested.Block != nil {
			f.Deprecated, f.Doc = nested.Block.Deprecated, c.doc(nested.Block.Description)
		}
		if f.Type, err = c.block(path+"."+name, nested.Block); err != nil {
			return nil, err
		}
		f.Indexed = nested.MaxItems == 1 && (nested.NestingMode == tfjson.SchemaNestingModeList || nested.NestingMode == tfjson.SchemaNestingModeSet)
		if !f.Indexed {
			if f.Type, err = nest(path+"."+name, f.Type, nested.NestingMode, nested.MinItems, nested.MaxItems); err != nil {
				return nil, err
			}
		}
		object.Fields = append(object.Fields, f)
	}
	return object, nil
}

func (c converter) attributes(path string, attributes map[string]*tfjson.SchemaAttribute) (*schema.Type, error) {
	object := &schema.Type{Kind: schema.Object}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		a, at := attributes[name], path+"."+name
		f := &schema.Field{
			Name: name, Required: a.Required, Optional: a.Optional, Computed: a.Computed,
			Sensitive: a.Sensitive, Deprecated: a.Deprecated, Doc: c.doc(a.Description),
		}
		var err error
		if nested := a.AttributeNestedType; nested == nil {
			f.Type, err = valueType(at, a.AttributeType, f)
		} else if f.Type, err = c.attributes(at, nested.Attributes); err == nil {
			f.Type, err = nest(at, f.Type, nested.NestingMode, nested.MinItems, nested.MaxItems)
		}
		if err != nil {
			return nil, err
		}
		object.Fields = append(object.Fields, f)
	}
	return object, nil
}

func nest(path string, object *schema.Type, mode tfjson.SchemaNestingMode, minItems, maxItems uint64) (*schema.Type, error) {
	switch mode {
	case tfjson.SchemaNestingModeSingle, tfjson.SchemaNestingModeGroup:
		return object, nil
	case tfjson.SchemaNestingModeList, tfjson.SchemaNestingModeSet, tfjson.SchemaNestingModeMap:
		collection := &schema.Type{Kind: schema.Kind(mode), Elem: object}
		if minItems > 0 {
			collection.MinSize = new(int(minItems))
		}
		if maxItems > 0 {
			collection.MaxSize = new(int(maxItems))
		}
		return collection, nil
	}
	return nil, fmt.Errorf("%s: nesting mode %q is not supported", path, mode)
}

// valueType converts an attribute's type. The members of an object type say nothing of themselves,
// so they are inputs or outputs as their attribute is, and none is required.
func valueType(path string, t cty.Type, attribute *schema.Field) (*schema.Type, error) {
	var kind schema.Kind
	switch {
	case t == cty.NilType:
		return nil, fmt.Errorf("%s: the attribute has no type", path)
	case t.IsPrimitiveType():
		return &schema.Type{Kind: schema.Kind(t.FriendlyName())}, nil
	case t.Equals(cty.DynamicPseudoType):
		return &schema.Type{Kind: schema.Any}, nil
	case t.IsObjectType():
		object := &schema.Type{Kind: schema.Object}
		for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
			member, err := valueType(path+"."+name, t.AttributeType(name), attribute)
			if err != nil {
				return nil, err
			}
			object.Fields = append(object.Fields, &schema.Field{Name: name, Type: member, Optional: attribute.Input(), Computed: attribute.Computed})
		}
		return object, nil
	case t.IsListType():
		kind = schema.List
	case t.IsSetType():
		kind = schema.Set
	case t.IsMapType():
		kind = schema.Map
	default:
		return nil, fmt.Errorf("%s: type %s is not supported", path, t.FriendlyName())
	}
	elem, err := valueType(path, t.ElementType(), attribute)
	return &schema.Type{Kind: kind, Elem: elem}, err
}
