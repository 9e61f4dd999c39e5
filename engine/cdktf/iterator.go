package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// ITerraformIterator is a value for the meta-argument for_each: any TerraformIterator.
type ITerraformIterator interface{}

// TerraformIterator loops over a collection, in for_each, a dynamic block or a for expression.
// Its Get methods read an attribute of the current value.
type TerraformIterator interface {
	ITerraformIterator
	GetAny(attribute *string) IResolvable
	GetString(attribute *string) *string
	GetNumber(attribute *string) *float64
	GetBoolean(attribute *string) IResolvable
	GetList(attribute *string) *[]*string
	GetNumberList(attribute *string) *[]*float64
	GetMap(attribute *string) *map[string]any
	GetAnyMap(attribute *string) *map[string]any
	GetStringMap(attribute *string) *map[string]*string
	GetNumberMap(attribute *string) *map[string]*float64
	GetBooleanMap(attribute *string) *map[string]*bool

	// Dynamic gives the attributes once for each element: as a dynamic block where it stands for blocks, and else as a list.
	Dynamic(attributes *map[string]any) IResolvable
	Keys() IResolvable
	Values() IResolvable
	// PluckProperty lists one attribute of every value.
	PluckProperty(property *string) IResolvable
	// ForExpressionForList and ForExpressionForMap take Terraform code, in which the loop's variables are key and val.
	ForExpressionForList(expression any) IResolvable
	ForExpressionForMap(keyExpression, valueExpression any) IResolvable

	collection() IResolvable
}

// The iterators. Key and Value are those of the current element.
type (
	ListTerraformIterator interface {
		TerraformIterator
		Key() any
		Value() any
	}
	ResourceTerraformIterator interface{ ListTerraformIterator }
	MapTerraformIterator      interface {
		TerraformIterator
		Key() *string
		Value() any
	}
	DynamicListTerraformIterator interface{ MapTerraformIterator }
)

type (
	iterator struct {
		over IResolvable
		// items is the list that over makes a map of, if it does.
		items any
	}
	listIterator struct{ iterator }
	mapIterator  struct{ iterator }
)

// NewListTerraformIterator loops over a list, as a set.
func NewListTerraformIterator(list any) ListTerraformIterator {
	return &listIterator{iterator{over: call("toset", kit.In(kit.Given("list", list)))}}
}

// NewMapTerraformIterator loops over a map.
func NewMapTerraformIterator(map_ any) MapTerraformIterator {
	return &mapIterator{iterator{over: Token_AsAny(kit.Given("map_", map_))}}
}

// NewDynamicListTerraformIterator loops over a list of objects, each known by one of its attributes.
func NewDynamicListTerraformIterator(list any, mapKeyAttributeName *string) DynamicListTerraformIterator {
	items, value := kit.In(kit.Given("list", list)), reference("val", nil)
	byKey := loop(items, access(value, valueArg("mapKeyAttributeName", mapKeyAttributeName)), value)
	return &mapIterator{iterator{over: byKey, items: items}}
}

// NewResourceTerraformIterator loops over the instances of a resource or data source that has for_each.
func NewResourceTerraformIterator(element ITerraformResource) ResourceTerraformIterator {
	if kit.Given("element", element).Count() != nil || element.ForEach() == nil {
		panic(kit.Mistake("only a block with ForEach can be looped over; for one with Count, give the other block the same count"))
	}
	return &listIterator{iterator{over: Token_AsAny(element.Fqn())}}
}

// NewListTerraformIterator_Override is [NewListTerraformIterator] for a subclass.
func NewListTerraformIterator_Override(l ListTerraformIterator, list any) {
	kit.Inherit(l, NewListTerraformIterator(list))
}

// NewMapTerraformIterator_Override is [NewMapTerraformIterator] for a subclass.
func NewMapTerraformIterator_Override(m MapTerraformIterator, map_ any) {
	kit.Inherit(m, NewMapTerraformIterator(map_))
}

// NewDynamicListTerraformIterator_Override is [NewDynamicListTerraformIterator] for a subclass.
func NewDynamicListTerraformIterator_Override(d DynamicListTerraformIterator, list any, mapKeyAttributeName *string) {
	kit.Inherit(d, NewDynamicListTerraformIterator(list, mapKeyAttributeName))
}

// NewResourceTerraformIterator_Override is [NewResourceTerraformIterator] for a subclass.
func NewResourceTerraformIterator_Override(r ResourceTerraformIterator, element ITerraformResource) {
	kit.Inherit(r, NewResourceTerraformIterator(element))
}

// TerraformIterator_FromList is [NewListTerraformIterator].
func TerraformIterator_FromList(list any) ListTerraformIterator {
	return NewListTerraformIterator(list)
}

// TerraformIterator_FromMap is [NewMapTerraformIterator].
func TerraformIterator_FromMap(map_ any) MapTerraformIterator { return NewMapTerraformIterator(map_) }

// TerraformIterator_FromComplexList is [NewDynamicListTerraformIterator].
func TerraformIterator_FromComplexList(list any, mapKeyAttributeName *string) DynamicListTerraformIterator {
	return NewDynamicListTerraformIterator(list, mapKeyAttributeName)
}

