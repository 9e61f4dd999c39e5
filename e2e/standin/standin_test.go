package standin

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// send gives the answer's body. If Azure starts an operation, that is under "body", and the path to poll under "poll".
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
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil && !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	if poll := response.Header.Get("Azure-AsyncOperation"); poll != "" {
		answer = Object{"poll": strings.TrimPrefix(poll, server.URL), "body": answer}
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
