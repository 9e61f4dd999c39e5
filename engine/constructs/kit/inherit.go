package kit

import "reflect"

// Inherit makes self a subclass of base, by storing base in the innermost nil interface that self embeds.
// The base keeps self, and calls through it whatever a subclass may override.
// It is quickest where I is the interface that self embeds.
func Inherit[I any](self any, base I) {
	if self != any(base) && !fill(reflect.ValueOf(self), base) {
		panic(Mistake("an _Override constructor needs a pointer to a struct that embeds the class's interface, still nil; got a %T", self))
	}
}

func fill[I any](v reflect.Value, base I) bool {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct {
		return false
	}
	filled := false
	for i := range v.NumField() {
		switch field := v.Field(i); {
		case !v.Type().Field(i).Anonymous:
		case field.Kind() != reflect.Interface || !field.IsNil():
			filled = fill(field, base) || filled
		case !field.CanSet():
		case field.Type() == reflect.TypeFor[I]():
			*field.Addr().Interface().(*I), filled = base, true
		case reflect.TypeOf(base).Implements(field.Type()):
			field.Set(reflect.ValueOf(base))
			filled = true
		}
	}
	return filled
}

// Holder is a construct's Node, on which the cdktf module keeps what it knows of the construct.
type Holder interface {
	// Slot gives one of the node's places.
	Slot(SlotName) *Cell[any]
	// Attach gives a node that was made as a root its id and, unless that is nil, its scope. Other goroutines
	// can find the construct from then on, so that is the last step of a constructor.
	Attach(scope any, id string)
}

// SlotName names a place on a Node.
type SlotName int

// The places.
const (
	// Base holds the engine's own value behind a construct, whatever embeds it.
	Base SlotName = iota
	Aspects
	Dependable
	// Library holds, on the root, what fleetcdk keeps for that tree.
	Library
	Slots
)
