package synth

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/schema"
)

// fleet gives stacks of 25 roles and their bindings, all with the same misspelt verb.
func fleet(clusters int) []Stack {
	type object = map[string]any
	stacks, group := make([]Stack, clusters), 0
	for i := range stacks {
		stack := &stacks[i]
		stack.Path, stack.Group = fmt.Sprint("c", i), &group
		add := func(terraformType, name string, body object) {
			body["metadata"] = object{"name": name}
			stack.Blocks = append(stack.Blocks, check.Block{Mode: schema.ModeResource, Type: terraformType, Name: name, Body: body, Construct: stack.Path + "/" + name})
		}
		for j := range 25 {
			name, verb := fmt.Sprint("team-", j), "list"
			if j == 0 {
				verb = "lsit"
			}
			add("kubernetes_cluster_role_v1", name, object{"rule": []any{object{"api_groups": []any{""}, "resources": []any{"pods"}, "verbs": []any{verb}}}})
			add("kubernetes_cluster_role_binding_v1", name+"-binding", object{
				"role_ref": object{"kind": "ClusterRole", "name": name}, "subject": []any{object{"kind": "Group", "name": name}},
			})
		}
	}
	return stacks
}

// BenchmarkTogether reports how many times longer 500 stacks of 50 objects take than 50.
func BenchmarkTogether(b *testing.B) {
	timed := func(stacks []Stack, runs int) time.Duration {
		start := time.Now()
		for range runs {
			if found := new(App).Run(stacks, nil); len(found) != 1 || !strings.Contains(found[0].Message, fmt.Sprintf("in %d clusters", len(stacks))) {
				b.Fatal(found)
			}
		}
		return time.Since(start) / time.Duration(runs)
	}
	small, large := fleet(50), fleet(500)
	timed(small, 1)
	var smallTime, largeTime time.Duration
	for b.Loop() {
		smallTime, largeTime = smallTime+timed(small, 10), largeTime+timed(large, 1)
	}
	b.ReportMetric(float64(largeTime)/float64(smallTime), "500/50")
}
