// Package objects turns a construct's typed values into the Kubernetes object that they describe. Package manifest
// deploys and renders such objects, and package binding puts them into free-form fields.
package objects

import (
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Builder turns a construct's typed values into the object that the cluster is to get.
// Deploying and rendering both go through it, so that they agree.
type Builder struct {
	Problems
	// Exact keeps the empty fields that kubernetes_manifest would fail on. Whoever applies them owns them, and sees their drift.
	Exact bool
	// Computed lists the paths at which the server may answer with something else than it was sent.
	Computed []string
	// Undeclared lists the fields that the schema allows without declaring them.
	Undeclared []kube.Path
}

// Build takes the values over. It gives nil for an object that it cannot see into.
func (b *Builder) Build(r *schema.Resource, values map[string]any) map[string]any {
	var object map[string]any
	switch {
	case IsRBAC(r):
		object = b.rbac(r, values)
	case r.Kubernetes == nil:
		if object = b.only(values["manifest"]); object == nil {
			return nil
		}
		delete(object, "status") // The provider refuses it, and the server would ignore it.
	default:
		object = maps.Clone(values)
		maps.DeleteFunc(object, func(name string, _ any) bool { return strings.HasPrefix(name, "@") && name != otherFields })
		b.typed(r.Root, object, nil)
		object["apiVersion"], object["kind"] = r.Kubernetes.APIVersion, r.Kubernetes.Kind
	}
	b.dropNulls(object, nil)
	kube.TidyMetadata(object)
	b.avoidTraps(object, r.Partial)
	return object
}

// only gives the one object that a Manifest's value stands for.
func (b *Builder) only(value any) map[string]any {
	if value == nil {
		b.Errorf(ruleid.NotAnObject, kube.Path{"manifest"}, "Manifest is required: a map, a struct, a typed config or YAML text")
		return nil
	}
	found := b.whole(value, nil)
	if len(found) != 1 {
		if len(b.Findings) == 0 {
			b.Errorf(ruleid.NotAnObject, kube.Path{"manifest"}, "the text holds %d objects, not one; give several to manifest.ReadYAML and NewManifestList", len(found))
		}
		return nil
	}
	object, ok := found[0].(map[string]any)
	if !ok || tree.IsToken(object) {
		return nil
	}
	metadata, isMap := object["metadata"].(map[string]any)
	for _, part := range []struct {
		at      kube.Path
		missing bool
	}{
		{kube.Path{"apiVersion"}, object["apiVersion"] == nil},
		{kube.Path{"kind"}, object["kind"] == nil},
		{kube.Path{"metadata", "name"}, object["metadata"] == nil || isMap && !tree.IsToken(metadata) && metadata["name"] == nil},
	} {
		if part.missing {
			b.Errorf(ruleid.NotAnObject, part.at, "every object needs this field")
		}
	}
	return object
}

// typed finds the whole objects inside a value.
func (b *Builder) typed(t *schema.Type, value any, at kube.Path) any {
	if t.Embedded && t.Kind == schema.Any {
		found := b.whole(value, at)
		if len(found) != 1 {
			b.Errorf(ruleid.NotAnObject, at, "the field takes one object, and the text holds %d", len(found))
			return nil
		}
		return found[0]
	}
	if tree.IsToken(value) {
		return value
	}
	switch v := value.(type) {
	case []any:
		if t.Elem != nil {
			return b.typedList(t.Elem, v, at)
		}
	case map[string]any:
		for key, item := range v {
			if t.Elem != nil {
				v[key] = b.typed(t.Elem, item, at.Then(key))
			} else if f := t.Field(key); f != nil && (f.Type.Innermost().Kind == schema.Object || f.Type.Innermost().Embedded) {
				v[key] = b.typed(f.Type, item, at.Then(key))
			}
		}
		if t.Kind == schema.Object && v[otherFields] != nil {
			b.mergeOtherFields(t, v, at)
		}
		if t.Embedded {
			kube.TidyMetadata(v)
		}
	}
	return value
}

// otherFields is the wire name of AdditionalProperties, whose entries are fields of the object that holds it.
const otherFields = "@other"

func (b *Builder) mergeOtherFields(t *schema.Type, object map[string]any, at kube.Path) {
	other, _ := object[otherFields].(map[string]any)
	delete(object, otherFields)
	for key, value := range other {
		if t.Field(key) != nil {
			b.Errorf(ruleid.NotAnObject, at.Then(key), "the schema declares this field; set it directly, not in AdditionalProperties")
			continue
		}
		object[key], b.Undeclared = value, append(b.Undeclared, at.Then(key))
	}
}

func (b *Builder) typedList(elem *schema.Type, items []any, at kube.Path) []any {
	if !elem.Embedded || elem.Kind != schema.Any {
		for i, item := range items {
			items[i] = b.typed(elem, item, at.Then(i))
		}
		return items
	}
	found := []any{}
	for i, item := range items {
		found = append(found, b.whole(item, at.Then(i))...)
	}
	if slices.ContainsFunc(found, tree.IsToken) { // It may turn out to hold nulls.
		b.compute(at)
	}
	return found
}

// whole gives the objects that a value stands for. Text is YAML, and may hold any number.
func (b *Builder) whole(value any, at kube.Path) []any {
	switch v := value.(type) {
	case nil, tree.Invalid, tree.Live, tree.Call:
		return []any{v}
	case string:
		if tf.IsLoneToken(v) {
			return []any{tree.Call{Function: "yamldecode", Arguments: []any{v}}}
		}
		documents, err := ReadLiteral("YAML text", []byte(v))
		if err != nil {
			b.Errorf(ruleid.NotAnObject, at, "%v", err)
		}
		var all []any
		for _, document := range documents {
			all = append(all, b.whole(document.Value, at)...)
		}
		return all
	case map[string]any:
		b.dropNulls(v, at)
		kube.DropServerFields(v)
		kube.TidyMetadata(v)
		return []any{v}
	case []any:
		if !tree.IsToken(v) {
			var all []any
			for i, item := range v {
				all = append(all, b.whole(item, at.Then(i))...)
			}
			return all
		}
	}
	b.Errorf(ruleid.NotAnObject, at, "want a Kubernetes object: a map, a struct, a typed config or YAML text")
	return nil
}

// dropNulls removes null fields, which the provider would send as empty objects. It replaces a null
// element, which cannot be left out without moving the others, and reports it once.
func (b *Builder) dropNulls(value any, at kube.Path) {
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			switch item.(type) {
			case nil:
				delete(v, key)
			case map[string]any, []any:
				b.dropNulls(item, at.Then(key))
			}
		}
	case []any:
		for i, item := range v {
			switch item.(type) {
			case nil:
				b.Errorf(ruleid.NullElement, at.Then(i), "the provider cannot deploy a null in a list; remove it")
				v[i] = ""
			case map[string]any, []any:
				b.dropNulls(item, at.Then(i))
			}
		}
	}
}
