package cdktf

import (
	"slices"
	"strings"
)

// plainText is an argument that can only be a string. Unlike any other, quotes around it are part of it.
type plainText string

// term writes an argument of a function or an operator in the native syntax. Its strings are text, and not templates.
func (r resolution) term(tree any) string {
	r.bare = true
	inner := r
	inner.tight = false
	switch v := tree.(type) {
	case plainText:
		return r.stringTerm(string(v))
	case string:
		if quotedAlready().MatchString(v) && firstToken(v) < 0 {
			v = v[1 : len(v)-1]
		}
		return r.stringTerm(v)
	case float64:
		if t := r.numberToken(v); t != nil {
			return r.tokenTerm(t, false)
		}
	case []any:
		if t := listToken(v); t != nil {
			return r.tokenTerm(t, false)
		}
		return "[" + inner.terms(v) + "]"
	case object:
		if t := wholeToken(v); t != nil {
			return r.tokenTerm(t, false)
		}
		var members []string
		for _, key := range keysOf(v) {
			if v[key] != absent {
				members = append(members, `"`+inner.quoted(inner.pieces(key))+`" = `+inner.term(v[key]))
			}
		}
		return "{" + strings.Join(members, ", ") + "}"
	case IResolvable:
		return r.tokenTerm(v, false)
	}
	return scalarText(r.value(tree))
}

func (r resolution) terms(trees []any) string {
	texts := make([]string, len(trees))
	for i, tree := range trees {
		texts[i] = r.term(tree)
	}
	return strings.Join(texts, ", ")
}

// operand is term, where what follows or precedes binds more tightly than a conditional does.
func (r resolution) operand(tree any) string {
	r.tight = true
	return r.term(tree)
}

func (r resolution) stringTerm(text string) string {
	pieces := r.pieces(text)
	if len(pieces) == 1 && pieces[0].token != nil {
		return r.tokenTerm(pieces[0].token, false)
	}
	return `"` + r.quoted(pieces) + `"`
}

const escapeSequence = `\\([nrt"\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})`

var (
	quotedAlready = pattern(`^"([^"\\]|` + escapeSequence + `)*"$`)
	escapedByHand = pattern(`^([^"\\]|` + escapeSequence + `)*$`)
)

// quoted writes what goes between the quotes of a string. cdktf escapes neither quotes nor backslashes, so programs
// have done that by hand: text in which all of them are escaped already keeps that meaning. Any other is taken as it is.
func (r resolution) quoted(pieces []piece) string {
	return r.escaped(pieces, !slices.ContainsFunc(pieces, func(p piece) bool { return !escapedByHand().MatchString(p.text) }))
}

func (r resolution) escaped(pieces []piece, keepBackslashes bool) string {
	r.bare, r.tight = true, false
	var text strings.Builder
	for i, p := range pieces {
		if raw, ok := p.token.(*expression); ok && raw.inString != nil {
			text.WriteString(raw.inString(r))
			continue
		}
		if p.token != nil {
			text.WriteString("${" + r.tokenTerm(p.token, false) + "}")
			continue
		}
		literal, dollars := strings.ReplaceAll(p.text, "${", "$${"), ""
		if trimmed := strings.TrimRight(literal, "$"); i+1 < len(pieces) && trimmed != literal {
			literal, dollars = trimmed, `${"`+literal[len(trimmed):]+`"}` // They would escape the next token's braces.
		}
		for j := 0; j < len(literal); j++ {
			if literal[j] == '\\' && keepBackslashes {
				text.WriteString(literal[j : j+2])
				j++
			} else {
				escapeByte(&text, literal[j])
			}
		}
		text.WriteString(dollars)
	}
	return text.String()
}

// looksLikeCode matches the start of what Terraform would read as an expression: a token, a literal, a call or a reference.
var looksLikeCode = pattern(`^(\$\{TfToken\[[^]]+\]\}($|[.\[ ])|["\[{(!]|-?\d+(\.\d+)?$|(true|false|null)$|\w+\(|` +
	`(var|local|data|module|each|count|self|path|terraform|val|[a-z0-9]+_\w+)\.\w)`)

// tokenTerm writes a token inside an expression. As in cdktf, a string that it gives is code. Only where that cannot
// be so is it quoted: for a template, and for a Lazy that gives what is no expression, unless isCode says that it is part of one.
func (r resolution) tokenTerm(t IResolvable, isCode bool) string {
	r.bare = true
	if e, ok := t.(*expression); ok {
		return e.term(r)
	}
	tree, context := r.produce(t)
	if len(context.after) > 0 {
		tree = context.finish(tree)
	}
	inner := context.resolution
	if next := wholeToken(tree); next != nil {
		return inner.tokenTerm(next, isCode)
	}
	if text, ok := tree.(string); ok {
		_, isLazy := t.(*lazy)
		isTemplate := strings.HasPrefix(text, "${") && !strings.HasPrefix(text, stringMark)
		if !isTemplate && (isCode || !isLazy || looksLikeCode().MatchString(text)) {
			return inner.code(text)
		}
	}
	inner.bare, inner.tight = false, false
	return native(inner.value(tree))
}
