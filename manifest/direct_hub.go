package manifest

import (
	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/schema"
)

// hubRouteFor gives the route by which the provider would deploy one of GKE Hub's constructs, or nil for any other.
func hubRouteFor(*schema.Resource) *binding.Route { return nil }
