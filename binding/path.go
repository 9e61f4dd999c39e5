package binding

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// Step is one step of a reference: one of the types below.
type Step interface{ step() }

type (
	// Attribute reads a field of an object.
	Attribute string
	// Index reads an element of a list. It may be a number token.
	Index float64
	// Key reads an entry of a map. It may hold tokens.
	Key string
	// Function passes all that came before to a Terraform function, such as "jsondecode".
	Function string
	// Traversal is a piece of path that the caller wrote in Terraform's syntax, such as "rule[0].verbs".
	Traversal string
	// OrNull, as the last step, gives null where what came before does not exist.
	OrNull struct{}
	// From, as the first step that a Carrier gives, starts the reference at another construct.
	From struct{ Construct cdktf.IInterpolatingParent }
)

func (Attribute) step() {}
func (Index) step()     {}
func (Key) step()       {}
func (Function) step()  {}
func (Traversal) step() {}
func (From) step()      {}
func (OrNull) step()    {}

// path is an immutable reference. element is the construct that it starts at, if that is one of ours.
type path struct {
	root    cdktf.IInterpolatingParent
	element *Element
	steps   []Step
}

func (p path) then(steps ...Step) path {
	p.steps = slices.Concat(p.steps, steps)
	return p
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)

// reference writes the path out. What precedes the first function goes to cdktf as the attribute,
// so that cdktf can carry it across stacks.
func (p path) reference() jsii.Reference {
	steps := p.steps
	if p.element != nil && p.element.carrier() != nil {
		jsii.Exclusive(func() { steps = p.element.carrier().Reference(p.element, slices.Clone(steps)) })
	}
	r := jsii.Reference{Root: p.root}
	text := &r.Attribute
	for _, step := range steps {
		switch s := step.(type) {
		case From:
			r.Root = s.Construct
		case Attribute:
			if identifier.MatchString(string(s)) {
				*text += "." + string(s)
			} else {
				*text += "[" + keyExpression(string(s)) + "]"
			}
		case Traversal:
			if !strings.HasPrefix(string(s), "[") {
				*text += "."
			}
			*text += string(s)
		case Index:
			if strings.HasSuffix(r.After, ")") && !IsToken(float64(s)) {
				*text += "." + marshal(s) // As cdktf writes an element of a set.
			} else {
				*text += "[" + marshal(s) + "]"
			}
		case Key:
			if IsToken(string(s)) {
				text = &r.After
			}
			*text += "[" + keyExpression(string(s)) + "]"
		case OrNull:
			r.Before, r.After = "try("+r.Before, r.After+", null)"
		case Function:
			text = &r.After
			r.Before, r.After = string(s)+"("+r.Before, r.After+")"
		}
	}
	r.Attribute = strings.TrimPrefix(r.Attribute, ".")
	return r
}

// keyExpression quotes a key. Its tokens stay outside the quotes, where they resolve to bare expressions.
func keyExpression(key string) string {
	var parts []string
	texts, tokens := tf.SplitTokens(key)
	for i, text := range texts {
		if text != "" || key == "" {
			parts = append(parts, tf.Quote(text))
		}
		if i < len(tokens) {
			parts = append(parts, tokens[i])
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return fmt.Sprintf(`join("", [%s])`, strings.Join(parts, ", "))
}

// token turns a path into a T: a string, number, list or map token, a collection class of cdktf, or a resolvable.
func token[T any](p path) (result T) {
	r := p.reference()
	switch out := any(&result).(type) {
	case **string:
		if root, ours := r.Root.(interface{ element() *Element }); ours && !root.element().subclass {
			*out = new(r.Reserved(root.element().serial))
		} else {
			r.Encode("asString", out)
		}
	case **float64:
		r.Encode("asNumber", out)
	case **[]*string:
		r.Encode("asList", out)
	case **[]*float64:
		r.Encode("asNumberList", out)
	case **map[string]*string:
		r.Encode("asStringMap", out)
	case **map[string]*float64:
		r.Encode("asNumberMap", out)
	case **map[string]*bool:
		r.Encode("asBooleanMap", out)
	case **map[string]any:
		r.Encode("asAnyMap", out)
	case *cdktf.IResolvable:
		r.Object("", out)
	case *any:
		*out = token[cdktf.IResolvable](p)
	default:
		r.Object(strings.TrimPrefix(fmt.Sprintf("%T", out), "*cdktf."), out)
	}
	return result
}
