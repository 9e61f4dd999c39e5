package check

import (
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

// These bound the work of following references, which may form cycles.
const (
	maxReferenceDepth = 4
	maxReferences     = 8
)

// evaluate gives the string that a Terraform template stands for, or an expression. It follows references
// to what other blocks of the stack set, so that a binding to role.Metadata().Name() names that role.
func (o *Object) evaluate(template string, depth int) any {
	var text strings.Builder
	known, references := true, 0
	for rest := template; rest != ""; {
		i := strings.IndexByte(rest, '{')
		switch {
		case i < 0:
			text.WriteString(rest)
			i = len(rest) - 1
		case i == 0 || rest[i-1] != '$' && rest[i-1] != '%':
			text.WriteString(rest[:i+1])
		case i > 1 && rest[i-2] == rest[i-1]:
			text.WriteString(rest[:i-1] + "{")
		default:
			end := i + strings.IndexByte(rest[i:], '}')
			if references++; rest[i-1] == '%' || end < i || references > maxReferences {
				return expression(template)
			}
			target := o.follow(rest[i+1:end], depth)
			if target == nil {
				return expression(template)
			}
			t := termOf(target)
			if !t.known && t.text == "" {
				return expression(template)
			}
			text.WriteString(rest[:i-1] + t.text)
			known, i = known && t.known, end
		}
		rest = rest[i+1:]
	}
	if !known {
		return expression(text.String())
	}
	return text.String()
}

// follow gives what a reference such as type.name.metadata[0].name was set to, or nil if it cannot tell.
func (o *Object) follow(reference string, depth int) any {
	target, path := o.referent(reference)
	if target == nil || depth >= maxReferenceDepth || target.block.Body["count"] != nil || target.block.Body["for_each"] != nil {
		return nil
	}
	b := target.block
	switch {
	case len(path) == 0:
		return nil
	case b.Type == "kubernetes_manifest" && path[0] == "object":
		path[0] = "manifest"
	case strings.HasPrefix(b.Type, "kubernetes_cluster_role") && path[0] == "id":
		path = []string{"metadata", "name"}
	}
	var raw any = b.Body
	for _, key := range path {
		index, err := strconv.Atoi(key)
		if list, ok := raw.([]any); ok && err != nil && len(list) == 1 {
			raw = list[0]
		}
		switch x := raw.(type) {
		case map[string]any:
			if key != "0" { // [0] reads a single block, which is written as an object.
				raw = x[key]
			}
		case []any:
			// The order of a set is Terraform's own, but those are read through tolist.
			if err != nil || index < 0 || index >= len(x) {
				return nil
			}
			raw = x[index]
		default:
			return nil
		}
	}
	if isSecretKey(path[0]) || isSecretKey(path[len(path)-1]) || strings.HasPrefix(b.Type, "kubernetes_secret") && path[0] != "metadata" {
		return nil // Or a message about the field that refers to it might quote it.
	}
	return target.settle(raw, depth+1)
}

// referent gives the resource that a plain reference starts from, and the path inside it.
func (o *Object) referent(reference string) (*Object, []string) {
	for i := range len(reference) {
		if c := reference[i]; !isIdentifierByte(c) && c != '.' && c != '[' && c != ']' {
			return nil, nil
		}
	}
	path := strings.FieldsFunc(reference, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	if len(path) < 2 || !strings.Contains(path[0], "_") {
		return nil, nil
	}
	target := o.stack.find(path[0] + "." + path[1])
	if target == nil || target.block.Mode != schema.ModeResource {
		return nil, nil
	}
	return target, path[2:]
}

func isIdentifierByte(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '-' }

// identity gives a key that is equal for two values only if they are certain to be equal. Two unknowns
// are when the same expression in the same stack gives both.
func (o *Object) identity(t term) (string, bool) {
	if t.known {
		return t.text, true
	}
	for _, varies := range []string{"each.", "count.", "uuid(", "timestamp("} {
		if strings.Contains(t.text, varies) {
			return "", false
		}
	}
	if t.text == "" || o.block == nil {
		return "", false
	}
	return "\x00" + o.block.Stack + "\x00" + t.text, true
}
