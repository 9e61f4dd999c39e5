// Package cdktf is fleetcdk's Go engine: the Go API of CDK for Terraform 0.21 in plain Go, with no Node and no jsii.
// Two replace lines put it, and the constructs module beside it, in the place of the upstream modules.
// The manual's page on engines has them, with what is left out and where the output differs.
//
// Arguments are copied on entry, and results of type any have JSON's shapes. Goroutines may build constructs
// side by side, and synthesize different Apps. A mistake panics with an error that starts with the user's file and line.
//
// Each New…_Override constructor takes a pointer to a struct that embeds the class's interface, and calls
// that struct's methods in the place of the class's own.
package cdktf

import (
	"maps"
	"slices"

	"github.com/aws/constructs-go/constructs/v10/kit"
)

// version is that of the cdktf whose behaviour this is. The cdktf CLI compares it with its own.
const version = "0.21.0"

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