// TerraformIterator_FromResources is [NewResourceTerraformIterator].
func TerraformIterator_FromResources(resource ITerraformResource) ResourceTerraformIterator {
	return NewResourceTerraformIterator(resource)
}

// TerraformIterator_FromDataSources is [NewResourceTerraformIterator].
func TerraformIterator_FromDataSources(resource ITerraformResource) ResourceTerraformIterator {
	return NewResourceTerraformIterator(resource)
}

// iteratorIn checks a value for ForEach, which may be nil.
func iteratorIn(value ITerraformIterator) TerraformIterator {
	it, ok := value.(TerraformIterator)
	if !ok && !kit.IsNil(value) {
		panic(kit.Mistake("ForEach got a %T; want an iterator, as from TerraformIterator_FromList", value))
	}
	return it
}

// forEachOf gives the value of for_each.
func forEachOf(value ITerraformIterator) any {
	if it := iteratorIn(value); it != nil {
		return it.collection()
	}
	return absent
}

const inForExpression = "FOR_EXPRESSION"

// current is the key or the value of the element that a loop is at.
func current(ofBlock, ofExpression string) *expression {
	return &expression{write: func(r resolution) string {
		if r.iteration == inForExpression {
			return ofExpression
		}
		return ofBlock
	}}
}

// loop is a for expression. It gives a list where key is nil, and otherwise a map.
func loop(over any, key, value IResolvable) *expression {
	return &expression{write: func(r resolution) string {
		head := " for key, val in " + r.term(over) + ": "
		if key == nil {
			return "[" + head + r.tokenTerm(value, true) + "]"
		}
		return "{" + head + r.tokenTerm(key, true) + " => " + r.tokenTerm(value, true) + " }"
	}}
}

func (it *listIterator) Key() any { return current("each.key", "key") }

func (it *mapIterator) Key() *string { return asString(current("each.key", "key")) }

func (it *iterator) Value() any { return current("each.value", "val") }

func (it *iterator) collection() IResolvable { return it.over }

// inLoop is the collection as a for expression has it, where the strings of a map are text.
// A list of objects stays a list in Dynamic's expression, and in any that is inside one.
func (it *iterator) inLoop(isDynamic bool) IResolvable {
	return &expression{write: func(r resolution) string {
		if r.inDynamic = r.inDynamic || isDynamic; it.items != nil && r.inDynamic {
			return r.term(it.items)
		}
		if w, ok := it.over.(*wrapped); ok {
			if members, ok := w.tree.(object); ok {
				return r.term(members)
			}
		}
		return r.term(it.over)
	}}
}

func (it *iterator) GetAny(name *string) IResolvable {
	return access(it.Value(), valueArg("attribute", name))
}

func (it *iterator) GetString(name *string) *string { return asString(it.GetAny(name)) }

func (it *iterator) GetNumber(name *string) *float64 { return asNumber(it.GetAny(name)) }

func (it *iterator) GetBoolean(name *string) IResolvable { return it.GetAny(name) }

func (it *iterator) GetList(name *string) *[]*string { return asList(it.GetAny(name)) }

func (it *iterator) GetNumberList(name *string) *[]*float64 { return asNumberList(it.GetAny(name)) }

func (it *iterator) GetMap(name *string) *map[string]any { return it.GetAnyMap(name) }

func (it *iterator) GetAnyMap(name *string) *map[string]any {
	return Token_AsAnyMap(it.GetAny(name), nil)
}

func (it *iterator) GetStringMap(name *string) *map[string]*string {
	return Token_AsStringMap(it.GetAny(name), nil)
}

func (it *iterator) GetNumberMap(name *string) *map[string]*float64 {
	return Token_AsNumberMap(it.GetAny(name), nil)
}

func (it *iterator) GetBooleanMap(name *string) *map[string]*bool {
	return Token_AsBooleanMap(it.GetAny(name), nil)
}

func (it *iterator) Dynamic(attributes *map[string]any) IResolvable {
	content := valueArg("attributes", attributes)
	e := loop(it.inLoop(true), nil, &expression{write: func(r resolution) string {
		r.iteration, r.inDynamic = inForExpression, true
		return r.term(content)
	}})
	e.dynamic = object{"for_each": it.over, "iterator": "each", "content": content}
	return e
}

func (it *iterator) Keys() IResolvable { return it.ForExpressionForList("key") }

func (it *iterator) Values() IResolvable { return it.ForExpressionForList("val") }

func (it *iterator) PluckProperty(property *string) IResolvable {
	return it.ForExpressionForList(access(reference("val", nil), valueArg("property", property)))
}

func (it *iterator) ForExpressionForList(code any) IResolvable {
	return loop(it.inLoop(false), nil, Token_AsAny(kit.Given("expression", code)))
}

func (it *iterator) ForExpressionForMap(key, value any) IResolvable {
	return loop(it.inLoop(false), Token_AsAny(kit.Given("keyExpression", key)), Token_AsAny(kit.Given("valueExpression", value)))
}
