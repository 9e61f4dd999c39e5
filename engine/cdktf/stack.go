package cdktf

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformStack is one Terraform configuration, with a state of its own.
type TerraformStack interface {
	constructs.Construct
	// AddOverride sets the value at a dotted path in the stack's output. Nil removes it.
	AddOverride(path *string, value any)
	AllProviders() *[]TerraformProvider
	// EnsureBackendExists gives the stack's backend, and adds a local one if it has none.
	EnsureBackendExists() TerraformBackend
	// GetLogicalId takes an element or a construct's Node. It calls AllocateLogicalId, which is there to be overridden.
	GetLogicalId(tfElement any) *string
	AllocateLogicalId(tfElement any) *string
	HasResourceMove() *bool
	MoveTargets() TerraformResourceTargets
	SetMoveTargets(val TerraformResourceTargets)

	// AddDependency has the CLI deploy the other stack first. A reference to it does so too.
	AddDependency(dependency TerraformStack)
	// DependsOn follows dependencies any number of steps.
	DependsOn(stack TerraformStack) *bool
	Dependencies() *[]TerraformStack
	SetDependencies(val *[]TerraformStack)
	RegisterIncomingCrossStackReference(fromStack TerraformStack) TerraformRemoteState
	RegisterOutgoingCrossStackReference(identifier *string) TerraformOutput

	// PrepareStack adds what references across stacks need, and fixes the logical ids.
	PrepareStack()
	RunAllValidations()
	Synthesizer() IStackSynthesizer
	SetSynthesizer(val IStackSynthesizer)
	// ToTerraform gives the content of cdk.tf.json.
	ToTerraform() any
	// ToHclTerraform gives the text of cdk.tf as "hcl", and that content as "metadata".
	ToHclTerraform() *map[string]any
}

type stack struct {
	construct
	overrides    kit.Cell[overrides]
	dependencies kit.Cell[[]TerraformStack]
	moveTargets  kit.Cell[TerraformResourceTargets]
	synthesizer  kit.Cell[IStackSynthesizer]

	crossings crossings
	// making guards modules.
	making  sync.Mutex
	modules *moduleAssets
	// inSynth is set while App.Synth writes the stack, and checked once it has a construct of the library.
	inSynth, checked atomic.Bool
}

// NewTerraformStack adds a stack. Its id names its folder.
func NewTerraformStack(scope constructs.Construct, id *string) TerraformStack {
	return newStack(nil, scope, id)
}

// NewTerraformStack_Override is [NewTerraformStack] for a subclass.
func NewTerraformStack_Override(t TerraformStack, scope constructs.Construct, id *string) {
	newStack(t, scope, id)
}

func newStack(self, scope constructs.Construct, id *string) *stack {
	if strings.ContainsFunc(kit.Need("id", id), unicode.IsSpace) || firstToken(*id) >= 0 || *id == "." || *id == ".." {
		panic(kit.Mistake(`the id of a stack names its folder, so it cannot hold white space or a token, or be "." or ".."`))
	}
	s := &stack{}
	s.start(self, s)
	s.moveTargets.Set(&moveTargets{})
	s.synthesizer.Set(&synthesizer{s})
	s.node.AddValidation(validation(s.missingProviders))
	s.attach(scope, id)
	return s
}

// TerraformStack_IsStack reports whether x is a TerraformStack.
func TerraformStack_IsStack(x any) *bool { return is[*stack](x) }

// TerraformStack_Of gives the stack that a construct is in.
func TerraformStack_Of(construct constructs.IConstruct) TerraformStack {
	return stackOf(kit.Given("construct", construct)).outer()
}

func stackOf(c constructs.IConstruct) *stack {
	s := findStack(c)
	if s == nil {
		panic(kit.Mistake("no stack could be identified at or above %q; give the construct a stack as its scope, and not the App", *c.Node().Path()))
	}
	return s
}

func (s *stack) outer() TerraformStack { return s.self.(TerraformStack) }

