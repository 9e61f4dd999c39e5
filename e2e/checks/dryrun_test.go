package checks

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
	_ "github.com/fleetcdk/fleetcdk/check/cel"
	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/codegen/catalog"
	"github.com/fleetcdk/fleetcdk/internal/testing/randomobject"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

// place is a value inside an object, and a way to replace it.
type place struct {
	path  string
	value any
	set   func(any)
}

func places(path string, value any, set func(any)) []place {
	all := []place{{path, value, set}}
	switch x := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(x)) {
			all = append(all, places(path+"."+key, x[key], func(v any) { x[key] = v })...)
		}
	case []any:
		for i := range x {
			all = append(all, places(fmt.Sprintf("%s[%d]", path, i), x[i], func(v any) { x[i] = v })...)
		}
	}
	return all
}

var oddStrings = []string{
	"", "*", "a", "A", "a b", "a_b", "a/b", "a.b", "-a", "..", "a%", "/x", "/x/*", "/x*", "//", "é", "1d", "90m", "2024-02-30T00:00:00Z", "exempt", "catch-all",
	"User", "Group", "ServiceAccount", "Role", "Exempt", "Queue", "Reject", "Exists", "NotIn", "rbac.authorization.k8s.io",
	strings.Repeat("a", 63), strings.Repeat("a", 64), strings.Repeat("a", 254),
}

// mutate changes one place of an object, but not those that choose the URL, and says how.
func (d dice) mutate(o object) string {
	p := pick(d, slices.DeleteFunc(places("", o, nil), func(p place) bool {
		return slices.Contains([]string{"", ".apiVersion", ".kind", ".metadata", ".metadata.namespace"}, p.path)
	})...)
	changed := pick[any](d, nil, "text", 7.0, true, []any{}, object{}, []any{"a"}, object{"a": "b"})
	if d.chance(0.75) {
		switch x := p.value.(type) {
		case string:
			changed = pick(d, pick(d, oddStrings...), pick(d, oddStrings...), strings.ToUpper(x), x+"x")
		case float64:
			changed = pick(d, -1, 0, 1, 2, 0.5, 101, 10001, 1<<31, 1e8, x+1, x-1)
		case bool:
			changed = !x
		case []any:
			if changed = []any{}; len(x) > 0 {
				changed = pick(d, []any{}, append(slices.Clip(x), x[0]), append(slices.Clip(x), "*"), x[1:])
			}
		case object:
			changed = d.mutateKeys(x)
		}
	}
	p.set(changed)
	return fmt.Sprintf("%s = %.200s", p.path, text(changed))
}

func (d dice) mutateKeys(o object) object {
	if len(o) == 0 || d.chance(0.25) {
		o[pick(d, "extra", "a b", "a/b/c", "user", "limited", "queuing", "nonResourceURLs")] = pick[any](d, "a", object{}, []any{"/a"})
		return o
	}
	key := pick(d, slices.Sorted(maps.Keys(o))...)
	value := o[key]
	if delete(o, key); d.chance(0.25) {
		o[strings.ToUpper(key)] = value
	}
	return o
}

func installHive(t *testing.T, server *testcluster.Cluster) {
	crds, err := testcluster.ReadCRDs(harness.Hive(t))
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Install(crds); err != nil {
		t.Fatal(err)
	}
}

// validObjects gives a source of objects that a server with Hive's kinds accepts.
func (d dice) validObjects() func(name string) object {
	kinds, source := catalog.Kinds(), randomobject.New(*seed)
	return func(name string) object {
		switch d.IntN(6) {
		case 0:
			return d.role(name, pick(d, "", "default"))
		case 1:
			return d.binding(name, pick(d, "", "default"))
		case 2:
			return pick(d, d.flowSchema, d.level)(name)
		}
		source.Density = pick(d, 0.1, 0.3, 0.6)
		return source.Object(pick(d, kinds...), name)
	}
}

// refusalsOf gives the findings that say that the server refuses an object, and whether there is one about a null.
func refusalsOf(in check.Input) (findings []check.Finding, ignoredNull bool) {
	for _, f := range check.Run(in, check.Options{}) {
		if rule, err := check.FindRule(f.Rule); err == nil && rule.Refused {
			findings = append(findings, f)
		}
		ignoredNull = ignoredNull || f.Rule == "schema/ignored-null"
	}
	return findings, ignoredNull
}

