package rolebinding_test

import (
	"fmt"

	"github.com/fleetcdk/fleetcdk/everyday/rolebinding"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// NewRoleBinding deploys such a Config.
func Example() {
	text, err := manifest.YAML(rolebinding.BindClusterRole("web", "editors", "edit",
		rolebinding.Group("web"), rolebinding.User("ci"), rolebinding.ServiceAccount("web", "deployer"),
	).WithLabel("team", "web"))
	if err != nil {
		panic(err)
	}
	fmt.Print(text)
	// Output:
	// apiVersion: rbac.authorization.k8s.io/v1
	// kind: RoleBinding
	// metadata:
	//   labels:
	//     team: web
	//   name: editors
	//   namespace: web
	// roleRef:
	//   apiGroup: rbac.authorization.k8s.io
	//   kind: ClusterRole
	//   name: edit
	// subjects:
	// - apiGroup: rbac.authorization.k8s.io
	//   kind: Group
	//   name: web
	// - apiGroup: rbac.authorization.k8s.io
	//   kind: User
	//   name: ci
	// - kind: ServiceAccount
	//   name: deployer
	//   namespace: web
}
