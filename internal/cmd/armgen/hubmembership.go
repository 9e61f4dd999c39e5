package main

import (
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/schema"
)

func hubMembership() hubDescription {
	const replaces = "A change replaces the membership."
	link := func(service string) *schema.Field {
		return noted(optional("resourceLink", text), `It starts with "//`+service+`.googleapis.com/projects/". `+replaces)
	}
	missing := func() *schema.Field {
		return noted(output("clusterMissing", boolean), "True once the cluster has been deleted.")
	}
	manifests := listOf(named("HubManifest", object(output("clusterScoped", boolean), noted(output("manifest", text), "One object, as YAML."))))
	const fromWrites = " Google gives them only in answer to a write, so a lookup has none."

	endpoint := object(
		optional("gkeCluster", object(link("container"), missing())),
		optional("onPremCluster", object(
			link("gkeonprem"),
			noted(optional("adminCluster", boolean), replaces),
			noted(optional("clusterType", enum("OnPremClusterType", "BOOTSTRAP", "HYBRID", "STANDALONE", "USER")), replaces),
			missing(),
		)),
		optional("multiCloudCluster", object(link("gkemulticloud"), missing())),
		optional("edgeCluster", object(link("edgecontainer"))),
		optional("applianceCluster", object(link("transferappliance"))),
		noted(optional("kubernetesResource", object(
			noted(optional("membershipCrManifest", text), "The cluster's Membership object as YAML, if it has one. By it Google sees whether another fleet has the cluster."),
			optional("resourceOptions", object(
				noted(optional("connectVersion", text), "Unset, the manifests are for the newest agent."),
				noted(optional("v1beta1Crd", boolean), "For Kubernetes before 1.16."),
				noted(optional("k8sVersion", text), `Such as "1.34".`),
				optional("k8sGitVersion", text),
			)),
			noted(output("connectResources", manifests), "What installs the Connect agent."+fromWrites),
			noted(output("membershipResources", manifests), "What the cluster needs as a member."+fromWrites),
		)), "Set it, even empty, to get the manifests."),
		output("kubernetesMetadata", extended(textOutputs("kubernetesApiServerVersion", "nodeProviderId", "updateTime"),
			output("memoryMb", integer), output("nodeCount", integer), output("vcpuCount", integer))),
		output("googleManaged", boolean),
	)
	authority := object(
		noted(optional("issuer", text), "An https URL. A change turns Workload Identity off for a moment, since Google needs the old one cleared first."),
		noted(optional("oidcJwks", &schema.Type{Kind: schema.String, Format: "byte"}), "The issuer's keys as a JWKS in base64, for an issuer that Google cannot reach."),
	)
	authority.Fields = append(authority.Fields,
		textOutputs("identityProvider", "workloadIdentityPool", "scopeTenancyIdentityProvider", "scopeTenancyWorkloadIdentityPool").Fields...)

	fields := []*schema.Field{
		noted(optional("endpoint", endpoint), "Set at most one kind of cluster."),
		optional("authority", authority),
		noted(optional("externalId", text), "By convention the UID of the namespace kube-system. Unset, the stored one stays."),
		noted(optional("infrastructureType", enum("InfrastructureType", "ON_PREM", "MULTI_CLOUD")), "Only the API version v1beta1 has it."),
		optional("labels", mapOf(text)),
		noted(optional("monitoringConfig", object(
			optional("projectId", text), optional("location", text), optional("cluster", text),
			optional("clusterHash", text), optional("kubernetesMetricsPrefix", text),
		)), "Unset, the stored one stays."),
		output("state", textOutputs("code")),
	}
	return hubDescription{
		goName: "HubMembership", terraformType: direct.HubMembership,
		manages: "registers a cluster of any kind with a fleet.", reads: "reads a membership.",
		fields: append(fields, textOutputs("name", "uniqueId", "description", "clusterTier", "membershipType",
			"createTime", "updateTime", "deleteTime", "lastConnectionTime").Fields...),
		inputs: []*schema.Field{noted(optional("@forceDelete", boolean), "A destroy then also deletes what belongs to the membership, such as its bindings to scopes.")},
	}
}
