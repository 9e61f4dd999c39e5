package cloud

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/membership"
)

func grant(role string) []*membership.HubBinding {
	return []*membership.HubBinding{{Role: new("roles/" + role), Members: jsii.Strings("group:sre@example.com")}}
}

func TestHubSurvivesABusyService(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	const feature = hubFeatures + "configmanagement"
	w.cloud.Put(feature, nil)
	synth := func(revision string) {
		w.synth(func(stack cdktf.TerraformStack) {
			addFleetcdk(stack)
			member := membership.NewHubMembership(stack, new("member"), &membership.HubMembershipConfig{
				MembershipId: new("rack"), ExternalId: &revision, InfrastructureType: new("ON_PREM"),
			})
			membership.NewHubMembershipIamPolicy(stack, new("policy"), &membership.HubMembershipIamPolicyConfig{MembershipId: member.MembershipId(), Bindings: grant(revision)})
			syncFrom(stack, "sync", member.MembershipId(), revision)
		})
	}
	trouble := func(method string) {
		for _, status := range []int{http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusConflict} {
			w.cloud.Inject(standin.Fault{Method: method, IDSuffix: hubRack, Status: status})
			w.cloud.Inject(standin.Fault{Method: "POST", IDSuffix: ":setIamPolicy", Status: status})
			w.cloud.Inject(standin.Fault{Method: "PATCH", IDSuffix: feature, Status: status})
		}
		w.cloud.Inject(standin.Fault{Method: "GET", Status: http.StatusInternalServerError, Times: 2})
		w.cloud.Inject(standin.Fault{Method: method, IDSuffix: hubRack, Polls: 2})
		w.cloud.Inject(standin.Fault{Method: "PATCH", IDSuffix: feature, Fails: true, Code: "ABORTED"})
		w.cloud.Inject(standin.Fault{Method: "PATCH", IDSuffix: feature, Polls: 2})
	}
	for i, step := range []struct{ revision, method string }{{"one", "POST"}, {"two", "PATCH"}} {
		if synth(step.revision); i == 0 {
			w.terraform("init")
		}
		trouble(step.method)
		assertQuietApply(w)
		got := []any{w.cloud.Get(hubRack)["externalId"], branchOf(w.cloud, "global/memberships/rack"), w.cloud.Get(hubRack + ":iam")["bindings"]}
		assertJSON(t, "what is stored", got, strings.ReplaceAll(`["R","R",[{"role":"roles/R","members":["group:sre@example.com"]}]]`, "R", step.revision))
	}
	trouble("DELETE")
	w.terraform("destroy", "-auto-approve")
	assertJSON(t, "what is left", []any{w.cloud.IDs()[0], len(w.cloud.IDs()) == 1}, `["`+feature+`",true]`)
}

