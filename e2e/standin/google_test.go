package standin

import (
	"strconv"
	"strings"
	"testing"
)

const (
	global      = "projects/" + Project + "/locations/global"
	memberships = "/v1/" + global + "/memberships"
	betas       = "/v1beta1/" + global + "/memberships"
	features    = "/v1/" + global + "/features"
)

func TestGoogleRefusesWhatDiscoveryLacks(t *testing.T) {
	const create, patch, set = memberships + "?membershipId=", memberships + "/m?updateMask=", memberships + "/m:setIamPolicy"
	assertRefusals(t, Start(t), []attempt{
		{"POST", create + "m", `{"endpoint":{"onPremCluster":{"resourceLink":"a"}},"authority":{"issuer":"https://a"}}`, ""},
		{"POST", create + "n", `{"infrastructureType":"ON_PREM"}`, "no field"},
		{"POST", create + "n", `{"endpoint":{"onPremCluster":{"clusterType":"BIG"}}}`, "must be one of"},
		{"POST", create + "n", `{"endpoint":{"onPremCluster":{},"gkeCluster":{}}}`, "one kind of cluster"},
		{"POST", create + "n", `{"authority":{"oidcJwks":"{}"}}`, "must be base64"},
		{"POST", create + "n", `{"labels":{"a":1}}`, "must be a string"},
		{"POST", create + "N", `{}`, "RFC 1123"},
		{"POST", create + "n&requestId=1", `{}`, "UUID"},
		{"POST", create + "n&force=true", `{}`, "no query parameter"},
		{"DELETE", memberships + "/m?force=yes", "", "must be a boolean"},
		{"PATCH", memberships + "/m", `{}`, "updateMask is required"},
		{"PATCH", patch, `{}`, ""},
		{"PATCH", betas + "/m?updateMask=", `{}`, "must name a field"},
		{"PATCH", patch + "label", `{}`, "no field"},
		{"PATCH", patch + "endpoint", `{"endpoint":{"onPremCluster":{"resourceLink":"b"}}}`, "resourceLink cannot change"},
		{"PATCH", patch + "endpoint.kubernetes_resource", `{"endpoint":{"onPremCluster":{"resourceLink":"b"}}}`, ""},
		{"PATCH", patch + "authority", `{"authority":{"issuer":"https://b"}}`, "must be cleared"},
		{"PATCH", patch + "authority", `{}`, ""},
		{"PATCH", patch + "authority", `{"authority":{"issuer":"https://b"}}`, ""},
		{"POST", set, `{"policy":{"bindings":[{"role":"r","members":["m"],"condition":{}}]}}`, "version 3"},
		{"POST", set, `{"policy":{"version":2}}`, "0, 1 or 3"},
		{"POST", set, `{"policy":{"bindings":[{"role":"r"}]}}`, "a role and a member"},
		{"POST", memberships + "/m:undelete", `{}`, "no such route"},
		{"GET", "/v1beta1/" + global + "/features/f", "", "no such route"},
		{"GET", memberships, "", "does not serve"},
	})
}

func TestMembershipInBothVersions(t *testing.T) {
	s := Start(t)
	const body = `{"infrastructureType":"ON_PREM","uniqueId":"mine","authority":{"issuer":"https://a"},
		"endpoint":{"onPremCluster":{"adminCluster":false},"kubernetesResource":{"membershipCrManifest":"x"}}}`
	expect(t, s, "POST", betas+"?membershipId=m", body,
		"response.endpoint.kubernetesResource.connectResources", `[{"manifest":`+strconv.Quote(ConnectManifest)+`}]`)
	expect(t, s, "GET", memberships+"/m", "", "infrastructureType", "null", "uniqueId", strconv.Quote(GeneratedID), "state.code", `"READY"`,
		"endpoint.kubernetesResource", "{}", "endpoint.onPremCluster", "{}", "endpoint.kubernetesMetadata.nodeCount", "3",
		"authority.workloadIdentityPool", `"fleet-host.svc.id.goog"`)
	expect(t, s, "PATCH", memberships+"/m?updateMask=labels", `{"labels":{"a":"b"},"externalId":"x"}`, "response.externalId", "null")
	expect(t, s, "GET", betas+"/m", "", "infrastructureType", `"ON_PREM"`, "labels.a", `"b"`)
	expect(t, s, "POST", memberships+"?membershipId=m", `{}`, "error.code", "409", "error.status", `"ALREADY_EXISTS"`)

	s.Put(global+"/memberships/m/bindings/b", nil)
	expect(t, s, "DELETE", memberships+"/m", "", "error.status", `"FAILED_PRECONDITION"`)
	expect(t, s, "DELETE", memberships+"/m?force=true", "", "done", "true")
	if left := s.IDs(); len(left) > 0 {
		t.Errorf("a forced delete left %q", left)
	}
}

