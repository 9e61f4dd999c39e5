package role_test

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/everyday/role"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// NewRole deploys such a Config.
func Example() {
	text, err := manifest.YAML(role.Named("web", "flags", role.ReadOnly("", "configmaps").Named("flags")).WithLabel("team", "web"))
	if err != nil {
		panic(err)
	}
	fmt.Print(text)
	// Output:
	// apiVersion: rbac.authorization.k8s.io/v1
	// kind: Role
	// metadata:
	//   labels:
	//     team: web
	//   name: flags
	//   namespace: web
	// rules:
	// - apiGroups:
	//   - ""
	//   resourceNames:
	//   - flags
	//   resources:
	//   - configmaps
	//   verbs:
	//   - get
	//   - list
	//   - watch
}
