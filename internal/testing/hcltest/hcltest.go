// Package hcltest lets tests compare HCL by what it means.
package hcltest

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Expression is the source, without white space, of an expression whose value is not known.
type Expression string

// Meaning parses a file. A block is listed under its type and labels, joined by spaces. Strings are
// evaluated, and "${x}" is x.
func Meaning(t testing.TB, source []byte) map[string]any {
	t.Helper()
	file, diagnostics := hclsyntax.ParseConfig(append(source, '\n'), "cdk.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%v\n%s", diagnostics, source)
	}
	return body(file.Body.(*hclsyntax.Body), source)
}

func body(b *hclsyntax.Body, source []byte) map[string]any {
	out := map[string]any{}
	for name, attribute := range b.Attributes {
		out[name] = expression(attribute.Expr, source)
	}
	for _, block := range b.Blocks {
		key := strings.Join(append([]string{block.Type}, block.Labels...), " ")
		siblings, _ := out[key].([]map[string]any)
		out[key] = append(siblings, body(block.Body, source))
	}
	return out
}

func expression(e hclsyntax.Expression, source []byte) any {
	switch e := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return expression(e.Wrapped, source)
	case *hclsyntax.TupleConsExpr:
		items := []any{}
		for _, item := range e.Exprs {
			items = append(items, expression(item, source))
		}
		return items
	case *hclsyntax.ObjectConsExpr:
		members := map[any]any{}
		for _, item := range e.Items {
			members[expression(item.KeyExpr, source)] = expression(item.ValueExpr, source)
		}
		return members
	}
	if value, diagnostics := e.Value(nil); !diagnostics.HasErrors() && value.IsKnown() && value.Type() == cty.String {
		return value.AsString()
	}
	return Expression(strings.Join(strings.Fields(string(e.Range().SliceBytes(source))), ""))
}
