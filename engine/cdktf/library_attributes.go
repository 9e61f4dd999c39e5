package cdktf

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// attributes are a construct's, as the library last sent them.
type attributes struct {
	tree object
	// open names, in order, those that hold tokens. moved is set where some have become dynamic blocks.
	open     []string
	moved    bool
	subclass bool
	// badInput says why the tree is incomplete, if it is.
	badInput string
}

func attributesOf(message treeMessage, blocks shape) *attributes {
	if message.Extras == nil && isFinal(message.Value) {
		return &attributes{tree: message.Value}
	}
	var extras struct {
		// Live says where each of the message's tokens goes, and Calls which lists are a function's arguments.
		Live  [][]any
		Calls []struct {
			Path []any
			Name string
		}
		Error    string
		Subclass bool
	}
	if message.Extras != nil {
		decodeMessage(*message.Extras, &extras)
	}
	a := &attributes{tree: message.Value, subclass: extras.Subclass, badInput: extras.Error}
	if len(extras.Live)+len(extras.Calls) > 0 || !isJSON(a.tree) {
		a.tree = copyOfJSON(a.tree).(object)
	}
	for i, path := range extras.Live {
		replace(a.tree, path, func(any) any { return message.Live[i] })
	}
	for _, c := range extras.Calls {
		replace(a.tree, c.Path, func(arguments any) any { return templateCall(c.Name, arguments.([]any)) })
	}
	if len(extras.Live) > 0 {
		a.tree = a.withDynamicBlocks(a.tree, blocks)
	}
	for name, value := range a.tree {
		if !isFinal(value) {
			a.open = append(a.open, name)
		}
	}
	slices.Sort(a.open)
	return a
}

// isJSON reports whether a value has only the types that encoding/json would give it.
func isJSON(value any) bool {
	switch v := value.(type) {
	case nil, bool, float64, string:
		return true
	case []any:
		return v != nil && !slices.ContainsFunc(v, func(item any) bool { return !isJSON(item) })
	case object:
		for _, member := range v {
			if !isJSON(member) {
				return false
			}
		}
		return v != nil
	}
	return false
}

// copyOfJSON gives what encoding/json would write and read back.
func copyOfJSON(value any) any {
	switch v := value.(type) {
	case nil, bool, float64, string:
		return value
	case []any:
		if v != nil {
			items := make([]any, len(v))
			for i, item := range v {
				items[i] = copyOfJSON(item)
			}
			return items
		}
	case object:
		if v != nil {
			members := make(object, len(v))
			for key, member := range v {
				members[key] = copyOfJSON(member)
			}
			return members
		}
	}
	var plain any
	decodeMessage(encodeMessage(value), &plain)
	return plain
}

func encodeMessage(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("fleetcdk: %w", err))
	}
	return string(text)
}

func replace(tree any, path []any, change func(any) any) any {
	if len(path) == 0 {
		return change(tree)
	}
	if key, ok := path[0].(string); ok {
		tree.(object)[key] = replace(tree.(object)[key], path[1:], change)
	} else {
		item := &tree.([]any)[int(path[0].(float64))]
		*item = replace(*item, path[1:], change)
	}
	return tree
}

// templateCall calls a function whose arguments' strings are templates, as they are in cdk.tf.json.
func templateCall(name string, arguments []any) *expression {
	return &expression{write: func(r resolution) string {
		r.bare = false
		terms := make([]string, len(arguments))
		for i, argument := range arguments {
			terms[i] = native(r.value(argument))
		}
		return name + "(" + strings.Join(terms, ", ") + ")"
	}}
}

// withDynamicBlocks turns an iterator's Dynamic into a dynamic block wherever it stands for blocks.
func (a *attributes) withDynamicBlocks(body object, blocks shape) object {
	body, dynamic := maps.Clone(body), object{}
	for name, inner := range blocks {
		below := func(value any) any {
			return eachBody(value, func(body object) object { return a.withDynamicBlocks(body, inner) })
		}
		if e, ok := body[name].(*expression); ok && e.dynamic != nil {
			block := maps.Clone(e.dynamic)
			block["content"] = below(block["content"])
			dynamic[name], body["dynamic"], a.moved = block, dynamic, true
			delete(body, name)
		} else if value, ok := body[name]; ok {
			body[name] = below(value)
		}
	}
	return body
}

// libraryAttributes adds to bad input a token that stops even a synth which skips validations.
// That input would otherwise just be missing from the output.
func (e *element) libraryAttributes() object {
	a := e.library.attributes.Get()
	if a.badInput == "" {
		return a.tree
	}
	refusal := &lazy{produce: func(context IResolveContext) any {
		if *context.Preparing() {
			return nil
		}
		var lines strings.Builder
		for _, other := range e.stack.elements() {
			if bad := other.badInput(); bad != "" {
				fmt.Fprintf(&lines, "\n  [%s] %s", other.path(), bad)
			}
		}
		panic(fmt.Errorf("Bad input:%s", &lines)) //nolint:staticcheck // It starts a report, as on the jsii engine.
	}}
	refusal.self = refusal
	return e.merged(a.tree, object{"error": refusal})
}

func (e *element) badInput() string {
	if e.library == nil {
		return ""
	}
	return e.library.attributes.Get().badInput
}
