package constructs

import (
	"reflect"
	"slices"
	"sync"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// IDependable is a construct, a DependencyGroup, or a value given to Dependable_Implement.
// These dependencies are the program's own to read: Terraform's are DependsOn.
type IDependable interface{}

// Dependable tells which constructs a value stands for as a dependency.
type Dependable interface {
	DependencyRoots() *[]IConstruct
}

// DependencyGroup stands for several dependencies, to which more may be added later.
type DependencyGroup interface {
	IDependable
	Add(scopes ...IDependable)
}

type roots func() []IConstruct

func (r roots) DependencyRoots() *[]IConstruct { return new(r()) }

func rootsOf(dependencies []IDependable) []IConstruct {
	all := []IConstruct{}
	for _, dependency := range dependencies {
		all = append(all, *Dependable_Of(dependency).DependencyRoots()...)
	}
	return all
}

// NewDependable_Override readies d, a pointer to a struct that embeds Dependable and has its method.
func NewDependable_Override(d Dependable) {
	kit.Inherit(d, &struct{ roots }{func() []IConstruct { panic(kit.Mistake("%T needs a method DependencyRoots", d)) }})
}

// traits holds what Dependable_Implement was given for values that are not constructs.
var traits sync.Map

// Dependable_Implement says which constructs instance, a pointer, stands for.
func Dependable_Implement(instance IDependable, trait Dependable) {
	kit.Given("trait", trait)
	switch {
	case *Construct_IsConstruct(instance):
		nodeOf(instance).Slot(kit.Dependable).Set(trait)
	case reflect.ValueOf(instance).Kind() == reflect.Pointer:
		traits.Store(instance, trait)
	default:
		panic(kit.Mistake("got a %T; want a pointer", instance))
	}
}

// Dependable_Of tells which constructs instance stands for.
func Dependable_Of(instance IDependable) Dependable {
	if reflect.ValueOf(instance).Kind() == reflect.Pointer {
		if trait, ok := traits.Load(instance); ok {
			return trait.(Dependable)
		}
	}
	if *Construct_IsConstruct(instance) {
		n := nodeOf(instance)
		if trait, ok := n.Slot(kit.Dependable).Get().(Dependable); ok {
			return trait
		}
		return roots(func() []IConstruct { return []IConstruct{n.host} })
	}
	if g, ok := instance.(*group); ok {
		return g.roots()
	}
	panic(kit.Mistake("a %T cannot be a dependency; give it to Dependable_Implement first", instance))
}

type group struct{ members kit.Cell[[]IDependable] }

func (g *group) Add(scopes ...IDependable) { kit.Append(&g.members, scopes...) }

func (g *group) roots() roots { return func() []IConstruct { return rootsOf(g.members.Get()) } }

// NewDependencyGroup starts a group.
func NewDependencyGroup(deps ...IDependable) DependencyGroup {
	g := &group{}
	g.Add(deps...)
	return g
}

// NewDependencyGroup_Override does so for d, a pointer to a struct that embeds DependencyGroup.
func NewDependencyGroup_Override(d DependencyGroup, deps ...IDependable) {
	g := NewDependencyGroup(deps...).(*group)
	kit.Inherit(d, g)
	Dependable_Implement(d, g.roots())
}

func (n *node) AddDependency(deps ...IDependable) {
	for _, dependency := range deps {
		Dependable_Of(dependency) // It refuses what cannot be one, at the line that adds it.
		n.mu.Lock()
		if reflect.ValueOf(dependency).Kind() != reflect.Pointer || !slices.Contains(n.dependencies, dependency) {
			n.dependencies = append(n.dependencies, dependency)
		}
		n.mu.Unlock()
	}
}

func (n *node) Dependencies() *[]IConstruct {
	return new(rootsOf(locked(n, func() []IDependable { return n.dependencies })))
}
