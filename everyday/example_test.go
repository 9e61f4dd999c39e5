package everyday_test

import (
	"fmt"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/everyday/role"
	"github.com/fleetcdk/fleetcdk/everyday/rolebinding"
	"github.com/fleetcdk/fleetcdk/provider"
)

func Example() {
	stack := cdktf.NewTerraformStack(cdktf.Testing_App(nil), new("web"))
	provider.NewFleetcdkProvider(stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{ConfigPath: new("~/.kube/config")})

	namespace.NewNamespace(stack, new("namespace"), namespace.Named("web"))
	deploy := role.NewRole(stack, new("deploy"), role.Named("web", "deploy", role.ReadWrite("apps", "deployments")))
	rolebinding.NewRoleBinding(stack, new("deployers"), rolebinding.Bind("web", "deployers", *deploy.Metadata().Name(), rolebinding.Group("web")))

	cdktf.Testing_Synth(stack, new(true))
	fmt.Println(*deploy.TerraformResourceType(), *(*deploy.DependsOn())[0])
	// Output: fleetcdk_object fleetcdk_object.namespace
}
