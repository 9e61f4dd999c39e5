package cdktf

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// object is a map in a tree, as package kit describes trees.
type object = map[string]any

var absent any = kit.Absent{}

// keysOf gives an object's keys in the order in which cdktf would meet them, had it been sent the object from Go.
func keysOf(o object) []string {
	return kit.IndexesFirst(slices.Sorted(maps.Keys(o)), func(key string) string { return key })
}

// objectIn copies an argument or a subclass's result that is a map or a struct. Nil gives an empty object.
func objectIn(value any) object {
	switch tree := kit.In(value).(type) {
	case object:
		return tree
	case kit.Absent:
		return object{}
	}
	panic(kit.Mistake("got a %T; want a map", value))
}

// out copies an unresolved tree for the user. A null becomes a token, so that it is still there if it is handed back.
func out(tree any) any { return kit.Out(tree, null) }

func objectOut(o object) *map[string]any { return new(out(o).(object)) }

// or gives what a pointer holds, or else a default.
func or[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

// put sets a key of a map, which it makes if there is none.
func put[K comparable, V any](table *map[K]V, key K, value V) {
	if *table == nil {
		*table = map[K]V{}
	}
	(*table)[key] = value
}

// pattern compiles a regular expression when it is first used, as a small program needs few of them.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
