package yamlread

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

var tooDeep = fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth)

// value converts a node to JSON values.
func (r *reader) value(node *yaml.Node, depth int, aliased bool) (any, error) {
	if depth > MaxDepth {
		return nil, r.errorf(node, "%s", tooDeep)
	}
	if aliased {
		// Long text counts for more, since whoever writes the value out pays for each copy.
		if r.aliasValues += 1 + len(node.Value)/64; r.aliasValues > MaxAliasValues {
			return nil, r.errorf(node, "aliases expand past the limit of %d values", MaxAliasValues)
		}
	}
	switch node.Kind {
	case yaml.AliasNode:
		return r.value(node.Alias, depth+1, true)
	case yaml.MappingNode:
		return r.mapping(node, depth, aliased)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			var err error
			if items[i], err = r.value(item, depth+1, aliased); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return r.scalar(node)
}

func (r *reader) mapping(node *yaml.Node, depth int, aliased bool) (any, error) {
	result := make(map[string]any, len(node.Content)/2)
	lines := make(map[string]int)
	for i := 0; i < len(node.Content); i += 2 {
		keyNode, valueNode := node.Content[i], node.Content[i+1]
		if isMerge(keyNode) {
			if err := r.merge(result, valueNode, depth, aliased); err != nil {
				return nil, err
			}
			continue
		}
		key, err := r.key(keyNode)
		if err != nil {
			return nil, err
		}
		if first, seen := lines[key]; seen {
			return nil, r.errorf(keyNode, "duplicate key %q, first on line %d; remove one, or put --- between two objects", key, first)
		}
		lines[key] = keyNode.Line
		if result[key], err = r.value(valueNode, depth+1, aliased); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// merge applies a << key as kubectl does: it overwrites the keys above it, and its first source wins.
func (r *reader) merge(into map[string]any, node *yaml.Node, depth int, aliased bool) error {
	for _, source := range slices.Backward(mergeSources(node)) {
		value, err := r.value(source, depth+1, aliased)
		if err != nil {
			return err
		}
		fields, ok := value.(map[string]any)
		if !ok {
			return r.errorf(source, "<< takes a mapping or a list of mappings")
		}
		maps.Copy(into, fields)
	}
	return nil
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" }

func mergeSources(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

func (r *reader) key(node *yaml.Node) (string, error) {
	switch resolved(node).Kind {
	case yaml.MappingNode: // {{ x }} is a mapping whose key is a mapping.
		return "", r.errorf(node, helmAdvice)
	case yaml.SequenceNode:
		return "", r.errorf(node, "a key cannot be a list")
	}
	value, err := r.scalar(resolved(node))
	switch value := value.(type) {
	case string:
		return value, err
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), err
	case nil:
		return "", r.errorf(node, "a key cannot be null, infinite or NaN; put it in quotes")
	}
	return fmt.Sprint(value), err
}

// scalar follows YAML 1.1, as kubectl does: no and off are false, 0644 is octal, and a date is text.
func (r *reader) scalar(node *yaml.Node) (any, error) {
	text := node.Value
	if node.Style&yaml.TaggedStyle != 0 {
		switch node.Tag {
		case "!!binary":
			data, err := base64.StdEncoding.DecodeString(text)
			if err != nil {
				return nil, r.errorf(node, "a !!binary value is not base64")
			}
			return string(data), nil
		case "!!bool", "!!int", "!!float", "!!null":
		default:
			return text, nil
		}
	} else if node.Style != 0 {
		return text, nil
	}
	switch text {
	case "", "~", "null", "Null", "NULL":
		return nil, nil
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
		return true, nil
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
		return false, nil
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return nil, r.errorf(node, "Kubernetes has no infinite or NaN numbers; put the value in quotes if it is text")
	}
	if number, ok := parseNumber(text); ok {
		return number, nil
	}
	return text, nil
}

func parseNumber(text string) (any, bool) {
	if !strings.Contains("+-.0123456789", text[:1]) {
		return nil, false
	}
	if text[0] != '.' {
		text = strings.ReplaceAll(text, "_", "")
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		if n > 1<<53 || n < -1<<53 {
			return json.Number(strconv.FormatInt(n, 10)), true
		}
		return float64(n), true
	}
	if n, err := strconv.ParseUint(text, 0, 64); err == nil {
		return json.Number(strconv.FormatUint(n, 10)), true
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil && !math.IsInf(f, 0) && !strings.ContainsAny(text, "xXnN")
}
