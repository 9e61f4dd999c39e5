package binding

import (
	"reflect"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// SourceOf gives the typed values of a construct or a Config, or reports false for any other value.
// It serves this library's own packages, and may change.
func SourceOf(value any) (source objects.Source, ok bool) {
	if construct, ok := value.(Construct); ok {
		e := construct.element()
		jsii.Exclusive(func() { source = objects.OfConstruct(e.Definition.Schema(), e.Values(), value) })
		return source, true
	}
	config := reflect.Indirect(reflect.ValueOf(value))
	if !config.IsValid() {
		return source, false
	}
	d := definitionOf(reflect.PointerTo(config.Type()))
	if d == nil {
		return source, false
	}
	return objects.OfConfig(d.Schema(), d.values(config, Here()), config), true
}
