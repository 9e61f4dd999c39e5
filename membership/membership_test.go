package membership

import (
	"reflect"
	"testing"
)

func TestFromGkeClusterReadsEveryFormOfID(t *testing.T) {
	const link = "//container.googleapis.com/projects/example.com:p/locations/l/clusters/c"
	for id, valid := range map[string]bool{
		"projects/example.com:p/locations/l/clusters/c": true,
		link: true,
		"https://container.googleapis.com/v1beta1/projects/example.com:p/zones/l/clusters/c": true,

		"":  false,
		"c": false,
		"projects/p/locations/l/clusters/c/nodePools/n":                false,
		"projects/p/locations/l/clusters/c\n":                          false,
		"//gkeonprem.googleapis.com/projects/p/locations/l/clusters/c": false,
	} {
		config, err := FromGkeCluster(&id)
		if (err == nil) != valid {
			t.Errorf("%q gives the error %v", id, err)
		} else if valid && *config.Endpoint.GkeCluster.ResourceLink != link {
			t.Errorf("%q gives %s", id, *config.Endpoint.GkeCluster.ResourceLink)
		}
	}
	if _, err := FromGkeCluster(nil); err == nil {
		t.Error("nil gives no error")
	}
}

func TestOnlyTheIssuerIsLeftOut(t *testing.T) {
	id := new("projects/p/zones/z/clusters/c")
	want, err := FromGkeCluster(id)
	if err != nil || *want.Authority.Issuer != "https://container.googleapis.com/v1/projects/p/locations/z/clusters/c" {
		t.Fatalf("got %+v, %v", want, err)
	}
	want.Authority = nil
	if got, err := FromGkeClusterWithoutIssuer(id); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v, want %+v", got, err, want)
	}
	if _, err := FromGkeClusterWithoutIssuer(new("c")); err == nil {
		t.Error("a bare name gives no error")
	}
}

func TestPolicyLeavesOutWhatIsEmpty(t *testing.T) {
	for want, policy := range map[string]Policy{
		`{}`: {Bindings: []Binding{}},
		`{"auditConfigs":[{"auditLogConfigs":[{"logType":"ADMIN_READ"}],"service":"allServices"}]}`: {AuditConfigs: []AuditConfig{
			{Service: new("allServices"), AuditLogConfigs: []AuditLogConfig{{LogType: LogTypeAdminRead, ExemptedMembers: &[]*string{}}}},
		}},
	} {
		if got := *policy.Data(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
