package kinds

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

func configMap(name, rest string) string {
	return "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + ", namespace: default}, " + rest + "}\n"
}

func TestDirectRefusesWhatExistsAndImportsIt(t *testing.T) {
	p := newDirect(t)
	kubectl(t, configMap("existing", "data: {same: a, changed: b, dropped: c, theirs: d}"), "create", "-f", "-")
	before := get(t, configMaps+"existing")
	const id = "apiVersion=v1,kind=ConfigMap,namespace=default,name=existing"
	p.synth(t, yamlStack(t, configMap("existing", "data: {same: a, changed: x, dropped: c}")))
	says(t, p.terraform(t, "plan"), "The object exists already")
	p.fails(t, "apply -auto-approve", "exists already", `import it as "`+id+`"`)
	equal(t, "the object", get(t, configMaps+"existing"), before)

	p.fails(t, "import fleetcdk_object.configmap_existing existing", "is not of the form apiVersion=")
	p.fails(t, "import fleetcdk_object.configmap_existing "+id+"-not", "non-existent")
	p.terraform(t, "import", "fleetcdk_object.configmap_existing", id)
	says(t, p.terraform(t, "apply", "-auto-approve"), "the program differs from the cluster in data.changed")
	p.deploy(t, yamlStack(t, configMap("existing", "data: {same: a, changed: x}")))
	equal(t, "the data", at(get(t, configMaps+"existing"), "data"), object{"same": "a", "changed": "x", "theirs": "d"})
	equal(t, "the uid", uid(t, configMaps+"existing"), at(before, "metadata", "uid"))

	// Nor does one construct take another's object.
	other := newDirect(t)
	other.synth(t, func(stack cdktf.TerraformStack) {
		manifest.NewManifest(stack, new("other"), &manifest.ManifestConfig{Manifest: configMap("existing", "")})
	})
	other.fails(t, "apply -auto-approve", `It belongs to "test/configmap_existing"`)
}

func TestDirectKeepsObjects(t *testing.T) {
	p := newDirect(t)
	p.deploy(t, func(stack cdktf.TerraformStack) {
		yamlStack(t, configMap("not-kept", ""))(stack)
		manifest.KeepOnDestroy(manifest.NewManifest(stack, new("kept"), &manifest.ManifestConfig{Manifest: configMap("kept", "")}))
		manifest.NewManifest(stack, new("early"), &manifest.ManifestConfig{Manifest: configMap("early", ""), Lifecycle: &cdktf.TerraformResourceLifecycle{CreateBeforeDestroy: new(true)}})
	})
	// The new resource takes up the very object that the old one then wants deleted.
	p.terraform(t, "apply", "-auto-approve", "-replace=fleetcdk_object.early")
	if get(t, configMaps+"early") == nil {
		t.Error("create_before_destroy has lost the object")
	}
	p.planEmpty(t)
	p.deploy(t, func(cdktf.TerraformStack) {})
	if get(t, configMaps+"kept") == nil || get(t, configMaps+"not-kept") != nil || get(t, configMaps+"early") != nil {
		t.Error("want only the kept object to stay")
	}
}

func TestDirectWaits(t *testing.T) {
	const path, claim = "/apis/apps/v1/namespaces/default/deployments/awaited", "/api/v1/namespaces/default/persistentvolumeclaims/awaited"
	p, deployment := newDirect(t), strings.ReplaceAll(workload, "drifting", "awaited")
	waiting := func(wait *manifest.Wait, limit string) func(*manifest.ManifestConfig) {
		return func(c *manifest.ManifestConfig) {
			c.Wait, c.Timeouts = wait, &manifest.Timeouts{Create: &limit, Update: &limit, Delete: &limit}
		}
	}
	rollout := &manifest.Wait{Rollout: true}
	p.synth(t, yamlStack(t, deployment, waiting(rollout, "1s")))
	p.fails(t, "apply -auto-approve", "the timeout of 1s has passed: it has not rolled out")
	p.terraform(t, "untaint", "fleetcdk_object.deployment_awaited")

	// The status of the first generation does not end the wait for the second.
	status := func(generation any) {
		merge(t, path+"/status", object{"status": object{"observedGeneration": generation, "replicas": 2, "updatedReplicas": 2, "readyReplicas": 2, "availableReplicas": 2}})
	}
	status(1)
	deployment = strings.Replace(deployment, "first:1", "first:2", 1)
	p.synth(t, yamlStack(t, deployment, waiting(rollout, "1s")))
	p.fails(t, "apply -auto-approve", "it has not rolled out")
	equal(t, "the plan after a failed wait", p.changes(t)["deployment_awaited"].Actions, []string{"update"})
	status(at(get(t, path), "metadata", "generation"))
	p.terraform(t, "apply", "plan")
	p.planEmpty(t)

	merge(t, path, object{"metadata": object{"finalizers": []any{"example.com/hold"}}})
	p.fails(t, "destroy -auto-approve", `waits for the finalizers ["example.com/hold"]`)
	merge(t, path, object{"metadata": object{"finalizers": nil}})
	p.destroy(t)

	// What holds data is not tainted, and so not made anew.
	p.synth(t, yamlStack(t, "---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: awaited, namespace: default}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}",
		waiting(&manifest.Wait{Fields: &map[string]*string{"status.phase": new("^Bound$")}}, "1s")))
	p.fails(t, "apply -auto-approve", `status.phase does not match "^Bound$"`, "the next apply takes it up")
	before := uid(t, claim)
	merge(t, claim+"/status", object{"status": object{"phase": "Bound"}})
	says(t, p.terraform(t, "apply", "-auto-approve"), "1 added, 0 changed, 0 destroyed")
	equal(t, "the claim's uid", uid(t, claim), before)
	p.planEmpty(t)
}

