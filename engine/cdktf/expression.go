package cdktf

import (
	"regexp"
	"strings"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// expression is a token for a Terraform expression.
type expression struct {
	untraced
	// write gives it in the native syntax.
	write func(resolution) string
	// loose marks one that needs parentheses as an operand, and unbraced one that never gets "${" and "}".
	loose, unbraced bool
	// inString, if set, gives it as a part of a longer string.
	inString func(resolution) string
	// dynamic, if set, is the block that it becomes in the place of blocks.
	dynamic object
}

func (e *expression) Resolve(context IResolveContext) any { return e.resolve(resolutionOf(context)) }

func (e *expression) ToString() *string { return asString(e) }

func (e *expression) resolve(r resolution) string {
	switch {
	case r.bare || e.unbraced:
		return e.term(r)
	case e.inString != nil:
		return e.inString(r)
	}
	return "${" + e.term(r) + "}"
}

func (e *expression) term(r resolution) string {
	inner := r.deeper()
	inner.bare, inner.tight = true, false
	if r.tight && e.loose {
		return "(" + e.write(inner) + ")"
	}
	return e.write(inner)
}

// reference names something, such as "var.x". Origin is the stack that has it, or nil if it is the same in all.
func reference(identifier string, origin *stack) *expression {
	return &expression{write: func(r resolution) string {
		if origin == nil || r.stack == nil || r.stack == origin {
			return r.code(identifier)
		}
		return r.acrossStacks(origin, identifier)
	}}
}

// around puts a token between two pieces of code, such as "tolist(" and ").0.name".
func around(before string, target IResolvable, after string) *expression {
	return &expression{write: func(r resolution) string { return before + r.tokenTerm(target, true) + r.code(after) }}
}

// dependencies gives the entries of depends_on, which Terraform wants without braces.
func dependencies(all []ITerraformDependable) (entries []IResolvable) {
	for _, on := range all {
		kit.Given("each element of DependsOn", on)
		entries = append(entries, &expression{unbraced: true, write: func(r resolution) string { return r.code(*on.Fqn()) }})
	}
	return entries
}

var (
	attributeName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	endsInIndex   = pattern(`[.)\]].*\.\d+$`)
)

// access reads into a value by keys and indexes.
func access(target any, path ...any) *expression {
	return &expression{write: func(r resolution) string {
		text := r.operand(target)
		for _, step := range path {
			switch term := r.term(step); {
			case term == `"*"`:
				text += "[*]"
			case strings.HasPrefix(term, `"`) && attributeName.MatchString(term[1:len(term)-1]):
				text += "." + term[1:len(term)-1]
			case isDigits(term) && !endsInIndex().MatchString(text): // ".0.1" would read as a fraction.
				text += "." + term
			default:
				text += "[" + term + "]"
			}
		}
		return text
	}}
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
