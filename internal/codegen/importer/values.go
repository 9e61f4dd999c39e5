package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
	"github.com/fleetcdk/fleetcdk/schema"
)

// leadingKeys come first in a map or a struct, in this order. Others follow by name.
var leadingKeys = []string{"apiVersion", "kind", "name", "namespace", "metadata"}

func sortedKeys(members tree) []string {
	rank := func(key string) uint { return uint(slices.Index(leadingKeys, key)) } // -1 becomes the last.
	return slices.SortedFunc(maps.Keys(members), func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) })
}

// freeform gives an expression for a value that has no schema.
func (w *writer) freeform(value any) string {
	switch v := value.(type) {
	case bool:
		return strconv.FormatBool(v)
	case json.Number: // cdktf would round it, and Terraform does not.
		return quote("${" + v.String() + "}")
	case float64:
		if needsExpression(v) {
			return quote("${" + strconv.FormatFloat(v, 'f', -1, 64) + "}")
		}
		return number(v)
	case []any:
		return composite("[]any", packed(mapped(v, w.freeform)))
	case tree:
		return composite("map[string]any", w.entries(v, w.freeform))
	}
	expression, _ := w.text(value)
	return expression
}

// needsExpression reports whether a number is in the range where cdktf keeps its tokens.
func needsExpression(n float64) bool { return n < -1e280 }

func number(n float64) string {
	if math.Abs(n) <= 1<<53 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strconv.FormatFloat(n, 'e', -1, 64)
}

func (w *writer) entries(members tree, write func(any) string) (items []string) {
	for _, key := range sortedKeys(members) {
		items = append(items, w.stringValue(key)+": "+write(members[key]))
	}
	return items
}

// typed gives an expression for a value that fits t.
func (w *writer) typed(t *schema.Type, value any) string {
	switch t.Kind {
	case schema.String:
		if n, ok := value.(float64); ok { // A quantity.
			value = number(n)
		}
		if name := enumConstant(t, value); name != "" {
			return w.jsii("String") + "(" + w.own(name) + ")"
		}
		return w.stringPointer(value)
	case schema.Number, schema.Integer:
		return w.jsii("Number") + "(" + number(value.(float64)) + ")"
	case schema.Object:
		if short := w.shorthand(t, value.(tree)); short != "" {
			return short
		}
		return composite("&"+w.own(t.GoName), w.fields(t, value.(tree)))
	case schema.List, schema.Set:
		if items := value.([]any); t.Elem.Kind == schema.String && len(items) > 0 {
			return call(w.jsii("Strings"), nil, mapped(items, func(item any) string {
				if name := enumConstant(t.Elem, item); name != "" {
					return w.own(name)
				}
				return w.stringValue(item)
			})...)
		}
		return composite(w.literalType(t), mapped(value.([]any), w.element(t.Elem)))
	case schema.Map:
		return composite(w.literalType(t), w.entries(value.(tree), w.element(t.Elem)))
	}
	return w.freeform(value)
}

// element writes the elements of a collection, whose struct type Go lets one leave out.
func (w *writer) element(t *schema.Type) func(any) string {
	return func(value any) string {
		if t.Kind != schema.Object {
			return w.typed(t, value)
		}
		return strings.TrimPrefix(w.typed(t, value), "&"+w.own(t.GoName))
	}
}

// fields gives the items of a struct literal.
func (w *writer) fields(t *schema.Type, members tree) (items []string) {
	others := tree{}
	for _, key := range sortedKeys(members) {
		if f := w.construct.field(t, key); f != nil {
			items = append(items, f.GoName+": "+w.typed(f.Type, members[key]))
		} else {
			others[key] = members[key]
		}
	}
	if len(others) > 0 {
		items = append(items, t.Field(otherFields).GoName+": "+w.freeform(others))
	}
	return items
}

// literalType starts a literal of a collection.
func (w *writer) literalType(t *schema.Type) string {
	goType := w.goType(t)
	if inner, ok := strings.CutPrefix(goType, "*"); ok {
		return "&" + inner
	}
	return goType
}

// goType gives the type that generated code takes for t.
func (w *writer) goType(t *schema.Type) string {
	switch t.Kind {
	case schema.String:
		return "*string"
	case schema.Number, schema.Integer:
		return "*float64"
	case schema.Object:
		return "*" + w.own(t.GoName)
	case schema.List, schema.Set, schema.Map:
		container, elem := "[]", w.goType(t.Elem)
		if t.Kind == schema.Map {
			container = "map[string]"
		}
		if elem == "*string" || elem == "*float64" {
			container = "*" + container
		}
		return container + elem
	}
	return "any"
}

// enumConstant names the generated constant for a value of an enum, if there is one that is surely its own.
func enumConstant(t *schema.Type, value any) string {
	text, _ := value.(string)
	suffix := goname.Suffix(text)
	alike := func(other any) bool { return other != value && goname.Suffix(fmt.Sprint(other)) == suffix }
	if suffix == "" || !slices.Contains(t.Enum, value) || slices.ContainsFunc(t.Enum, alike) {
		return ""
	}
	return t.GoName + suffix
}
