package binding

import (
	"sync"

	"github.com/aws/constructs-go/constructs/v10"

	"github.com/fleetcdk/fleetcdk/internal/synth"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Route puts a construct onto another Terraform type than its model names. So code that was
// generated for one provider deploys through another, with the same API.
type Route struct {
	terraformType string
	carrier       Carrier
	remote        func() *jsii.Definition
}

// NewRoute gives the route to a type of block. It calls provider when the route is first taken.
func NewRoute(mode schema.Mode, terraformType string, provider func() schema.Provider, carrier Carrier) *Route {
	return &Route{terraformType, carrier, sync.OnceValue(func() *jsii.Definition {
		return describe(&schema.Resource{Mode: mode, Type: terraformType, Provider: provider()}, carrier)
	})}
}

// Router picks routes. A construct's own Carrier is asked, if it is one, and otherwise that of its App, if there is one.
type Router interface {
	// Route runs inside jsii.Exclusive, before the construct exists. Nil leaves it as its model has it.
	Route(e *Element, scope constructs.Construct) *Route
}

func routeOf(e *Element, scope constructs.Construct, app *synth.App) *Route {
	for _, candidate := range [...]any{e.Definition.carrier, app.Router} {
		if router, ok := candidate.(Router); ok {
			return router.Route(e, scope)
		}
	}
	return nil
}

// Route gives the route that the construct took, or nil.
func (e *Element) Route() *Route { return e.route }

func (e *Element) carrier() Carrier {
	if e.route != nil {
		return e.route.carrier
	}
	return e.Definition.carrier
}

func (e *Element) terraformType() string {
	if e.route != nil {
		return e.route.terraformType
	}
	return e.Definition.Schema().Type
}
