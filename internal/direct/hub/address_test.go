package hub

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

type address = map[string]string

func TestAddresses(t *testing.T) {
	clearVariables(t)
	c := New(&Settings{Project: "p"})
	const regional, feature = "projects/q/locations/l/memberships/m", "projects/p/locations/global/features/f/membershipId/m"
	for _, test := range []struct {
		service cloud.Service
		given   address
		want    string
	}{
		{c.Memberships(), address{"membershipId": "m"}, "projects/p/locations/global/memberships/m"},
		{c.Memberships(), address{"membershipId": "m", "project": "example.com:q", "location": "l"}, "projects/example.com:q/locations/l/memberships/m"},
		{c.Policies(), address{"membershipId": regional}, regional},
		{c.Features(), address{"feature": "f", "membership": "m"}, feature},
		{c.Features(), address{"feature": "projects/p/locations/global/features/f", "membership": regional}, feature + "/membershipLocation/l"},
	} {
		id, parts, err := test.service.Locate(cloud.Resource{Address: test.given})
		if id != test.want {
			t.Errorf("%v gives %q and %v, want %s", test.given, id, err, test.want)
		}
		if back, err := test.service.Parse(id); back.ID != id || !maps.Equal(back.Address, parts) {
			t.Errorf("%s is read as %+v and %v, want %v", id, back, err, parts)
		}
	}
}

func TestBadAddresses(t *testing.T) {
	clearVariables(t)
	c := New(&Settings{Project: "p"})
	locate := func(s cloud.Service, r cloud.Resource) error {
		_, _, err := s.Locate(r)
		return err
	}
	parse := func(s cloud.Service, id string) error {
		_, err := s.Parse(id)
		return err
	}
	for want, err := range map[string]error{
		"no project is set":        locate(New(&Settings{}).Memberships(), cloud.Resource{Address: address{"membershipId": "m"}}),
		`"../m" is not a name`:     locate(c.Memberships(), cloud.Resource{Address: address{"membershipId": "../m"}}),
		`the key "name"`:           locate(c.Memberships(), cloud.Resource{Address: address{"name": "m"}}),
		"is in another":            locate(c.Policies(), cloud.Resource{Address: address{"membershipId": "projects/p/locations/a/memberships/m", "location": "b"}}),
		"0, 1 or 3":                locate(c.Policies(), cloud.Resource{Address: address{"membershipId": "m", "policyVersion": "2"}}),
		"ABANDON or PREVENT":       locate(c.Features(), cloud.Resource{Options: cloud.Object{"deletion_policy": "KEEP"}}),
		"memberships/NAME":         parse(c.Memberships(), "m"),
		"/membershipLocation/LOCA": parse(c.Features(), "projects/p/locations/global/features/f"),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
	if err := locate(New(nil).Memberships(), cloud.Resource{Address: address{"membershipId": "m"}}); !errors.Is(err, cloud.ErrUnknown) {
		t.Errorf("without settings, got %v", err)
	}
	if id := c.Policies().Moved("google_gke_hub_membership", cloud.Object{"id": "projects/p/locations/l/memberships/m"}); id != "" {
		t.Errorf("a membership moves to the policy %s", id)
	}
}
