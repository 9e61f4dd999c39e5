package fleet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/everyday/resourcequota"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/manifest"
)

func settings(name string) map[string]any {
	return map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": name, "namespace": "web"}}
}

const widgets = `
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: guard}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: web}, spec: {run: "echo ${HOME} $${x}"}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets},
   versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}
`

// tenant has each thing before what it needs.
func tenant() *fleet.Baseline {
	return fleet.NewBaseline("tenant", "").
		Objects(widgets, []any{settings("a")}, *reader("reader")).
		ObjectsFor(func(c fleet.Cluster) []any {
			return []any{resourcequota.Hard("web", "team", map[string]string{"pods": fmt.Sprint(len(c.Name))}), namespace.Named("web")}
		})
}

// direct gives a Direct fleet, whose synth builds no provider.
func direct(t *testing.T, clusters []fleet.Cluster, baselines ...*fleet.Baseline) *fleet.Config {
	t.Setenv("FLEETCDK_PROVIDER", "off")
	return &fleet.Config{Direct: true, Clusters: clusters, Baselines: baselines}
}

// block gives the one resource of a type whose name starts so.
func block(t *testing.T, output synthtest.JSON, address string) synthtest.JSON {
	t.Helper()
	found := slices.DeleteFunc(addresses(output), func(a string) bool { return !strings.HasPrefix(a, address) })
	if len(found) != 1 {
		t.Fatalf("want one %s in %v", address, addresses(output))
	}
	resourceType, name, _ := strings.Cut(found[0], ".")
	return output.At("resource", resourceType, name)
}

func equal(t *testing.T, got synthtest.JSON, want string) {
	t.Helper()
	if got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Users' states hold these addresses, so none may ever change.
func TestObjectsHaveAddressesAndAnOrder(t *testing.T) {
	config := direct(t, []fleet.Cluster{plain("a", "prod"), onHub("hive")}, tenant())
	outputs, _ := synth(t, config)
	if diff := cmp.Diff([]string{
		"fleetcdk_object.objects_ConfigMap_web_a_BE408BEE",
		"fleetcdk_object.objects_CustomResourceDefinitionapiextensionsk8sio_widgetsexamplecom_1F55A4A1",
		"fleetcdk_object.objects_Namespace_web_164648E6",
		"fleetcdk_object.objects_ResourceQuota_web_team_F350BF97",
		"fleetcdk_object.objects_ValidatingWebhookConfigurationadmissionregistrationk8sio_guard_3F7AA6F4",
		"fleetcdk_object.objects_Widgetexamplecom_web_a_DE2925FA",
		"fleetcdk_object.roles_reader_85450584",
	}, addresses(outputs["a"])); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	equal(t, block(t, outputs["a"], "fleetcdk_object.objects_ResourceQuota").At("manifest", "spec", "hard"), `{"pods":"1"}`)
	set, kinds := block(t, outputs["hive"], "fleetcdk_object.baseline").At("manifest"), ""
	for i := range 7 {
		kinds += fmt.Sprint(set.At("spec", "resources", i, "kind").Value, " ")
	}
	if want := "CustomResourceDefinition Namespace ClusterRole ConfigMap ResourceQuota Widget ValidatingWebhookConfiguration "; kinds != want {
		t.Errorf("the set has %s", kinds)
	}
	equal(t, set.At("spec", "resources", 4, "spec", "hard"), `{"pods":"4"}`)
	equal(t, set.At("spec", "clusterDeploymentRefs"), `[{"name":"hive"}]`)
	equal(t, set.At("metadata", "namespace"), `"hive"`)

	for resourceType, isDirect := range map[string]bool{"fleetcdk_object": true, "kubernetes_manifest": false} {
		config.Direct = isDirect
		outputs, _ := synth(t, config)
		after := block(t, outputs["a"], resourceType+".objects_Widget").At("depends_on").String()
		if strings.Count(after, resourceType) != 2 || !strings.Contains(after, "objects_Namespace_web") || !strings.Contains(after, "objects_CustomResourceDefinition") {
			t.Errorf("the widget depends on %s", after)
		}
	}
}

func TestObjectsTakesEveryForm(t *testing.T) {
	type object struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Metadata   map[string]string `json:"metadata"`
	}
	elsewhere, changing := synthtest.Stack(t), settings("")
	b := fleet.NewBaseline("b", "").Objects(
		object{"v1", "Namespace", map[string]string{"name": "struct"}},
		[]byte("\ufeff---\r\n---\r\napiVersion: v1\r\nkind: Namespace\r\nmetadata: {name: export, uid: u}\r\nstatus: {phase: Active}\r\n"),
		namespace.NewNamespaceList(elsewhere, new("list"), &namespace.NamespaceListConfig{Items: []*namespace.NamespaceConfig{namespace.Named("list")}}),
		&namespace.NamespaceConfig{Metadata: &namespace.NamespaceMetadata{Name: new("waits")}, Wait: manifest.WaitFor("Ready", "True")},
		map[string]any{"apiVersion": "a.io/v1", "kind": "Live", "metadata": map[string]any{"name": "a"}, "spec": cdktf.Fn_Jsondecode(new("{}"))},
	)
	for _, name := range []string{"one", "two"} {
		changing["metadata"].(map[string]any)["name"] = name
		b.Objects(changing)
	}
	_, f := build(t, direct(t, []fleet.Cluster{plain("a", "prod")}, b))
	m := f.Member("a")
	for _, key := range []string{"Namespace/struct", "Namespace/export", "Namespace/list", "Namespace/waits", "Live.a.io/a", "ConfigMap/web/one", "ConfigMap/web/two"} {
		if m.Objects[key] == nil {
			t.Errorf("there is no %s in %v", key, m.Objects)
		}
	}
	output := synthtest.Synth(t, m.Stack)
	equal(t, block(t, output, "fleetcdk_object.objects_Namespace_export").At("manifest"), `{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"export"}}`)
	equal(t, block(t, output, "fleetcdk_object.objects_Namespace_waits").At("wait", "condition", 0, "type"), `"Ready"`)
	equal(t, block(t, output, "fleetcdk_object.objects_Live").At("manifest", "spec"), `"${jsondecode(\"{}\")}"`)
}

