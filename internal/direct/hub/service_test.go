package hub

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// exchange is a request that must come next, as its method and the start of its path, and the answer. The status 0 drops the connection.
type exchange struct {
	request string
	status  int
	answer  string
}

// script is a service that plays those exchanges, all of which must take place.
type script struct {
	*Client
	mu       sync.Mutex
	requests []*http.Request
}

func play(t *testing.T, exchanges ...exchange) *script {
	clearVariables(t)
	s := &script{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		i := len(s.requests)
		s.requests = append(s.requests, r)
		switch got := r.Method + " " + r.URL.Path; {
		case i >= len(exchanges) || !strings.HasPrefix(got, exchanges[i].request):
			t.Errorf("request %d is %s", i, got)
			w.WriteHeader(http.StatusBadRequest)
		case exchanges[i].status == 0:
			panic(http.ErrAbortHandler)
		default:
			w.WriteHeader(exchanges[i].status)
			fmt.Fprint(w, exchanges[i].answer)
		}
	}))
	t.Cleanup(func() {
		if server.Close(); len(s.requests) < len(exchanges) {
			t.Errorf("no request came for %v", exchanges[len(s.requests):])
		}
	})
	t.Setenv("GCE_METADATA_HOST", server.Listener.Addr().String()) // So a probe would be a request too many.
	s.Client = New(&Settings{AccessToken: "token", BillingProject: "bill", Endpoint: server.URL + "/v1/"})
	return s
}

func (s *script) request(i int) *http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[i]
}

func resource(t *testing.T, service cloud.Service, id, body string) cloud.Resource {
	r, err := service.Parse(id)
	if err != nil {
		t.Fatal(err)
	}
	r.Body = object(t, body)
	return r
}

const (
	member   = "projects/p/locations/global/memberships/m"
	settings = "projects/p/locations/global/features/f/membershipId/m"
	done     = `{"done":true}`
)

func TestACreateWhoseAnswerIsLostKeepsItsRequestID(t *testing.T) {
	s := play(t, exchange{"GET /v1/", 404, ""}, exchange{"POST /v1/", 0, ""}, exchange{"POST /v1/", 200, `{"name":"op"}`},
		exchange{"GET /v1/op", 503, ""}, exchange{"GET /v1/op", 200, done}, exchange{"GET /v1/" + member, 200, `{"uniqueId":"u"}`}, exchange{"GET /v1beta1/", 200, "{}"})
	if answer, err := s.Memberships().Create(t.Context(), resource(t, s.Memberships(), member, "{}")); err != nil || answer["uniqueId"] != "u" {
		t.Fatalf("got %v and %v", answer, err)
	}
	if first, second := s.request(1).URL.Query().Get("requestId"), s.request(2).URL.Query().Get("requestId"); first == "" || first != second {
		t.Errorf("the requests have the IDs %q and %q", first, second)
	}
	if header := s.request(1).Header; header.Get("Authorization") != "Bearer token" || header.Get("X-Goog-User-Project") != "bill" {
		t.Errorf("the headers are %v", header)
	}
}

func TestACreateThatLosesARaceTakesNothing(t *testing.T) {
	s := play(t, exchange{"GET", 404, ""}, exchange{"POST", 409, `{"error":{"code":409,"status":"ALREADY_EXISTS","message":"taken"}}`})
	if answer, err := s.Memberships().Create(t.Context(), resource(t, s.Memberships(), member, "{}")); answer != nil || !errors.Is(err, cloud.ErrExists) {
		t.Errorf("got %v and %v", answer, err)
	}
}

func TestAnOperationThatCannotBeFoundIsNoDelete(t *testing.T) {
	s := play(t, exchange{"DELETE", 200, `{"name":"op"}`}, exchange{"GET /v1/op", 404, ""})
	if err := s.Memberships().Delete(t.Context(), resource(t, s.Memberships(), member, "{}")); !strings.Contains(fmt.Sprint(err), "may still be running") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAnInfrastructureTypeNeedsV1beta1(t *testing.T) {
	for body, fails := range map[string]bool{`{}`: false, `{"infrastructureType":"ON_PREM"}`: true} {
		s := play(t, exchange{"GET /v1/", 200, "{}"}, exchange{"GET /v1beta1/", 404, ""})
		if answer, err := s.Memberships().Get(t.Context(), resource(t, s.Memberships(), member, body)); (err != nil) != fails || (answer == nil) != fails {
			t.Errorf("%s gives %v and %v", body, answer, err)
		}
	}
}

func TestManifestsAreKeptOnlyForTheSameMembership(t *testing.T) {
	for uniqueID, want := range map[string]string{"old": "yaml", "new": ""} {
		s := play(t, exchange{"GET /v1/", 200, `{"uniqueId":"` + uniqueID + `"}`}, exchange{"GET /v1beta1/", 200, "{}"})
		r := resource(t, s.Memberships(), member, `{"endpoint":{"kubernetesResource":{}}}`)
		r.Output = object(t, `{"uniqueId":"old","endpoint":{"kubernetesResource":{"connectResources":[{"manifest":"yaml"}]}}}`)
		if answer, err := s.Memberships().Get(t.Context(), r); err != nil || fields.Text(answer, "endpoint", "kubernetesResource", "connectResources", "0", "manifest") != want {
			t.Errorf("%s gives %v and %v", uniqueID, answer, err)
		}
	}
}

func TestAPolicyWhoseAnswerIsLostIsSet(t *testing.T) {
	const bindings = `"bindings":[{"role":"r","members":["a"]}]`
	s := play(t, exchange{"POST", 0, ""}, exchange{"POST", 409, ""}, exchange{"GET", 200, `{"etag":"new",` + bindings + `}`})
	r := resource(t, s.Policies(), member, "{"+bindings+"}")
	r.Output = cloud.Object{"etag": "old"}
	if answer, err := s.Policies().Update(t.Context(), r, nil); err != nil || answer["etag"] != "new" {
		t.Errorf("got %v and %v", answer, err)
	}
}

func TestACreateWritesOnlyOverInheritedSettings(t *testing.T) {
	feature := func(origin string) exchange {
		return exchange{"GET", 200, `{"membershipSpecs":{"projects/1/locations/global/memberships/m":{"mesh":{"management":"x"},"origin":{"type":"` + origin + `"}}}}`}
	}
	for want, exchanges := range map[string][]exchange{
		"<nil>":                 {feature("FLEET"), {"PATCH", 200, done}, feature("USER")},
		cloud.ErrExists.Error(): {feature("USER")},
		"must be enabled first": {{"GET", 404, ""}},
	} {
		s := play(t, exchanges...)
		if _, err := s.Features().Create(t.Context(), resource(t, s.Features(), settings, `{"mesh":{"management":"y"}}`)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestADeletionPolicySendsNothing(t *testing.T) {
	s := play(t)
	for policy, fails := range map[string]bool{"ABANDON": false, "PREVENT": true} {
		r := resource(t, s.Features(), settings, "{}")
		r.Options = cloud.Object{"deletion_policy": policy}
		if err := s.Features().Delete(t.Context(), r); (err != nil) != fails {
			t.Errorf("%s gives %v", policy, err)
		}
	}
}
