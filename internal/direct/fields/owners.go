package fields

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
)

// set is fields in the form of an entry of managedFields. A member's name is "f:" and a field, "k:" and the keys
// of a list's item, "v:" and a value in a list, or "." for the place itself. A set with no members is all that is there.
type set map[string]any

func (s set) member(name string) set {
	inner, _ := s[name].(map[string]any)
	return inner
}

func (s set) field(name string) set { return s.member("f:" + name) }

// merges reports whether the set is that of a list or a map whose members have owners of their own.
func (s set) merges() bool {
	for name := range s {
		if name != "." {
			return true
		}
	}
	return false
}

// keys names the fields that tell a list's items apart.
func (s set) keys() []string {
	all := map[string]any{}
	for name := range s {
		if text, ok := strings.CutPrefix(name, "k:"); ok {
			_ = json.Unmarshal([]byte(text), &all) // The server wrote it.
		}
	}
	return slices.Sorted(maps.Keys(all))
}

// item gives the set for an item of a list, and whether there is one.
func (s set) item(item any) (set, bool) {
	for name := range s {
		var id any
		if name == "." || json.Unmarshal([]byte(name[2:]), &id) != nil {
			continue
		}
		var keys []string
		if object, ok := id.(map[string]any); ok && name[0] == 'k' {
			keys = slices.Collect(maps.Keys(object))
		}
		if sameKeys(id, item, keys, false) {
			return s.member(name), true
		}
	}
	return nil, false
}

func (s set) union(other set) map[string]any {
	out := map[string]any{}
	maps.Copy(out, s)
	for name := range other {
		out[name] = s.member(name).union(other.member(name))
	}
	return out
}

// minus leaves out a map or a list in which nothing stays.
func (s set) minus(other set) map[string]any {
	out := map[string]any{}
	for name, inner := range s {
		if other[name] == nil {
			out[name] = inner
		} else if rest := s.member(name).minus(other.member(name)); set(rest).merges() {
			out[name] = rest
		}
	}
	return out
}

func entriesOf(object map[string]any) []any {
	entries, _ := Get(object, "metadata", "managedFields").([]any)
	return entries
}

func setOf(entry any) set {
	fields, _ := Get(entry, "fieldsV1").(map[string]any)
	return fields
}

func isBy(entry any, manager string) bool {
	return Get(entry, "manager") == manager && Get(entry, "subresource") == nil
}

func isAppliedBy(entry any, manager string) bool {
	return isBy(entry, manager) && Get(entry, "operation") == "Apply"
}

// ownedBy gives what a manager has applied.
func ownedBy(object map[string]any, manager string) set {
	for _, entry := range entriesOf(object) {
		if isAppliedBy(entry, manager) {
			return setOf(entry)
		}
	}
	return nil
}

// Same reports whether an apply, whose dry run gave applied, would change neither the object nor what its manager owns.
func Same(applied, live map[string]any, manager string) bool {
	return reflect.DeepEqual(Content(applied), Content(live)) && reflect.DeepEqual(ownedBy(applied, manager), ownedBy(live, manager))
}

// Managers lists who owns fields of an object.
func Managers(object map[string]any) (managers []string) {
	for _, entry := range entriesOf(object) {
		managers = append(managers, Text(entry, "manager"))
	}
	return managers
}

// IsOwned reports whether any manager owns the field at a path of keys.
func IsOwned(object map[string]any, path ...string) bool {
	return slices.ContainsFunc(entriesOf(object), func(entry any) bool {
		s := setOf(entry)
		for _, key := range path {
			s = s.field(key)
		}
		return s != nil
	})
}

// Owned gives the part of an object that a manager has written.
func Owned(object map[string]any, manager string) map[string]any {
	var all set
	for _, entry := range entriesOf(object) {
		if isBy(entry, manager) {
			all = all.union(setOf(entry))
		}
	}
	if len(all) == 0 {
		return map[string]any{}
	}
	return extract(object, all).(map[string]any)
}

func extract(value any, s set) any {
	if len(s) == 0 {
		return value
	}
	switch v := value.(type) {
	case map[string]any:
		out := map[string]any{}
		for key, member := range v {
			if inner := s.field(key); inner != nil {
				out[key] = extract(member, inner)
			}
		}
		return out
	case []any:
		out := []any{}
		for _, item := range v {
			if inner, ok := s.item(item); ok {
				out = append(out, extract(item, inner))
			}
		}
		return out
	}
	return value
}

// The next three give an object's managedFields after a change of owners.

// Handed makes all that one manager has written the applied fields of another, whose next apply removes what it leaves out.
func Handed(object map[string]any, from, to string) []any {
	var entries []any
	var ours map[string]any
	for _, entry := range entriesOf(object) {
		if isBy(entry, from) || isAppliedBy(entry, to) {
			ours = With(entry.(map[string]any), setOf(ours).union(setOf(entry)), "fieldsV1")
		} else {
			entries = append(entries, entry)
		}
	}
	if ours == nil {
		return entries
	}
	return append(entries, With(With(ours, to, "manager"), "Apply", "operation"))
}

// Unshared takes a manager's fields from all others. A field that is shared would stay when the manager gives it up.
func Unshared(object map[string]any, manager string) (entries []any) {
	ours := ownedBy(object, manager)
	for _, entry := range entriesOf(object) {
		if isAppliedBy(entry, manager) {
			entries = append(entries, entry)
		} else if rest := setOf(entry).minus(ours); len(rest) > 0 {
			entries = append(entries, With(entry.(map[string]any), rest, "fieldsV1"))
		}
	}
	return entries
}

// Disowned leaves a manager's fields with their values, and without it as their owner.
func Disowned(object map[string]any, manager string) []any {
	return slices.DeleteFunc(slices.Clone(entriesOf(object)), func(entry any) bool { return isAppliedBy(entry, manager) })
}