// walk visits the constructs inside the stack, in order. It leaves out other stacks, and what is in those.
func (s *stack) walk(visit func(c constructs.IConstruct, base any)) {
	var below func(constructs.Node)
	below = func(scope constructs.Node) {
		for _, child := range *scope.Children() {
			node := child.Node()
			base := slot(node, kit.Base).Get()
			if _, isStack := base.(*stack); !isStack {
				visit(child, base)
				below(node)
			}
		}
	}
	below(s.node)
}

func (s *stack) elements() (all []*element) {
	s.walk(func(_ constructs.IConstruct, base any) {
		if e, ok := base.(elementBase); ok {
			all = append(all, e.asElement())
		}
	})
	return all
}

func (s *stack) AddOverride(path *string, value any) { s.override(&s.overrides, path, value) }

func (s *stack) AllProviders() *[]TerraformProvider {
	all := []TerraformProvider{}
	for _, p := range allOf[*provider](s.self) {
		all = append(all, p.self.(TerraformProvider))
	}
	return &all
}

func (s *stack) EnsureBackendExists() TerraformBackend {
	for _, e := range s.elements() {
		if _, ok := e.base.(*backend); ok {
			return e.self.(TerraformBackend)
		}
	}
	return NewLocalBackend(s.self, nil)
}

func (s *stack) GetLogicalId(of any) *string { return s.outer().AllocateLogicalId(of) }

func (s *stack) AllocateLogicalId(of any) *string {
	c, ok := of.(constructs.IConstruct)
	if node, isNode := of.(constructs.Node); isNode {
		scopes := *node.Scopes()
		c, ok = scopes[len(scopes)-1], true
	}
	if !ok {
		panic(kit.Mistake("got a %T; want an element or a construct's Node", of))
	}
	return new(logicalID(c, idsBelow(s.node, c), "_-"))
}

func (s *stack) HasResourceMove() *bool {
	return new(slices.ContainsFunc(allOf[resourceBase](s.self), func(r resourceBase) bool { return r.asResource().move.Get() != nil }))
}

func (s *stack) MoveTargets() TerraformResourceTargets { return s.moveTargets.Get() }

func (s *stack) SetMoveTargets(targets TerraformResourceTargets) {
	s.moveTargets.Set(kit.Given("val", targets))
}

func (s *stack) Synthesizer() IStackSynthesizer { return s.synthesizer.Get() }

func (s *stack) SetSynthesizer(synthesizer IStackSynthesizer) {
	s.synthesizer.Set(kit.Given("val", synthesizer))
}

func (s *stack) Dependencies() *[]TerraformStack {
	return new(append([]TerraformStack{}, s.dependencies.Get()...))
}

func (s *stack) SetDependencies(stacks *[]TerraformStack) {
	s.dependencies.Set(slices.Clone(kit.Need("val", stacks)))
}

func (s *stack) AddDependency(dependency TerraformStack) {
	if err := s.dependOn(stackOf(kit.Given("dependency", dependency))); err != "" {
		panic(kit.Mistake("%s", err))
	}
}

// dependOn gives the reason why the stack cannot depend on the other, if there is one.
func (s *stack) dependOn(other *stack) (refusal string) {
	switch {
	case slices.Contains(s.dependencies.Get(), other.outer()):
	case s.node.Root() != other.node.Root():
		return "the stack " + s.path() + " cannot depend on " + other.path() + ", which is in another App"
	case other == s || *other.DependsOn(s.outer()):
		return "the stack " + s.path() + " cannot depend on " + other.path() + ", because that would be a circular dependency"
	default:
		s.dependencies.Update(func(all []TerraformStack) []TerraformStack {
			if slices.Contains(all, other.outer()) {
				return all
			}
			return append(all, other.outer())
		})
	}
	return ""
}

// DependsOn visits each stack once: between waves of stacks there are as many paths as the product of their sizes.
func (s *stack) DependsOn(other TerraformStack) *bool {
	sought, seen := stackOf(kit.Given("stack", other)), map[*stack]bool{}
	var reaches func(TerraformStack) bool
	reaches = func(from TerraformStack) bool {
		next := stackOf(from)
		first := !seen[next]
		seen[next] = true
		return next == sought || first && slices.ContainsFunc(next.dependencies.Get(), reaches)
	}
	return new(slices.ContainsFunc(s.dependencies.Get(), reaches))
}
