package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/check"
)

const (
	onAKS = "resourceGroupName: g, clusterRp: Microsoft.ContainerService, clusterResourceName: managedClusters, clusterName: c"
	onArc = "resourceGroupName: g, clusterRp: Microsoft.Kubernetes, clusterResourceName: connectedClusters, clusterName: c"
	arc   = "/subscriptions/s/resourceGroups/g/providers/Microsoft.Kubernetes/connectedClusters/c"

	// wholeOCI has every field of an OCI source but its secrets.
	wholeOCI = `sourceKind: OCIRepository, ociRepository: {url: 'oci://example.com:5000/a/b', repositoryRef: {tag: v1, semver: 1.x, digest: 'sha256:00'},
		layerSelector: {mediaType: application/gzip, operation: copy}, localAuthRef: a, insecure: false, serviceAccountName: a, syncIntervalInSeconds: 60,
		timeoutInSeconds: 60, tlsConfig: {}, useWorkloadIdentity: true, verify: {provider: cosign, matchOidcIdentity: [{issuer: a, subject: b}]}}`
)

func azureBody(kind, address, properties string) string {
	return "type: Microsoft.KubernetesConfiguration/" + kind + ", address: {" + address + "}, body: {properties: {" + properties + "}}"
}

func directAzure(kind, cluster, properties, rest string) string {
	return "fleetcdk_azure_resource: {r: {" + azureBody(kind, cluster+", name: d", properties) + ", " + rest + "}}"
}

func directFlux(properties, rest string) string {
	return blocks(directAzure("fluxConfigurations", onAKS, properties, rest))
}

func twoAzure(first, second string) string {
	return blocks("fleetcdk_azure_resource: {a: {" + first + "}, b: {" + second + "}}")
}

func directMembership(address, body string) string {
	return "fleetcdk_hub_membership: {m: {address: {" + address + "}, body: {" + body + "}}}"
}

func directPolicy(address, body string) string {
	return "fleetcdk_hub_membership_iam_policy: {p: {address: {" + address + "}, body: {" + body + "}}}"
}

func directFeature(address, body string) string {
	return "fleetcdk_hub_feature_membership: {f: {address: {location: global, " + address + "}, body: {" + body + "}}}"
}

// withProviders takes the members of a stack's "provider", and of its "resource".
func withProviders(providers string, resources ...string) string {
	return "{provider: {" + providers + "}, resource: {" + strings.Join(resources, ", ") + "}}"
}

func directProvider(settings string) string { return withProviders("fleetcdk: [{" + settings + "}]") }

// planOf is a plan of one resource, whose configuration sets the named attributes.
func planOf(providers, terraformType, change string, configured ...string) string {
	provider, _, _ := strings.Cut(terraformType, "_")
	return fmt.Sprintf(`{format_version: "1.2", planned_values: {},
		resource_changes: [{address: %[2]s.r, mode: managed, type: %[2]s, name: r, change: {%[3]s}}],
		configuration: {provider_config: {%[1]s}, root_module: {resources: [{address: %[2]s.r, provider_config_key: %[4]s, expressions: {%[5]s: {}}}]}}}`,
		providers, terraformType, change, provider, strings.Join(configured, ": {}, "))
}

func directPlan(terraformType, after, masks string) string {
	return planOf("", "fleetcdk_"+terraformType, "actions: [create], after: {"+after+"}, "+masks, "type", "address", "body", "secret_values")
}

func redeployment(actions, kind, before, after string) string {
	side := func(properties string) string {
		return `{template_content: '{"resources": [{"type": "Microsoft.KubernetesConfiguration/` + kind + `", "properties": {` + properties + `}}]}',
			parameters_content: '{"values": {"value": {"namespace": "web"}}}'}`
	}
	return planOf("", "azurerm_resource_group_template_deployment", "actions: ["+actions+"], before: "+side(before)+", after: "+side(after), "template_content", "parameters_content")
}

func arcExtension(rest string) string {
	return "azurerm_arc_kubernetes_cluster_extension: {e: {name: e, extension_type: microsoft.flux, identity: {type: SystemAssigned}, cluster_id: " + arc + ", " + rest + "}}"
}

