// Package randomobject makes seeded random Kubernetes objects that the API server accepts, for property tests.
package randomobject

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"reflect"
	"slices"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Source makes objects. The same seed gives the same objects.
type Source struct {
	// Density is the chance that an optional field is set.
	Density float64
	// Updatable makes objects that kubernetes_manifest can turn into one another. They leave
	// no field to its default, and no map, list or struct empty that can hold something.
	Updatable bool

	rand *rand.Rand
}

// New returns a source that sets about half of the optional fields.
func New(seed uint64) *Source {
	return &Source{Density: 0.5, rand: rand.New(rand.NewPCG(seed, 0))}
}

// Object returns an object of the kind that a generated construct manages, in the namespace
// "default" if it has one. Its values are those of encoding/json, and its strings are plain text,
// chosen to be awkward for YAML, Terraform, Go and the shell.
//
// The object is as the library writes it: it holds nothing that the library would leave out or fill in.
// It breaks no rule of the checks that is an error, but for [BrokenRule]. Its name must hold a "-".
// Object panics on a format or a CEL rule that it does not know how to satisfy.
func (s *Source) Object(r *schema.Resource, name string) map[string]any {
	object := map[string]any{"apiVersion": r.Kubernetes.APIVersion, "kind": r.Kubernetes.Kind}
	metadata := s.metadata(name)
	if r.Kubernetes.Namespaced {
		metadata["namespace"] = "default"
	}
	object["metadata"] = metadata
	for _, f := range r.Root.Fields {
		if f.Input() && f.Name != "metadata" && !f.Option() {
			object[f.Name] = s.value(f.Type)
		}
	}
	switch path.Dir(r.Kubernetes.APIVersion) {
	case kube.FlowGroup:
		s.mendFlowControl(object)
	case kube.HiveGroup:
		s.mendHive(object)
	}
	return object
}

func (s *Source) metadata(name string) map[string]any {
	metadata := map[string]any{"name": name}
	if s.chance(s.Density) {
		metadata["labels"] = s.Labels()
	}
	if s.chance(s.Density) {
		metadata["annotations"] = map[string]any{pick(s, "note", "example.com/a_b", "on", "camelCase"): s.Text()}
	}
	return metadata
}

func (s *Source) value(t *schema.Type) any {
	if len(t.Enum) > 0 {
		return pick(s, t.Enum...)
	}
	if len(t.Rules) > 0 && t.Kind != schema.Object {
		return s.ruledScalar(t)
	}
	switch t.Kind {
	case schema.Bool:
		return s.chance(0.5)
	case schema.Integer, schema.Number:
		return s.number(t)
	case schema.String:
		return s.string(t)
	case schema.IntOrString:
		if s.chance(0.5) || s.Updatable { // The provider sends "1" as 1.
			return float64(s.rand.IntN(1000))
		}
		return s.string(t)
	case schema.List, schema.Set:
		return s.list(t)
	case schema.Map:
		entries := map[string]any{}
		for size := s.size(t); len(entries) < size; {
			entries[s.Key()] = s.value(t.Elem)
		}
		return entries
	case schema.Object:
		return s.object(t)
	}
	switch {
	case t.Embedded:
		return map[string]any{"apiVersion": "example.com/v1", "kind": pick(s, "Widget", "Gadget"), "metadata": s.metadata(s.name()), "spec": s.freeObject(2)}
	case t.Open:
		return s.freeObject(2)
	}
	return s.free(2)
}

func (s *Source) object(t *schema.Type) map[string]any {
	object := map[string]any{}
	for _, f := range t.Fields {
		needed := f.Required || slices.Contains(t.Keys, f.Name) || s.Updatable && (f.Type.Default != nil || len(object) == 0)
		if f.Option() || !f.Input() || !needed && !s.chance(s.Density) {
			continue
		}
		if value := s.value(f.Type); !f.OmitEmpty || !isEmpty(value) {
			object[f.Name] = value
		}
	}
	s.obeyRules(t, object)
	return object
}

func (s *Source) list(t *schema.Type) []any {
	items := []any{}
	elem := *t.Elem
	elem.Keys = t.Keys // So that each item has them.
	identity := func(item any) any {
		if len(t.Keys) == 0 {
			return item
		}
		var key []any
		for _, name := range t.Keys {
			key = append(key, item.(map[string]any)[name])
		}
		return key
	}
	for size, tries := s.size(t), 0; len(items) < size && tries < 100; tries++ {
		item := s.value(&elem)
		repeats := slices.ContainsFunc(items, func(other any) bool { return reflect.DeepEqual(identity(other), identity(item)) })
		if !repeats || !t.Unique && len(t.Keys) == 0 {
			items = append(items, item)
		}
	}
	return items
}

func (s *Source) size(t *schema.Type) int {
	size := pick(s, 0, 1, 1, 2, 2, 3)
	if s.Updatable {
		size = max(size, 1)
	}
	if t.MinSize != nil {
		size = max(size, *t.MinSize)
	}
	if t.MaxSize != nil {
		size = min(size, *t.MaxSize)
	}
	return size
}

func (s *Source) number(t *schema.Type) float64 {
	low, high := -1e6, 1e6
	if t.Format == "int64" {
		high = 1 << 52
	}
	if t.Minimum != nil {
		if low = math.Ceil(*t.Minimum); t.ExclusiveMinimum {
			low++
		}
	}
	if t.Maximum != nil {
		if high = math.Floor(*t.Maximum); t.ExclusiveMaximum {
			high--
		}
	}
	n := pick(s, low, high, min(max(0, low), high), math.Floor(low+s.rand.Float64()*(high-low)))
	switch {
	case t.MultipleOf != nil:
		return math.Ceil(low / *t.MultipleOf) * *t.MultipleOf
	case t.Kind == schema.Number && n < high:
		return n + 0.25
	}
	return n + 0 // Never minus zero.
}

func (s *Source) free(depth int) any {
	switch choice := s.rand.IntN(6); {
	case choice == 0 && depth > 0:
		return s.freeObject(depth - 1)
	case choice == 1 && depth > 0:
		items := []any{}
		for range s.rand.IntN(4) {
			items = append(items, s.free(depth-1))
		}
		return items
	case choice == 2:
		return pick[any](s, true, false, 0.0, -1.0, 1.5, 1e15)
	}
	return s.Text()
}

func (s *Source) freeObject(depth int) map[string]any {
	object := map[string]any{}
	for range s.size(&schema.Type{}) {
		object[s.Key()] = s.free(depth)
	}
	return object
}

func (s *Source) name() string { return fmt.Sprintf("n%d", s.rand.IntN(1e6)) }

func (s *Source) chance(p float64) bool { return s.rand.Float64() < p }

func pick[T any](s *Source, choices ...T) T { return choices[s.rand.IntN(len(choices))] }

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == false || value == 0.0 || value == ""
}