func TestTwoBaselinesShareAnObjectInAnyOrder(t *testing.T) {
	text, err := manifest.YAML(reader("reader"), namespace.Named("web"))
	if err != nil {
		t.Fatal(err)
	}
	typed, yaml := fleet.NewBaseline("typed", "").Roles(reader("reader")).Objects(namespace.Named("web")), fleet.NewBaseline("yaml", "").Objects(text)
	for _, isDirect := range []bool{false, true} {
		config := direct(t, []fleet.Cluster{plain("a", "prod"), onHub("b")}, typed)
		config.Direct = isDirect
		want, _ := synth(t, config)
		others := [][]*fleet.Baseline{{typed, yaml}, {yaml, typed}}
		if isDirect { // There, the form of an object does not even change its type.
			others = append(others, []*fleet.Baseline{yaml})
		}
		for _, config.Baselines = range others {
			got, _ := synth(t, config)
			if diff := cmp.Diff(addresses(want["a"]), addresses(got["a"])) + cmp.Diff(want["b"].At("resource").Value, got["b"].At("resource").Value); diff != "" {
				t.Errorf("-alone +shared:\n%s", diff)
			}
		}
	}
}

func TestAnAggregatedRoleInYAMLFollowsThoseThatItGathers(t *testing.T) {
	outputs, _ := synth(t, direct(t, []fleet.Cluster{plain("a", "prod")}, fleet.NewBaseline("b", "").Objects(
		`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: all}, aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}}`,
		reader("reader").WithLabel("a", "b"), namespace.Named("web").WithLabel("a", "b"))))
	equal(t, block(t, outputs["a"], "fleetcdk_object.roles_all").At("depends_on"), `["fleetcdk_object.roles_reader_85450584"]`)
}

func TestAFindingNamesTheLineOfItsObjects(t *testing.T) {
	baseline := fleet.NewBaseline("b", "")
	line := synthtest.NextLine()
	baseline.ObjectsFor(func(fleet.Cluster) []any {
		return []any{namespace.Named("Web"), clusterrole.Role("fine", clusterrole.ReadOnly("", "pods"))}
	})
	app, _ := build(t, direct(t, many(4), baseline))
	if message := synthtest.Failure(app.Synth); strings.Count(message, line+": error: Namespace/Web") != 1 || !strings.Contains(message, "in 4 clusters") {
		t.Errorf("got %s", message)
	}
}

func TestANamespaceOnAKindWithoutOneIsDropped(t *testing.T) {
	const text = "{apiVersion: v1, kind: Namespace, metadata: {name: web%[1]s}}\n---\n" +
		"{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: r%[1]s}}\n---\n" +
		"{apiVersion: a.io/v1, kind: Node, metadata: {name: a, namespace: web}}"
	stray, tidy := fleet.NewBaseline("stray", "").Objects(fmt.Sprintf(text, ", namespace: web")), fleet.NewBaseline("tidy", "").Objects(fmt.Sprintf(text, ""))
	want, _ := synth(t, direct(t, many(1), tidy))
	got, _ := synth(t, direct(t, many(1), stray, tidy))
	equal(t, got["c0"].At("resource"), want["c0"].At("resource").String())
	equal(t, block(t, got["c0"], "fleetcdk_object.objects_Node").At("manifest", "metadata", "namespace"), `"web"`)
}

func TestAValueStaysTextHoweverItIsUsed(t *testing.T) {
	for _, value := range []string{"${HOME}", `a ${file("b")} %{if}`, "$${x}"} {
		c := plain("a", "prod")
		c.Values = map[string]string{"v": value}
		s := git("s")
		s.Substitute = func(c fleet.Cluster) map[string]string { return c.Values }
		_, f := build(t, direct(t, []fleet.Cluster{c}, fleet.NewBaseline("b", "").GitOps(s).ObjectsFor(func(c fleet.Cluster) []any {
			inMap := settings("map")
			inMap["data"] = map[string]any{"v": c.Values["v"]}
			return []any{inMap, fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: yaml, namespace: web}, data: {v: %q}}", c.Values["v"])}
		})))
		dir := t.TempDir()
		must(t, f.WriteYAML(dir))
		if text := filesIn(t, dir)["a/baseline.yaml"]; strings.Count(text, fmt.Sprintf(" v: %q\n", value)) != 3 {
			t.Errorf("want %s three times in:\n%s", value, text)
		}
	}
}
