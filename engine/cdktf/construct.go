package cdktf

import (
	"cmp"
	"fmt"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// construct is what all of the engine's constructs embed.
type construct struct {
	// self is the value that the program has: the engine's own, or one that embeds it.
	self constructs.Construct
	// subclass is set where self may override methods.
	subclass bool
	node     constructs.Node
	site     kit.Site
}

// start readies a construct whose own value is base. Self is nil unless it is a subclass. Attach must follow.
func (c *construct) start(self, base constructs.Construct) {
	if c.self, c.subclass = self, self != nil; self == nil {
		c.self = base
	}
	if c.site == nil {
		c.site = kit.Here()
	}
	if resource, ok := base.(TerraformResource); ok { // Most constructs are.
		kit.Inherit(c.self, resource)
	} else {
		kit.Inherit(c.self, base)
	}
	c.node = constructs.NewNode(c.self, nil, new(""))
	slot(c.node, kit.Base).Set(base)
}

// attach puts the construct into the tree, where other goroutines can find it.
func (c *construct) attach(scope constructs.Construct, id *string) {
	c.node.(kit.Holder).Attach(kit.Given("scope", scope), kit.Need("id", id))
}

func (c *construct) Node() constructs.Node { return c.node }

func (c *construct) ToString() *string { return new(cmp.Or(c.path(), "<root>")) }

func (c *construct) asConstruct() *construct { return c }

func (c *construct) path() string { return *c.node.Path() }

// mistake is an error that shows only at synth. It is placed at the line that made the construct.
func (c *construct) mistake(format string, args ...any) error {
	return c.site.Mistake("%w (construct %s)", fmt.Errorf(format, args...), *c.ToString())
}

func slot(node constructs.Node, name kit.SlotName) *kit.Cell[any] {
	holder, ok := node.(kit.Holder)
	if !ok {
		panic(kit.Mistake("a construct is used before its constructor has run"))
	}
	return holder.Slot(name)
}

// baseOf gives the engine's own value behind x, if x is a construct and that value is a T.
func baseOf[T any](x any) (base T, ok bool) {
	if c, isConstruct := x.(constructs.IConstruct); isConstruct && !kit.IsNil(x) {
		base, ok = slot(c.Node(), kit.Base).Get().(T)
	}
	return base, ok
}

func is[T any](x any) *bool {
	_, ok := baseOf[T](x)
	return &ok
}

// above gives the nearest construct that is a T, from c upwards.
func above[T any](c constructs.IConstruct) (found T, ok bool) {
	for ; c != nil && !ok; c = c.Node().Scope() {
		found, ok = baseOf[T](c)
	}
	return found, ok
}

func findStack(c constructs.IConstruct) *stack {
	s, _ := above[*stack](c)
	return s
}

// siteOf gives the line that made a construct or, where that is not kept, the nearest one above it.
func siteOf(c constructs.IConstruct) kit.Site {
	if found, ok := above[interface{ asConstruct() *construct }](c); ok {
		return found.asConstruct().site
	}
	return kit.Here()
}

// allOf gives the constructs that are a T, at root and below it.
func allOf[T any](root constructs.IConstruct) (all []T) {
	for _, c := range *root.Node().FindAll("") {
		if found, ok := baseOf[T](c); ok {
			all = append(all, found)
		}
	}
	return all
}
