package main

import "testing"

func TestProviderCommandLine(t *testing.T) {
	for _, c := range []invocation{
		{"provider", 0, "install"},
		{"provider install", 2, "1 arg"},
		{"provider install --platform ../linux_amd64 mirror", 2, "not a platform"},
	} {
		c.try(t, "")
	}
}

func TestCheckReadsTheProvidersResources(t *testing.T) {
	const rbac = `"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": "r"}`
	inFolder(t, map[string]string{"cdk.tf.json": stackJSON("a", `"fleetcdk_object": {
		"role": {"manifest": {`+rbac+`, "kind": "ClusterRole", "rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get", "lsit"]}]}},
		"binding": {"manifest": {`+rbac+`, "kind": "ClusterRoleBinding", "subjects": [{"kind": "User", "name": "u"}],
			"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "${fleetcdk_object.role.manifest.metadata.name}"}}}}`)})
	invocation{"check cdk.tf.json", 0, `cdk.tf.json:4: warning: ClusterRole/r: `}.try(t, "")
	invocation{"can-i get pods --as u cdk.tf.json", 0, "yes"}.try(t, "")
	invocation{"can-i list pods --as u cdk.tf.json", 1, "no"}.try(t, "")
}
