package kinds

import (
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/flowschema"
	"github.com/fleetcdk/fleetcdk/hive/clusterdeployment"
	"github.com/fleetcdk/fleetcdk/hive/syncset"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// Passed to kubernetes_manifest as they are written, most of these objects fail after the apply, or in the next one.
// Each test runs on that, and on the library's provider.

func TestFlowControlTraps(t *testing.T) {
	needCluster(t)
	onEveryRoute(t, flowControlTraps)
}

func flowControlTraps(t *testing.T, p *project) {
	stack := func(level func(string, int) *flowschema.PriorityLevelConfigurationConfig) func(cdktf.TerraformStack) {
		return func(stack cdktf.TerraformStack) {
			partial := level("traps-partial", 0)
			if response := partial.Spec.Limited.LimitResponse; *response.Type == "Queue" {
				response.Queuing = &flowschema.PriorityLevelConfigurationSpecLimitedLimitResponseQueuing{Queues: new(16.0)}
			}
			made := flowschema.NewPriorityLevelConfigurationList(stack, new("levels"), &flowschema.PriorityLevelConfigurationListConfig{
				Items: []*flowschema.PriorityLevelConfigurationConfig{level("traps", 5), partial}})

			rule := flowschema.RequestsBy(flowschema.User("traps")).ForResources([]string{"get"}, "", "pods").
				ForResources([]string{"get"}, "", "nodes").ForResources([]string{"get"}, "", "secrets")
			rule.ResourceRules[0].ClusterScope = false
			rule.ResourceRules[1].Namespaces = &[]*string{}
			rule.ResourceRules[2].ClusterScope = cdktf.NewTerraformLocal(stack, new("no"), false).AsBoolean()
			rule.NonResourceRules = []*flowschema.FlowSchemaSpecRulesNonResourceRules{}
			empties, none := flowschema.Route("traps", "traps", 7001, rule), flowschema.Route("traps-none", "traps", 7002)
			none.Spec.Rules, none.Metadata.Labels = []*flowschema.FlowSchemaSpecRules{}, &map[string]*string{}
			empties.Metadata.Labels = &map[string]*string{"test": new("traps")}
			empties.Wait, empties.Timeouts = manifest.WaitFor("Dangling", "False"), &manifest.Timeouts{Create: new("2m")}
			empties.FieldManager, empties.ComputedFields = &manifest.FieldManager{Name: new("platform")}, &[]*string{new("spec.distinguisherMethod")}
			schemas := flowschema.NewFlowSchemaList(stack, new("schemas"), &flowschema.FlowSchemaListConfig{
				Items: []*flowschema.FlowSchemaConfig{empties, none}, DependsOn: made.Dependables()})

			one := flowschema.LookupFlowSchema(stack, new("one"), &flowschema.LookupFlowSchemaConfig{Name: new("traps"), DependsOn: schemas.Dependables()})
			many := flowschema.LookupFlowSchemaList(stack, new("many"), &flowschema.LookupFlowSchemaListConfig{
				LabelSelector: new("test=traps"), DependsOn: schemas.Dependables()})
			output(stack, "read", object{
				"dangling":  manifest.ConditionStatus(one.Status().Conditions(), "Dangling"),
				"other":     manifest.ConditionStatus(one.Status().Conditions(), "Other"),
				"ownStatus": schemas.Items()[0].Status().Conditions().Get(new(0.0)).Type(),
				"user":      schemas.Items()[0].Spec().Rules().Get(new(0.0)).Subjects().Get(new(0.0)).User().Name(),
				"names":     many.Names(),
				"first":     many.Items().Get(new(0.0)).Spec().MatchingPrecedence(),
			})
		}
	}
	p.deploy(t, stack(flowschema.QueuingLevel))
	equal(t, "limited", at(get(t, levels+"traps-partial"), "spec", "limited"), object{"nominalConcurrencyShares": 0.0, "lendablePercent": 0.0,
		"limitResponse": object{"type": "Queue", "queuing": object{"queues": 16.0, "handSize": 8.0, "queueLengthLimit": 50.0}}})
	live := get(t, flowSchemas+"traps")
	equal(t, "the core group", at(live, "spec", "rules", 0, "resourceRules", 0, "apiGroups"), []any{""})
	equal(t, "manager", managers(live, "platform"), []string{"platform"})
	equal(t, "lookups", p.outputs(t)["read"], object{
		"dangling": "False", "other": "Unknown", "ownStatus": "Dangling", "user": "traps", "names": []any{"traps"}, "first": 7001.0})
	// Labels stay computed beside the field that was named.
	kubectl(t, "", "label", "flowschema", "traps", "added=later")
	p.planEmpty(t)

	p.deploy(t, stack(flowschema.RejectingLevel))
	for _, name := range []string{"traps", "traps-partial"} {
		equal(t, name, at(get(t, levels+name), "spec", "limited", "limitResponse"), object{"type": "Reject"})
	}
}

// exported is as kubectl prints an object that it did not send.
const exported = `
apiVersion: v1
kind: ConfigMap
metadata:
  creationTimestamp: null
  labels: {}
  name: script
data:
  run.sh: |
    echo "${HOME}" %{x}
  mode: "0644"
  table.csv: "\uFEFFa,b"
  unset: null
`

type widget struct {
	APIVersion string  `json:"apiVersion"`
	Kind       string  `json:"kind"`
	Metadata   object  `json:"metadata"`
	Size       int     `json:"size"`
	Colour     *string `json:"colour"`
}

func TestHiveTraps(t *testing.T) {
	needHive(t)
	onEveryRoute(t, hiveTraps)
}

func hiveTraps(t *testing.T, p *project) {
	stack := func(size int) func(cdktf.TerraformStack) {
		return func(stack cdktf.TerraformStack) {
			cluster := clusterdeployment.NewClusterDeployment(stack, new("cluster"), &clusterdeployment.ClusterDeploymentConfig{
				Metadata: &clusterdeployment.ClusterDeploymentMetadata{Name: new("traps"), Namespace: new("default")},
				Spec: &clusterdeployment.ClusterDeploymentSpec{ClusterName: new("traps"), BaseDomain: new("example.com"), InstallAttemptsLimit: new(float64(size)),
					Platform: &clusterdeployment.ClusterDeploymentSpecPlatform{None: &clusterdeployment.ClusterDeploymentSpecPlatformNone{}}},
			})
			resources := []any{
				exported,
				widget{APIVersion: "example.com/v1", Kind: "Widget", Metadata: object{"name": cluster.Metadata().Name()}, Size: size},
				clusterrole.Role("reader", clusterrole.ReadOnly("", "pods")),
				flowschema.QueuingLevel("batch", 5),
			}
			syncset.NewSyncSet(stack, new("mixed"), &syncset.SyncSetConfig{
				Metadata: &syncset.SyncSetMetadata{Name: new("traps"), Namespace: new("default")},
				Spec: &syncset.SyncSetSpec{
					ClusterDeploymentRefs: []*syncset.SyncSetSpecClusterDeploymentRefs{{Name: cluster.Metadata().Name()}},
					Resources:             resources[:2+size],
				},
			})
			text, err := manifest.YAMLToken(resources[:2])
			must(t, err)
			output(stack, "yaml", text)
		}
	}
	const deployment, set = inHive + "namespaces/default/clusterdeployments/traps", inHive + "namespaces/default/syncsets/traps"
	want := []any{
		object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": object{"name": "script"},
			"data": object{"run.sh": "echo \"${HOME}\" %{x}\n", "mode": "0644", "table.csv": "\ufeffa,b"}},
		object{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": object{"name": "traps"}, "size": 2.0},
	}
	p.deploy(t, stack(1))
	uid := at(get(t, set), "metadata", "uid")
	// Hive's controller sets this field when the install ends.
	kubectl(t, "", "patch", "clusterdeployment", "traps", "--type=merge", "--field-manager=hive", "--patch", `{"spec": {"installed": true}}`)
	p.planEmpty(t)

	p.deploy(t, stack(2))
	equal(t, "spec", at(get(t, deployment), "spec"), object{"clusterName": "traps", "baseDomain": "example.com",
		"installAttemptsLimit": 2.0, "installed": true, "platform": object{"none": object{}}})
	live := get(t, set)
	equal(t, "uid", at(live, "metadata", "uid"), uid)
	equal(t, "resources", at(live, "spec", "resources").([]any)[:2], want)
	equal(t, "the role's groups", at(live, "spec", "resources", 2, "rules", 0, "apiGroups"), []any{""})
	equal(t, "the level's queues", at(live, "spec", "resources", 3, "spec", "limited", "limitResponse", "queuing", "queues"), 64.0)
	equal(t, "the YAML that Terraform wrote", readWithKubectl(t, p.outputs(t)["yaml"].(string)), []object{want[0].(object), want[1].(object)})
}

const otherKinds = exported + `
---
apiVersion: v1
kind: Secret
metadata: {name: other, namespace: default}
stringData: {mode: "no"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: other, namespace: default, annotations: {}}
spec:
  paused: false
  minReadySeconds: 0
  selector: {matchLabels: {app: other}}
  template:
    metadata: {creationTimestamp: null, labels: {app: other}}
    spec:
      hostNetwork: false
      volumes: [{name: scratch, emptyDir: {}}]
      tolerations: []
      containers:
      - name: main
        image: example.com/main:1
        env: [{name: BLANK, value: ""}]
        volumeMounts: [{name: scratch, mountPath: /tmp, readOnly: false}]
status: {}
`

func TestOtherKindsAsHCL(t *testing.T) {
	needCluster(t)
	onEveryRoute(t, otherKindsAsHCL)
}

func otherKindsAsHCL(t *testing.T, p *project) {
	configs, err := manifest.ReadYAML("objects.yaml", []byte(otherKinds))
	must(t, err)
	configs[0].Manifest.(object)["metadata"].(object)["namespace"] = "default"
	p.hcl = true
	p.deploy(t, func(stack cdktf.TerraformStack) {
		all := manifest.NewManifestList(stack, new("all"), &manifest.ManifestListConfig{Items: configs})
		secret := manifest.LookupManifest(stack, new("secret"), &manifest.LookupManifestConfig{
			ApiVersion: new("v1"), Kind: new("Secret"), Name: new("other"), DependsOn: all.Dependables()})
		mode := secret.GetStringAttribute(new("object.data.mode"))
		if p.direct != nil {
			mode = cdktf.Token_AsString(cdktf.Fn_Nonsensitive(cdktf.Fn_LookupNested(secret.Object(), &[]any{"data", "mode"})), nil)
		}
		output(stack, "mode", mode)
		manifest.NewManifestPatch(stack, new("patch"), &manifest.ManifestPatchConfig{DependsOn: all.Dependables(),
			Manifest: "{apiVersion: v1, kind: ConfigMap, metadata: {name: script, namespace: default, annotations: {note: \"a \\\"b\\\"\\n${c}\"}}}"})
	})
	p.planEmpty(t)
	live := get(t, configMaps+"script")
	equal(t, "data", at(live, "data"), object{"run.sh": "echo \"${HOME}\" %{x}\n", "mode": "0644", "table.csv": "\ufeffa,b"})
	equal(t, "the annotation", at(live, "metadata", "annotations", "note"), "a \"b\"\n${c}")
	equal(t, "the secret", p.outputs(t)["mode"], "bm8=")
}

// State may hold what the server wrote into an export, from a release that kept it.
func TestARevisionAnnotationInTheStateIsGivenUpInPlace(t *testing.T) {
	needCluster(t)
	const (
		path   = "/apis/apps/v1/namespaces/default/deployments/exported"
		export = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: exported, namespace: default, annotations: {deployment.kubernetes.io/revision: "3"}},
spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}`
	)
	p, add := newProject(t), func(stack cdktf.TerraformStack) manifest.Manifest {
		return manifest.NewManifest(stack, new("it"), &manifest.ManifestConfig{Manifest: export})
	}
	revision := object{"deployment.kubernetes.io/revision": "3"}
	p.deploy(t, func(stack cdktf.TerraformStack) {
		add(stack).AddOverride(new("manifest.metadata.annotations"), revision)
	})
	before := get(t, path)
	equal(t, "the annotations", at(before, "metadata", "annotations"), revision)
	p.deploy(t, func(stack cdktf.TerraformStack) { add(stack) })
	p.planEmpty(t)
	after := get(t, path)
	equal(t, "the uid", at(after, "metadata", "uid"), at(before, "metadata", "uid"))
	equal(t, "the spec", after["spec"], before["spec"])
	p.destroy(t)
}
