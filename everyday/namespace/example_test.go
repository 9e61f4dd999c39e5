package namespace_test

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// NewNamespace deploys such a Config.
func Example() {
	text, err := manifest.YAML(namespace.Named("web").WithLabel("team", "web"))
	if err != nil {
		panic(err)
	}
	fmt.Print(text)
	// Output:
	// apiVersion: v1
	// kind: Namespace
	// metadata:
	//   labels:
	//     team: web
	//   name: web
}
