package cdktf

import (
	"strings"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// complexValue is a reference to an attribute that is an object or a collection.
type complexValue interface {
	IResolvable
	ITerraformAddressable
	// ComputeFqn makes the token that Fqn then keeps.
	ComputeFqn() *string
	TerraformResource() IInterpolatingParent
	SetTerraformResource(val IInterpolatingParent)
	TerraformAttribute() *string
	SetTerraformAttribute(val *string)
}

// complexSequence is a list, or a set that is read as one.
type complexSequence interface {
	complexValue
	WrapsSet() *bool
	SetWrapsSet(val *bool)
}

// ComplexList is the base of a reference to a list or set.
type ComplexList interface {
	complexSequence
	// AllWithMapKey loops over the objects in the list, each known by one of its attributes.
	AllWithMapKey(mapKeyAttributeName *string) DynamicListTerraformIterator
}

// MapList is the base of a reference to a list or set of maps.
type MapList interface {
	complexSequence
	IInterpolatingParent
}

// ComplexMap is the base of a reference to a map of lists or objects.
type ComplexMap interface {
	complexValue
	IInterpolatingParent
}

// ComplexObject refers to an object, which may be an element of a collection.
type ComplexObject interface {
	complexValue
	typedAttributes
	// InterpolationAsList refers to every element of the collection.
	InterpolationAsList() IResolvable
	ComplexObjectIndex() any
	SetComplexObjectIndex(val any)
	ComplexObjectIsFromSet() *bool
	SetComplexObjectIsFromSet(val *bool)
}

type complexBase struct {
	untraced
	self      complexValue
	parent    kit.Cell[IInterpolatingParent]
	attribute kit.Cell[string]
	isSet     kit.Cell[bool]
	fqn       kit.Cell[*string]
}

// start makes self the reference, or base itself where self is nil.
func (c *complexBase) start(self, base complexValue, parent IInterpolatingParent, attribute *string) {
	if c.self = self; self == nil {
		c.self = base
	}
	kit.Inherit(c.self, base)
	c.SetTerraformResource(parent)
	c.SetTerraformAttribute(attribute)
}

func (c *complexBase) TerraformResource() IInterpolatingParent { return c.parent.Get() }

func (c *complexBase) SetTerraformResource(parent IInterpolatingParent) {
	c.parent.Set(kit.Given("terraformResource", parent))
}

func (c *complexBase) TerraformAttribute() *string { return new(c.attribute.Get()) }

func (c *complexBase) SetTerraformAttribute(name *string) {
	c.attribute.Set(kit.Need("terraformAttribute", name))
}

func (c *complexBase) Fqn() *string { return new(*kit.Once(&c.fqn, c.self.ComputeFqn)) }

func (c *complexBase) ComputeFqn() *string { return asString(c.whole()) }

func (c *complexBase) Resolve(IResolveContext) any { return *c.self.Fqn() }

func (c *complexBase) ToString() *string { return c.self.Fqn() }

// plain refers to the attribute, followed by a piece of path.
func (c *complexBase) plain(rest string) IResolvable {
	return c.self.TerraformResource().InterpolationForAttribute(new(*c.self.TerraformAttribute() + rest))
}

func (c *complexBase) whole() IResolvable { return c.then("") }

// then is plain, but reads a set as a list.
func (c *complexBase) then(rest string) IResolvable {
	if c.isSet.Get() {
		return around("tolist(", c.plain(""), ")"+rest)
	}
	return c.plain(rest)
}

// subscript writes an index or a key in brackets. One that only Terraform knows stays a token.
func subscript(index any) string {
	if text, isText := index.(plainText); isText && !mayHoldToken(string(text)) || isFinal(index) {
		return "[" + resolution{}.term(index) + "]"
	}
	return "[" + *asString(&expression{write: func(r resolution) string { return r.term(index) }}) + "]"
}

// step puts a dot before a piece of path that needs one.
func step(path *string) string {
	if strings.HasPrefix(kit.Need("property", path), "[") {
		return *path
	}
	return "." + *path
}

type sequence struct{ complexBase }

func (s *sequence) WrapsSet() *bool { return new(s.isSet.Get()) }

func (s *sequence) SetWrapsSet(isSet *bool) { s.isSet.Set(kit.Need("wrapsSet", isSet)) }

type complexList struct{ sequence }

// NewComplexList_Override makes c a reference to a list or set.
func NewComplexList_Override(c ComplexList, terraformResource IInterpolatingParent, terraformAttribute *string, wrapsSet *bool) {
	l := &complexList{}
	l.start(c, l, terraformResource, terraformAttribute)
	l.SetWrapsSet(wrapsSet)
}

func (l *complexList) AllWithMapKey(name *string) DynamicListTerraformIterator {
	return NewDynamicListTerraformIterator(l.self, name)
}

type mapList struct{ sequence }

// NewMapList_Override makes m a reference to a list or set of maps.
func NewMapList_Override(m MapList, terraformResource IInterpolatingParent, terraformAttribute *string, wrapsSet *bool) {
	l := &mapList{}
	l.start(m, l, terraformResource, terraformAttribute)
	l.SetWrapsSet(wrapsSet)
}

func (l *mapList) InterpolationForAttribute(path *string) IResolvable { return l.then(step(path)) }

type complexMap struct{ complexBase }

// NewComplexMap_Override makes c a reference to a map.
func NewComplexMap_Override(c ComplexMap, terraformResource IInterpolatingParent, terraformAttribute *string) {
	m := &complexMap{}
	m.start(c, m, terraformResource, terraformAttribute)
}

func (m *complexMap) InterpolationForAttribute(name *string) IResolvable {
	return member(m.whole(), name)
}

// member reads a key of a token, or follows a path in Terraform's syntax.
func member(of IResolvable, name *string) IResolvable {
	if path := kit.Need("property", name); firstToken(path) != 0 && strings.Contains(path, "[") {
		return around("", of, step(name))
	}
	return access(of, *name)
}

type complexObject struct {
	complexBase
	getters
	index kit.Cell[any]
}

// NewComplexObject refers to an object. The index, a number or a key, is nil for one that is in no collection.
func NewComplexObject(terraformResource IInterpolatingParent, terraformAttribute *string, complexObjectIsFromSet *bool, complexObjectIndex any) ComplexObject {
	return newComplexObject(nil, terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex)
}

// NewComplexObject_Override is [NewComplexObject] for a subclass.
func NewComplexObject_Override(c ComplexObject, terraformResource IInterpolatingParent, terraformAttribute *string, complexObjectIsFromSet *bool, complexObjectIndex any) {
	newComplexObject(c, terraformResource, terraformAttribute, complexObjectIsFromSet, complexObjectIndex)
}

func newComplexObject(self complexValue, parent IInterpolatingParent, attribute *string, fromSet *bool, index any) ComplexObject {
	o := &complexObject{}
	o.start(self, o, parent, attribute)
	o.of = o.self.(IInterpolatingParent)
	o.SetComplexObjectIsFromSet(fromSet)
	o.SetComplexObjectIndex(index)
	return o
}

func (o *complexObject) ComplexObjectIndex() any { return out(o.index.Get()) }

func (o *complexObject) SetComplexObjectIndex(index any) { o.index.Set(kit.In(index)) }

func (o *complexObject) ComplexObjectIsFromSet() *bool { return new(o.isSet.Get()) }

func (o *complexObject) SetComplexObjectIsFromSet(fromSet *bool) {
	o.isSet.Set(kit.Need("complexObjectIsFromSet", fromSet))
}

func (o *complexObject) InterpolationAsList() IResolvable { return o.plain(".*") }

func (o *complexObject) ComputeFqn() *string {
	if index := o.index.Get(); o.isSet.Get() && index != absent {
		return asString(access(o.whole(), index))
	}
	return asString(o.then(o.subscript()))
}

func (o *complexObject) InterpolationForAttribute(name *string) IResolvable {
	if index := o.index.Get(); o.isSet.Get() && index != absent {
		return member(access(o.whole(), index), name)
	}
	return o.then(o.subscript() + step(name))
}

func (o *complexObject) subscript() string {
	index := o.index.Get()
	switch text, _ := index.(string); {
	case index == absent:
		return ""
	case isDigits(text):
		return "[" + text + "]"
	}
	return subscript(index)
}