func TestRefusalsAgreeWithDryRun(t *testing.T) {
	server, d := harness.Cluster(t), newDice()
	installHive(t, server)
	valid := d.validObjects()

	const trials = 2000
	wrong, refusals, byRule, mutantsTaken := disagreements{T: t}, 0, map[string]int{}, 0
	for i := range trials {
		o, change := plain(t, valid(fmt.Sprint("object-", i))), "unchanged"
		if d.chance(0.8) {
			change = d.mutate(o)
		}
		response := send(t, server, http.MethodPost, collection(o)+"?dryRun=All&fieldValidation=Strict", nil, o)
		refused := response.Status != http.StatusCreated && response.Status != http.StatusConflict // A conflict comes after validation.
		findings, ignoredNull := refusalsOf(inputOf(t, o))
		switch {
		case refused && ignoredNull && len(findings) == 0: // kubectl apply would not send the null.
		case refused != (len(findings) > 0), refused && change == "unchanged":
			wrong.add("%s, %s:\nthe server says %d %.500s\nwe say %v", o["kind"], change, response.Status, response.Body, findings)
		case refused:
			refusals++
			byRule[findings[0].Rule]++
		case change != "unchanged":
			mutantsTaken++
		}
	}
	wantBothOutcomes(t, "were refused", refusals, trials)
	if t.Logf("%d mutants were accepted; refusals by rule: %v", mutantsTaken, byRule); mutantsTaken < trials/10 || len(byRule) < 15 {
		t.Error("too few")
	}
}

// putNull sets one place of an object to null, or gives one of its maps a further key that is null, and says which.
func (d dice) putNull(o object) string {
	p := pick(d, slices.DeleteFunc(places("", o, nil), func(p place) bool {
		return slices.Contains([]string{".apiVersion", ".kind", ".metadata.name", ".metadata.namespace"}, p.path)
	})...)
	if members, ok := p.value.(object); ok && (p.path == "" || p.path == ".metadata" || d.chance(0.7)) {
		key := pick(d, "extra", "a b", "Name")
		members[key] = nil
		return p.path + "." + key
	}
	p.set(nil)
	return p.path
}

// Where kubectl apply takes an object with a null, we raise no error, and warn if the null would stop kubectl create.
// Where neither takes it, we raise one.
func TestNullsAgreeWithApply(t *testing.T) {
	server, d := harness.Cluster(t), newDice()
	installHive(t, server)
	valid := d.validObjects()

	const trials = 600
	var objects []object
	var nulls, documents []string
	for i := range trials {
		o := valid(fmt.Sprint("object-", i))
		for _, key := range []string{"labels", "annotations"} {
			if d.chance(0.3) {
				o["metadata"].(object)[key] = object{"a": "b"}
			}
		}
		o = plain(t, o)
		objects, nulls, documents = append(objects, o), append(nulls, d.putNull(o)), append(documents, text(o))
	}
	// kubectl goes on after a refusal, and names the objects that were taken.
	taken, failure := server.Kubectl(strings.Join(documents, "\n"), "apply", "--dry-run=server", "-o", "name", "-f", "-")
	wrong, outcomes := disagreements{T: t}, map[[2]bool]int{}
	for i, o := range objects {
		applied := strings.Contains(taken, fmt.Sprint("/object-", i, "\n"))
		created := send(t, server, http.MethodPost, collection(o)+"?dryRun=All&fieldValidation=Strict", nil, o).Status == http.StatusCreated
		findings, ignoredNull := refusalsOf(inputOf(t, o))
		if outcomes[[2]bool{applied, created}]++; (applied || created) == (len(findings) > 0) || applied && !created && !ignoredNull {
			wrong.add("%s with null at %s: applied %t, created %t, warned %t; we say %v", o["kind"], nulls[i], applied, created, ignoredNull, findings)
		}
	}
	if t.Logf("applied and created: %v", outcomes); min(outcomes[[2]bool{true, true}], outcomes[[2]bool{true, false}], outcomes[[2]bool{}]) < trials/10 {
		t.Errorf("one outcome is too rare: %.500v", failure)
	}
}
