package check

import (
	"iter"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf"
)

var ruleTemplate = define("terraform/unescaped-template", Error,
	"Text holds `${name}` or `%{name}` meant for Flux or a shell, which Terraform will try to evaluate.")

func (o *Object) checkTemplates() {
	if !hasBrace(o.block.Body) {
		return
	}
	// Read with no templates, the strings stay as they were written.
	literal := &Object{host: o}
	for key, v := range literal.top(o.block.Body).entries() {
		if len(o.prefix) == 1 && key.text == o.prefix[0] {
			v = literal.top(v.raw)
		}
		if key.text != "//" {
			checkTemplatesIn(v)
		}
	}
}

func hasBrace(raw any) bool {
	switch x := raw.(type) {
	case string:
		return strings.IndexByte(x, '{') >= 0
	case []any:
		return slices.ContainsFunc(x, hasBrace)
	case map[string]any:
		for key, member := range x {
			if strings.IndexByte(key, '{') >= 0 || hasBrace(member) {
				return true
			}
		}
	}
	return false
}

func checkTemplatesIn(v value) {
	if s, ok := v.given(); ok {
		checkTemplate(v, s)
	}
	for item := range v.items() {
		checkTemplatesIn(item)
	}
	for key, member := range v.entries() {
		checkTemplate(member, key.text)
		checkTemplatesIn(member)
	}
}

func checkTemplate(v value, template string) {
	part, found := strayPart(tf.Parts(template), nil, 0)
	if !found {
		return
	}
	// A shell reads up to the first closing brace, whatever Terraform makes of the text before it.
	written, _, closed := strings.Cut(part.Source, "}")
	if opening := part.Source[:2]; !closed || len(written) > 80 || !tf.IsText(written[2:]) || strings.ContainsAny(written, "\r\n") ||
		v.mayBeSecret() || namesSecret(strings.ToLower(written)) && len(tf.Words(written[2:])) > 1 {
		v.report(ruleTemplate, "Terraform will try to evaluate what follows %s, and fail; write %s there to keep it as text", opening, tf.Escape(opening))
	} else {
		v.report(ruleTemplate, "Terraform will try to evaluate %s}, and fail; write %s} to keep it as text", written, tf.Escape(written))
	}
}

// maxStringDepth bounds the search through strings inside expressions.
const maxStringDepth = 32

// strayPart finds the first interpolation or directive that cannot be Terraform's.
// bound holds the names that a for has declared so far.
func strayPart(parts iter.Seq[tf.Part], bound []string, depth int) (tf.Part, bool) {
	for part := range parts {
		if steps, _ := tf.Traversal(part.Code()); len(steps) > 1 && part.Kind == tf.Interpolation && !part.Unclosed {
			continue // Most are plain references.
		}
		words := tf.Words(part.Code())
		if part.Unclosed || part.Kind == tf.Directive && !isDirective(words) || part.Kind == tf.Interpolation && isShellVariable(words, bound) {
			return part, true
		}
		inside := slices.Clip(bound)
		for i, w := range words {
			if w.Source == "for" {
				inside = append(inside, forNames(words[i+1:])...)
			} else if w.Kind == tf.String && depth < maxStringDepth {
				if inner, found := strayPart(w.Parts(), inside, depth+1); found {
					return inner, true
				}
			}
		}
		if part.Kind == tf.Directive { // The names of a for directive hold in the parts after it.
			bound = inside
		}
	}
	return tf.Part{}, false
}

func isDirective(words []tf.Word) bool {
	return len(words) > 0 && slices.Contains([]string{"if", "else", "endif", "for", "endfor"}, words[0].Source)
}

// forNames gives the one or two names that the words after a for declare.
func forNames(words []tf.Word) []string {
	switch {
	case len(words) > 1 && words[1].Source == "in":
		return []string{words[0].Source}
	case len(words) > 3 && words[1].Source == "," && words[3].Source == "in":
		return []string{words[0].Source, words[2].Source}
	}
	return nil
}

// isShellVariable reports whether an interpolation's words cannot be a Terraform expression.
func isShellVariable(words []tf.Word, bound []string) bool {
	var w [4]string
	for i := range min(len(w), len(words)) {
		w[i] = words[i].Source
	}
	switch {
	case len(words) == 0 || w[0] == "@" || w[0] == "*":
		return true
	case words[0].Kind == tf.Number:
		return w[1] == ":"
	case words[0].Kind != tf.Name || w[0] == "true" || w[0] == "false" || w[0] == "null" || slices.Contains(bound, w[0]):
		return false
	}
	// Every reference has a dot in it, and every call a parenthesis.
	return slices.Contains([]string{"", ":", "%", "/", "^", ",", "=", "+"}, w[1]) || w[1] == "[" && (w[2] == "@" || w[2] == "*" && len(words) == 4)
}
