package cdktf

import (
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// IAspect is shown each construct at and below the one that it was added to, just before their stack is written.
type IAspect interface {
	Visit(node constructs.IConstruct)
}

// Aspects holds those of one construct. As in cdktf, only those of a stack, or of a construct in one, are applied.
type Aspects interface {
	Add(aspect IAspect)
	All() *[]IAspect
}

type aspects struct{ node constructs.Node }

type addedAspect struct {
	IAspect
	site kit.Site
}

// Aspects_Of gives a construct's.
func Aspects_Of(scope constructs.IConstruct) Aspects {
	return &aspects{kit.Given("scope", scope).Node()}
}

func aspectsOf(node constructs.Node) []addedAspect {
	all, _ := slot(node, kit.Aspects).Get().([]addedAspect)
	return all
}

func (a *aspects) Add(aspect IAspect) {
	added := addedAspect{kit.Given("aspect", aspect), kit.Here()}
	slot(a.node, kit.Aspects).Update(func(old any) any {
		all, _ := old.([]addedAspect)
		return append(all, added)
	})
}

func (a *aspects) All() *[]IAspect {
	all := []IAspect{}
	for _, added := range aspectsOf(a.node) {
		all = append(all, added.IAspect)
	}
	return &all
}

func (s *stack) applyAspects() {
	for scope := s.node.Scope(); scope != nil; scope = scope.Node().Scope() {
		if findStack(scope) == nil {
			for _, aspect := range aspectsOf(scope.Node()) {
				warn(s.self, aspect.site, "this Aspect is not applied, because it was added above the stacks; add it to each stack")
			}
		}
	}
	var apply func(c constructs.IConstruct, inherited []addedAspect)
	apply = func(c constructs.IConstruct, inherited []addedAspect) {
		own := aspectsOf(c.Node())
		all := append(slices.Clip(inherited), own...)
		for _, aspect := range all {
			aspect.Visit(c)
		}
		for _, late := range aspectsOf(c.Node())[len(own):] {
			warn(c, late.site, "this Aspect is not applied, because another added it to the construct that it was visiting")
		}
		for _, child := range *c.Node().Children() {
			apply(child, all)
		}
	}
	apply(s.self, nil)
}
