package kube

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Path leads to a value by keys, which are strings, and indexes, which are ints.
type Path []any

// Verbatim is a step that a message shows as it is, such as "*" for an index that is not known.
type Verbatim string

// Then gives a longer path, which shares nothing that can change with p.
func (p Path) Then(step any) Path { return append(slices.Clip(p), step) }

// String gives the path as every message shows it: spec.rules[0].labels["example.com/tier"].
func (p Path) String() string {
	var out strings.Builder
	for _, step := range p {
		key, isKey := step.(string)
		switch index, isIndex := step.(int); {
		case isIndex:
			fmt.Fprintf(&out, "[%d]", index)
		case isKey && (key == "" || strings.ContainsFunc(key, needsQuotes)):
			fmt.Fprintf(&out, "[%.80q]", key)
		case out.Len() > 0:
			fmt.Fprintf(&out, ".%s", step)
		default:
			fmt.Fprint(&out, step)
		}
	}
	return out.String()
}

func needsQuotes(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && r != '_' && r != '-' }

// Keys gives the steps with each index in decimal, which is how a file's lines are looked up.
func (p Path) Keys() []string {
	keys := make([]string, len(p))
	for i, step := range p {
		keys[i] = fmt.Sprint(step)
	}
	return keys
}

// Get gives the value at a path of keys and decimal indexes, or nil.
func Get(value any, path ...string) any {
	for _, key := range path {
		switch v := value.(type) {
		case map[string]any:
			value = v[key]
		case []any:
			index, err := strconv.Atoi(key)
			if err != nil || index < 0 || index >= len(v) {
				return nil
			}
			value = v[index]
		default:
			return nil
		}
	}
	return value
}
