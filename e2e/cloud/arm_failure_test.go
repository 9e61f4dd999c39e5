package cloud

import (
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/extension"
)

func extensionOnTrain(train string) func(cdktf.TerraformStack) {
	return func(stack cdktf.TerraformStack) {
		azurerm(stack)
		extension.NewArmExtension(stack, new("flux"), &extension.ArmExtensionConfig{
			ResourceGroupName: new("fleet"), ClusterResourceName: new(extension.ClusterResourceNameManagedClusters), ClusterName: new("aks"),
			Name: new("flux"), ExtensionType: new(extension.TypeFlux), ReleaseTrain: &train,
		})
	}
}

// Deleting a failed deployment's record is the way out, after a create and after an update. An import is not.
func TestARMFailure(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	const address, id = "azurerm_resource_group_template_deployment.flux", aks + extensions + "flux"
	assertState := func(want string) {
		t.Helper()
		assertJSON(t, "the extension's state", standin.At(w.cloud.Get(id), "properties", "provisioningState"), quote(want))
	}
	fail := func() {
		t.Helper()
		w.cloud.Inject(standin.Fault{Method: "PUT", IDSuffix: id, Fails: true, Code: "ExtensionOperationFailed", Message: "the chart timed out"})
		assertCommandFails(w, applyAll, "the chart timed out")
		assertState("Failed")
	}

	// azurerm keeps no state of a failed create, and then finds its name taken.
	w.synth(extensionOnTrain("Stable"))
	w.terraform("init")
	fail()
	requests := w.cloud.Requests()
	record := requests[len(requests)-1].ID
	assertCommandFails(w, applyAll, `a resource with the ID "`+record+`" already exists`)
	w.cloud.Remove(record)
	w.apply()
	assertState("Succeeded")

	// It takes a failed update for done, since the record holds the new template. So it does an imported failure.
	w.synth(extensionOnTrain("Preview"))
	fail()
	w.assertPlan("No changes.")
	w.dir.Run(t, "terraform", "state", "rm", address)
	w.dir.Run(t, "terraform", "import", address, record)
	w.assertPlan("No changes.")
	assertState("Failed")
	w.cloud.Remove(record)
	w.apply()
	assertState("Succeeded")
	w.destroy()
}
