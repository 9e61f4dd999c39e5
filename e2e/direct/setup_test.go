// Package direct tests the library's own provider as a whole: moving to it, faults in the middle of an apply, and its installation.
// Package kinds has the tests of what it does with objects.
package direct

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func kubectl(t *testing.T, cluster *testcluster.Cluster, args ...string) string {
	t.Helper()
	out, err := cluster.Kubectl("", args...)
	must(t, err)
	return out
}

func says(t *testing.T, out string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(out), " "), text) {
			t.Errorf("the output lacks %q:\n%s", text, out)
		}
	}
}

// uids gives those of the objects of some kinds, by kind, namespace and name.
func uids(t *testing.T, cluster *testcluster.Cluster, kinds string) map[string]string {
	t.Helper()
	var list struct {
		Items []struct {
			Kind     string
			Metadata struct{ Namespace, Name, UID string }
		}
	}
	must(t, json.Unmarshal([]byte(kubectl(t, cluster, "get", kinds, "--all-namespaces", "-o", "json")), &list))
	all := map[string]string{}
	for _, o := range list.Items {
		all[o.Kind+"/"+o.Metadata.Namespace+"/"+o.Metadata.Name] = o.Metadata.UID
	}
	return all
}
