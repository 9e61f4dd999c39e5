package binding

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"

	"github.com/fleetcdk/fleetcdk/schema"
)

// SupportsGeneratedCodeV1 is named by each generated file, which therefore does not compile against a library
// that is too old for it. Generated code that needs more of this package names a new constant. None is ever removed.
const SupportsGeneratedCodeV1 = true

// Unit is the model of one generated file. It is read when first used.
type Unit struct {
	model   func() *schema.Unit
	structs map[string]reflect.Type
	// file is the generated one, for messages.
	file string
	// kinds are those that the constructs are for. They are read without the rest of the model.
	kinds func() []kindName
}

// Load takes a saved schema.Unit, and a nil pointer to each struct that may stand in an interface{} field.
func Load(model string, structs ...any) *Unit {
	_, file, _, _ := runtime.Caller(1)
	u := &Unit{structs: map[string]reflect.Type{}, file: file}
	u.model = sync.OnceValue(func() *schema.Unit {
		unit, err := schema.Unmarshal([]byte(model))
		if err != nil {
			panic(fmt.Errorf("fleetcdk: %s: %w", file, err))
		}
		return unit
	})
	u.kinds = sync.OnceValue(func() []kindName { return kindsIn(model) })
	for _, s := range structs {
		u.structs[reflect.TypeOf(s).Elem().Name()] = reflect.TypeOf(s)
	}
	return u
}

// mismatch says that generated code and its model are not of one run.
func mismatch(format string, args ...any) string {
	return fmt.Sprintf(format, args...) + ", so the generated code and its *.gen.json do not belong together; generate both again"
}

func (u *Unit) lacks(what string) {
	panic(fmt.Errorf("fleetcdk: %s: %s", u.file, mismatch("the model has no %s", what)))
}
