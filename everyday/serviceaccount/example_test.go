package serviceaccount_test

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/everyday/serviceaccount"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// NewServiceAccount deploys such a Config.
func Example() {
	text, err := manifest.YAML(serviceaccount.Named("web", "deployer").WithLabel("team", "web"))
	if err != nil {
		panic(err)
	}
	fmt.Print(text)
	// Output:
	// apiVersion: v1
	// kind: ServiceAccount
	// metadata:
	//   labels:
	//     team: web
	//   name: deployer
	//   namespace: web
}
