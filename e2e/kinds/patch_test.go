package kinds

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
	"github.com/fleetcdk/fleetcdk/manifest"
)

const autoUpdate = "apf.kubernetes.io/autoupdate-spec"

func ourManagers(live object) []string { return managers(live, "fleetcdk") }

func managers(live object, prefix string) (names []string) {
	entries, _ := at(live, "metadata", "managedFields").([]any)
	for _, entry := range entries {
		if name := at(entry, "manager").(string); strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	return names
}

func patchConfigMap(stack cdktf.TerraformStack, id, name string, data object, released bool) {
	manifest.NewManifestPatch(stack, &id, &manifest.ManifestPatchConfig{Released: released, Manifest: object{
		"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": name, "namespace": "default"}, "data": literal(data)}})
}

const theirObjects = `
apiVersion: v1
kind: ConfigMap
metadata: {name: theirs}
data: {theirs: kept}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: theirs, labels: {team: theirs}}
spec:
  priorityLevelConfiguration: {name: workload-high}
  matchingPrecedence: 7000
  distinguisherMethod: {type: ByUser}
`

func TestPatch(t *testing.T) {
	needCluster(t)
	kubectl(t, theirObjects, "apply", "--server-side", "--field-manager=them", "-f", "-")
	marker := filepath.Join(t.TempDir(), "ran")
	text := `it's "quoted" $(touch ` + marker + ") `touch " + marker + "` $HOME ${x} %{y} %s \\n\nsecond line\nEOF\n"
	stack := func(data object, released bool) func(cdktf.TerraformStack) {
		return func(stack cdktf.TerraformStack) {
			patchConfigMap(stack, "first", "theirs", data, false)
			patchConfigMap(stack, "second", "theirs", object{"second": "2"}, released)
			// The schema is not valid without a level, so giving that field up cannot remove it.
			patch := flowschema.NewFlowSchemaPatch(stack, new("schema"), &flowschema.FlowSchemaPatchConfig{
				Metadata: &flowschema.FlowSchemaMetadata{Name: new("theirs"), Annotations: &map[string]*string{"note": manifest.Literal(text)}},
				Spec: &flowschema.FlowSchemaSpec{
					PriorityLevelConfiguration: &flowschema.FlowSchemaSpecPriorityLevelConfiguration{Name: new("global-default")},
				},
				Kubectl: &manifest.Kubectl{Kubeconfig: &cluster.Kubeconfig, Context: new(testcluster.Context)},
			})
			output(stack, "precedence", patch.Spec().MatchingPrecedence())
		}
	}
	data := func() any { return at(get(t, configMaps+"theirs"), "data") }
	p := newProject(t)

	p.deploy(t, stack(object{"text": text, "count": "1"}, false))
	equal(t, "data", data(), object{"theirs": "kept", "text": text, "count": "1", "second": "2"})
	patched := get(t, flowSchemas+"theirs")
	equal(t, "annotations", at(patched, "metadata", "annotations"), object{"note": text})
	equal(t, "spec", at(patched, "spec"), object{"priorityLevelConfiguration": object{"name": "global-default"},
		"matchingPrecedence": 7000.0, "distinguisherMethod": object{"type": "ByUser"}})
	equal(t, "a field read through the patch", p.outputs(t)["precedence"], 7000.0)
	if _, err := os.Stat(marker); err == nil {
		t.Error("the shell ran part of a value")
	}
	if out := p.planEmpty(t); strings.Contains(out, "drifted") {
		t.Errorf("drift is reported where there is none:\n%s", out)
	}

	kubectl(t, "", "patch", "configmap", "theirs", "--patch", `{"data": {"count": "9"}}`)
	out := strings.Join(strings.Fields(p.terraform(t, "plan")), " ")
	_, replace, found := strings.Cut(out, "test/first has drifted: someone else changed data.count. To apply it again, deploy with TF_CLI_ARGS_apply=")
	if !found || strings.Count(out, "has drifted") != 1 {
		t.Fatalf("the drift is not reported once:\n%s", out)
	}
	p.terraform(t, "apply", "-auto-approve", strings.Fields(replace)[0])
	equal(t, "the field, applied again", at(data(), "count"), "1")

	p.deploy(t, stack(object{"count": "2"}, true))
	equal(t, "data after an update and a release", data(), object{"theirs": "kept", "count": "2"})
	equal(t, "managers", ourManagers(get(t, configMaps+"theirs")), []string{"fleetcdk/test/first"})

	p.destroy(t)
	equal(t, "data after destroy", data(), object{"theirs": "kept"})
	released := get(t, flowSchemas+"theirs")
	equal(t, "uid", at(released, "metadata", "uid"), at(patched, "metadata", "uid"))
	equal(t, "labels", at(released, "metadata", "labels"), object{"team": "theirs"})
	equal(t, "managers", append(ourManagers(released), ourManagers(get(t, configMaps+"theirs"))...), []string(nil))
}

func TestPatchNeverCreatesItsTarget(t *testing.T) {
	needCluster(t)
	p := newProject(t)
	p.synth(t, func(stack cdktf.TerraformStack) { patchConfigMap(stack, "patch", "fleeting", object{"a": "1"}, false) })
	fails := func(want string, args ...string) {
		t.Helper()
		out, err := p.Try("terraform", append([]string{"apply", "-no-color", "-auto-approve"}, args...)...)
		if err == nil || !strings.Contains(strings.Join(strings.Fields(out), " "), want) || get(t, configMaps+"fleeting") != nil {
			t.Fatalf("want a failure with %q, and no object; got %v:\n%s", want, err, out)
		}
	}
	p.terraform(t, "validate")
	fails("The object to patch does not exist")

	kubectl(t, "", "create", "configmap", "fleeting")
	p.terraform(t, "plan", "-out=plan")
	kubectl(t, "", "delete", "configmap", "fleeting")
	fails("uid mismatch", "plan")

	p.destroy(t)
	if get(t, configMaps+"fleeting") != nil {
		t.Error("releasing the patch created its target")
	}
}
