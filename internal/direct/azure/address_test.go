package azure

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

func connectionNamed(name string) cloud.Resource {
	return cloud.Resource{
		Address: map[string]string{resourceGroup: "g", "scopeName": "p", "name": name},
		Options: cloud.Object{"type": namespace + "/privateLinkScopes/privateEndpointConnections"},
	}
}

// A name is refused, or leads to the one resource that an import would find again.
func FuzzAddress(f *testing.F) {
	for _, name := range []string{"a", "a b?c#d%2F", "{name}", "", "..", "a/b"} {
		f.Add(name)
	}
	service := New(&Settings{SubscriptionID: "s"}).Resources()
	f.Fuzz(func(t *testing.T, name string) {
		id, parts, err := service.Locate(connectionNamed(name))
		if refused := strings.Trim(name, ".") == "" || strings.Contains(name, "/"); refused != (err != nil) {
			t.Fatalf("%q gives %q, %v", name, id, err)
		} else if refused {
			return
		}
		if want := "/subscriptions/s/resourceGroups/g/providers/" + namespace + "/privateLinkScopes/p/privateEndpointConnections/" + name; id != want {
			t.Errorf("the ID is %q, want %q", id, want)
		}
		if r, err := service.Parse(strings.Replace(id, "resourceGroups", "resourcegroups", 1)); err != nil || r.ID != id || !maps.Equal(r.Address, parts) {
			t.Errorf("%q is read as %+v, %v", id, r, err)
		}
	})
}

// None of these gets as far as a request.
func TestBadSettings(t *testing.T) {
	for _, name := range []string{"ARM_SUBSCRIPTION_ID", "ARM_CLIENT_SECRET", "ARM_CLIENT_CERTIFICATE", "AZURE_AUTHORITY_HOST"} {
		t.Setenv(name, "")
	}
	for want, s := range map[string]Settings{
		"ClientId needs a ClientSecret":  {ClientID: "c"},
		`"mars" is none of`:              {Environment: "mars", ClientSecret: "hush"},
		"AZURE_AUTHORITY_HOST":           {Endpoint: "https://arm.invalid", ClientSecret: "hush"},
		"not in base64":                  {ClientCertificate: "hush!"},
		"reading the client certificate": {ClientCertificate: "aHVzaA=="},
	} {
		if _, err := New(&s).connect(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, _, err := New(&Settings{}).Resources().Locate(connectionNamed("a")); err == nil || !strings.Contains(err.Error(), "ARM_SUBSCRIPTION_ID") {
		t.Errorf("with no subscription: %v", err)
	}
	if _, _, err := New(nil).Resources().Locate(connectionNamed("a")); !errors.Is(err, cloud.ErrUnknown) {
		t.Errorf("with unknown settings: %v", err)
	}
}
