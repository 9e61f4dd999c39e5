package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
)

// discovery is the discovery document of one version of GKE Hub.
type discovery struct {
	collection
	Version    string
	Parameters map[string]*schema
	Schemas    map[string]*schema
}

type collection struct {
	Resources map[string]collection
	Methods   map[string]*method
}

type method struct {
	ID, HTTPMethod, FlatPath string
	Parameters               map[string]*schema
	Request                  *schema
}

// discoveries reads, by version, the documents that come with Google's Go client.
var discoveries = sync.OnceValues(func() (map[string]*discovery, error) {
	_, file, _, _ := runtime.Caller(0)
	list := exec.Command("go", "list", "-find", "-f", "{{.Dir}}", "google.golang.org/api/gkehub/v1", "google.golang.org/api/gkehub/v1beta1")
	list.Dir, list.Stderr = filepath.Join(filepath.Dir(file), "..", ".."), os.Stderr
	dirs, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("looking for Google's client: %w", err)
	}
	documents := map[string]*discovery{}
	for dir := range strings.Lines(string(dirs)) {
		data, err := os.ReadFile(filepath.Join(strings.TrimSpace(dir), "gkehub-api.json"))
		if err != nil {
			return nil, err
		}
		var d discovery
		if err := json.Unmarshal(data, &d); err != nil {
			return nil, err
		}
		documents[d.Version] = &d
	}
	return documents, nil
})

var pathParameter = regexp.MustCompile(`\{\w+\}`)

func (c collection) route(httpMethod, path string) *method {
	for _, m := range c.Methods {
		if m.HTTPMethod == httpMethod && regexp.MustCompile("^/"+pathParameter.ReplaceAllString(m.FlatPath, "[^/:]+")+"$").MatchString(path) {
			return m
		}
	}
	for _, inner := range c.Resources {
		if m := inner.route(httpMethod, path); m != nil {
			return m
		}
	}
	return nil
}

// hubCall is a request that its discovery document allows.
type hubCall struct {
	call
	api *discovery
	// method is as in "memberships.create".
	method string
	// input is the body as the service reads it, and schema describes it.
	input  Object
	schema *schema
}

func (d *discovery) check(c call) (hubCall, error) {
	m := d.route(c.Method, c.URL.Path)
	if m == nil {
		return hubCall{}, errNoRoute
	}
	h := hubCall{call: c, api: d, method: strings.TrimPrefix(m.ID, "gkehub.projects.locations."), schema: m.Request}
	if err := d.checkQuery(m, c.URL.Query()); err != nil {
		return h, err
	}
	if m.Request == nil {
		_, err := object(nil).accept(c.body)
		return h, err
	}
	var err error
	h.input, err = d.shape(m.Request).accept(c.body)
	return h, err
}

func (d *discovery) checkQuery(m *method, query url.Values) error {
	known := maps.Clone(d.Parameters)
	maps.Copy(known, m.Parameters)
	for name, values := range query {
		p := cmp.Or(known[name], known[camelCase(name)])
		if p == nil || p.Location != "query" || len(values) > 1 {
			return fmt.Errorf("%s has no query parameter %q, or takes it only once", m.ID, name)
		}
		var value any = values[0]
		if p.Type != "string" {
			_ = json.Unmarshal([]byte(values[0]), &value) // Other text stays a string, which the shape refuses.
		}
		if _, err := d.shape(p)(name, value); err != nil {
			return err
		}
	}
	for name, p := range m.Parameters {
		if p.Location == "query" && p.is("Required") && !query.Has(name) {
			return fmt.Errorf("the query parameter %s is required", name)
		}
	}
	return nil
}
