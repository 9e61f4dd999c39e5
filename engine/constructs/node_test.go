package constructs_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
)

func paths(all *[]constructs.IConstruct) string {
	var texts []string
	for _, c := range *all {
		texts = append(texts, *c.Node().Path())
	}
	return strings.Join(texts, " ")
}

func TestOrders(t *testing.T) {
	root := constructs.NewRootConstruct(new("r"))
	leaf := constructs.NewConstruct(constructs.NewConstruct(root, new("b")), new("c"))
	for _, id := range []string{"10", "01", "9"} {
		constructs.NewConstruct(root, &id)
	}
	for got, want := range map[string]string{
		paths(root.Node().FindAll("")):                                  "r r/9 r/10 r/b r/b/c r/01",
		paths(root.Node().FindAll(constructs.ConstructOrder_POSTORDER)): "r/9 r/10 r/b/c r/b r/01 r",
		paths(leaf.Node().Scopes()):                                     "r r/b r/b/c",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

type pair struct {
	constructs.Dependable
	all []constructs.IConstruct
}

func (p *pair) DependencyRoots() *[]constructs.IConstruct { return &p.all }

func TestDependenciesAreReadLate(t *testing.T) {
	root := constructs.NewRootConstruct(nil)
	a, b, c := constructs.NewConstruct(root, new("a")), constructs.NewConstruct(root, new("b")), constructs.NewConstruct(root, new("c"))
	group, own, trait := constructs.NewDependencyGroup(), new(int), &pair{all: []constructs.IConstruct{b, c}}
	constructs.NewDependable_Override(trait)
	constructs.Dependable_Implement(own, trait)
	root.Node().AddDependency(group, own, group)
	group.Add(a)
	if got := paths(root.Node().Dependencies()); got != "a b c" {
		t.Errorf("got %s", got)
	}
}

func TestValuesAreCopiedIntoJSONsShapes(t *testing.T) {
	node := constructs.NewRootConstruct(nil).Node()
	given := map[string][]*int{"n": {new(1)}}
	node.SetContext(new("k"), &given)
	node.AddMetadata(new("k"), given, &constructs.MetadataOptions{StackTrace: new(true)})
	node.AddMetadata(new("nothing"), nil, nil)
	*given["n"][0] = 2
	clear(node.GetContext(new("k")).(map[string]any))

	want, entries := map[string]any{"n": []any{1.0}}, *node.Metadata()
	if got := node.GetContext(new("k")); !reflect.DeepEqual(got, want) || len(entries) != 1 || !reflect.DeepEqual(entries[0].Data, want) {
		t.Errorf("got %v and %v", got, entries)
	}
	if trace := *(*entries[0].Trace)[0]; !strings.Contains(trace, "node_test.go:") {
		t.Errorf("the trace is %s", trace)
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	loop := map[string]any{}
	loop["self"] = loop
	for want, value := range map[string]any{
		"contains itself": loop, "needs string keys": map[int]string{1: "a"}, "not valid UTF-8": "\xff", "beyond 2^53": int64(1<<53 + 1), "no value for a func()": func() {},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			constructs.NewRootConstruct(nil).Node().SetContext(new("k"), value)
		}()
	}
}
