// Package tree describes a construct's values: map[string]any and []any over string, float64, bool and nil, with
// Live, Call and Invalid for what JSON cannot hold. Strings are Terraform templates, and may hold cdktf's tokens.
// Package binding gives programs these names.
package tree

import (
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf"
)

// Live is a tree value that only cdktf can resolve: a cdktf.IResolvable, or the result of a cdktf.Fn.
type Live struct{ Value any }

// Call is a tree value that calls a Terraform function. Its arguments are trees, and text in them stays text.
type Call struct {
	Function  string
	Arguments []any
}

// Invalid stands in a tree where the input was bad. It is reported at synth, unless a setter replaces it first.
type Invalid struct {
	Rule, Message string
	position      func() (file string, line int)
}

// Place gives the Invalid the line that made it.
func Place(i Invalid, position func() (file string, line int)) Invalid {
	i.position = position
	return i
}

// Position gives that line, or nothing.
func Position(i Invalid) (file string, line int) {
	if i.position == nil {
		return "", 0
	}
	return i.position()
}

// IsToken reports whether a tree value is, or is a string that holds, something known only later.
// It does not look inside lists and maps, other than to know list and map tokens.
func IsToken(value any) bool {
	switch v := value.(type) {
	case Live, Call:
		return true
	case string:
		return tf.HasMark(v)
	case float64:
		return tf.IsNumberToken(v)
	case []any:
		if len(v) != 1 {
			return false
		}
		text, _ := v[0].(string)
		number, _ := v[0].(float64)
		return strings.HasPrefix(text, tf.ListMark) || tf.IsNumberListToken(number)
	case map[string]any:
		if len(v) == 1 {
			for key := range v {
				return strings.HasPrefix(key, tf.MapMark)
			}
		}
	}
	return false
}

// HasToken reports whether anything in a tree, keys included, is known only later.
func HasToken(tree any) bool {
	if IsToken(tree) {
		return true
	}
	switch v := tree.(type) {
	case []any:
		for _, item := range v {
			if HasToken(item) {
				return true
			}
		}
	case map[string]any:
		for key, item := range v {
			if IsToken(key) || HasToken(item) {
				return true
			}
		}
	}
	return false
}

// Copy gives a tree that shares no list or map with the original.
func Copy(tree any) any {
	switch v := tree.(type) {
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = Copy(item)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, item := range v {
			out[key] = Copy(item)
		}
		return out
	case Call:
		return Call{v.Function, Copy(v.Arguments).([]any)}
	}
	return tree
}
