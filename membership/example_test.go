package membership_test

import (
	"fmt"
	"log"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

func ExampleFromGkeCluster() {
	config, err := membership.FromGkeCluster(new("projects/shop/zones/us-east1-b/clusters/web"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*config.MembershipId)
	fmt.Println(*config.Endpoint.GkeCluster.ResourceLink)
	fmt.Println(*config.Authority.Issuer)
	// Output:
	// web
	// //container.googleapis.com/projects/shop/locations/us-east1-b/clusters/web
	// https://container.googleapis.com/v1/projects/shop/locations/us-east1-b/clusters/web
}

func ExamplePolicy() {
	policy := membership.Policy{Bindings: []membership.Binding{{
		Role:      new("roles/gkehub.viewer"),
		Members:   jsii.Strings("group:sre@example.com"),
		Condition: &membership.Condition{Title: new("web"), Expression: new(`resource.name.endsWith("/web")`)},
	}}}
	fmt.Println(*policy.Data())
	// Output:
	// {"bindings":[{"condition":{"expression":"resource.name.endsWith(\"/web\")","title":"web"},"members":["group:sre@example.com"],"role":"roles/gkehub.viewer"}]}
}

func ExampleNewHubMembership() {
	stack := cdktf.NewTerraformStack(cdktf.NewApp(nil), new("rack"))
	provider.NewFleetcdkProvider(stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{
		Google: &provider.FleetcdkProviderGoogle{Project: new("shop-fleet")},
	})
	member := membership.NewHubMembership(stack, new("rack"), &membership.HubMembershipConfig{
		MembershipId:       new("rack"),
		InfrastructureType: new(membership.InfrastructureTypeOnPrem),
		Authority: &membership.HubMembershipAuthority{
			Issuer:   new("https://kubernetes.default.svc.cluster.local"),
			OidcJwks: cdktf.Fn_Filebase64(new("/etc/rack/jwks.json")),
		},
		Endpoint: &membership.HubMembershipEndpoint{KubernetesResource: &membership.HubMembershipEndpointKubernetesResource{}},
	})
	cdktf.NewTerraformOutput(stack, new("connect"), &cdktf.TerraformOutputConfig{Value: member.Endpoint().KubernetesResource().ConnectResources()})

	membership.NewHubMembershipIamPolicy(stack, new("access"), &membership.HubMembershipIamPolicyConfig{
		MembershipId: member.MembershipId(),
		Location:     member.Location(),
		Bindings: []*membership.HubBinding{{
			Role:      new("roles/gkehub.gatewayAdmin"),
			Members:   jsii.Strings("group:on-call@example.com"),
			Condition: &membership.HubCondition{Title: new("until 2030"), Expression: new(`request.time < timestamp("2030-01-01T00:00:00Z")`)},
		}},
	})
	fmt.Println(*member.TerraformResourceType())
	// Output: fleetcdk_hub_membership
}