var arcMistakes = []mistake{
	{"azure/subscription", "cluster_id", withProviders("azurerm: [{features: [{}], subscription_id: «S¦other»}]", arcExtension("version: '1.0', release_train: Preview")), "provider's subscription"},
	{"azure/subscription", "cluster_id", withProviders("azurerm: [{features: [{}], subscription_id: s}, {alias: b, features: [{}], subscription_id: other}]", arcExtension("«¦provider: azurerm.b»")), ""},
	{"azure/subscription", "cluster_id", withProviders("azurerm: [{features: [{}], subscription_id: other}]", strings.NewReplacer("azurerm_", "azurerm_«¦arc_»", aks, "«"+aks+"¦"+arc+"»").Replace(flux(mainBranch))), ""},
	{"azure/subscription", "cluster_id", planOf("azurerm: {expressions: {subscription_id: {«references: [var.s]¦constant_value: other»}}}", "azurerm_arc_kubernetes_cluster_extension", "after: {cluster_id: "+arc+"}", "cluster_id"), ""},
	{"azure/subscription", "address", withProviders("azurerm: [{features: [{}], subscription_id: s}], fleetcdk: [{«azure: {subscription_id: other}¦»}]",
		directAzure("extensions", onArc, "", "")), "ARM_SUBSCRIPTION_ID"},
	{"azure/subscription", "address", withProviders("azurerm: [{features: [{}], «¦subscription_id: '${var.s}'»}], fleetcdk: [{}]", directAzure("extensions", onArc, "", "")), ""},
	{"azure/arc-identity", "identity", blocks(strings.Replace(deployment("extensions", ""), "managed", "«managed¦connected»", 1)), "SystemAssigned"},
	{"azure/arc-identity", "identity", blocks(strings.NewReplacer("managed", "connected", `"properties"`, `«"identity": {"type": "SystemAssigned"}, ¦»"properties"`).Replace(deployment("extensions", ""))), ""},
	{"azure/ignored-setting", "releaseTrain", blocks(directAzure("extensions", "«"+onArc+"¦"+onAKS+"»", "version: '1.0', releaseTrain: Preview", "")), "release train"},
	{"azure/ignored-setting", "releaseTrain", blocks(strings.NewReplacer("managed", "«connected¦managed»", `"properties"`, `"identity": {}, "properties"`).
		Replace(deployment("extensions", `"version": "1.0", "releaseTrain": "Preview"`))), ""},
	{"azure/create-only", "extensionType", redeployment("«delete, create¦update»", "extensions", `"extensionType": "a"`, `"extensionType": "b"`), "-replace"},
	{"azure/create-only", "extensionType", redeployment("update", "extensions", `"extensionType": "a", "version": "1"`, `"extensionType": "«A¦b»", "version": "2"`), ""},
	{"azure/create-only", "scope", redeployment("update", "extensions", `"scope": {"cluster": {}}`, `"scope": {"«cluster¦namespace»": {}}`), ""},
	{"azure/create-only", "namespace", redeployment("update", "fluxConfigurations", "", `"namespace": "«default¦[parameters(''values'').namespace]»"`), ""},
}

