package cdktf

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// The tables name a place in Terraform's language by the types of the blocks that lead to it.

// blockLabels holds the language's own blocks, each with the number of its labels.
var blockLabels = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "provider": 1, "variable": 1, "output": 1, "module": 1, "check": 1,
	"terraform.required_providers": 0, "terraform.provider_meta": 1, "terraform.backend": 1, "terraform.backend.workspaces": 0,
	"terraform.cloud": 0, "terraform.cloud.workspaces": 0,
	"resource.lifecycle": 0, "resource.lifecycle.precondition": 0, "resource.lifecycle.postcondition": 0,
	"resource.connection": 0, "resource.provisioner": 1, "resource.provisioner.connection": 0,
	"data.lifecycle": 0, "data.lifecycle.precondition": 0, "data.lifecycle.postcondition": 0,
	"variable.validation": 0, "output.precondition": 0, "removed.lifecycle": 0, "check.assert": 0, "check.data": 2,
}

// codeAttributes are those whose strings are code in JSON.
var codeAttributes = []string{
	"variable.type", "module.providers", "import.to", "import.provider", "moved.from", "moved.to", "removed.from", "resource.lifecycle.replace_triggered_by",

	"resource.provisioner.when", "resource.provisioner.on_failure",
}

// textAttributes are those whose strings are plain text in JSON, as are all in the block terraform.
var textAttributes = []string{"variable.default", "variable.description", "output.description", "module.source", "module.version"}

// sectionOrder puts the blocks of a file in the order in which people write them. Others follow.
var sectionOrder = []string{"terraform", "provider", "variable", "locals", "data", "resource", "module", "import", "moved", "output"}

type hclWriter struct {
	strings.Builder
	depth int
}

// hclText writes a stack's resolved output in Terraform's native syntax.
func hclText(document object, blocks shape) string {
	// These two backends take as a block what the s3 one takes as an attribute.
	backends := blocks.below("terraform").below("backend")
	backends.below("cos").below("assume_role")
	backends.below("oss").below("assume_role")

	var w hclWriter
	rank := func(name string) uint { return uint(slices.Index(sectionOrder, name)) }
	for _, name := range slices.SortedFunc(maps.Keys(document), func(a, b string) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b)) }) {
		if name != "//" {
			w.blocks(name, name, blockLabels[name], document[name], blocks[name])
		}
	}
	return w.String()
}

func (w *hclWriter) line(text string) { w.WriteString(strings.Repeat("  ", w.depth) + text + "\n") }

// blocks writes all those in a value, below as many maps as they have labels left.
func (w *hclWriter) blocks(place, header string, labels int, value any, inside shape) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			w.blocks(place, header, labels, item, inside)
		}
	case object:
		if labels > 0 {
			for _, label := range keysOf(v) {
				if label != "//" {
					w.blocks(place, header+" "+quoteTemplate(asText.Replace(label)), labels-1, v[label], inside[label])
				}
			}
			return
		}
		if w.depth == 0 && w.Len() > 0 {
			w.line("")
		}
		w.line(header + " {")
		w.depth++
		w.body(place, v, inside)
		w.depth--
		w.line("}")
	}
}

func (w *hclWriter) body(place string, body object, inside shape) {
	var nested []string
	for _, name := range keysOf(body) {
		_, isOwn := blockLabels[place+"."+name]
		_, isMarked := inside[name]
		switch {
		case name == "//":
		case (isOwn || isMarked || name == "dynamic" && takesDynamic(place)) && holdsBlocks(body[name]):
			nested = append(nested, name)
		case place == "dynamic" && name == "iterator", name == "ignore_changes" && body[name] == "all", slices.Contains(codeAttributes, place+"."+name):
			w.line(name + " = " + w.expression(body[name], asCode))
		case strings.HasPrefix(place, "terraform") || slices.Contains(textAttributes, place+"."+name):
			w.line(name + " = " + w.expression(body[name], func(text string) string { return quoteTemplate(asText.Replace(text)) }))
		default:
			w.line(name + " = " + w.expression(body[name], nativeString))
		}
	}
	for _, name := range nested {
		if dynamic, ok := body[name].(object); ok && name == "dynamic" {
			for _, label := range keysOf(dynamic) {
				w.blocks(name, name, 1, object{label: dynamic[label]}, shape{label: {"content": inside[label]}})
			}
		} else {
			w.blocks(place+"."+name, name, blockLabels[place+"."+name], body[name], inside[name])
		}
	}
}

// asCode takes a string for code, with or without "${" and "}" around it.
func asCode(text string) string {
	if strings.HasPrefix(text, "${") {
		return nativeString(text)
	}
	return text
}

func takesDynamic(place string) bool {
	top, _, _ := strings.Cut(place, ".")
	return slices.Contains([]string{"resource", "data", "ephemeral", "provider", "dynamic"}, top)
}

// holdsBlocks is false of a reference in the place of blocks. That is written as an attribute, for Terraform to judge.
func holdsBlocks(value any) bool {
	if items, isList := value.([]any); isList {
		return !slices.ContainsFunc(items, func(item any) bool { return !holdsBlocks(item) })
	}
	_, isBody := value.(object)
	return isBody || value == nil
}

// expression writes a value over several lines. Text writes its strings, and the keys that need more than a name.
func (w *hclWriter) expression(value any, text func(string) string) string {
	switch v := value.(type) {
	case string:
		return text(v)
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = w.expression(item, text)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case object:
		if len(v) == 0 {
			return "{}"
		}
		indent, lines := strings.Repeat("  ", w.depth), "{\n"
		w.depth++
		for _, key := range keysOf(v) {
			name := key
			if strings.HasPrefix(key, "${") && text(key) == key[2:len(key)-1] {
				name = "(" + text(key) + ")"
			} else if !attributeName.MatchString(key) || key == "for" {
				name = text(key)
			}
			lines += indent + "  " + name + " = " + w.expression(v[key], text) + "\n"
		}
		w.depth--
		return lines + indent + "}"
	}
	return scalarText(value)
}
