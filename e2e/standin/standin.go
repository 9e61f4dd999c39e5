// Package standin plays Azure Resource Manager and Google's GKE Hub on loopback, so that the real
// azurerm and google providers, and our own, can run without a cloud. It follows Azure's REST specs and
// the discovery documents in Google's Go client, refuses the fields and routes that they lack, and forwards nothing anywhere.
//
// Every cluster and resource group exists, nothing is installed, and an operation is done at once
// unless a test injects a Fault.
package standin

import (
	"encoding/pem"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// The account that Env signs the providers in to.
const (
	Subscription = "00000000-0000-0000-0000-000000000001"
	Project      = "fleet-host"
	// ProjectNumber is how Google spells Project in the keys of a feature's membershipSpecs.
	ProjectNumber = "123456789012"

	tenant      = "00000000-0000-0000-0000-000000000002"
	client      = "00000000-0000-0000-0000-000000000003"
	googleToken = "stand-in-token"
	timestamp   = "2026-01-02T03:04:05Z"
)

// Object is a JSON object.
type Object = map[string]any

// Request is a change that the stand-in accepted. A resource in an ARM template appears as the
// PUT that Resource Manager makes of it, with the template's expressions evaluated.
type Request struct {
	Method string
	// ID is an Azure resource ID, or a Google resource name with any ":verb" after it.
	ID string
	// Query is nil for a resource in a template.
	Query url.Values
	Body  Object
}

// Server is a running stand-in.
type Server struct {
	azure, google *httptest.Server
	certificate   string
	hubAPIs       map[string]*discovery // by version

	mu        sync.Mutex
	resources map[string]Object // by lower-case ID
	templates map[string]Object // by lower-case deployment ID
	policies  map[string]Object // by membership name
	secrets   map[string]string // by lower-case Key Vault secret ID
	requests  []Request
	refusals  []string

	faults     []*injected
	meetings   []*meeting
	operations []*operation
	requestIDs map[string]*operation
	serial     int // counts what the stand-in has had to name
	stopped    chan struct{}
}

// Start runs a stand-in until the test ends. The test fails if the stand-in refused a request as malformed,
// or if no request met an injected Fault.
func Start(t testing.TB) *Server {
	t.Helper()
	hubAPIs, err := discoveries()
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{
		hubAPIs:     hubAPIs,
		certificate: filepath.Join(t.TempDir(), "stand-in.pem"),
		resources:   map[string]Object{},
		templates:   map[string]Object{},
		policies:    map[string]Object{},
		secrets:     map[string]string{},
		requestIDs:  map[string]*operation{},
		stopped:     make(chan struct{}),
	}
	s.azure = httptest.NewTLSServer(s.handler(azureID, s.serveAzure, azureError))
	s.google = httptest.NewServer(s.handler(googleID, s.serveGoogle, googleError))
	t.Cleanup(func() {
		close(s.stopped)
		s.azure.Close()
		s.google.Close()
		for _, refusal := range s.TakeRefusals() {
			t.Errorf("the stand-in refused %s", refusal)
		}
		for _, f := range s.faults {
			if f.used == 0 {
				t.Errorf("no request met the fault %+v", f.Fault)
			}
		}
	})
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.azure.Certificate().Raw})
	if err := os.WriteFile(s.certificate, certificate, 0o600); err != nil {
		t.Fatal(err)
	}
	return s
}

// Env gives the NAME=value entries that point azurerm, google and our own provider at the stand-in.
// They also make the stand-in the proxy for every other host, and it refuses them all.
func (s *Server) Env() []string {
	return []string{
		"SSL_CERT_FILE=" + s.certificate,
		"HTTPS_PROXY=" + s.google.URL, "https_proxy=" + s.google.URL,
		"HTTP_PROXY=" + s.google.URL, "http_proxy=" + s.google.URL,
		"NO_PROXY=127.0.0.1,localhost", "no_proxy=127.0.0.1,localhost",

		"ARM_METADATA_HOSTNAME=" + s.azure.Listener.Addr().String(),
		"FLEETCDK_AZURE_ENDPOINT=" + s.azure.URL,
		"AZURE_AUTHORITY_HOST=" + s.azure.URL,
		"ARM_SUBSCRIPTION_ID=" + Subscription,
		"ARM_TENANT_ID=" + tenant,
		"ARM_CLIENT_ID=" + client,
		"ARM_CLIENT_SECRET=" + clientSecret,
		"ARM_USE_CLI=false", "ARM_USE_MSI=false", "ARM_USE_OIDC=false", "ARM_USE_AKS_WORKLOAD_IDENTITY=false",
		"ARM_PROVIDER_ENHANCED_VALIDATION=false",
		"ARM_RESOURCE_PROVIDER_REGISTRATIONS=none",

		"GCE_METADATA_HOST=" + s.google.Listener.Addr().String(),
		"GOOGLE_PROJECT=" + Project,
		"GOOGLE_OAUTH_ACCESS_TOKEN=" + googleToken,
		"GOOGLE_GKE_HUB_CUSTOM_ENDPOINT=" + s.google.URL + "/v1/",
		"GOOGLE_GKE_HUB2_CUSTOM_ENDPOINT=" + s.google.URL + "/v1/",
	}
}

// Requests lists the accepted changes, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// TakeRefusals returns the requests that were refused as malformed, and stops them from failing the test.
func (s *Server) TakeRefusals() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	refusals := s.refusals
	s.refusals = nil
	return refusals
}