func TestGoogleOperations(t *testing.T) {
	s := Start(t)
	const create = memberships + "?membershipId=m&requestId=" + GeneratedID
	s.Inject(Fault{Method: "POST", Polls: 1})
	name := textAt(expect(t, s, "POST", create, `{}`, "done", "false"), "name")
	expect(t, s, "POST", create, `{}`, "name", strconv.Quote(name))
	expect(t, s, "GET", memberships+"/m", "", "state.code", `"CREATING"`)
	expect(t, s, "GET", "/v1/"+name, "", "done", "false")
	expect(t, s, "GET", "/v1/"+name, "", "done", "true", "response.state.code", `"READY"`)

	s.Inject(Fault{Method: "DELETE", Fails: true, Code: "FAILED_PRECONDITION", Message: "no"})
	expect(t, s, "DELETE", memberships+"/m", "", "error", `{"code":9,"message":"no"}`)
	s.Inject(Fault{Status: 429})
	expect(t, s, "GET", memberships+"/m", "", "error.status", `"RESOURCE_EXHAUSTED"`)

	s.Inject(Fault{Method: "DELETE", Polls: 100})
	expect(t, s, "DELETE", memberships+"/m", "", "done", "false")
	expect(t, s, "GET", memberships+"/m", "", "error", "null")
	s.ClearFaults()
	expect(t, s, "GET", memberships+"/m", "", "error.code", "404")
}

func TestPolicy(t *testing.T) {
	s := Start(t)
	s.Put(global+"/memberships/m", nil)
	const (
		get, set = memberships + "/m:getIamPolicy", memberships + "/m:setIamPolicy"
		bindings = `[{"role":"r","members":["m"],"condition":{"title":"t"}}]`
		audit    = `[{"service":"allServices"}]`
	)
	etag := textAt(expect(t, s, "POST", set, `{"policy":{"version":3,"etag":"ACAB","bindings":`+bindings+`,"auditConfigs":`+audit+`}}`, "auditConfigs", "null"), "etag")
	expect(t, s, "POST", set, `{"policy":{"version":3,"etag":"ACAB"}}`, "error.code", "409", "error.status", `"ABORTED"`)
	expect(t, s, "POST", set, `{"policy":{"version":1,"etag":"`+etag+`"}}`, "error.status", `"INVALID_ARGUMENT"`)
	expect(t, s, "POST", set, `{"updateMask":"auditConfigs","policy":{"auditConfigs":`+audit+`}}`)
	expect(t, s, "GET", get+"?options.requestedPolicyVersion=3", "", "version", "3", "bindings", bindings, "auditConfigs", audit)
	old := listAt(expect(t, s, "GET", get, "", "version", "1"), "bindings")[0]
	if !strings.HasPrefix(textAt(old, "role"), "r_withcond_") || At(old, "condition") != nil {
		t.Errorf("version 1 shows %v", old)
	}
	expect(t, s, "POST", set, `{"policy":{"version":3,"bindings":[{"role":"r","members":["b"]},{"role":"r","members":["b","a"]}]}}`,
		"version", "1", "bindings", `[{"role":"r","members":["a","b"]}]`, "auditConfigs", audit)
}

func TestFeatureSpecsMergeByKey(t *testing.T) {
	s := Start(t)
	const (
		patch    = features + "/f?updateMask=membershipSpecs"
		byID     = global + "/memberships/"
		byNumber = "projects/" + ProjectNumber + "/locations/global/memberships/"
		given    = `{"mesh":{"management":"MANAGEMENT_MANUAL"}}`
		kept     = `{"mesh":{"management":"MANAGEMENT_MANUAL"},"origin":{"type":"USER"}}`
	)
	specs := func(key, spec string) string { return `{"membershipSpecs":{"` + key + `":` + spec + `}}` }
	s.Put(byID+"a", nil)
	s.Put(byID+"b", nil)
	expect(t, s, "POST", features+"?featureId=f", specs(byID+"a", given))
	expect(t, s, "PATCH", patch, specs(byNumber+"b", given), "response.membershipSpecs", `{"`+byNumber+`a":`+kept+`,"`+byNumber+`b":`+kept+`}`)
	expect(t, s, "PATCH", patch, specs(byID+"c", given), "error.code", "404")
	expect(t, s, "PATCH", patch, specs(byID+"a", "{}"))
	expect(t, s, "GET", features+"/f", "", "membershipSpecs", `{"`+byNumber+`b":`+kept+`}`)
	assertRefusals(t, s, []attempt{{"PATCH", patch, specs("projects/other/locations/global/memberships/a", given), "feature's project"}})
}
