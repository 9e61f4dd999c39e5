package cloud

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/standin"
)

func TestHub(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	const sync, guard = hubFeatures + "configmanagement", hubFeatures + "policycontroller"
	neighbour := standin.Object{"mesh": standin.Object{"management": "MANAGEMENT_MANUAL"}}
	w.cloud.Put(sync, standin.Object{"membershipSpecs": standin.Object{hubKeys + "global/memberships/neighbour": neighbour}})
	w.cloud.Put(guard, nil)
	assertOutputs := func(externalID, infrastructure, interval string) {
		t.Helper()
		w.assertOutputs(`{
			"rack":["` + hubRack + `","fleet-host","READY","` + infrastructure + `","fleet-host.svc.id.goog",null,3,false,"kind: Membership"],
			"manifests":[` + quote(standin.MembershipManifest) + `,true,` + quote(standin.ConnectManifest) + `,false],
			"connect":[{"clusterScoped":false,"manifest":` + quote(standin.ConnectManifest) + `}],
			"gke":"` + standin.GeneratedID + `","found":["` + externalID + `","` + infrastructure + `","` + rackLink + `"],
			"policies":[3,1,"until 2030",3,null],
			"features":["` + sync + `/membershipId/gke/membershipLocation/us-east1","30",false,` + interval + `,"admission"]}`)
	}

	w.synth(hubStack(t, 1, false))
	w.terraform("init")
	assertQuietApply(w)
	assertOutputs("one", "ON_PREM", "0")
	assertSent(t, w.cloud, "POST", hubRack, "", `{"labels":{"revision":"1","empty":""},"externalId":"one","monitoringConfig":{"cluster":"one"},
		"authority":{"issuer":"https://one.example.com","oidcJwks":"e30="},
		"endpoint":{"onPremCluster":{"resourceLink":"`+rackLink+`","adminCluster":false,"clusterType":"USER"},
			"kubernetesResource":{"membershipCrManifest":"kind: Membership","resourceOptions":{"connectVersion":"1","v1beta1Crd":true}}}}`)
	assertSent(t, w.cloud, "POST", hubAWS+":setIamPolicy", "", `{"updateMask":"bindings,etag,auditConfigs","policy":{"version":3,"etag":"ACAB",
		"bindings":[
			{"role":"roles/gkehub.admin","members":["group:ops@example.com","group:sre@example.com","user:r1@example.com"]},
			{"role":"roles/gkehub.viewer","members":["domain:example.com"],
				"condition":{"title":"until 2030","expression":`+quote(condition)+`,"description":"a\nb","location":"main.go"}}],
		"auditConfigs":[{"service":"allServices","auditLogConfigs":[
			{"logType":"ADMIN_READ"},{"logType":"DATA_READ","exemptedMembers":["user:a@example.com","user:z@example.com"]}]}]}}`)
	assertSent(t, w.cloud, "PATCH", sync, "", `{"membershipSpecs":{"`+hubGKE+`":{"configmanagement":{"configSync":{
		"enabled":true,"preventDrift":false,"sourceFormat":"unstructured",
		"git":{"syncRepo":"https://git.example.com/fleet.git","syncBranch":"one","secretType":"none","syncWaitSecs":"30"}}}}}}`)
	assertSent(t, w.cloud, "PATCH", guard, "", `{"membershipSpecs":{"`+hubRack+`":{"policycontroller":{"policyControllerHubConfig":{
		"installSpec":"INSTALL_SPEC_ENABLED","auditIntervalSeconds":"0",
		"deploymentConfigs":{"admission":{"replicaCount":"3"},"mutation":{"podAffinity":"ANTI_AFFINITY"}},
		"policyContent":{"bundles":{"cis-k8s-v1.5.1":{},"pss-baseline-v2022":{"exemptedNamespaces":["web"]}}}}}}}}`)

	// None of this is drift: an order, an output, a field that is Google's, and one outside the mask.
	within := func(object any, path ...string) standin.Object { return standin.At(object, path...).(standin.Object) }
	w.cloud.Edit(hubAWS+":iam", func(policy standin.Object) {
		slices.Reverse(policy["bindings"].([]any))
		slices.Reverse(standin.At(policy["bindings"].([]any)[1], "members").([]any))
		slices.Reverse(standin.At(policy["auditConfigs"].([]any)[0], "auditLogConfigs").([]any))
	})
	w.cloud.Edit(hubGKE+":iam", func(policy standin.Object) { policy["auditConfigs"] = []any{standin.Object{"service": "allServices"}} })
	w.cloud.Edit(hubGKE, func(m standin.Object) {
		m["lastConnectionTime"], m["monitoringConfig"] = "2030-01-01T00:00:00Z", standin.Object{"cluster": "gke"}
		within(m, "endpoint", "kubernetesMetadata")["nodeCount"] = 9
	})
	w.cloud.Edit(guard, func(f standin.Object) {
		within(f, "membershipSpecs", hubKeys+"global/memberships/rack", "origin")["type"] = "FLEET_OUT_OF_SYNC"
	})
	w.assertPlan("No changes.")

	w.cloud.Edit(hubRack, func(m standin.Object) {
		m["infrastructureType"], within(m, "labels")["stray"], within(m, "authority")["issuer"] = "MULTI_CLOUD", "label", "https://stray.example.com"
	})
	w.cloud.Edit(hubAWS+":iam", func(policy standin.Object) {
		within(policy["bindings"].([]any)[0], "condition")["title"] = "for ever"
		delete(policy, "auditConfigs")
	})
	w.cloud.Edit(sync, func(f standin.Object) {
		within(f, "membershipSpecs", hubKeys+"us-east1/memberships/gke", "configmanagement", "configSync", "git")["syncBranch"] = "stray"
	})
	w.cloud.Put(guard, nil)
	assertQuietApply(w, `"MULTI_CLOUD" -> "ON_PREM"`, `stray = "label"`, `"https://stray.example.com" -> "https://one.example.com"`,
		`"for ever"`, "+ auditConfigs", `"stray" -> "one"`, "1 added, 3 changed, 0 destroyed")
	assertJSON(t, "the labels", w.cloud.Get(hubRack)["labels"], `{"revision":"1","empty":""}`)
	assertJSON(t, "the branch", branchOf(w.cloud, "us-east1/memberships/gke"), `"one"`)

	w.synth(hubStack(t, 2, false))
	earlier := len(w.cloud.Requests())
	assertQuietApply(w, "0 added, 7 changed, 0 destroyed")
	assertOutputs("two", "MULTI_CLOUD", "1")
	masks := map[string]any{}
	for _, r := range w.cloud.Requests()[earlier:] {
		if r.Method == "PATCH" && strings.Contains(r.ID, "/memberships/") {
			before, _ := masks[r.ID].([]any)
			masks[r.ID] = append(before, r.Query.Get("updateMask"))
		}
	}
	assertJSON(t, "the masks", masks, `{"`+hubAWS+`":["labels"],"`+hubGKE+`":["authority,labels"],
		"`+hubRack+`":["infrastructureType","authority","authority,labels,externalId,monitoringConfig,endpoint.kubernetesResource"]}`)
	assertJSON(t, "what the mask leaves", w.cloud.Get(hubGKE + ":iam")["auditConfigs"], `[{"service":"allServices"}]`)
	w.assertPlan("No changes.")

	// An import into an empty state changes nothing at Google, and has the manifests.
	stored := func() any {
		return []any{w.cloud.Get(hubRack), w.cloud.Get(hubAWS), w.cloud.Get(hubGKE), w.cloud.Get(sync), w.cloud.Get(guard),
			w.cloud.Get(hubAWS + ":iam")["bindings"], w.cloud.Get(hubGKE + ":iam")["auditConfigs"]}
	}
	before := quote(stored())
	if err := os.Remove(filepath.Join(w.outdir, "state")); err != nil {
		t.Fatal(err)
	}
	w.synth(hubStack(t, 2, true))
	assertQuietApply(w, "7 imported, 0 added", "0 destroyed")
	assertJSON(t, "what is stored", stored(), before)
	assertOutputs("two", "MULTI_CLOUD", "1")
	w.assertPlan("No changes.")

	// A new link replaces the membership, and with it the policy.
	w.synth(hubStack(t, 3, false))
	assertQuietApply(w, "2 added", "2 destroyed")
	assertJSON(t, "the link", standin.At(w.cloud.Get(hubAWS), "endpoint", "multiCloudCluster", "resourceLink"), quote(awsLink+"-new"))
	assertJSON(t, "the policy's version", w.cloud.Get(hubAWS + ":iam")["version"], "3")

	w.cloud.Put(hubRack+"/bindings/scope", nil)
	w.terraform("destroy", "-auto-approve")
	assertSent(t, w.cloud, "PATCH", sync, "", `{"membershipSpecs":{"`+hubGKE+`":{}}}`)
	assertSent(t, w.cloud, "POST", hubAWS+":setIamPolicy", "policy.bindings", "null")
	assertJSON(t, "the settings that are left", w.cloud.Get(sync)["membershipSpecs"], quote(standin.Object{hubKeys + "global/memberships/neighbour": neighbour}))
	w.cloud.Remove(sync)
	w.cloud.Remove(guard)
	assertEmpty(t, w.cloud)
}
