package cdktf

import (
	"reflect"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformElement is a construct that writes a part of its stack's Terraform.
type TerraformElement interface {
	constructs.Construct
	CdktfStack() TerraformStack
	// Fqn is a string token for the block.
	Fqn() *string
	// FriendlyUniqueId is the block's name in Terraform. It is fixed when it is first asked for.
	FriendlyUniqueId() *string
	OverrideLogicalId(newLogicalId *string)
	ResetOverrideLogicalId()
	// AddOverride sets the value at a dotted path in the block. Nil removes it.
	AddOverride(path *string, value any)
	RawOverrides() any
	ConstructNodeMetadata() *map[string]any

	// ToTerraform gives the element's part of cdk.tf.json, with its tokens unresolved.
	ToTerraform() any
	// ToHclTerraform gives the same for cdk.tf, where a value may be marked as {"value", "isBlock", "type"}.
	ToHclTerraform() any
	// ToMetadata gives what the element adds to the stack's metadata.
	ToMetadata() any
}

// synthesizing is an element that has attributes.
type synthesizing interface {
	SynthesizeAttributes() *map[string]any
	// SynthesizeHclAttributes marks each value as ToHclTerraform says.
	SynthesizeHclAttributes() *map[string]any
}

// elementBase is the engine's own value behind an element.
type elementBase interface {
	TerraformElement
	asElement() *element
	fragment(hcl bool) object
	metadata() object
}

type element struct {
	construct
	base  elementBase
	stack *stack
	// kind starts the element's address, as "var" or a resource's type does. Some have none.
	kind string
	// library is set on fleetcdk's own constructs.
	library *libraryState

	overrides         kit.Cell[overrides]
	chosenID, id, fqn kit.Cell[*string]
}

func (e *element) start(self constructs.Construct, base elementBase, scope constructs.Construct, id *string, kind string) {
	if firstToken(kit.Need("id", id)) >= 0 {
		panic(kit.Mistake(tokenInID))
	}
	e.base, e.kind, e.stack = base, kind, stackOf(kit.Given("scope", scope))
	e.construct.start(self, base)
	if e.library != nil {
		e.subclass = e.library.subclass
	}
}

// NewTerraformElement adds an element that writes nothing. Its type, which may be nil, starts its Fqn.
func NewTerraformElement(scope constructs.Construct, id, elementType *string) TerraformElement {
	return newElement(nil, scope, id, elementType)
}

// NewTerraformElement_Override is [NewTerraformElement] for a subclass, which overrides ToTerraform.
func NewTerraformElement_Override(t TerraformElement, scope constructs.Construct, id, elementType *string) {
	newElement(t, scope, id, elementType)
}

func newElement(self, scope constructs.Construct, id, kind *string) *element {
	e := &element{}
	e.start(self, e, scope, id, or(kind, ""))
	e.attach(scope, id)
	return e
}

// TerraformElement_IsTerraformElement reports whether x is a TerraformElement.
func TerraformElement_IsTerraformElement(x any) *bool { return is[elementBase](x) }

func (e *element) asElement() *element { return e }

func (e *element) outer() TerraformElement { return e.self.(TerraformElement) }

// name is FriendlyUniqueId, as a subclass has it.
func (e *element) name() string {
	if id := e.id.Get(); id != nil && !e.subclass {
		return *id
	}
	return *e.outer().FriendlyUniqueId()
}

func (e *element) CdktfStack() TerraformStack { return e.stack.outer() }

func (e *element) FriendlyUniqueId() *string {
	return new(*kit.Once(&e.id, func() *string {
		if chosen := e.chosenID.Get(); chosen != nil {
			return chosen
		}
		return new(*e.stack.outer().GetLogicalId(e.self))
	}))
}

func (e *element) Fqn() *string {
	if e.kind == "" {
		panic(kit.Mistake("Terraform has no way to refer to %s", e.path()))
	}
	return new(*kit.Once(&e.fqn, func() *string { return asString(e.refer("")) }))
}

// refer gives a token for the block, followed by a piece of path.
func (e *element) refer(rest string) *expression {
	return reference(e.kind+"."+e.name()+rest, e.stack)
}

func (e *element) OverrideLogicalId(id *string) { e.choose(new(kit.Need("newLogicalId", id))) }

func (e *element) ResetOverrideLogicalId() { e.choose(nil) }

func (e *element) choose(id *string) {
	if e.fqn.Get() != nil {
		panic(kit.Mistake("the logical id of %s cannot change, because its Fqn has been used; change it first", e.path()))
	}
	if id != nil && *id == "" {
		id = nil
	}
	e.chosenID.Set(id)
}

func (e *element) AddOverride(path *string, value any) { e.override(&e.overrides, path, value) }

func (e *element) RawOverrides() any { return out(e.overrides.Get().tree) }

// overridden gives the overrides. The copy that a subclass hands back lacks the removals, so it counts only if it was changed.
func (e *element) overridden() object {
	own := e.overrides.Get().tree
	if e.subclass {
		if raw := e.outer().RawOverrides(); !reflect.DeepEqual(raw, out(own)) {
			return objectIn(raw)
		}
	}
	return own
}

func (e *element) ConstructNodeMetadata() *map[string]any { return new(e.ownNote()) }

func (e *element) ownNote() object {
	return object{"metadata": object{"path": e.path(), "uniqueId": e.name()}}
}

// noted adds to a block's body the comment that ties it to its construct.
func (e *element) noted(body object) object {
	note := e.ownNote()
	if e.subclass {
		note = objectIn(e.outer().ConstructNodeMetadata())
	}
	if given, ok := body["//"].(object); ok {
		note = e.merged(given, note)
	}
	body["//"] = note
	return body
}

func (e *element) fragment(bool) object { return object{} }

func (e *element) metadata() object { return object{} }

func (e *element) ToTerraform() any { return out(e.base.fragment(false)) }

// ToHclTerraform of a bare element is what its subclass writes as JSON.
func (e *element) ToHclTerraform() any {
	if e.base == elementBase(e) {
		return e.outer().ToTerraform()
	}
	return out(e.base.fragment(true))
}

func (e *element) ToMetadata() any { return out(e.base.metadata()) }

// written gives the element's fragment, as a subclass has it.
func (e *element) written(hcl bool) object {
	switch {
	case !e.subclass:
		return e.base.fragment(hcl)
	case hcl:
		return objectIn(e.outer().ToHclTerraform())
	}
	return objectIn(e.outer().ToTerraform())
}

func (e *element) described() object {
	if e.subclass {
		return objectIn(e.outer().ToMetadata())
	}
	return e.base.metadata()
}

func (e *element) resolution() resolution {
	return resolution{scope: e.stack.self, stack: e.stack, owner: &e.construct}
}

// configured is an element that has attributes.
type configured struct {
	element
	// own gives them, where the class has any.
	own func() object
}

func (c *configured) ownAttributes() object {
	if c.own == nil {
		return object{}
	}
	return c.own()
}

func (c *configured) SynthesizeAttributes() *map[string]any { return objectOut(c.ownAttributes()) }

func (c *configured) SynthesizeHclAttributes() *map[string]any {
	if c.library != nil {
		return objectOut(mark(c.ownAttributes(), c.library.Shape))
	}
	return objectOut(mark(objectIn(c.self.(synthesizing).SynthesizeAttributes()), nil))
}

// body gives the block's content: its attributes after rename, which may be nil, then the other trees, then the overrides.
func (c *configured) body(hcl bool, rename func(object) object, others ...object) object {
	var attributes object
	var blocks shape
	switch {
	case !c.subclass:
		attributes = c.ownAttributes()
	case hcl:
		blocks = shape{}
		attributes = unmark(objectIn(c.self.(synthesizing).SynthesizeHclAttributes()), blocks).(object)
	default:
		attributes = objectIn(c.self.(synthesizing).SynthesizeAttributes())
	}
	if rename != nil {
		attributes = rename(attributes)
	}
	body := c.merged(attributes, append(others, c.overridden())...)
	if blocks != nil {
		return mark(body, blocks)
	}
	return body
}
