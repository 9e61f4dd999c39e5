package fields

import (
	"maps"
	"slices"
)

// Server-side apply cannot empty a struct or a merged list: where it removes the last member, it leaves null or nothing.
// A CRD refuses that, and for a built-in kind it may mean the opposite, as in a NetworkPolicy's selector. Nor does it
// remove an empty list. So such an apply first keeps the members, and a patch then removes them.

// isHollow reports whether a value holds nothing but empty lists and maps.
func isHollow(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(v)), func(member any) bool { return !isHollow(member) })
	}
	return false
}

// Unemptied gives the manifest with what its manager has in the live object wherever it would empty that.
func Unemptied(manifest, live map[string]any, manager string) map[string]any {
	// Labels and the like may well become null.
	return With(unemptied(manifest, live, ownedBy(live, manager)).(map[string]any), manifest["metadata"], "metadata")
}

func unemptied(manifest, live any, ours set) any {
	if !ours.merges() || live == nil {
		return manifest
	}
	switch m := manifest.(type) {
	case map[string]any:
		out := map[string]any{}
		if kept, ok := live.(map[string]any); ok && isHollow(m) {
			out = extract(kept, ours).(map[string]any)
		}
		for key, member := range m {
			out[key] = unemptied(member, Get(live, key), ours.field(key))
		}
		return out
	case []any:
		if len(m) == 0 {
			return extract(live, ours)
		}
		items, _ := live.([]any)
		out, keys := slices.Clone(m), ours.keys()
		for _, item := range items {
			if i := indexByKeys(m, item, keys); i >= 0 {
				inner, _ := ours.item(item)
				out[i] = unemptied(m[i], item, inner)
			}
		}
		return out
	}
	return manifest
}

// Emptied gives the object that such an apply has left, without the members that it kept, and without the
// empty lists that the manifest before had and this one has not.
func Emptied(manifest, before, live map[string]any, manager string) map[string]any {
	var theirs set
	for _, entry := range entriesOf(live) {
		if !isAppliedBy(entry, manager) {
			theirs = theirs.union(setOf(entry))
		}
	}
	return With(emptied(manifest, before, live, ownedBy(live, manager), theirs).(map[string]any), live["metadata"], "metadata")
}

func emptied(manifest, before, live any, ours, theirs set) any {
	switch l := live.(type) {
	case map[string]any:
		out, hollow := maps.Clone(l), isHollow(manifest)
		for key, member := range l {
			switch wanted, had := Get(manifest, key), Get(before, key); {
			case wanted != nil:
				out[key] = emptied(wanted, had, member, ours.field(key), theirs.field(key))
			case hollow && ours.field(key) != nil && theirs.field(key) != nil:
				out[key] = without(member, ours.field(key), theirs.field(key))
			case hollow && ours.field(key) != nil, isHollow(had) && isHollow(member) && theirs.field(key) == nil && holdsList(member):
				delete(out, key)
			}
		}
		return out
	case []any:
		m, _ := manifest.([]any)
		if len(m) == 0 {
			return without(l, ours, theirs)
		}
		out, keys := slices.Clone(l), ours.keys()
		for i, item := range l {
			if inner, ok := ours.item(item); ok && indexByKeys(m, item, keys) >= 0 {
				other, _ := theirs.item(item)
				out[i] = emptied(m[indexByKeys(m, item, keys)], nil, item, inner, other)
			}
		}
		return out
	}
	return live
}

// holdsList tells what an apply has failed to remove from an empty struct that a built-in kind always has.
func holdsList(hollow any) bool {
	members, isMap := hollow.(map[string]any)
	return !isMap || slices.ContainsFunc(slices.Collect(maps.Values(members)), holdsList)
}

// without removes the members that only we own.
func without(value any, ours, theirs set) any {
	switch v := value.(type) {
	case map[string]any:
		out := maps.Clone(v)
		for key, member := range v {
			if ours.field(key) != nil && theirs.field(key) == nil {
				delete(out, key)
			} else if ours.field(key).merges() {
				out[key] = without(member, ours.field(key), theirs.field(key))
			}
		}
		return out
	case []any:
		return slices.DeleteFunc(slices.Clone(v), func(item any) bool {
			_, isOurs := ours.item(item)
			_, isTheirs := theirs.item(item)
			return isOurs && !isTheirs
		})
	}
	return value
}
