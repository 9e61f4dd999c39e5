package tf

import (
	"iter"
	"strings"
)

// PartKind is a kind of part of a template.
type PartKind int

// The kinds.
const (
	// Text stands for itself, but for its escapes.
	Text PartKind = iota
	// Interpolation is "${...}".
	Interpolation
	// Directive is "%{...}".
	Directive
)

// Part is a part of a template.
type Part struct {
	Kind PartKind
	// Source is the part as it is written.
	Source string
	// Unclosed is set on an interpolation or a directive that has no closing brace. It takes the rest of the template.
	Unclosed bool
}

// Code gives what stands between the braces, less the marks that strip space.
func (p Part) Code() string {
	if p.Kind == Text {
		return ""
	}
	code := strings.TrimPrefix(p.Source[2:], "~")
	if p.Unclosed {
		return code
	}
	return strings.TrimSuffix(code[:len(code)-1], "~")
}

// Strips reports whether the part removes space from the text beside it.
func (p Part) Strips() bool {
	return p.Kind != Text && (strings.HasPrefix(p.Source[2:], "~") || !p.Unclosed && strings.HasSuffix(p.Source, "~}"))
}

// Parts yields the parts of a string of cdk.tf.json. Their sources, put together, are the template.
func Parts(template string) iter.Seq[Part] { return parts(template, "") }

// The bytes at which the text of a quoted string and of a heredoc's line stops.
const (
	inQuotes  = `"`
	inHeredoc = "\n"
)

func parts(template, stop string) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		for rest := template; rest != ""; {
			p := firstPart(rest, stop, 0)
			if p.Source == "" || !yield(p) {
				return
			}
			rest = rest[len(p.Source):]
		}
	}
}

// maxDepth bounds the nesting of strings inside code. A sequence that goes deeper counts as unclosed.
const maxDepth = 1000

// firstPart gives a part with no source where s starts with the stop.
func firstPart(s, stop string, depth int) Part {
	if n := textLength(s, stop); n > 0 || !opens(s) {
		return Part{Source: s[:n]}
	}
	p := Part{Kind: Interpolation, Source: s, Unclosed: true}
	if s[0] == '%' {
		p.Kind = Directive
	}
	for i, braces := 2, 1; i < len(s) && depth < maxDepth; {
		w := firstWord(s[i:], depth+1)
		i += len(w.Source)
		switch w.Source {
		case "{":
			braces++
		case "}":
			if braces--; braces == 0 {
				return Part{Kind: p.Kind, Source: s[:i]}
			}
		}
	}
	return p
}

func opens(s string) bool { return len(s) > 1 && s[1] == '{' && (s[0] == '$' || s[0] == '%') }

func textLength(s, stop string) int {
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case opens(s[i:]), stop != "" && c == stop[0]:
			return i
		case opens(s[i+1:]) && c == s[i+1]:
			i += 2
		case c == '\\' && stop == inQuotes:
			i++
		}
	}
	return len(s)
}

// IsText reports whether a template has nothing for Terraform to evaluate.
func IsText(template string) bool {
	return strings.IndexByte(template, '{') < 0 || textLength(template, "") == len(template)
}

// Lone gives the code of a template that is one interpolation and nothing else.
func Lone(template string) (code string, ok bool) {
	p := firstPart(template, "", 0)
	if p.Kind != Interpolation || p.Unclosed || len(p.Source) < len(template) {
		return "", false
	}
	return p.Code(), true
}
