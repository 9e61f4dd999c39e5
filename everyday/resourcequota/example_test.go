package resourcequota_test

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/everyday/resourcequota"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// NewResourceQuota deploys such a Config.
func Example() {
	text, err := manifest.YAML(resourcequota.Hard("web", "team", map[string]string{"requests.cpu": "0.5", "pods": "20"}).WithLabel("team", "web"))
	if err != nil {
		panic(err)
	}
	fmt.Print(text)
	// Output:
	// apiVersion: v1
	// kind: ResourceQuota
	// metadata:
	//   labels:
	//     team: web
	//   name: team
	//   namespace: web
	// spec:
	//   hard:
	//     pods: "20"
	//     requests.cpu: "0.5"
}
