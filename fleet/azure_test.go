package fleet_test

import (
	"testing"

	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/provider"
)

func TestADirectFleetGivesOurProviderTheClustersSubscription(t *testing.T) {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	outputs, _ := synth(t, &fleet.Config{Direct: true, Clusters: []fleet.Cluster{{
		Name: "a", Platform: fleet.Arc{ID: arcID, Provider: &provider.AzurermProviderConfig{TenantId: new("t")}}, Kubernetes: fleet.Kubeconfig("config", "a"),
	}}})
	if got, want := outputs["a"].At("provider", "fleetcdk", 0, "azure").String(), `{"subscription_id":"00000000-0000-0000-0000-000000000007","tenant_id":"t"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
