package fields

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// Drift gives the manifest as the live object has it: with the live value wherever applying the manifest would change
// that, and with the manifest's own spelling everywhere else. Applied is the server's answer to a dry run of that apply.
func Drift(manifest, applied, live map[string]any, manager string) map[string]any {
	return drift(manifest, Content(applied), Content(live), ownedBy(applied, manager)).(map[string]any)
}

func drift(manifest, applied, live any, owned set) any {
	if reflect.DeepEqual(applied, live) {
		return manifest
	}
	switch m := manifest.(type) {
	case map[string]any:
		if l, ok := live.(map[string]any); ok {
			a, _ := applied.(map[string]any)
			return driftInMap(m, a, l, owned)
		}
	case []any:
		if l, ok := live.([]any); ok {
			a, _ := applied.([]any)
			if owned.merges() {
				return driftInMergedList(m, a, l, owned)
			}
			return driftInWholeList(m, a, l)
		}
	}
	return live
}

func driftInMap(manifest, applied, live map[string]any, owned set) map[string]any {
	out, whole := make(map[string]any, len(manifest)), owned != nil && len(owned) == 0
	for key, value := range manifest {
		inner := owned
		if !whole {
			inner = owned.field(key)
		}
		if now := drift(value, applied[key], live[key], inner); now != nil {
			out[key] = now
		}
	}
	for key, value := range live {
		// The apply would remove the field or, inside a value that is owned as a whole, reset it to its default.
		if manifest[key] == nil && value != nil && (applied[key] == nil || whole && !reflect.DeepEqual(applied[key], value)) {
			out[key] = value
		}
	}
	return out
}

// driftInMergedList pairs items by their keys, and leaves out those of other managers.
func driftInMergedList(manifest, applied, live []any, owned set) []any {
	out, keys := []any{}, owned.keys()
	for _, item := range live {
		a := slices.IndexFunc(applied, func(other any) bool { return sameKeys(item, other, keys, false) })
		if a < 0 {
			out = append(out, item)
			continue
		}
		inner, ours := owned.item(item)
		if m := indexByKeys(manifest, item, keys); ours && m >= 0 {
			out = append(out, drift(manifest[m], applied[a], item, inner))
		}
	}
	return out
}

// indexByKeys finds a live item in a manifest's list, which may leave a key, such as a port's protocol, to its default.
func indexByKeys(manifest []any, item any, keys []string) int {
	if i := slices.IndexFunc(manifest, func(other any) bool { return sameKeys(other, item, keys, false) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(manifest, func(other any) bool { return sameKeys(other, item, keys, true) })
}

// sameKeys reports whether two items are the same entry of a list. Without keys, the list is a set of values.
func sameKeys(a, b any, keys []string, aMayLack bool) bool {
	if keys == nil {
		return reflect.DeepEqual(a, b)
	}
	return !slices.ContainsFunc(keys, func(key string) bool {
		value := Get(a, key)
		return !reflect.DeepEqual(value, Get(b, key)) && (value != nil || !aMayLack)
	})
}

func driftInWholeList(manifest, applied, live []any) []any {
	out := slices.Clone(live)
	if len(manifest) != len(applied) {
		return out
	}
	for i, item := range live {
		if len(live) == len(applied) && reflect.DeepEqual(item, applied[i]) {
			out[i] = manifest[i]
		} else if same := slices.IndexFunc(applied, func(other any) bool { return reflect.DeepEqual(item, other) }); same >= 0 {
			out[i] = manifest[same]
		} else if len(live) == len(applied) {
			out[i] = drift(manifest[i], applied[i], item, set{})
		}
	}
	return out
}

// Guess stands in for a dry run that the server refuses. It knows dropped zeros and quantities, and nothing of a list's keys.
func Guess(manifest, live map[string]any) map[string]any {
	return With(guess(manifest, live).(map[string]any), nil, "metadata", "managedFields")
}

func guess(manifest, live any) any {
	if live == nil && (kube.IsEmpty(manifest) || manifest == false || manifest == int64(0)) {
		return nil
	}
	switch m := manifest.(type) {
	case map[string]any:
		l, _ := live.(map[string]any)
		out := map[string]any{}
		maps.Copy(out, l)
		for key, value := range m {
			if now := guess(value, l[key]); now != nil {
				out[key] = now
			}
		}
		return out
	case []any:
		if l, _ := live.([]any); len(l) == len(m) {
			out := make([]any, len(m))
			for i := range m {
				out[i] = guess(m[i], l[i])
			}
			return out
		}
	case string:
		if quantity, err := resource.ParseQuantity(m); err == nil && quantity.String() == live {
			return live
		}
	}
	return manifest
}
