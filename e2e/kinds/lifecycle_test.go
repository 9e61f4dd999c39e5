package kinds

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/testing/randomobject"
	"github.com/fleetcdk/fleetcdk/synthcheck"
)

func TestLifecycleOfHiveKinds(t *testing.T) {
	needHive(t)
	served := strings.Fields(kubectl(t, "", "api-resources", "--api-group=hive.openshift.io", "-o", "name"))
	equal(t, "number of kinds", len(hiveKinds), len(served))
	lifecycle(t, hiveKinds, 1)
}

func TestLifecycleOfFlowControl(t *testing.T) {
	needCluster(t)
	lifecycle(t, flowControlKinds, 10)
}

// lifecycle creates random objects of each kind, turns them into other random objects, and destroys them.
func lifecycle(t *testing.T, kinds []kind, each int) {
	p, source := newProject(t), randomobject.New(1)
	source.Updatable = true
	objects, uids := map[string]object{}, map[string]any{}
	for _, step := range []string{"create", "update"} {
		p.deploy(t, func(stack cdktf.TerraformStack) {
			synthcheck.Suppress(stack, randomobject.BrokenRule, randomobject.BrokenRuleReason)
			for _, k := range kinds {
				for i := range each {
					name := fmt.Sprint("lifecycle-", i)
					o := source.Object(k.Resource, name)
					// So that a kind whose spec has no field changes too.
					o["metadata"].(object)["labels"] = object{"step": step}
					objects[k.path(name)] = o
					if made := k.add(stack, k.GoName+name, o); i == 0 {
						output(stack, k.GoName, k.lookUpUID(made, name))
					}
				}
			}
		})
		p.planEmpty(t)
		for path, want := range objects {
			live := get(t, path)
			equal(t, step+" "+path, within(live, want), want)
			if step == "update" {
				equal(t, "uid after the update of "+path, at(live, "metadata", "uid"), uids[path])
			}
			uids[path] = at(live, "metadata", "uid")
		}
	}
	found := p.outputs(t)
	for _, k := range kinds {
		equal(t, "the lookup of "+k.GoName, found[k.GoName], uids[k.path("lifecycle-0")])
	}
	p.destroy(t)
	for path := range objects {
		if get(t, path) != nil {
			t.Errorf("%s is still there", path)
		}
	}
}
