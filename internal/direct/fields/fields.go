// Package fields compares Kubernetes objects, as JSON values, and reads and changes who owns their fields.
// It changes no value that it is given.
package fields

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// Get gives the value at a path of keys and decimal indexes, or nil.
func Get(value any, path ...string) any { return kube.Get(value, path...) }

// Text gives the string at a path, or "".
func Text(value any, path ...string) string {
	text, _ := Get(value, path...).(string)
	return text
}

// With gives an object that has a value at a path, or for nil has none. It makes the maps on the way, but no element of a list.
func With(object map[string]any, value any, path ...string) map[string]any {
	if value == nil && Get(object, path...) == nil {
		return object
	}
	return with(object, value, path).(map[string]any)
}

func with(in, value any, path []string) any {
	if len(path) == 0 {
		return value
	}
	if list, ok := in.([]any); ok {
		if index, _ := strconv.Atoi(path[0]); Get(list, path[0]) != nil && (value != nil || len(path) > 1) {
			list = slices.Clone(list)
			list[index] = with(list[index], value, path[1:])
		}
		return list
	}
	object, _ := in.(map[string]any)
	out := make(map[string]any, len(object)+1)
	maps.Copy(out, object)
	if out[path[0]] = with(object[path[0]], value, path[1:]); out[path[0]] == nil {
		delete(out, path[0])
	}
	return out
}

// Content gives an object without its status, and without the metadata that only the server writes.
func Content(object map[string]any) map[string]any {
	metadata, _ := object["metadata"].(map[string]any)
	metadata = maps.Clone(metadata)
	maps.DeleteFunc(metadata, func(name string, _ any) bool { return kube.IsServerMetadata(name) })
	return With(With(object, metadata, "metadata"), nil, "status")
}

// Digest is equal for two objects whose content is.
func Digest(object map[string]any) string {
	data, _ := json.Marshal(Content(object)) // It was read from JSON.
	return fmt.Sprintf("%x", sha256.Sum256(data))[:32]
}

// Keys lists, in order, the keys that either object has.
func Keys(a, b map[string]any) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Changed lists the paths at which two values differ. A list whose length differs is one path.
func Changed(before, after any) (paths []string) {
	var walk func(a, b any, at kube.Path)
	walk = func(a, b any, at kube.Path) {
		mapA, isMapA := a.(map[string]any)
		mapB, isMapB := b.(map[string]any)
		listA, _ := a.([]any)
		listB, _ := b.([]any)
		switch {
		case reflect.DeepEqual(a, b):
		case (isMapA || a == nil) && (isMapB || b == nil) && len(mapA)+len(mapB) > 0:
			for _, key := range Keys(mapA, mapB) {
				walk(mapA[key], mapB[key], at.Then(key))
			}
		case len(listA) > 0 && len(listA) == len(listB):
			for i := range listA {
				walk(listA[i], listB[i], at.Then(i))
			}
		default:
			paths = append(paths, at.String())
		}
	}
	walk(before, after, nil)
	return paths
}
