package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	group     = "/subscriptions/" + Subscription + "/resourceGroups/rg"
	onCluster = group + "/providers/Microsoft.Kubernetes/connectedClusters/c/providers/" + namespace
)

func send(t *testing.T, s *Server, method, path, body string) (status int, answer Object) {
	t.Helper()
	server, token := s.azure, azureToken
	if strings.HasPrefix(path, "/v1") {
		server, token = s.google, googleToken
	}
	request, err := http.NewRequest(method, server.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, answer
}

// attempt is a request, and part of its refusal if it earns one.
type attempt struct{ method, path, body, refusal string }

func assertRefusals(t *testing.T, s *Server, attempts []attempt) {
	t.Helper()
	for _, c := range attempts {
		status, _ := send(t, s, c.method, c.path, c.body)
		refusals := strings.Join(s.TakeRefusals(), "\n")
		if (status >= 300) != (c.refusal != "") || !strings.Contains(refusals, c.refusal) {
			t.Errorf("%s %s %s: got %d %q, want the refusal %q", c.method, c.path, c.body, status, refusals, c.refusal)
		}
	}
}

// expect sends a request, and compares the parts of the answer at dotted paths with JSON: path, JSON, path, JSON and so on.
func expect(t *testing.T, s *Server, method, path, body string, wants ...string) Object {
	t.Helper()
	_, answer := send(t, s, method, path, body)
	for pair := range slices.Chunk(wants, 2) {
		var want any
		if err := json.Unmarshal([]byte(pair[1]), &want); err != nil {
			t.Fatal(err)
		}
		if got := At(answer, strings.Split(pair[0], ".")...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s %s: %s is %v, want %v, in %v", method, path, pair[0], got, want, answer)
		}
	}
	return answer
}

func deploymentOf(mode, properties string) string {
	return fmt.Sprintf(`{"properties":{"mode":%q,"template":{
		"$schema":"https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#","contentVersion":"1.0.0.0",
		"resources":[{"type":"%s/extensions","apiVersion":"2023-05-01","name":"e","scope":"Microsoft.Kubernetes/connectedClusters/c","properties":%s}]}}}`,
		mode, namespace, properties)
}

func TestRefusesWhatTheSpecsLack(t *testing.T) {
	const (
		extension  = onCluster + "/extensions/e?api-version=2024-11-01"
		flux       = onCluster + "/fluxConfigurations/f?api-version="
		deployment = group + "/providers/Microsoft.Resources/deployments/d?api-version=2020-06-01"
	)
	assertRefusals(t, Start(t), []attempt{
		{"PUT", extension, `{"properties":{"version":"1"}}`, ""},
		{"PUT", extension, `{"properties":{"versions":"1"}}`, `no field "versions"`},
		{"PUT", extension, `{"properties":{"version":1}}`, "must be a string"},
		{"PUT", extension, `{"properties":{},"plan":{"name":"n","product":"p"}}`, "publisher is required"},
		{"PATCH", extension, `{"properties":{"extensionType":"x"}}`, `no field "extensionType"`},
		{"PUT", flux + "2025-04-01", `{"properties":{"gitRepository":{"provider":"Azure"}}}`, ""},
		{"PUT", flux + "2023-05-01", `{"properties":{"gitRepository":{"provider":"Azure"}}}`, `no field "provider"`},
		{"PUT", flux + "2023-05-01", `{"properties":{"namespace":"other"}}`, "cannot change"},
		{"PUT", flux + "2019-01-01", `{"properties":{}}`, "no API version"},
		{"GET", onCluster + "/widgets/w?api-version=2023-05-01", "", "no such route"},
		{"PUT", deployment, deploymentOf("Incremental", `{"version":"[[1]"}`), ""},
		{"PUT", deployment, deploymentOf("Incremental", `{"version":"[1]"}`), "in the expression"},
		{"PUT", deployment, deploymentOf("Incremental", `{"release":"x"}`), `no field "release"`},
		{"PUT", deployment, deploymentOf("Incremental", `{"configurationSettings":{"copy":"x"}}`), "starts a loop"},
		{"PUT", deployment, deploymentOf("Complete", `{}`), "mode must be"},
	})
}

func TestSecretsAreRecordedButNotReturned(t *testing.T) {
	s := Start(t)
	_, answer := send(t, s, "PUT", onCluster+"/extensions/e?api-version=2023-05-01", `{"properties":{"configurationProtectedSettings":{"k":"v"}}}`)
	if got := At(answer, "properties", "configurationProtectedSettings"); got != nil {
		t.Errorf("the response holds %v", got)
	}
	if got := At(s.Requests()[0].Body, "properties", "configurationProtectedSettings", "k"); got != "v" {
		t.Errorf("the recorded request holds %v", got)
	}
}

func TestExpressions(t *testing.T) {
	d := deployment{group: group, parameters: Object{"p": Object{"text": "[raw()]"}}}
	for source, want := range map[string]any{
		"[[test value]":                   "[test value]",
		"[test] value":                    "[test] value",
		"[concat('it''s', ' (a), b')]":    "it's (a), b",
		"[parameters('p').text]":          "[raw()]",
		"[resourceGroup().location]":      Location,
		"[resourceId('A/b/c', 'x', 'y')]": group + "/providers/A/b/x/c/y",

		"[union(parameters('p'), createObject('k', 'v'))]": Object{"text": "[raw()]", "k": "v"},

		"[parameters('p').missing]":  nil,
		"[concat('a' 'b')]":          nil,
		"[concat('a')) ]":            nil,
		"[resourceId('A/b/c', 'x')]": nil,
		"[]":                         nil,
	} {
		got, err := d.evaluate(source)
		if (err != nil) != (want == nil) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v, %v; want %v", source, got, err, want)
		}
	}
}
