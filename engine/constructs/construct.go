// Package constructs is the construct tree of fleetcdk's Go engine. It has the API of the module that it
// replaces, in plain Go. Goroutines may call it side by side, and a mistake panics with the user's file and line.
package constructs

import (
	"cmp"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// IConstruct is anything that has a place in the tree.
type IConstruct interface {
	IDependable
	Node() Node
}

// Construct groups the constructs that are made in it.
type Construct interface {
	IConstruct
	// ToString gives the path.
	ToString() *string
}

// RootConstruct is the top of a tree that has no App.
type RootConstruct interface{ Construct }

type construct struct{ node Node }

func (c *construct) Node() Node { return c.node }

func (c *construct) ToString() *string { return new(cmp.Or(*c.node.Path(), "<root>")) }

func (c *construct) start(self, scope Construct, id *string) Construct {
	kit.Inherit(self, c)
	c.node = NewNode(self, nil, new(""))
	c.node.(kit.Holder).Attach(scope, kit.Need("id", id))
	return self
}

// NewConstruct adds a construct to scope.
func NewConstruct(scope Construct, id *string) Construct {
	c := &construct{}
	return c.start(c, kit.Given("scope", scope), id)
}

// NewConstruct_Override does so for c, a pointer to a struct that embeds Construct.
func NewConstruct_Override(c Construct, scope Construct, id *string) {
	new(construct).start(c, kit.Given("scope", scope), id)
}

// NewRootConstruct starts a tree. The id may be nil.
func NewRootConstruct(id *string) RootConstruct {
	c := &construct{}
	return c.start(c, nil, cmp.Or(id, new("")))
}

// NewRootConstruct_Override does so for r, a pointer to a struct that embeds RootConstruct.
func NewRootConstruct_Override(r RootConstruct, id *string) {
	new(construct).start(r, nil, cmp.Or(id, new("")))
}

// Construct_IsConstruct reports whether x is a construct.
func Construct_IsConstruct(x any) *bool {
	_, is := x.(IConstruct)
	return new(is && !kit.IsNil(x))
}

// RootConstruct_IsConstruct is [Construct_IsConstruct].
func RootConstruct_IsConstruct(x any) *bool { return Construct_IsConstruct(x) }
