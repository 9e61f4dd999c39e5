package kube

import (
	"cmp"
	"strings"
)

// providerNames holds the fields that the checks read and the kubernetes provider's typed resources rename.
var providerNames = map[string]string{
	"aggregationRule": "aggregation_rule", "apiGroup": "api_group", "apiGroups": "api_groups", "binaryData": "binary_data",
	"clusterRoleSelectors": "cluster_role_selectors", "generateName": "generate_name", "matchExpressions": "match_expressions",
	"matchLabels": "match_labels", "nonResourceURLs": "non_resource_urls", "resourceNames": "resource_names",
	"resourceVersion": "resource_version", "roleRef": "role_ref", "rules": "rule", "subjects": "subject",

	"automountServiceAccountToken": "automount_service_account_token", "containers": "container", "hostPath": "host_path", "hostPID": "host_pid",
	"initContainers": "init_container", "jobTemplate": "job_template", "securityContext": "security_context",
	"serviceAccountName": "service_account_name", "serviceAccountToken": "service_account_token", "volumes": "volume",
}

var apiNames = func() map[string]string {
	names := make(map[string]string, len(providerNames))
	for name, native := range providerNames {
		names[native] = name
	}
	return names
}()

// ProviderName gives the provider's name for a field of Kubernetes.
func ProviderName(name string) string { return cmp.Or(providerNames[name], name) }

// APIName gives Kubernetes' name for a field of the provider.
func APIName(name string) string { return cmp.Or(apiNames[name], name) }

var providerKinds = map[string]struct{ apiVersion, kind string }{
	"kubernetes_cluster_role":         {RBACGroup + "/v1", "ClusterRole"},
	"kubernetes_cluster_role_binding": {RBACGroup + "/v1", "ClusterRoleBinding"},
	"kubernetes_role":                 {RBACGroup + "/v1", "Role"},
	"kubernetes_role_binding":         {RBACGroup + "/v1", "RoleBinding"},
	"kubernetes_secret":               {"v1", "Secret"},
	"kubernetes_config_map":           {"v1", "ConfigMap"},
	"kubernetes_namespace":            {"v1", "Namespace"},
	"kubernetes_service_account":      {"v1", "ServiceAccount"},
}

// ProviderKind gives the kind that a typed resource of the kubernetes provider makes, or nothing for one that the library does not read.
func ProviderKind(terraformType string) (apiVersion, kind string) {
	k := providerKinds[strings.TrimSuffix(terraformType, "_v1")]
	return k.apiVersion, k.kind
}

// The words around the names of the fields, in the warning by which a patch through kubectl tells of its drift.
const (
	PatchDriftStart = " has drifted: someone else changed "
	PatchDriftEnd   = ". To apply it again, "
)
