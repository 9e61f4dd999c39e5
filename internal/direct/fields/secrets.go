package fields

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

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

// WithoutValues takes a Secret, or a list of them. It also drops kubectl's copy of the object.
func WithoutValues(value any) any {
	if list, ok := value.([]any); ok {
		out := make([]any, len(list))
		for i, item := range list {
			out[i] = WithoutValues(item)
		}
		return out
	}
	secret, _ := direct.SplitSecrets(With(value.(map[string]any), nil, "metadata", "annotations", kube.LastApplied))
	return secret
}

// Quotes reports whether a message may hold a value of a Secret in the object.
func Quotes(message string, object map[string]any) bool {
	_, secrets := direct.SplitSecrets(object)
	for _, field := range secrets {
		values, _ := field.(map[string]any)
		for _, value := range values {
			if QuotesText(message, fmt.Sprint(value)) {
				return true
			}
		}
	}
	return false
}

// QuotesText reports whether a message may hold a text: as it is, encoded, decoded, escaped or as bytes.
func QuotesText(message, text string) bool {
	decoded, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		decoded = nil
	}
	return slices.ContainsFunc([]string{text, string(decoded), base64.StdEncoding.EncodeToString([]byte(text))}, func(form string) bool {
		return mentions(message, form) || mentions(message, strings.Trim(fmt.Sprintf("%d", []byte(form)), "[]"))
	})
}

// mentions looks for a text and, as an escape may stand between them, for each of its longer words.
func mentions(message, text string) bool {
	const long = 6
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"'\<>&`, r) })
	quoted := strconv.Quote(text)
	return text != "" && (strings.Contains(message, text) || strings.Contains(message, quoted[1:len(quoted)-1])) ||
		slices.ContainsFunc(words, func(word string) bool { return len(word) >= long && strings.Contains(message, word) })
}