func TestDirectPatch(t *testing.T) {
	onBothTools(t, func(t *testing.T, p *project) {
		name := "patched-by-" + p.binary
		kubectl(t, strings.ReplaceAll(theirObjects, "name: theirs", "name: "+name), "apply", "--server-side", "--field-manager=them", "-f", "-")
		p.deploy(t, func(stack cdktf.TerraformStack) {
			patchConfigMap(stack, "first", name, object{"text": "${x} $(y)", "count": "1"}, false)
			patchConfigMap(stack, "second", name, object{"second": "2"}, false)
			schema := flowschema.NewFlowSchemaPatch(stack, new("schema"), &flowschema.FlowSchemaPatchConfig{
				Metadata: &flowschema.FlowSchemaMetadata{Name: &name},
				Spec:     &flowschema.FlowSchemaSpec{PriorityLevelConfiguration: &flowschema.FlowSchemaSpecPriorityLevelConfiguration{Name: new("global-default")}},
			})
			output(stack, "precedence", schema.Spec().MatchingPrecedence())
			manifest.NewManifestPatch(stack, new("level"), &manifest.ManifestPatchConfig{
				Manifest: "{apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: PriorityLevelConfiguration, metadata: {name: workload-high}, spec: {limited: {nominalConcurrencyShares: 33}}}"})
		})
		equal(t, "the data", at(get(t, configMaps+name), "data"), object{"theirs": "kept", "text": "${x} $(y)", "count": "1", "second": "2"})
		equal(t, "updates by the server", at(get(t, levels+"workload-high"), "metadata", "annotations", autoUpdate), "false")
		equal(t, "a field read through the patch", p.outputs(t)["precedence"], 7000.0)
		p.planEmpty(t)

		merge(t, configMaps+name, object{"data": object{"count": "9", "theirs": "changed"}})
		drift := p.changes(t)
		equal(t, "the drift", []any{len(drift), drift["first"].fields()}, []any{1, []string{".data.count"}})
		p.terraform(t, "apply", "plan")

		says(t, p.deploy(t, func(stack cdktf.TerraformStack) {
			patchConfigMap(stack, "first", name, object{"count": "2"}, false)
			patchConfigMap(stack, "second", name, object{"second": "2"}, true)
		}), "The patched fields keep their values")
		equal(t, "the data after removals", at(get(t, configMaps+name), "data"), object{"theirs": "changed", "count": "2"})
		equal(t, "updates by the server", at(get(t, levels+"workload-high"), "metadata", "annotations", autoUpdate), "true")
		equal(t, "our managers", append(ourManagers(get(t, flowSchemas+name)), ourManagers(get(t, levels+"workload-high"))...), []string(nil))

		kubectl(t, "", "delete", "configmap", name)
		p.direct.RetryFor = new("100ms")
		p.synth(t, func(stack cdktf.TerraformStack) { patchConfigMap(stack, "first", name, object{"count": "2"}, false) })
		p.fails(t, "apply -auto-approve", "a patch never creates it")
		if get(t, configMaps+name) != nil {
			t.Error("the patch has created its target")
		}
	})
}

