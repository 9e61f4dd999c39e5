package limitrange_test

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/everyday/limitrange"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// NewLimitRange deploys such a Config.
func Example() {
	text, err := manifest.YAML(limitrange.Defaults("web", "team", map[string]string{"cpu": "50m"}, nil).WithLabel("team", "web"))
	if err != nil {
		panic(err)
	}
	fmt.Print(text)
	// Output:
	// apiVersion: v1
	// kind: LimitRange
	// metadata:
	//   labels:
	//     team: web
	//   name: team
	//   namespace: web
	// spec:
	//   limits:
	//   - defaultRequest:
	//       cpu: "50m"
	//     type: Container
}
