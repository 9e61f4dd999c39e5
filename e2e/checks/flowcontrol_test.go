package checks

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

func (d dice) someOrAll(most int, choices ...string) []string {
	if d.chance(0.35) {
		return []string{"*"}
	}
	return d.some(most, choices...)
}

func (d dice) flowRule() object {
	rule := object{"subjects": several(d, 2, func() object {
		return pick(d,
			object{"kind": "User", "user": object{"name": pick(d, with(users, "*", check.ServiceAccountUser("red", "ci"))...)}},
			object{"kind": "Group", "group": object{"name": pick(d, with(groups, "*", "system:authenticated", "system:serviceaccounts:green")...)}},
			object{"kind": "ServiceAccount", "serviceAccount": object{"namespace": pick(d, namespaces...), "name": pick(d, with(accounts, "*")...)}})
	})}
	if d.chance(0.3) {
		rule["nonResourceRules"] = []any{object{"verbs": d.someOrAll(1, "get", "create"), "nonResourceURLs": d.someOrAll(2, "/a", "/a/*", "/b", "/c/", "/c/d", "/*")}}
		if d.chance(0.5) {
			return rule
		}
	}
	rule["resourceRules"] = several(d, 2, func() object {
		r := object{"verbs": d.someOrAll(4, verbs...), "apiGroups": d.someOrAll(2, apiGroups...), "resources": d.someOrAll(3, with(resources, "pods/status", "deployments/scale")...)}
		if d.chance(0.8) {
			r["namespaces"] = d.someOrAll(2, namespaces...)
		}
		r["clusterScope"] = r["namespaces"] == nil || d.chance(0.4)
		return r
	})
	return rule
}

func (d dice) flowSchema(name string) object {
	spec := object{
		// There is no level-6, so the server ignores those schemas.
		"priorityLevelConfiguration": object{"name": pick(d, fmt.Sprint("level-", d.IntN(7)), fmt.Sprint("level-", d.IntN(7)), "workload-low", "exempt")},
		"rules":                      several(d, 2, d.flowRule),
	}
	if d.chance(0.85) {
		spec["matchingPrecedence"] = pick(d, 2, 100, 500, 500, 800, 1000, 5000, 9000, 9500, 9900, 9950, 10000)
	}
	return object{"apiVersion": flowV1, "kind": "FlowSchema", "metadata": object{"name": name}, "spec": spec}
}

func (d dice) level(name string) object {
	limited := object{"limitResponse": pick(d, object{"type": "Reject"}, object{"type": "Queue", "queuing": object{}})}
	for _, key := range []string{"nominalConcurrencyShares", "lendablePercent", "borrowingLimitPercent"} {
		if d.chance(0.7) {
			limited[key] = 1 + d.IntN(90)
		}
	}
	return object{"apiVersion": flowV1, "kind": "PriorityLevelConfiguration", "metadata": object{"name": name}, "spec": object{"type": "Limited", "limited": limited}}
}

// asHTTP gives a request that changes nothing even where it is allowed.
func asHTTP(r check.Request) (method, url string) {
	if r.URL != "" {
		return strings.ToUpper(r.Verb), r.URL
	}
	if url = "/api/v1"; r.APIGroup != "" {
		url = "/apis/" + r.APIGroup + "/v1"
	}
	if r.Namespace != "" {
		url += "/namespaces/" + r.Namespace
	}
	url = path.Join(url, r.Resource, r.Name, r.Subresource)
	switch r.Verb {
	case "get", "list":
		return http.MethodGet, url
	case "watch":
		return http.MethodGet, url + "?watch=true&resourceVersion=none" // The version is refused, so the watch ends at once.
	}
	return map[string]string{"create": "POST", "update": "PUT", "patch": "PATCH", "delete": "DELETE", "deletecollection": "DELETE"}[r.Verb], url + "?dryRun=All"
}

// flowNames gives the names of the server's schemas and levels by UID, once it has taken all the schemas in.
func flowNames(t *testing.T, server *testcluster.Cluster) map[string]string {
	names := map[string]string{}
	harness.Eventually(t, "every schema has a status", func() bool {
		for _, resource := range []string{"prioritylevelconfigurations", "flowschemas"} {
			var list struct {
				Items []struct {
					Metadata struct{ Name, UID string }
					Status   struct{ Conditions []struct{} }
				}
			}
			if err := server.Get("/apis/"+flowV1+"/"+resource, &list); err != nil {
				t.Fatal(err)
			}
			for _, item := range list.Items {
				if names[item.Metadata.UID] = item.Metadata.Name; resource == "flowschemas" && len(item.Status.Conditions) == 0 {
					return false
				}
			}
		}
		return true
	})
	return names
}

func TestClassificationAgreesWithTheHeaders(t *testing.T) {
	server, d := harness.Cluster(t, "--max-requests-inflight=700", "--max-mutating-requests-inflight=277"), newDice()
	var objects []object
	for i := range 6 {
		objects = append(objects, d.level(fmt.Sprint("level-", i)))
	}
	for i := range 50 {
		objects = append(objects, d.flowSchema(fmt.Sprint(pick(d, "a", "h", "z"), "-own-", i)))
	}
	create(t, server, objects...)
	names := flowNames(t, server)

	in, dead := inputOf(t, objects...), map[string]bool{}
	for _, f := range check.Run(in, check.Options{}) {
		if f.Rule == "flowcontrol/never-matches" || f.Rule == "flowcontrol/missing-level" {
			dead[strings.TrimPrefix(f.Object, "FlowSchema/")] = true
		}
	}
	const requests = 2000
	cluster, wrong, own, seen := check.Clusters(in)[0], disagreements{T: t}, 0, map[string]bool{}
	for i := range requests {
		// Some seeds declare schemas that take nearly everything, so every other request is drawn to miss them.
		r := d.request()
		for tries := 0; tries < 100 && strings.Contains(cluster.Classify(r).FlowSchema, "-own-") != (i%2 == 0); tries++ {
			r = d.request()
		}
		method, url := asHTTP(r)
		header := send(t, server, method, url, impersonating(r), nil).Header
		schema, level := names[header.Get("X-Kubernetes-PF-FlowSchema-UID")], names[header.Get("X-Kubernetes-PF-PriorityLevel-UID")]
		if got := cluster.Classify(r); got.FlowSchema != schema || got.PriorityLevel != level || got.Answer != check.Yes || dead[schema] {
			wrong.add("%+v: the server says %q and %q, and we say %+v (never matches: %v)", r, schema, level, got, dead[schema])
		}
		if seen[schema] = true; strings.Contains(schema, "-own-") {
			own++
		}
	}
	wantBothOutcomes(t, "went to a declared schema, not a built-in one", own, requests)
	if t.Logf("%d schemas took requests, and %d were reported as dead", len(seen), len(dead)); len(seen) < 20 || len(dead) < 3 {
		t.Error("too few")
	}

	metrics := string(send(t, server, http.MethodGet, "/metrics", nil, nil).Body)
	for _, l := range cluster.Levels(700 + 277) {
		want := map[string]int{"nominal": l.Seats, "lower": l.Seats - l.Lendable}
		if l.Borrowable != nil {
			want["upper"] = l.Seats + *l.Borrowable
		}
		for limit, seats := range want {
			if line := fmt.Sprintf("apiserver_flowcontrol_%s_limit_seats{priority_level=%q} %d\n", limit, l.Name, seats); !strings.Contains(metrics, line) {
				t.Errorf("the server's metrics lack %s", line)
			}
		}
	}
}
