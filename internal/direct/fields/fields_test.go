package fields

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/json"
)

// parse reads JSON in which ' stands for ", and ^ for an escaped one.
func parse(t *testing.T, text string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(strings.NewReplacer("'", `"`, "^", `\"`).Replace(text)), &object); err != nil {
		t.Fatal(err)
	}
	return object
}

func want(t *testing.T, got any, text string) {
	t.Helper()
	if diff := cmp.Diff(parse(t, "{'v': "+text+"}")["v"], got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func entry(manager, operation, fields string) string {
	return "{'manager': '" + manager + "', 'operation': '" + operation + "', 'fieldsV1': " + fields + "}"
}

func object(t *testing.T, spec string, entries ...string) map[string]any {
	return parse(t, "{'metadata': {'managedFields': ["+strings.Join(entries, ",")+"]}, 'spec': "+spec+"}")
}

func TestDrift(t *testing.T) {
	const port = "{'f:ports': {'k:{^port^:80,^protocol^:^TCP^}': {'.': {}, 'f:port': {}, 'f:name': {}}}}"
	for name, c := range map[string]struct{ manifest, owned, applied, live, want string }{
		"spelling and defaults are none": {"{'cpu': '0.5', 'off': false}", "{'f:cpu': {}}", "{'cpu': '500m', 'n': 1}", "{'cpu': '500m', 'n': 1}", "{'cpu': '0.5', 'off': false}"},
		"only the changed field":         {"{'cpu': '0.5', 'a': 1}", "{'f:cpu': {}, 'f:a': {}}", "{'cpu': '500m', 'a': 1, 'b': 1}", "{'cpu': '500m', 'a': 2, 'b': 1}", "{'cpu': '0.5', 'a': 2}"},
		"a removed field":                {"{'a': 1, 'b': 1}", "{'f:a': {}, 'f:b': {}}", "{'a': 1, 'b': 1}", "{'b': 1}", "{'b': 1}"},
		"a default in a whole value":     {"{'s': {}}", "{'f:s': {}}", "{'s': {'mode': 'a'}}", "{'s': {'mode': 'b'}}", "{'s': {'mode': 'b'}}"},
		"an item added to a whole list":  {"{'l': [{'cpu': '0.5'}]}", "{'f:l': {}}", "{'l': [{'cpu': '500m'}]}", "{'l': [{'cpu': '1'}, {'cpu': '500m'}]}", "{'l': [{'cpu': '1'}, {'cpu': '0.5'}]}"},
		"a merged list, with a key left to its default": {
			"{'ports': [{'port': 80, 'name': 'a'}]}", port,
			"{'ports': [{'port': 80, 'protocol': 'UDP'}, {'port': 80, 'protocol': 'TCP', 'name': 'a'}]}",
			"{'ports': [{'port': 80, 'protocol': 'UDP'}, {'port': 80, 'protocol': 'TCP', 'name': 'b'}]}", "{'ports': [{'port': 80, 'name': 'b'}]}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			applied := object(t, c.applied, entry("us", "Apply", "{'f:spec': "+c.owned+"}"))
			want(t, Drift(parse(t, "{'spec': "+c.manifest+"}"), applied, object(t, c.live), "us")["spec"], c.want)
		})
	}
}

func TestGuessKnowsQuantitiesAndDroppedZeros(t *testing.T) {
	got := Guess(parse(t, "{'spec': {'cpu': '0.5', 'memory': '2Gi', 'off': false, 'on': true}}"), object(t, "{'cpu': '500m', 'memory': '1Gi', 'theirs': 1}"))
	want(t, got["spec"], "{'cpu': '500m', 'memory': '2Gi', 'on': true, 'theirs': 1}")
}

func TestEmptyingKeepsWhatOthersOwn(t *testing.T) {
	live := object(t, "{'selector': {'a': 1, 'b': 2}}", entry("us", "Apply", "{'f:spec': {'f:selector': {'f:a': {}}}}"), entry("them", "Update", "{'f:spec': {'f:selector': {'f:b': {}}}}"))
	manifest := parse(t, "{'spec': {'selector': {}}}")
	want(t, Unemptied(manifest, live, "us"), "{'spec': {'selector': {'a': 1}}}")
	want(t, Emptied(manifest, nil, live, "us")["spec"], "{'selector': {'b': 2}}")
}

func TestChangesOfOwner(t *testing.T) {
	ours, theirs := entry("us", "Apply", "{'f:spec': {'f:a': {}}}"), entry("them", "Update", "{'f:spec': {'f:a': {}, 'f:b': {}}}")
	live := object(t, "{'a': 1, 'b': 2, 'c': 3}", ours, theirs)
	want(t, Owned(live, "them"), "{'spec': {'a': 1, 'b': 2}}")
	want(t, Handed(live, "them", "us"), "["+entry("us", "Apply", "{'f:spec': {'f:a': {}, 'f:b': {}}}")+"]")
	want(t, Unshared(live, "us"), "["+ours+","+entry("them", "Update", "{'f:spec': {'f:b': {}}}")+"]")
	want(t, Disowned(live, "us"), "["+theirs+"]")
}

// A digest is stored in the state. Another one would cost a dry run for each object, and hide nothing.
func TestDigestIgnoresOnlyWhatTheServerWrites(t *testing.T) {
	digest := Digest(parse(t, "{'metadata': {'name': 'a'}}"))
	if Digest(parse(t, "{'metadata': {'name': 'a', 'resourceVersion': '2'}, 'status': {'a': 1}}")) != digest ||
		Digest(parse(t, "{'metadata': {'name': 'a', 'labels': {'a': 'b'}}}")) == digest {
		t.Error("the digest follows the wrong fields")
	}
}

func TestQuotesFindsASecretInEachForm(t *testing.T) {
	secret := parse(t, "{'apiVersion': 'v1', 'kind': 'Secret', 'data': {'a': 'aHVudGVyMg=='}, 'stringData': {'b': 'x^swordfish'}}")
	for message, quotes := range map[string]bool{
		"bad aHVudGVyMg==": true, "bad hunter2": true, "[104 117 110 116 101 114 50]": true, `"x\\\"swordfish"`: true, "eCJzd29yZGZpc2g=": true,
		"data[a]: too long": false,
	} {
		if Quotes(message, secret) != quotes {
			t.Errorf("%q: want %v", message, quotes)
		}
	}
}
