package status

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

func change(terraformType, actions, sides string) string {
	return fmt.Sprintf(`[{"address": "%s.a", "mode": "managed", "type": %[1]q, "change": {"actions": [%s], %s}}]`, terraformType, actions, sides)
}

func TestWhatAPlanSays(t *testing.T) {
	const flux = "azurerm_kubernetes_flux_configuration"
	pruning := func(name string, prunes bool) string {
		return fmt.Sprintf(`{"kustomizations": [{"name": %q, "garbage_collection_enabled": %v}]}`, name, prunes)
	}
	for _, c := range []struct{ name, changes, drift, want string }{
		{"a refresh that the plan does not undo", change("x", `"no-op"`, `"before": {}, "after": {}`),
			change("x", `"update"`, `"before": {"version": 1}, "after": {"version": 2}`), "in-step [] [] []"},
		{"a refresh of another field", change("x", `"update"`, `"before": {"a": 1, "version": 2}, "after": {"a": 2}, "after_unknown": {"version": true}`),
			change("x", `"update"`, `"before": {"a": 1, "version": 1}, "after": {"a": 1, "version": 2}`), "pending [] [{x.a x.a update [a]}] []"},
		{"drift beside a change", change("x", `"update"`, `"before": {"a": 1, "b": [2]}, "after": {"a": 2, "b": [1]}`),
			change("x", `"update"`, `"before": {"a": 1, "b": [1]}, "after": {"a": 1, "b": [2]}`), "drifted [{x.a x.a changed [b[0]]}] [{x.a x.a update [a]}] []"},
		{"drift and a change of one field", change("x", `"update"`, `"before": {"a": 2}, "after": {"a": 3}`),
			change("x", `"update"`, `"before": {"a": 1}, "after": {"a": 2}`), "drifted [{x.a x.a changed [a]}] [{x.a x.a update [a]}] []"},
		{"nothing in the state", change("x", `"create"`, `"after": {}`), "[]", "no-state"},
		{"a sensitive map", change("x", `"delete", "create"`, `"before": {"a": {"s3cret": 1}}, "after": {"a": {"s3cret": 2}}, "after_sensitive": {"a": true}`),
			"[]", "pending [] [{x.a x.a replace [a]}] []"},
		{"a sensitive name", change(direct.Object, `"create"`, `"after": {"manifest": {"kind": "A", "metadata": {"name": "s3cret"}}}, "after_sensitive": {"manifest": {"metadata": {"name": true}}}`),
			"[]", "[{fleetcdk_object.a fleetcdk_object.a create []}]"},
		{"a renamed kustomization", change(flux, `"update"`, `"before": `+pruning("a", true)+`, "after": `+pruning("b", true)), "[]", `[deleting the kustomization "a" has Flux delete`},
		{"one that does not prune", change(flux, `"delete"`, `"before": `+pruning("a", false)), "[]", "delete []}] []"},
		{"one that is not known yet", change(flux, `"update"`, `"before": `+pruning("a", true)+`, "after": {}, "after_unknown": {"kustomizations": true}`), "[]", "update []}] []"},
		{"one on our provider", change(direct.AzureResource, `"delete"`, `"before": {"body": {"properties": {"kustomizations": {"a": {"prune": true}}}}}`), "[]", `[deleting the kustomization "a"`},
		{"a typed namespace", change("kubernetes_namespace_v1", `"delete"`, `"before": {"metadata": [{"name": "web"}]}`), "[]", `[deleting the Namespace "web"`},
	} {
		var plan tfjson.Plan
		if err := json.Unmarshal([]byte(`{"format_version": "1.2", "resource_changes": `+c.changes+`, "resource_drift": `+c.drift+`}`), &plan); err != nil {
			t.Fatal(err)
		}
		var r Report
		r.read(&plan, nil)
		if got := fmt.Sprint(r.State, " ", r.Drift, r.Pending, r.Warnings); !strings.Contains(got, c.want) || strings.Contains(got, "s3cret") {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnEmptyPlanWithoutItsServerIsNotInStep(t *testing.T) {
	for summary, want := range map[string]State{direct.UnknownDriftWarning: Unknown, direct.UncheckedWarning: Unreachable, "Deprecated": InStep} {
		var r Report
		if r.read(&tfjson.Plan{}, []tfjson.Diagnostic{{Summary: summary, Detail: "dial tcp 127.0.0.1:1: connection refused"}}); r.State != want {
			t.Errorf("%s: got %s, want %s", summary, r.State, want)
		}
	}
}

func TestAFailureQuotesNoConfiguration(t *testing.T) {
	var r Report
	r.fail(nil, errors.New("exit status 1\n\nError: Invalid backend\n\n  on cdk.tf.json line 9, in terraform:\n   9:   \"password\": \"s3cret\",\n\nIt has no\naddress.\n"))
	if r.State != Unknown || r.Reason != "Invalid backend: It has no address." {
		t.Errorf("got %+v", r)
	}
}