var sourceMistakes = []mistake{
	{"flux/url", "git_repository.url", git("ssh://git@example.com«/¦:»v3/org/r", ""), "put a slash"},
	{"flux/url", "git_repository.url", git("ssh://git@example.com:«22/¦»org/r", ""), ""},
	{"flux/url", "git_repository.url", git("ssh://git@example.com:«${var.port}/¦org/»${var.r}", ""), ""},
	{"flux/url", "git_repository.url", git("«¦ssh://»git@example.com:org/r", ""), ""},
	{"flux/url", "gitRepository.url", blocks(deployment("fluxConfigurations", `"gitRepository": {"url": "https://«[::1]:8443?a¦example.com:org»/r"}`)), ""},
	{"flux/url", "gitRepository.url", directFlux("gitRepository: {url: '«https¦git»://example.com/r', provider: GitHub}", ""), "clones only"},
	{"flux/url", "bucket.url", directFlux("bucket: {url: 'https://example.com:«9000¦b»'}", ""), "port"},
	{"flux/url", "ociRepository.url", directFlux(strings.Replace(wholeOCI, "oci://", "«oci¦https»://", 1), ""), "oci://"},
	{"flux/url", "ociRepository.url", directFlux(strings.Replace(wholeOCI, "/a/b", "/a/b«¦:v1»", 1), ""), "repositoryRef"},
	{"flux/semver", "ociRepository.repositoryRef.semver", directFlux(strings.Replace(wholeOCI, "1.x", "«1.x¦latest»", 1), ""), ""},
	{"flux/interval", "ociRepository.timeoutInSeconds", blocks(deployment("fluxConfigurations", `"ociRepository": {"timeoutInSeconds": «1¦0»}`)), ""},
	{"terraform/literal-secret", "ociRepository.tlsConfig.privateKey", directFlux(wholeOCI, `secret_values: {/properties/ociRepository/verify/verificationConfig: {a.pub: a2V5},
		/properties/ociRepository/tlsConfig: {caCertificate: Y2E=, clientCertificate: Y2VydA==, privateKey: "«${var.key}¦a2V5»"}}`), "literal"},
	{"terraform/literal-secret", "parameters_content", blocks(strings.Replace(deployment("fluxConfigurations", `"ociRepository": {}`), "template_content",
		`parameters_content: '${sensitive(jsonencode({ "secrets" = { "value" = { "caCertificate" = "Y2E=", "verificationConfig2" = "a2V5", "privateKey" = «tostring(var.key)¦"a2V5"» } } }))}', template_content`, 1)), ""},
}

