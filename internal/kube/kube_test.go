package kube

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/util/validation"
)

var forms = map[string]struct {
	ours   Form
	theirs func(string) []string
}{
	"DNSLabel":     {DNSLabel, validation.IsDNS1123Label},
	"DNSSubdomain": {DNSSubdomain, validation.IsDNS1123Subdomain},
	"ServiceName":  {ServiceName, validation.IsDNS1035Label},
	"PathSegment":  {PathSegment, path.IsValidPathSegmentName},
	"LabelValue":   {LabelValue, validation.IsValidLabelValue},
	"LabelKey":     {LabelKey, validation.IsQualifiedName},
}

// validAs gives the forms that a name has, on which we and apimachinery must agree.
func validAs(t *testing.T, name string) (valid []string) {
	for form, f := range forms {
		problems := f.theirs(name)
		if f.ours.Valid(name) != (len(problems) == 0) {
			t.Fatalf("%q as a %s: apimachinery says %v", name, form, problems)
		}
		if len(problems) == 0 {
			valid = append(valid, form)
		}
	}
	return valid
}

func TestNamesAgreeWithApimachinery(t *testing.T) {
	const trials = 5000
	pieces := []string{"a", "a", "z", "0", "9", "A", "-", "_", ".", "/", "%", "é", "\n", strings.Repeat("a", 62), strings.Repeat("b.", 126)}
	random, counts := rand.New(rand.NewPCG(1, 0)), map[string]int{}
	for range trials {
		name := ""
		for range random.IntN(5) {
			name += pieces[random.IntN(len(pieces))]
		}
		for _, form := range validAs(t, name) {
			counts[form]++
		}
	}
	for form := range forms {
		if counts[form] < trials/20 || counts[form] > trials*19/20 {
			t.Errorf("%d of %d names were a valid %s", counts[form], trials, form)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"", "a", "..", "a.b/C_d", "/a", "a/", "1a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) { validAs(t, name) })
}

func TestPaths(t *testing.T) {
	base := make(Path, 0, 9).Then("spec").Then("rules")
	first, second := base.Then(0).Then("a-b"), base.Then(Verbatim("*")).Then("example.com/tier").Then("")
	if got, want := fmt.Sprint(first, " ", second, first.Keys()), `spec.rules[0].a-b spec.rules.*["example.com/tier"][""] [spec rules 0 a-b]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
