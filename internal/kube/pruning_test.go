package kube

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func withSpec(t *testing.T, groupKind, spec string) (object map[string]any) {
	t.Helper()
	kind, group, _ := strings.Cut(groupKind, ".")
	text := fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": "a"}, "spec": {%s}}`, strings.TrimPrefix(group+"/v1", "/"), kind, spec)
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func TestLostByDeleting(t *testing.T) {
	const kustomization, set = "Kustomization." + FluxKustomizeGroup, "SyncSet." + HiveGroup
	for _, c := range []struct{ kind, spec, want string }{
		{"Namespace", "", "all that it holds"},
		{"PersistentVolumeClaim", "", "the data"},
		{"Namespace.example.com", "", ""},
		{"CustomResourceDefinition.apiextensions.k8s.io", "", "every object"},
		{kustomization, `"prune": true`, "has Flux delete"},
		{kustomization, `"prune": false`, ""},
		{kustomization, `"prune": true, "suspend": true`, ""},
		{kustomization, `"prune": true, "deletionPolicy": "Orphan"`, ""},
		{kustomization, `"prune": false, "deletionPolicy": "Delete"`, "has Flux delete"},
		{"HelmRelease." + FluxHelmGroup, "", "uninstall"},
		{set, `"resourceApplyMode": "Sync", "resources": [{}]`, "has Hive delete"},
		{set, `"resourceApplyMode": "Sync"`, ""},
		{set, `"resources": [{}]`, ""},
	} {
		if got := strings.Join(LostByDeleting(withSpec(t, c.kind, c.spec)), ""); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s {%s}: got %q, want %q", c.kind, c.spec, got, c.want)
		}
	}
}

func TestLostByChanging(t *testing.T) {
	const web, settings = `{"kind": "Namespace", "metadata": {"name": "web"}}`, `{"kind": "ConfigMap", "metadata": {"name": "a"}}`
	before := withSpec(t, "SyncSet."+HiveGroup, `"resourceApplyMode": "Sync", "resources": [`+web+`,`+settings+`]`)
	for spec, want := range map[string]int{
		`"Sync", "resources": [` + settings + `]`: 1, `"Sync"`: 1, `"Sync", "resources": [` + web + `]`: 0,
		`"Upsert"`: 0, `"Sync", "resources": "unknown"`: 0, `"Sync", "resources": ["unknown"]`: 0,
	} {
		if got := LostByChanging(before, withSpec(t, "SyncSet."+HiveGroup, `"resourceApplyMode": `+spec)); len(got) != want {
			t.Errorf("%s: got %q", spec, got)
		}
	}
}

func TestASetThatMayLeaveACluster(t *testing.T) {
	selects := func(labels string) string { return `"clusterDeploymentSelector": {"matchLabels": {` + labels + `}}` }
	for _, c := range []struct {
		before, after string
		want          int
	}{
		{selects(`"a": "b"`), selects(`"a": "c"`), 1},
		{selects(`"a": "b"`), selects(`"a": "b", "c": "d"`), 1},
		{selects(`"a": "b", "c": "d"`), selects(`"a": "b"`), 0},
		{selects(`"a": "b"`), selects(`"a": "b", "fleetcdk/namespace": "d"`), 0},
		{`"clusterDeploymentRefs": [{"name": "a"}]`, `"clusterDeploymentRefs": [{"name": "b"}]`, 1},
		{`"clusterDeploymentRefs": [{"name": "a"}]`, `"clusterDeploymentRefs": [{"name": "b"}, {"name": "a"}]`, 0},
	} {
		const rest = `, "resourceApplyMode": "Sync", "resources": [{"kind": "ConfigMap", "metadata": {"name": "a"}}]`
		if got := LostByChanging(withSpec(t, "SyncSet."+HiveGroup, c.before+rest), withSpec(t, "SyncSet."+HiveGroup, c.after+rest)); len(got) != c.want {
			t.Errorf("%s to %s: got %q", c.before, c.after, got)
		}
	}
}
