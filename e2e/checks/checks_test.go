// Package checks holds the checks against the real API server, Terraform and cdktf.
package checks

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/codegen/catalog"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

const (
	rbacV1 = "rbac.authorization.k8s.io/v1"
	flowV1 = "flowcontrol.apiserver.k8s.io/v1"
)

var seed = flag.Uint64("seed", 1, "the seed of the differential tests")

type object = map[string]any

// dice makes seeded choices.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(*seed, 0))} }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) chance(p float64) bool { return d.Float64() < p }

// several gives from one to most values.
func several[T any](d dice, most int, next func() T) (values []T) {
	for range 1 + d.IntN(most) {
		values = append(values, next())
	}
	return values
}

func (d dice) some(most int, choices ...string) []string {
	return several(d, most, func() string { return pick(d, choices...) })
}

// plain gives a value as encoding/json reads it.
func plain(t testing.TB, value any) (result object) {
	t.Helper()
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func text(value any) string {
	data, _ := json.Marshal(value) // Tests pass JSON values.
	return string(data)
}

func inputOf(t testing.TB, objects ...object) check.Input {
	in := check.Input{Kinds: catalog.Kind}
	for _, o := range objects {
		in.Documents = append(in.Documents, check.Document{Value: plain(t, o)})
	}
	return in
}

// collection gives the path at which an object is created.
func collection(o object) string {
	apiVersion, kind := o["apiVersion"].(string), o["kind"].(string)
	plural := strings.ToLower(kind) + "s"
	if r := catalog.Kind(apiVersion, kind); r != nil {
		plural = r.Kubernetes.Plural
	}
	if namespace, ok := o["metadata"].(object)["namespace"].(string); ok {
		plural = "namespaces/" + namespace + "/" + plural
	}
	if apiVersion == "v1" {
		return "/api/v1/" + plural
	}
	return "/apis/" + apiVersion + "/" + plural
}

func send(t testing.TB, server *testcluster.Cluster, method, path string, header http.Header, body any) *testcluster.Response {
	t.Helper()
	response, err := server.Do(method, path, header, body)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

func create(t testing.TB, server *testcluster.Cluster, objects ...object) {
	t.Helper()
	for _, o := range objects {
		if response := send(t, server, http.MethodPost, collection(o), nil, o); response.Status != http.StatusCreated {
			t.Fatalf("creating %s: %s", text(o), response.Body)
		}
	}
}

// disagreements fails a test at the twentieth.
type disagreements struct {
	*testing.T
	count int
}

func (d *disagreements) add(format string, args ...any) {
	d.Helper()
	d.Errorf(format, args...)
	if d.count++; d.count == 20 {
		d.FailNow()
	}
}

func wantBothOutcomes(t *testing.T, what string, some, all int) {
	t.Helper()
	t.Logf("%d of %d %s", some, all, what)
	if some < all/4 || some > all*3/4 {
		t.Errorf("%d of %d %s: one outcome is too rare", some, all, what)
	}
}
