package flowschema_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/provider"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

func newStack(t *testing.T) (cdktf.App, cdktf.TerraformStack) {
	app := cdktf.NewApp(&cdktf.AppConfig{Outdir: new(t.TempDir())})
	stack := cdktf.NewTerraformStack(app, new("test"))
	provider.NewKubernetesProvider(stack, new("kubernetes"), &provider.KubernetesProviderConfig{})
	return app, stack
}

func TestHelpersMakeValidObjects(t *testing.T) {
	_, stack := newStack(t)
	flowschema.NewPriorityLevelConfiguration(stack, new("queuing"), flowschema.QueuingLevel("queuing", 5))
	flowschema.NewPriorityLevelConfiguration(stack, new("rejecting"), flowschema.RejectingLevel("rejecting", 5))
	all := flowschema.AllRequests(flowschema.User("ci"), flowschema.Group("batch"), flowschema.ServiceAccount("tools", "*"))
	flowschema.NewFlowSchema(stack, new("all"), flowschema.Route("all", "queuing", 700, all))
	for _, f := range synthcheck.Findings(stack) {
		if f.Severity == check.Error {
			t.Error(f)
		}
	}
}

func TestRulesThatShareAStartStayApart(t *testing.T) {
	get := []string{"get"}
	base := flowschema.RequestsBy(flowschema.User("ci"))
	for range 3 { // Leaves room in the slices.
		base = base.ForResources(get, "", "pods").ForURLs(get, "/livez")
	}
	first := base.ForResources(get, "", "nodes").ForURLs(get, "/readyz")
	base.ForResources(get, "", "secrets").ForURLs(get, "/metrics")
	got := fmt.Sprint(len(base.ResourceRules), " ", *(*first.ResourceRules[3].Resources)[0], " ", *(*first.NonResourceRules[3].NonResourceUrls)[0])
	if want := "3 nodes /readyz"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
