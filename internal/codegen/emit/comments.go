package emit

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/fleetcdk/fleetcdk/schema"
)

// comment turns text, which may be anyone's, into comment lines that can hold no code and no directive.
func comment(indent, text string) string {
	if text == "" {
		return ""
	}
	var out strings.Builder
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		line = strings.Map(func(r rune) rune {
			if !unicode.IsPrint(r) {
				return ' '
			}
			return r
		}, line)
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "+build") {
			line = `\` + line
		}
		out.WriteString(strings.TrimRight(indent+"// "+line, " ") + "\n")
	}
	return out.String()
}

// fieldDoc gives a field's wire name, whether it is required, and its limits.
func fieldDoc(f *schema.Field, loose bool) string {
	facts := []string{"optional"}
	switch {
	case f.Required:
		facts[0] = "required"
	case !f.Input():
		facts[0] = "output"
	case f.Computed:
		facts[0] = "optional, computed if unset"
	}
	if f.Sensitive {
		facts = append(facts, "sensitive")
	}
	if loose {
		facts = append(facts, f.Type.Describe()+", or a token")
	}
	facts = append(facts, limits(f.Type)...)
	if inner := f.Type.Innermost(); inner != f.Type {
		for _, limit := range limits(inner) {
			facts = append(facts, "each "+limit)
		}
	}
	doc := fmt.Sprintf("%q: %s.", f.Name, strings.Join(facts, "; "))
	if isOption(f) {
		doc = strings.ToUpper(facts[0][:1]) + facts[0][1:] + "."
	}
	if f.Doc != "" {
		doc += "\n" + f.Doc
	}
	if f.Deprecated {
		doc += "\n\nDeprecated: the schema marks it so."
	}
	return doc
}

func limits(t *schema.Type) (facts []string) {
	add := func(when bool, format string, args ...any) {
		if when {
			facts = append(facts, fmt.Sprintf(format, args...))
		}
	}
	add(t.Kind == schema.Integer, "integer")
	add(len(t.Enum) > 0, "one of %s", asJSON(t.Enum))
	add(t.Pattern != "", "matching %q", t.Pattern)
	add(t.Format != "", "in format %s", t.Format)
	bounds := map[bool][2]string{false: {"at least", "at most"}, true: {"above", "below"}}
	add(t.Minimum != nil, "%s %s", bounds[t.ExclusiveMinimum][0], asJSON(t.Minimum))
	add(t.Maximum != nil, "%s %s", bounds[t.ExclusiveMaximum][1], asJSON(t.Maximum))
	add(t.MultipleOf != nil, "a multiple of %s", asJSON(t.MultipleOf))
	add(t.MinSize != nil, "of size %s or more", asJSON(t.MinSize))
	add(t.MaxSize != nil, "of size %s or less", asJSON(t.MaxSize))
	add(t.Kind == schema.Set || t.Unique, "without duplicates")
	add(len(t.Keys) > 0, "unique by %s", strings.Join(t.Keys, " and "))
	add(t.Default != nil, "by default %s", asJSON(t.Default))
	return facts
}

func asJSON(value any) string {
	data, _ := json.Marshal(value) // The model holds only JSON values.
	return string(data)
}
