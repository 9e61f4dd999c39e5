package fields

import (
	"encoding/base64"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// Hidden stands in the place of a Secret's value.
const Hidden = "(hidden)"

// Encoded gives a Secret with its stringData in its data. The server would do the same, but record
// no owner for the result, and so keep a key that a later apply leaves out.
func Encoded(object map[string]any) map[string]any {
	texts, _ := object["stringData"].(map[string]any)
	if !direct.IsSecret(object) || texts == nil {
		return object
	}
	for key, value := range texts {
		text, ok := value.(string)
		if !ok { // It is unknown, or the server will refuse it.
			return object
		}
		object = With(object, base64.StdEncoding.EncodeToString([]byte(text)), "data", key)
	}
	return With(object, nil, "stringData")
}

// WithoutValues takes a Secret, or a list of them.
func WithoutValues(value any) any {
	if list, ok := value.([]any); ok {
		out := make([]any, len(list))
		for i, item := range list {
			out[i] = WithoutValues(item)
		}
		return out
	}
	secret := With(value.(map[string]any), nil, lastApplied...)
	for _, field := range direct.SecretFields {
		secret = With(secret, nil, field)
	}
	return secret
}

// Hide replaces the values of every Secret inside an object, wherever that differs from shown.
func Hide(object, shown any) any {
	hidden, _ := hideIn(object, shown)
	return hidden
}

func hideIn(value, shown any) (_ any, found bool) {
	if reflect.DeepEqual(value, shown) {
		return value, false
	}
	hide := func(member any, key string) any {
		member, inside := hideIn(member, Get(shown, key))
		found = found || inside
		return member
	}
	switch v := value.(type) {
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = hide(item, strconv.Itoa(i))
		}
		return out, found
	case map[string]any:
		if direct.IsSecret(v) {
			for _, path := range secretPaths(v) {
				v, found = With(v, Hidden, path...), true
			}
			return v, found
		}
		out := make(map[string]any, len(v))
		for key, member := range v {
			out[key] = hide(member, key)
		}
		if found && Get(out, lastApplied...) != nil {
			out = With(out, Hidden, lastApplied...)
		}
		return out, found
	}
	return value, false
}

// lastApplied leads to kubectl's copy of an object, values and all.
var lastApplied = []string{"metadata", "annotations", kube.LastApplied}

func secretPaths(secret map[string]any) (paths [][]string) {
	for _, field := range direct.SecretFields {
		values, isMap := secret[field].(map[string]any)
		for key := range maps.Keys(values) {
			paths = append(paths, []string{field, key})
		}
		if !isMap && secret[field] != nil {
			paths = append(paths, []string{field})
		}
	}
	if Get(secret, lastApplied...) != nil {
		paths = append(paths, lastApplied)
	}
	return paths
}

// Quotes reports whether a message may hold the value of a Secret that is anywhere in value: as it is, encoded, decoded or escaped.
func Quotes(message string, value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, func(item any) bool { return Quotes(message, item) })
	case map[string]any:
		if !direct.IsSecret(v) {
			return Quotes(message, slices.Collect(maps.Values(v)))
		}
		return slices.ContainsFunc(secretPaths(v), func(path []string) bool {
			text, isText := Get(v, path...).(string)
			decoded, _ := base64.StdEncoding.DecodeString(text)
			// There is no telling how the server prints what is no string.
			return !isText || slices.ContainsFunc([]string{text, string(decoded), base64.StdEncoding.EncodeToString([]byte(text))}, func(form string) bool {
				bytes := strings.Trim(fmt.Sprint([]byte(form)), "[]")
				return form != "" && strings.Contains(message, bytes) || mentions(message, form)
			})
		})
	}
	return false
}

// mentions looks for a text and, as an escape may stand between them, for each of its longer words.
func mentions(message, text string) bool {
	const long = 6
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"'\<>&`, r) })
	quoted := strconv.Quote(text)
	return text != "" && (strings.Contains(message, text) || strings.Contains(message, quoted[1:len(quoted)-1])) ||
		slices.ContainsFunc(words, func(word string) bool { return len(word) >= long && strings.Contains(message, word) })
}
