package hub

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fleetcdk/fleetcdk/internal/codegen/catalog"
	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/schema"
)

func object(t *testing.T, text string) cloud.Object {
	t.Helper()
	o, err := cloud.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// sample sets every input of a type.
func sample(t *schema.Type) any {
	switch t.Kind {
	case schema.Object:
		o := cloud.Object{}
		for _, f := range t.Fields {
			if f.Input() && !f.Option() {
				o[f.Name] = sample(f.Type)
			}
		}
		return o
	case schema.List, schema.Set:
		return []any{sample(t.Elem)}
	case schema.Map:
		return cloud.Object{"some_Key": sample(t.Elem)}
	case schema.Bool:
		return true
	case schema.Number, schema.Integer:
		return int64(3)
	}
	return "1234"
}

// Each input of a construct must reach the client's structs, and be compared under its own name.
func TestEveryInputComesBack(t *testing.T) {
	c := New(nil)
	type subject struct {
		service cloud.Service
		// others are not in the body, or are only sent.
		others string
	}
	subjects := map[string]subject{
		"HubMembership":          {c.Memberships(), "membershipId"},
		"HubMembershipIamPolicy": {c.Policies(), "membershipId etag version updateMask"},
		"FeatureMembership":      {c.Features(), "id feature membership membership_location deletion_policy timeouts"},
	}
	for _, r := range catalog.All() {
		s, ok := subjects[r.TypeName()]
		if !ok {
			continue
		}
		delete(subjects, r.TypeName())
		body := sample(r.Root).(cloud.Object)
		for name := range strings.FieldsSeq("project location " + s.others) {
			delete(body, name)
		}
		if diff := cmp.Diff(without(body, "membershipCrManifest"), s.service.Expected(cloud.Resource{Body: body})); diff != "" {
			t.Errorf("%s: -given +expected:\n%s", r.TypeName(), diff)
		}
	}
	if len(subjects) > 0 {
		t.Errorf("there is no model for %v", subjects)
	}
}

func TestBodiesAreConvertedAsTerraformWould(t *testing.T) {
	given := object(t, `{"configmanagement":[{"version":1.5,"management":null,"policy_controller":[],
		"config_sync":{"enabled":"true","git":{"sync_wait_secs":20},"oci":{"sync_wait_secs":""}}}]}`)
	want := object(t, `{"configmanagement":{"version":"1.5","config_sync":{"enabled":true,"git":{"sync_wait_secs":"20"},"oci":{}}}}`)
	if diff := cmp.Diff(want, (features{}).Expected(cloud.Resource{Body: given})); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestBadBodies(t *testing.T) {
	for body, want := range map[string]string{
		`{}`:                     "needs one of",
		`{"mesh":{"manager":1}}`: "no field mesh.manager",
		`{"mesh":"on"}`:          "mesh must be an object",
		`{"configmanagement":{"config_sync":{"enabled":"yes"}}}`:                                                                       "enabled must be true or false",
		`{"configmanagement":{"config_sync":{"git":{"sync_wait_secs":"1m"}}}}`:                                                         "sync_wait_secs must be a whole number",
		`{"policycontroller":{"policy_controller_hub_config":{"deployment_configs":[{"component_name":"a"},{"component_name":"a"}]}}}`: "a component_name of its own",
	} {
		if _, err := specOf(object(t, body)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q in it", body, err, want)
		}
	}
}
