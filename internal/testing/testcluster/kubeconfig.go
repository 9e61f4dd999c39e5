package testcluster

import (
	"encoding/json"
	"os"
)

// WriteKubeconfig writes a file with a context for each cluster, under the names given.
// It signs in as an administrator, and has no current context unless there is just one.
func WriteKubeconfig(path string, contexts map[string]*Cluster) error {
	type object = map[string]any
	config := object{"apiVersion": "v1", "kind": "Config"}
	add := func(kind, name string, value object) {
		list, _ := config[kind+"s"].([]object)
		config[kind+"s"] = append(list, object{"name": name, kind: value})
	}
	for name, c := range contexts {
		add("context", name, object{"cluster": name, "user": name})
		add("cluster", name, object{"server": c.URL, "certificate-authority": c.certificate()})
		add("user", name, object{"token": c.token})
		if len(contexts) == 1 {
			config["current-context"] = name
		}
	}
	data, err := json.Marshal(config)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