// Each aggregated role is destroyed along with the roles that it gathers, which has the controller write to it.
func TestDirectAggregatedRolesStayDeleted(t *testing.T) {
	const roles, count = "/apis/rbac.authorization.k8s.io/v1/clusterroles/", 10
	p := newDirect(t)
	p.deploy(t, func(stack cdktf.TerraformStack) {
		for i := range count {
			clusterrole.NewClusterRoleV1(stack, new(fmt.Sprint("r", i, "-part")), clusterrole.Role(fmt.Sprint("gathered-", i), clusterrole.ReadOnly("", "pods").Named(fmt.Sprint(i))).WithLabel("gathered", "yes"))
			clusterrole.NewClusterRoleV1(stack, new(fmt.Sprint("r", i, "-whole")), clusterrole.AggregatedRole(fmt.Sprint("gathered-all-", i), "gathered", "yes"))
		}
	})
	harness.Eventually(t, "the roles are gathered", func() bool { return at(get(t, roles+"gathered-all-0"), "rules", count-1) != nil })
	p.planEmpty(t)
	p.terraform(t, "destroy", "-auto-approve", "-parallelism=20")
	time.Sleep(time.Second)
	if left := kubectl(t, "", "get", "clusterroles", "-o", "name"); strings.Contains(left, "/gathered-") {
		t.Errorf("some are back:\n%s", left)
	}
}

func TestDirectSettingsThatAreUnknownUntilApply(t *testing.T) {
	onBothTools(t, func(t *testing.T, p *project) {
		var config struct{ server, token, authority string }
		for field, path := range map[*string]string{&config.server: "clusters[0].cluster.server", &config.token: "users[0].user.token", &config.authority: "clusters[0].cluster.certificate-authority"} {
			*field = kubectl(t, "", "config", "view", "--raw", "-o", "jsonpath={."+path+"}")
		}
		authority, err := os.ReadFile(config.authority)
		must(t, err)
		script := filepath.Join(t.TempDir(), "sign-in")
		must(t, os.WriteFile(script, []byte("#!/bin/sh\nprintf '{\"apiVersion\": \"%s\", \"kind\": \"ExecCredential\", \"status\": {\"token\": \"%s\"}}' \"$1\" \"$TOKEN\"\n"), 0o755))

		const version = "client.authentication.k8s.io/v1"
		p.direct.ConfigPath, p.direct.Host, p.direct.ClusterCaCertificate = nil, new("${terraform_data.cluster.output}"), new(string(authority))
		p.direct.Exec = &provider.FleetcdkProviderExec{ApiVersion: new(version), Command: &script, Args: &[]*string{new(version)}, Env: &map[string]*string{"TOKEN": &config.token}}
		p.deploy(t, func(stack cdktf.TerraformStack) {
			stack.AddOverride(new("resource.terraform_data.cluster.input"), strings.TrimPrefix(config.server, "https://"))
			yamlStack(t, configMap("late", ""))(stack)
		})
		if get(t, configMaps+"late") == nil {
			t.Error("the object is missing")
		}
		p.planEmpty(t)
	})
}

func TestDirectPlansWithoutTheCluster(t *testing.T) {
	p := newDirect(t)
	p.direct.ConfigPath = new(filepath.Join(t.TempDir(), "not-yet"))
	p.synth(t, yamlStack(t, widgetWith("{}")+widgets))
	says(t, p.terraform(t, "plan"), "3 to add", "The server has not accepted this at plan time", "not-yet")
	p.direct.ConfigPath = nil
	p.synth(t, yamlStack(t, configMap("nowhere", "")))
	p.fails(t, "apply -auto-approve", "the provider's settings name no cluster")
}

// A plan in CI often has credentials that can only read, and so no dry run.
func TestDirectPlansWithReadOnlyAccess(t *testing.T) {
	p := newDirect(t)
	text := configMap("read-only", "data: {a: b}") + "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: read-only, namespace: default}, spec: {hard: {requests.cpu: '0.5'}}}"
	p.deploy(t, yamlStack(t, text))
	kubectl(t, "", "create", "serviceaccount", "reader")
	kubectl(t, "", "create", "role", "reader", "--verb=get", "--resource=configmaps,resourcequotas")
	kubectl(t, "", "create", "rolebinding", "reader", "--role=reader", "--serviceaccount=default:reader")
	p.direct.Token = new(strings.TrimSpace(kubectl(t, "", "create", "token", "reader")))
	p.synth(t, yamlStack(t, text))
	p.planEmpty(t)

	merge(t, "/api/v1/namespaces/default/resourcequotas/read-only", object{"metadata": object{"labels": object{"theirs": "x"}}})
	merge(t, configMaps+"read-only", object{"data": object{"a": "drifted"}})
	drift := p.changes(t)
	equal(t, "the drift", []any{len(drift), drift["configmap_read-only"].fields()}, []any{1, []string{".data.a"}})
	says(t, p.terraform(t, "plan"), "Drift is judged without the server")

	p.direct.Token = nil
	p.deploy(t, func(cdktf.TerraformStack) {})
}
