package cdktf

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// IResolveContext is where and how a token is being resolved.
type IResolveContext interface {
	Scope() constructs.IConstruct
	// Preparing is true in the first pass of a synth, which looks for references across stacks.
	Preparing() *bool
	// SuppressBraces is true inside a Terraform expression, where a reference has no "${" and "}".
	SuppressBraces() *bool
	SetSuppressBraces(s *bool)
	// IteratorContext is "FOR_EXPRESSION" where an iterator's key and value are a for expression's.
	IteratorContext() *string
	SetIteratorContext(i *string)
	Resolve(x any) any
	// RegisterPostProcessor has the token's resolved value passed through postProcessor.
	RegisterPostProcessor(postProcessor IPostProcessor)
}

// IPostProcessor changes a token's resolved value.
type IPostProcessor interface {
	PostProcess(input any, context IResolveContext) any
}

// resolveContext is a resolution as a program's own token sees it.
type resolveContext struct {
	resolution
	after []IPostProcessor
}

func resolutionOf(context IResolveContext) resolution {
	if c, ok := context.(*resolveContext); ok {
		return c.resolution
	}
	scope := kit.Given("context", context).Scope()
	return resolution{
		scope: scope, stack: findStack(scope),
		preparing: or(context.Preparing(), false), bare: or(context.SuppressBraces(), false), iteration: or(context.IteratorContext(), ""),
	}
}

func (c *resolveContext) Scope() constructs.IConstruct { return c.scope }

func (c *resolveContext) Preparing() *bool { return new(c.preparing) }

func (c *resolveContext) SuppressBraces() *bool { return new(c.bare) }

func (c *resolveContext) SetSuppressBraces(bare *bool) { c.bare = or(bare, false) }

func (c *resolveContext) IteratorContext() *string {
	if c.iteration == "" {
		return nil
	}
	return new(c.iteration)
}

func (c *resolveContext) SetIteratorContext(iteration *string) { c.iteration = or(iteration, "") }

func (c *resolveContext) Resolve(x any) any { return kit.Out(c.value(kit.In(x)), nil) }

func (c *resolveContext) RegisterPostProcessor(after IPostProcessor) {
	c.after = append(c.after, kit.Given("postProcessor", after))
}

// finish resolves what a token gave, and applies its post-processors.
func (c *resolveContext) finish(tree any) any {
	tree = c.value(tree)
	for _, after := range c.after {
		tree = kit.In(after.PostProcess(kit.Out(tree, nil), c))
	}
	if len(c.after) > 0 {
		return c.value(tree)
	}
	return tree
}
