// This cdktf app describes one Kubernetes cluster.
//
// It deploys to the cluster that the provider's own variables name: KUBE_CONFIG_PATH and KUBE_CTX.
package main

import (
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/provider"
)

func main() {
	defer jsii.Close()
	app := cdktf.NewApp(nil)
	stack := cdktf.NewTerraformStack(app, jsii.String("cluster"))
	provider.NewFleetcdkProvider(stack, jsii.String("fleetcdk"), &provider.FleetcdkProviderConfig{})

	// An example: the group "example-readers" may read pods.
	role := clusterrole.NewClusterRoleV1(stack, jsii.String("example-role"),
		clusterrole.Role("example-pod-reader", clusterrole.ReadOnly("", "pods")))
	clusterrole.NewClusterRoleBindingV1(stack, jsii.String("example-binding"),
		clusterrole.Bind("example-pod-readers", *role.Metadata().Name(), clusterrole.Group("example-readers")))

	app.Synth()
}