var directMistakes = []mistake{
	{"flux/missing-dependency", "kustomizations.b.dependsOn[0]", directFlux("kustomizations: {infra: {}, b: {dependsOn: [«infra¦infar»]}}", ""), `did you mean "infra"`},
	{"flux/substitution-name", "kustomizations.a.postBuild.substitute.a-b", directFlux("kustomizations: {a: {postBuild: {substitute: {«a_b¦a-b»: c}}}}", ""), ""},
	{"terraform/unescaped-template", "body.properties.kustomizations.a.path", directFlux("kustomizations: {a: {path: '«$¦»${env}'}}", ""), ""},
	{"flux/credentials", "configurationProtectedSettings.sshPrivateKey", directFlux("gitRepository: {url: '«ssh¦https»://example.com/r', provider: Generic}", `secret_values: {/properties/configurationProtectedSettings: {sshPrivateKey: "${var.key}"}}`), ""},
	{"flux/credentials", "configurationProtectedSettings.httpsKey", directFlux("gitRepository: {url: '«https¦ssh»://example.com/r'}", "key_vault_values: {/properties/configurationProtectedSettings: {httpsKey: {vaultId: v, name: key}}}"), ""},
	{"flux/extension-order", "depends_on", twoAzure(azureBody("extensions", onArc+", name: e", "extensionType: microsoft.flux"), azureBody("fluxConfigurations", onArc+", name: f", "")+"«, depends_on: [fleetcdk_azure_resource.a]¦»"), "resource.a"},
	{"flux/extension-order", "depends_on", blocks(extension(""), directAzure("fluxConfigurations", "«"+onArc+"¦"+onAKS+"»", "", "provider: fleetcdk.b")), ""},
	{"azure/conflict", "autoUpgradeMinorVersion", blocks(directAzure("extensions", onArc, "version: '1.0', autoUpgradeMinorVersion: «false¦true»", "")), ""},
	{"azure/ignored-setting", "configurationProtectedSettings.a", blocks(directAzure("extensions", onAKS, "configurationSettings: {«b¦a»: x}", `secret_values: {/properties/configurationProtectedSettings: {a: "${var.a}"}}`)), ""},
	{"terraform/literal-secret", "azureBlob.sasToken", directFlux("azureBlob: {containerName: c}", `secret_values: {/properties/azureBlob: {sasToken: "«${var.a}¦hunter2»"}}`), ""},
	{"terraform/literal-secret", "azureBlob.accountKey", directFlux(`azureBlob: {accountKey: "«${var.a}¦hunter2»"}`, ""), ""},
	{"terraform/literal-secret", "repositoryUrl", blocks(directAzure("sourceControlConfigurations", onAKS, "repositoryUrl: 'https://u«¦:hunter2»@example.com/r'", "")), "password"},
	{"object/duplicate", "", twoAzure(azureBody("privateLinkScopes", "resourceGroupName: g, name: a", ""), azureBody("privateLinkScopes", "resourceGroupName: «h¦G», name: a", "")), "resource.a"},
	{"object/duplicate", "", twoAzure(azureBody("privateLinkScopes/privateEndpointConnections", "resourceGroupName: g, scopeName: s, name: a", ""), azureBody("privateLinkScopes/privateEndpointConnections", "resourceGroupName: g, scopeName: «t¦s», name: a", "")), ""},
	{"object/overwritten", "", withProviders("azurerm: [{features: [{}], subscription_id: s}]", deployment("extensions", ""),
		"azurerm_kubernetes_cluster_extension: {e: {name: «e¦d», extension_type: a.b, cluster_id: "+aks+"}}"), ""},
	{"object/duplicate", "", blocks(deployment("extensions", ""), strings.Replace(directAzure("extensions", onAKS, "", ""), "resource:", "«lookup¦resource»:", 1)), "deployment.d"},
	{"object/duplicate", "", withProviders("azurerm: [{features: [{}], subscription_id: s}], fleetcdk: [{azure: {subscription_id: «t¦s»}}]", deployment("extensions", ""), directAzure("extensions", onAKS, "", "")), ""},

	{"terraform/literal-secret", "azure.client_secret", directProvider(`azure: {subscription_id: s, tenant_id: t, client_id: c, environment: china, endpoint: 'https://example.com', client_secret: "«${var.a}¦hunter2»"}`), ""},
	{"terraform/literal-secret", "azure.client_certificate", directProvider(`client_certificate: public, azure: {client_certificate: "«${var.a}¦a2V5»"}`), ""},
	{"terraform/literal-secret", "azure.client_certificate_password", directProvider(`azure: {client_certificate_password: "«${var.a}¦hunter2»"}`), ""},
	{"terraform/literal-secret", "google.credentials", directProvider("google: {project: p, billing_project: p, impersonate_service_account: a@example.com, credentials: '«key.json¦{}»'}"), ""},
	{"terraform/literal-secret", "google.access_token", directProvider(`google: {access_token: "«${var.a}¦hunter2»"}`), ""},

	{"google/membership-id", "address.membershipId", blocks(directMembership("membershipId: a«-¦_»b", "")), ""},
	{"google/membership-id", "address.membershipId", blocks(directMembership("membershipId: projects/p/«locations/global/memberships/¦»m", "")), ""},
	{"google/issuer", "authority.issuer", blocks(directMembership("membershipId: m", "authority: {issuer: 'http«s¦»://example.com'}")), ""},
	{"google/resource-link", "endpoint.gkeCluster.resourceLink", blocks(directMembership("membershipId: m", "endpoint: {gkeCluster: {resourceLink: //container.googleapis.com/projects/p/«locations/l/¦»clusters/c}}")), ""},
	{"object/duplicate", "", blocks(directMembership("membershipId: m«, location: us-east1¦»", ""), membership("membership_id: m")), ""},
	{"google/iam-role", "bindings[0].role", blocks(directPolicy("membershipId: m", "version: 3, bindings: [{role: «roles/¦»viewer, members: [allUsers], condition: {title: t, expression: e}}]")), ""},
	{"google/iam-member", "auditConfigs[0].auditLogConfigs[0].exemptedMembers[0]", blocks(directPolicy("membershipId: m", "auditConfigs: [{auditLogConfigs: [{exemptedMembers: ['«user:¦»a@example.com']}]}]")), ""},
	{"google/iam-location", "address.location", blocks(directMembership("membershipId: m, location: us-east1", ""), directPolicy(`membershipId: "${fleetcdk_hub_membership.m.parts.membershipId}"«, location: "${fleetcdk_hub_membership.m.parts.location}"¦»`, "")), `"us-east1"`},
	{"google/iam-conflict", "", blocks(directPolicy("membershipId: m", "updateMask: «auditConfigs¦'bindings,etag'»"), iam("member", "a", viewer)), "policy replaces"},
	{"google/feature-location", "address.membershipLocation", blocks(directMembership("membershipId: m, location: us-east1", ""), directFeature("feature: servicemesh, membership: m«, membershipLocation: us-east1¦»", managedMesh)), `"us-east1"`},
	{"google/feature-value", "mesh.management", blocks(directFeature("feature: servicemesh, membership: m", "mesh: {management: «MANAGEMENT_¦»AUTOMATIC}")), ""},
	{"google/sync-disabled", "configmanagement.config_sync.enabled", blocks(directFeature("feature: configmanagement, membership: m", "configmanagement: {config_sync: {«¦enabled: false, »"+syncedGit+"}}")), ""},

	{"flux/semver", "gitRepository.repositoryRef.semver", directPlan("azure_resource", azureBody("fluxConfigurations", "name: f", "gitRepository: {repositoryRef: {semver: «1.x¦latest»}}")+", secret_values: {/properties/configurationProtectedSettings: {a: b}}",
		"after_sensitive: {secret_values: true}, after_unknown: {output: true, address: {clusterName: true}, body: {properties: {gitRepository: {url: true}}}}"), ""},
	{"flux/url", "ociRepository.url", directPlan("azure_resource", azureBody("fluxConfigurations", "name: f", "ociRepository: {url: example.com/r}"), "after_sensitive: {«body: {properties: {ociRepository: {url: true}}}¦»}"), ""},
	{"google/membership-id", "address.membershipId", directPlan("hub_membership", "address: {membershipId: «a¦A»}, body: {}", ""), ""},
	{"google/iam-member", "bindings[0].members[0]", directPlan("hub_membership_iam_policy", "address: {membershipId: m}, body: {bindings: [{role: roles/viewer, members: [«allUsers¦all»]}]}", ""), ""},
	{"google/feature-setting", "mesh", directPlan("hub_feature_membership", "address: {feature: servicemesh, membership: m}, body: {}", "after_unknown: {«body: true¦»}"), ""},
}