func TestHubReportsFailures(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	const feature = hubFeatures + "configmanagement"
	w.cloud.Put(feature, nil)
	for _, name := range []string{"taken", "host"} {
		w.cloud.Put(hubMembers+name, nil)
	}
	synth := func(revision, timeout string, names ...string) {
		w.synth(func(stack cdktf.TerraformStack) {
			addFleetcdk(stack)
			for _, name := range names {
				config := &membership.HubMembershipConfig{MembershipId: &name, Authority: &membership.HubMembershipAuthority{Issuer: new("https://" + revision + ".example.com")}}
				if name == "slow" || name == "down" {
					config.Timeouts = &manifest.Timeouts{Create: &timeout, Update: &timeout}
				}
				membership.NewHubMembership(stack, &name, config)
			}
			syncFrom(stack, "sync", new("host"), revision)
		})
	}
	assertState := func(want string) {
		t.Helper()
		if got := strings.Join(strings.Fields(strings.ReplaceAll(w.terraform("state", "list"), "fleetcdk_hub_", "")), " "); got != want {
			t.Errorf("the state has %s, want %s", got, want)
		}
	}

	// Only what may have been made is kept, as tainted.
	synth("one", "5s", "failed", "denied", "slow", "down", "taken")
	w.terraform("init")
	w.cloud.Inject(standin.Fault{Method: "POST", IDSuffix: "/failed", Fails: true, Polls: 1, Code: "FAILED_PRECONDITION", Message: "the cluster is in another fleet"})
	w.cloud.Inject(standin.Fault{Method: "POST", IDSuffix: "/denied", Status: http.StatusForbidden, Message: "the caller lacks a permission"})
	w.cloud.Inject(standin.Fault{Method: "POST", IDSuffix: "/slow", Polls: 1000})
	w.cloud.Inject(standin.Fault{Method: "POST", IDSuffix: "/down", Status: http.StatusServiceUnavailable, Times: 1000, Message: "the backend is down"})
	w.cloud.Inject(standin.Fault{Method: "PATCH", IDSuffix: feature, Fails: true, Code: "INVALID_ARGUMENT", Message: "no such version"})
	assertCommandFails(w, applyAll, "the cluster is in another fleet", "the caller lacks a permission", "may still be running", "the backend is down",
		"no such version", "taken: it exists already")
	assertState("membership.down membership.slow")
	w.cloud.ClearFaults()
	names := []string{"failed", "denied", "slow", "down"}
	synth("one", "1m", names...)
	assertQuietApply(w, "5 added, 0 changed, 1 destroyed")

	// The new issuer is refused after the old one has been cleared.
	synth("two", "1m", names...)
	w.cloud.Inject(standin.Fault{Method: "PATCH", IDSuffix: "/failed", Polls: 1})
	w.cloud.Inject(standin.Fault{Method: "PATCH", IDSuffix: "/failed", Fails: true, Code: "INVALID_ARGUMENT", Message: "the issuer does not answer"})
	w.cloud.Inject(standin.Fault{Method: "PATCH", IDSuffix: feature, Status: http.StatusBadRequest, Message: "the branch is not allowed"})
	assertCommandFails(w, applyAll, "Workload Identity is off", "the issuer does not answer", "the branch is not allowed")
	assertQuietApply(w, `"one" -> "two"`, "0 added, 2 changed, 0 destroyed")
	assertJSON(t, "the issuer", standin.At(w.cloud.Get(hubMembers+"failed"), "authority", "issuer"), `"https://two.example.com"`)

	w.cloud.Put(hubMembers+"denied/bindings/scope", nil)
	w.cloud.Inject(standin.Fault{Method: "DELETE", IDSuffix: "/failed", Fails: true, Code: "INTERNAL", Message: "the delete broke off"})
	assertCommandFails(w, []string{"destroy", "-auto-approve"}, "the delete broke off", "denied: googleapi: Error 400")
	assertState("membership.denied membership.failed")
}

func TestHubPolicyWithAStaleEtag(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	stray := func(name string) {
		w.cloud.Put(hubMembers+name+":iam", standin.Object{"bindings": []any{standin.Object{"role": "roles/stray", "members": []any{"user:eve@example.com"}}}})
	}
	assertRoles := func(want string) {
		t.Helper()
		roles := standin.Object{}
		for _, name := range []string{"changed", "touched", "pinned", "taken"} {
			roles[name] = standin.At(w.cloud.Get(hubMembers + name + ":iam")["bindings"].([]any)[0], "role")
		}
		assertJSON(t, "the roles", roles, want)
	}
	for _, name := range []string{"changed", "touched", "pinned", "taken"} {
		w.cloud.Put(hubMembers+name, nil)
	}
	stray("pinned")
	stray("taken")
	etag := new(fmt.Sprint(w.cloud.Get(hubMembers + "pinned:iam")["etag"]))
	synth := func(role string, names ...string) {
		w.synth(func(stack cdktf.TerraformStack) {
			addFleetcdk(stack)
			for _, name := range append(names, "changed", "touched", "pinned") {
				config := &membership.HubMembershipIamPolicyConfig{MembershipId: &name, Bindings: grant(role)}
				if name == "pinned" {
					config.Etag = etag
				}
				membership.NewHubMembershipIamPolicy(stack, &name, config)
			}
		})
	}

	synth("one", "taken")
	w.terraform("init")
	assertCommandFails(w, applyAll, "taken: the membership has a policy")
	assertRoles(`{"changed":"roles/one","touched":"roles/one","pinned":"roles/one","taken":"roles/stray"}`)

	// Between the plan and the apply, one policy changes and another only gets a new etag.
	synth("two")
	w.terraform("plan", "-out=saved")
	stray("changed")
	w.cloud.Edit(hubMembers+"touched:iam", func(standin.Object) {})
	assertCommandFails(w, []string{"apply", "saved"}, "changed: someone has changed the policy", "pinned: the policy no longer has the Etag", "the policy has changed since it was read")
	assertRoles(`{"changed":"roles/stray","touched":"roles/two","pinned":"roles/one","taken":"roles/stray"}`)

	etag = nil
	synth("two")
	assertQuietApply(w, "user:eve@example.com", "0 added, 2 changed")
	assertRoles(`{"changed":"roles/two","touched":"roles/two","pinned":"roles/two","taken":"roles/stray"}`)
}
