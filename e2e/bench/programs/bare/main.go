// Command bare writes the resources of programs/roles with encoding/json alone: no constructs, tokens or checks.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strconv"
)

type object = map[string]any

func main() {
	n, err := strconv.Atoi(os.Args[1])
	must(err)
	roles := object{}
	for i := range n {
		name := fmt.Sprint("role-", i)
		var rules []object
		for _, resource := range []string{"pods", "services", "configmaps", "endpoints", "events"} {
			rules = append(rules, object{"api_groups": []string{""}, "resources": []string{resource}, "verbs": []string{"get", "list", "watch"}})
		}
		metadata := object{"name": name, "labels": object{"team": "platform"}}
		if len(os.Args) > 2 && i > 0 {
			metadata["annotations"] = object{"after": fmt.Sprintf("${kubernetes_cluster_role_v1.role-%d.metadata[0].name}", i-1)}
		}
		roles[name] = object{"//": object{"metadata": object{"path": "bench/" + name, "uniqueId": name}}, "metadata": metadata, "rule": rules}
	}
	data, err := json.MarshalIndent(object{"resource": object{"kubernetes_cluster_role_v1": roles}}, "", "  ")
	must(err)
	must(os.MkdirAll("cdktf.out/stacks/bench", 0o755))
	must(os.WriteFile("cdktf.out/stacks/bench/cdk.tf.json", data, 0o644))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
