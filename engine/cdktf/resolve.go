package cdktf

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// resolution turns trees that hold tokens into JSON values.
type resolution struct {
	scope constructs.IConstruct
	// stack is the one that is written, if any. owner is the construct whose values these are, if known.
	stack *stack
	owner *construct

	preparing bool
	// bare is set inside an expression, and tight where that is the operand of another.
	bare, tight bool
	iteration   string
	// inDynamic is set in the for expression of an iterator's Dynamic, and in the collection that it loops over.
	inDynamic bool
	// depth counts the tokens that are being resolved.
	depth int
}

func (r resolution) mistake(format string, args ...any) error {
	if r.owner == nil {
		return kit.Mistake(format, args...)
	}
	return r.owner.mistake(format, args...)
}

const (
	listAdvice = "a list that only Terraform knows cannot be indexed, joined or added to in Go; use Fn_Element, Fn_Join or Fn_Concat"
	mapAdvice  = "a map that only Terraform knows cannot be read or added to in Go; use Fn_Lookup or Fn_Merge"
)

// value resolves a tree. The result shares every part that holds no token.
func (r resolution) value(tree any) any {
	resolved, _ := r.resolve(tree)
	return resolved
}

func (r resolution) resolve(tree any) (resolved any, changed bool) {
	switch v := tree.(type) {
	case nil, bool:
		return tree, false
	case kit.Absent:
		return tree, true
	case string:
		if !mayHoldToken(v) {
			return tree, false
		}
		return r.text(v), true
	case float64:
		if t := r.numberToken(v); t != nil {
			return r.token(t), true
		}
		return tree, false
	case []any:
		if t := listToken(v); t != nil {
			return r.token(t), true
		}
		if items := r.items(v); items != nil {
			return items, true
		}
		return tree, false
	case object:
		if t := wholeToken(tree); t != nil {
			return r.token(t), true
		}
		return r.members(v)
	case IResolvable:
		return r.token(v), true
	}
	panic(r.notAValue(tree))
}

func (r resolution) notAValue(value any) error {
	if c, ok := value.(constructs.IConstruct); ok {
		return r.mistake("the construct %s is not a value; refer to it with its Fqn(), or to one of its attributes", *c.Node().Path())
	}
	return r.mistake("Terraform has no value for a %T; pass a map, a list or a token", value)
}

func (r resolution) numberToken(n float64) IResolvable {
	switch {
	case n >= 0:
		return nil
	case n == numberMapValue:
		panic(r.mistake(mapAdvice))
	case decodeNumber(numberListMark, n) != nil:
		panic(r.mistake(listAdvice))
	}
	return decodeNumber(numberMark, n)
}

// items gives nil for a list that is resolved as it stands.
func (r resolution) items(items []any) (resolved []any) {
	for i, item := range items {
		item, changed := r.resolve(item)
		if changed && resolved == nil {
			resolved = append(make([]any, 0, len(items)), items[:i]...)
		}
		if resolved != nil && item != absent {
			resolved = append(resolved, item)
		}
	}
	return resolved
}

// members resolves an object's tokens in the order of its keys,
// so that the references across stacks are always made in the same order.
func (r resolution) members(members object) (_ any, changed bool) {
	var open []string
	for key, member := range members {
		if mayHoldToken(key) || !isFinal(member) {
			open = append(open, key)
		}
	}
	if open == nil {
		return members, false
	}
	slices.Sort(open)
	resolved := maps.Clone(members)
	for _, key := range open {
		delete(resolved, key)
		if strings.HasPrefix(key, mapMark) {
			if t := wholeToken(kit.Out(members, nil)); t != nil { // All that stood beside it was absent.
				return r.token(t), true
			}
			panic(r.mistake(mapAdvice))
		}
		name, isText := r.text(key).(string)
		if !isText {
			panic(r.mistake("a token that is the key of a map must give a string"))
		}
		if member := r.value(members[key]); member != absent {
			resolved[name] = member
		}
	}
	return resolved, true
}

// isFinal reports whether a tree is JSON in which resolving would change nothing.
func isFinal(tree any) bool {
	switch v := tree.(type) {
	case nil, bool:
		return true
	case string:
		return !mayHoldToken(v)
	case float64:
		return v > numberMapValue
	case []any:
		for _, item := range v {
			if !isFinal(item) {
				return false
			}
		}
		return v != nil
	case object:
		for key, member := range v {
			if mayHoldToken(key) || !isFinal(member) {
				return false
			}
		}
		return v != nil
	}
	return false
}

// pieces is split, for text that is to be written.
func (r resolution) pieces(text string) []piece {
	pieces := split(text)
	for _, p := range pieces {
		switch {
		case p.token != nil:
		case strings.Contains(p.text, listMark):
			panic(r.mistake(listAdvice))
		case text == stringMapValue || text == anyMapValue || strings.Contains(p.text, mapMark):
			panic(r.mistake(mapAdvice))
		case strings.Contains(p.text, stringMark):
			panic(r.mistake("a text holds a token that was cut or changed, or that another program made"))
		}
	}
	return pieces
}

// text resolves a template or, inside an expression, a piece of one. A token that is all of it keeps its type.
func (r resolution) text(text string) any {
	pieces := r.pieces(text)
	if len(pieces) == 1 && pieces[0].token != nil {
		return r.token(pieces[0].token)
	}
	return r.join(pieces)
}

// code resolves text that is a piece of an expression.
func (r resolution) code(text string) string {
	if !mayHoldToken(text) {
		return text
	}
	r.bare = true
	return r.join(r.pieces(text))
}

// join writes each token with braces or without, by where it stands in the text.
func (r resolution) join(pieces []piece) string {
	var joined strings.Builder
	place := scanner{inCode: r.bare}
	r.tight = false
	for _, p := range pieces {
		switch r.bare = place.isCode(); {
		case p.token == nil:
			place.read(p.text)
			joined.WriteString(p.text)
		case r.bare:
			joined.WriteString(r.tokenTerm(p.token, true))
		default:
			joined.WriteString(r.inText(r.token(p.token)))
		}
	}
	return joined.String()
}

// inText writes a resolved value into a longer string.
func (r resolution) inText(value any) string {
	switch v := value.(type) {
	case kit.Absent:
		return ""
	case string:
		return v
	case []any:
		texts := make([]string, len(v))
		for i, item := range v {
			texts[i] = r.inText(item)
		}
		return strings.Join(texts, ",")
	case object:
		panic(r.mistake("a token for a map is part of a longer string; use Fn_Jsonencode"))
	}
	return scalarText(value)
}

func scalarText(value any) string {
	switch v := value.(type) {
	case bool:
		return strconv.FormatBool(v)
	case float64:
		return numberText(v)
	case nil, kit.Absent:
		return "null"
	}
	panic(fmt.Sprintf("cdktf: a %T is no scalar", value))
}

const maxTokenDepth = 1000

func (r resolution) deeper() resolution {
	if r.depth++; r.depth > maxTokenDepth {
		panic(r.mistake("tokens are nested deeper than the limit of %d, or one refers to itself", maxTokenDepth))
	}
	return r
}

// token resolves one token.
func (r resolution) token(t IResolvable) any {
	if e, ok := t.(*expression); ok {
		return e.resolve(r)
	}
	tree, context := r.produce(t)
	return context.finish(tree)
}

// produce asks a token for its value, and gives that with the context in which to resolve it.
func (r resolution) produce(t IResolvable) (any, *resolveContext) {
	context := &resolveContext{resolution: r.deeper()}
	if w, ok := t.(*wrapped); ok {
		return w.tree, context
	}
	return kit.In(t.Resolve(context)), context
}
