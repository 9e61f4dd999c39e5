package cdktf

import (
	"maps"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

func (s *stack) resolution() resolution {
	return resolution{scope: s.self, stack: s, owner: &s.construct}
}

func (s *stack) PrepareStack() {
	s.outer().EnsureBackendExists()
	for _, e := range s.elements() {
		r := e.resolution()
		if r.preparing = true; e.isSimple() {
			e.name()
			e.resolvedAttributes(r)
		} else {
			r.value(e.written(false))
		}
	}
	r := s.resolution()
	r.preparing = true
	r.value(s.overrides.Get().tree)
}

// blockDepth is how many maps lead to a resource's body: the document, its mode and its type.
const blockDepth = 3

// document gives the stack's output, resolved. For HCL it takes blocks, and notes in that which values are blocks.
func (s *stack) document(blocks shape) object {
	stackVersion, _ := s.node.TryGetContext(new(versionKey)).(string)
	metadata, outputs, document := object{"version": stackVersion, "stackName": *s.node.Id(), "backend": "local"}, object{}, object{}
	own := s.overrides.Get()
	s.mergeInto(metadata, own.metadata("stack"), blockDepth)
	for _, e := range s.elements() {
		if e.isSimple() && blocks == nil {
			e.putSimple(document)
			continue
		}
		r := e.resolution()
		fragment := e.written(blocks != nil)
		if blocks != nil {
			e.noteBlocks(blocks)
			fragment = unmark(fragment, blocks).(object)
		}
		e.mergeInto(document, r.value(fragment).(object), blockDepth)
		e.mergeInto(metadata, r.value(e.described()).(object), blockDepth)
		if _, ok := e.base.(*output); ok {
			noteOutput(outputs, strings.Split(e.path(), "/"), e.name())
		}
	}
	s.mergeInto(document, object{"//": object{"metadata": metadata, "outputs": outputs}}, blockDepth)
	if own.tree == nil {
		return document
	}
	s.mergeInto(document, own.tree, 1)
	return s.resolution().value(document).(object)
}

// bodiesOf gives the blocks of one type in a document, where providers are in a list and the others are by name.
func bodiesOf(blocks any) []any {
	if byName, ok := blocks.(object); ok {
		return slices.Collect(maps.Values(byName))
	}
	bodies, _ := blocks.([]any)
	return bodies
}

// noteOutput files an output's name under its construct's path, from which the CLI prints it.
func noteOutput(outputs object, path []string, name string) {
	for _, id := range path[:len(path)-1] {
		below, ok := outputs[id].(object)
		if !ok {
			below = object{}
			outputs[id] = below
		}
		outputs = below
	}
	outputs[path[len(path)-1]] = name
}

func (s *stack) ToTerraform() any { return kit.Out(s.document(nil), nil) }

func (s *stack) ToHclTerraform() *map[string]any {
	return &map[string]any{"hcl": s.hcl(), "metadata": s.outer().ToTerraform()}
}

func (s *stack) hcl() string {
	blocks := shape{}
	return hclText(s.document(blocks), blocks)
}

// hclOutput is the text of ToHclTerraform as a subclass has it.
func (s *stack) hclOutput() string {
	if s.subclass {
		text, _ := (*s.outer().ToHclTerraform())["hcl"].(string)
		return text
	}
	return s.hcl()
}

// output is ToTerraform as a subclass has it. A nil in that is a null.
func (s *stack) output() any {
	if s.subclass {
		return nullsKept(kit.In(s.outer().ToTerraform()))
	}
	return s.document(nil)
}

// nullsKept turns what is absent in a fresh copy of JSON back into null.
func nullsKept(tree any) any {
	switch v := tree.(type) {
	case kit.Absent:
		return nil
	case []any:
		for i, item := range v {
			v[i] = nullsKept(item)
		}
	case object:
		for key, member := range v {
			v[key] = nullsKept(member)
		}
	}
	return tree
}
