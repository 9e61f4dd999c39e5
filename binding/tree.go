package binding

import (
	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/jsii"
)

type (
	// Live is a tree value that only cdktf can resolve. Its one field, Value, is a cdktf.IResolvable or the result of a cdktf.Fn.
	Live = tree.Live
	// Call is a tree value that calls the Terraform function named Function. Its Arguments are trees, and text in them stays text.
	Call = tree.Call
	// Invalid stands in a tree where the input was bad. Its Rule and Message are reported at synth, unless a setter replaces it first.
	Invalid = tree.Invalid
)

// Token gives a string token that resolves to a tree. It panics if the tree holds an Invalid.
func Token(value any) *string {
	packed, findings := pack(map[string]any{"value": value}, extras{})
	if len(findings) > 0 {
		panic("fleetcdk: " + findings[0].String())
	}
	return jsii.Token(packed)
}

// Literal escapes text so that Terraform keeps its "${" and "%{". cdktf's tokens in it still resolve.
func Literal(text string) string {
	// A token, unlike a written interpolation, is also kept by the functions of cdktf.Fn.
	return tf.EscapeAround(text, func(dollars string) string { return *Token(Call{Function: "tostring", Arguments: []any{dollars}}) })
}

// IsToken reports whether a tree value is, or is a string that holds, something known only later.
// It does not look inside lists and maps, other than to know list and map tokens.
func IsToken(value any) bool { return tree.IsToken(value) }

// HasToken reports whether anything in a tree, keys included, is known only later.
func HasToken(value any) bool { return tree.HasToken(value) }

// Copy gives a tree that shares no list or map with the original.
func Copy(value any) any { return tree.Copy(value) }
