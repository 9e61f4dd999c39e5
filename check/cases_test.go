package check_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/inputs"
)

// read takes Kubernetes objects and Terraform's JSON, both written as YAML.
func read(t testing.TB, text string) check.Input {
	t.Helper()
	set, err := inputs.Read([]string{"-"}, inputs.Options{Stdin: strings.NewReader(text)})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	in, _ := set.ForChecks()
	return in
}

func cluster(t testing.TB, documents ...string) *check.Cluster {
	t.Helper()
	c, err := inputs.Cluster(read(t, join(documents...)), "")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func join(documents ...string) string { return strings.Join(documents, "\n---\n") }

func object(apiVersion, kind, name, rest string) string {
	return "{apiVersion: " + apiVersion + ", kind: " + kind + ", metadata: {name: " + name + "}, " + rest + "}"
}

// blocks takes the members of a stack's "resource".
func blocks(resources ...string) string { return "{resource: {" + strings.Join(resources, ", ") + "}}" }

// mistake is an input with choices written as «near miss¦mistake». The near miss must give no finding,
// and the mistake exactly one.
type mistake struct {
	rule, field, input string
	// says is part of the message.
	says string
}

var choice = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)

func allMistakes() []mistake {
	return slices.Concat(objectMistakes, nullMistakes, celMistakes, terraformMistakes, rbacMistakes, flowMistakes, hiveMistakes,
		azureMistakes, arcMistakes, sourceMistakes, googleMistakes, featureMistakes, directMistakes,
		acceptanceMistakes, escalationMistakes, kindMistakes, grantMistakes, deployMistakes)
}

func TestMistakesAndNearMisses(t *testing.T) {
	for _, m := range allMistakes() {
		t.Run(m.rule+" "+m.field, func(t *testing.T) {
			nearMiss, wrong := choice.ReplaceAllString(m.input, "$1"), choice.ReplaceAllString(m.input, "$2")
			if got := check.Run(read(t, nearMiss), check.Options{}); len(got) > 0 {
				t.Errorf("the near miss\n%s\ngave %v", nearMiss, got)
			}
			got := check.Run(read(t, wrong), check.Options{})
			if len(got) != 1 || got[0].Rule != m.rule || got[0].Field != m.field || !strings.Contains(got[0].Message, m.says) || got[0].Line == 0 {
				t.Errorf("the mistake\n%s\ngave %v\nwant one finding that says %q", wrong, got, m.says)
			}
		})
	}
}

// Package synthcheck has the cases of the rules that constructs report, and the command has those about files and plans.
func TestEveryRuleHasACase(t *testing.T) {
	for _, rule := range check.Rules() {
		subject, _, _ := strings.Cut(rule.ID, "/")
		byConstructs := slices.Contains([]string{"input", "manifest", "fleet", "file", "plan"}, subject) || rule.ID == "azure/retired"
		if !byConstructs && !slices.ContainsFunc(allMistakes(), func(m mistake) bool { return m.rule == rule.ID }) {
			t.Errorf("%s has no case", rule.ID)
		}
	}
}

// Whichever single value of a clean input becomes unknown, or all that is below it, nothing is reported.
func TestUnknownRaisesNoAlarm(t *testing.T) {
	tried := 0
	for _, m := range allMistakes() {
		text := choice.ReplaceAllString(m.input, "$1")
		in := read(t, text)
		for _, root := range roots(in) {
			replaceEach(root, "", check.Unknown{}, func(path string) {
				tried++
				if got := check.Run(in, check.Options{}); len(got) > 0 && path != ".provider" { // Terraform needs that one written out.
					t.Errorf("with %s unknown,\n%s\ngave %v", path, text, got)
				}
			})
		}
	}
	if tried < 1000 {
		t.Errorf("only %d values were tried", tried)
	}
}

// A value of the wrong type, anywhere, must not crash the rules or the questions.
func TestWrongTypesAnywhere(t *testing.T) {
	wrongs := []any{nil, "", -1.5, []any{nil, []any{}}, map[string]any{"": nil}}
	for i, m := range allMistakes() {
		in, wrong := read(t, choice.ReplaceAllString(m.input, "$2")), wrongs[i%len(wrongs)]
		for _, root := range roots(in) {
			replaceEach(root, "", wrong, func(path string) {
				for _, f := range check.Run(in, check.Options{}) {
					if f.Message == "" || strings.Contains(f.Message, "%!") {
						t.Errorf("with %v at %s: %v", wrong, path, f)
					}
				}
				c, r := check.Clusters(in)[0], check.Request{User: "u", Verb: "get", Resource: "pods"}
				c.Can(r)
				c.Classify(r)
				c.Levels(600)
				c.Graph()
			})
		}
	}
}

func roots(in check.Input) (roots []any) {
	for _, b := range in.Blocks {
		roots = append(roots, b.Body)
	}
	for _, d := range in.Documents {
		roots = append(roots, d.Value)
	}
	return roots
}

// replaceEach puts a value in each place of a tree in turn.
func replaceEach(tree any, path string, with any, try func(path string)) {
	switch x := tree.(type) {
	case map[string]any:
		for key, old := range x {
			x[key] = with
			try(path + "." + key)
			x[key] = old
			replaceEach(old, path+"."+key, with, try)
		}
	case []any:
		for i, old := range x {
			x[i] = with
			try(path + "[]")
			x[i] = old
			replaceEach(old, path+"[]", with, try)
		}
	}
}