func TestFindingsOnCloudResourcesHaveTheirFieldsLines(t *testing.T) {
	var got []string
	for _, f := range check.Run(read(t, `resource:
  fleetcdk_azure_resource:
    r:
      type: Microsoft.KubernetesConfiguration/fluxConfigurations
      body:
        properties:
          namespace: ${name}
          bucket:
            timeoutInSeconds: 0
  fleetcdk_hub_membership:
    m:
      body:
        authority:
          issuer: example.com
      address:
        membershipId: A
`), check.Options{}) {
		got = append(got, fmt.Sprint(f.Line, " ", f.Rule))
	}
	if want := []string{"7 terraform/unescaped-template", "9 flux/interval", "14 google/issuer", "16 google/membership-id"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Two modules may each give their own provider another project, which a plan does not always show.
func TestModulesWithTheirOwnProvidersShareNoMembership(t *testing.T) {
	plan := func(first, second string) string {
		var changes, calls, providers []string
		for module, project := range map[string]string{"a": first, "b": second} {
			changes = append(changes, "{address: module."+module+".google_gke_hub_membership.m, module_address: module."+module+", mode: managed, type: google_gke_hub_membership, name: m, change: {after: {membership_id: m}}}")
			calls = append(calls, module+": {module: {resources: [{address: google_gke_hub_membership.m, provider_config_key: 'module."+module+":google', expressions: {membership_id: {}}}]}}")
			providers = append(providers, "'module."+module+":google': {expressions: {project: {"+project+"}}}")
		}
		return fmt.Sprintf(`{format_version: "1.2", planned_values: {}, resource_changes: [%s], configuration: {provider_config: {%s}, root_module: {module_calls: {%s}}}}`,
			strings.Join(changes, ", "), strings.Join(providers, ", "), strings.Join(calls, ", "))
	}
	for _, c := range []struct {
		first, second string
		duplicates    int
	}{
		{"constant_value: p", "constant_value: p", 1},
		{"constant_value: p", "constant_value: q", 0},
		{"references: [var.project]", "references: [var.project]", 0},
	} {
		if got := check.Run(read(t, plan(c.first, c.second)), check.Options{}); len(got) != c.duplicates {
			t.Errorf("%s and %s gave %v", c.first, c.second, got)
		}
	}
}
