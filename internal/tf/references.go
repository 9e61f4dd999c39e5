package tf

import "iter"

// Reference is a name that code reads, with the attributes that directly follow it: {"var", "region"}.
type Reference []string

// Uses is what some code reads and calls, in the strings inside it too. The variables of its own for expressions
// and directives are among the references.
type Uses struct {
	References []Reference
	Functions  []string
}

// Template adds what a template uses.
func (u *Uses) Template(template string) { u.parts(Parts(template), 0) }

// Code adds what an expression uses.
func (u *Uses) Code(code string) { u.code(code, 0) }

func (u *Uses) parts(parts iter.Seq[Part], depth int) {
	for p := range parts {
		u.code(p.Code(), depth)
	}
}

// code takes every name that is not an attribute or a function for a reference, keywords and keys included.
func (u *Uses) code(code string, depth int) {
	words := Words(code)
	is := func(i int, source string) bool { return i >= 0 && i < len(words) && words[i].Source == source }
	for i, w := range words {
		switch {
		case w.Kind == String && depth < maxDepth:
			u.parts(w.Parts(), depth+1)
		case w.Kind != Name || is(i-1, ".") || is(i+1, "::"):
		case is(i+1, "("):
			u.Functions = append(u.Functions, w.Source)
		default:
			r := Reference{w.Source}
			for j := i + 2; j < len(words) && is(j-1, ".") && words[j].Kind == Name; j += 2 {
				r = append(r, words[j].Source)
			}
			u.References = append(u.References, r)
		}
	}
}

// Traversal gives the steps of code that is only a reference with names and whole numbers, such as a.b[0].c.
func Traversal(code string) (steps []string, ok bool) {
	words := appendWords(make([]Word, 0, 16), code) // On the stack: every reference of a synth comes through here.
	if len(words) == 0 || words[0].Kind != Name {
		return nil, false
	}
	steps = append(make([]string, 0, len(words)/2+1), words[0].Source)
	for rest := words[1:]; len(rest) > 0; {
		switch {
		case len(rest) > 1 && rest[0].Source == "." && (rest[1].Kind == Name || rest[1].Kind == Number):
			steps, rest = append(steps, rest[1].Source), rest[2:]
		case len(rest) > 2 && rest[0].Source == "[" && rest[1].Kind == Number && rest[2].Source == "]":
			steps, rest = append(steps, rest[1].Source), rest[3:]
		default:
			return nil, false
		}
	}
	return steps, true
}
