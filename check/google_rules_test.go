package check_test

import "strings"

func membership(rest string) string { return "google_gke_hub_membership: {m: {" + rest + "}}" }

func iam(kind, id, rest string) string {
	return "google_gke_hub_membership_iam_" + kind + ": {" + id + ": {membership_id: m, location: global, " + rest + "}}"
}

const (
	viewer  = "role: roles/viewer, member: 'user:a@example.com'"
	gkeLink = "container.googleapis.com/v1/projects/p/"
)

var googleMistakes = []mistake{
	{"google/membership-id", "membership_id", blocks(membership("membership_id: " + strings.Repeat("a", 63) + "«¦a»")), "63"},
	{"google/membership-id", "membership_id", blocks(membership("membership_id: a«-¦_»b")), ""},
	{"google/issuer", "authority.issuer", blocks(membership("membership_id: m, authority: {issuer: 'http«s¦»://example.com'}")), "https://"},
	{"google/issuer", "authority.issuer", blocks(membership("membership_id: m, authority: {issuer: 'https://" + gkeLink + "«locations¦zones»/z/clusters/c'}")), "did you mean"},
	{"google/resource-link", "endpoint.gke_cluster.resource_link", blocks(membership("membership_id: m, endpoint: {gke_cluster: {resource_link: //container.googleapis.com/projects/p/«locations/l/¦»clusters/c}}")), ""},
	{"google/iam-location", "location", blocks(membership("membership_id: m«¦, location: us-east1»"), iam("member", "a", viewer)), `"us-east1"`},
	{"google/iam-default-location", "location", blocks(membership("membership_id: m"), "google_gke_hub_membership_iam_member: {a: {membership_id: m, «location: global, ¦»"+viewer+"}}"), "region"},
	{"google/iam-conflict", "", blocks(iam("policy", "p", "policy_data: '{}'«, project: other¦»"), iam("member", "a", viewer)), "policy replaces"},
	{"google/iam-conflict", "", blocks(iam("policy", "p", "policy_data: '{}'«, count: 0¦»"), iam("binding", "a", "role: roles/viewer, members: []")), "policy replaces"},
	{"google/iam-conflict", "", blocks(iam("binding", "a", "role: roles/viewer, members: []}, b: {membership_id: m, location: global, role: roles/«editor¦viewer», members: []")), "all the members"},
	{"google/iam-conflict", "", blocks(iam("binding", "b", "role: roles/viewer, members: ['user:«a¦b»@example.com']"), iam("member", "a", viewer)), "removes"},
	{"google/iam-member", "member", blocks(iam("member", "a", "role: roles/viewer, member: 'service«A¦a»ccount:a@example.com'")), `did you mean "serviceAccount:a@example.com"`},
	{"google/iam-member", "members[0]", blocks(iam("binding", "a", "role: roles/viewer, members: ['«allUsers¦a@example.com»']")), ""},
	{"google/iam-role", "role", blocks(iam("member", "a", "role: «projects/p/roles/¦»viewer, member: allUsers")), `did you mean "roles/viewer"`},
	{"google/iam-role", "policy_data.bindings[0].role", blocks(iam("policy", "p", `policy_data: '{"bindings": [{"role": "role«s¦»/viewer"}]}'`)), ""},
	{"google/iam-policy", "policy_data", blocks(iam("policy", "p", "policy_data: '«{}¦bindings»'")), "JSON"},
	{"google/iam-condition", "condition", blocks(iam("member", "a", viewer+"«¦, condition: {title: t, expression: e}»")), "apply fails"},
	{"google/iam-condition", "policy_data", blocks(iam("policy", "p", `policy_data: '{"bindings": [{"role": "roles/viewer"«¦, "condition": {}»}]}'`)), "every plan"},
	{"google/audit-configs", "policy_data", blocks(iam("policy", "p", `policy_data: '{«¦"auditConfigs": []»}'`)), "ignore"},
}

const (
	managedMesh = "mesh: {management: MANAGEMENT_AUTOMATIC}"
	syncedGit   = "git: {sync_repo: 'https://example.com/r', secret_type: none}"
	declaredID  = `"${google_gke_hub_membership.m.membership_id}"`
)

func feature(name, member, rest string) string {
	return "google_gke_hub_feature_membership: {f: {location: global, feature: " + name + ", membership: " + member + ", " + rest + "}}"
}

func configManagement(spec string) string {
	return blocks(feature("configmanagement", "m", "configmanagement: {"+spec+"}"))
}

func configSync(spec string) string {
	return configManagement("config_sync: {enabled: true, " + spec + "}")
}

func policyController(config string) string {
	return blocks(feature("policycontroller", "m", "policycontroller: {policy_controller_hub_config: {"+config+"}}"))
}

const (
	syncPath   = "configmanagement.config_sync."
	policyPath = "policycontroller.policy_controller_hub_config."
)

var featureMistakes = []mistake{
	{"google/feature-location", "membership_location", blocks(membership("membership_id: m, location: us-east1"), feature("servicemesh", declaredID, managedMesh+"«, membership_location: us-east1¦»")), `declared in "us-east1"`},
	{"google/feature-location", "membership_location", blocks(membership("membership_id: m"), feature("servicemesh", declaredID, managedMesh+`, membership_location: «"${google_gke_hub_membership.m.location}"¦us-east1»`)), `declared in "global"`},
	{"google/feature-location", "membership_location", blocks(membership("membership_id: m«¦, location: us-east1»"), feature("servicemesh", `"${google_gke_hub_membership.m.name}"`, managedMesh)), ""},
	{"google/feature-location", "membership_location", blocks(feature("servicemesh", "projects/p/locations/«global¦us-east1»/memberships/m", managedMesh)), `set this to "us-east1"`},
	{"google/feature-location", "membership_location", blocks(membership("membership_id: m, location: us-east1"), feature("servicemesh", "projects/p/locations/us-east1/memberships/m", managedMesh+"«, membership_location: us-east1¦»")), ""},
	{"google/feature-location", "membership_location", blocks(feature("servicemesh", `"${google_container_cluster.c.fleet[0].membership_id}"`, managedMesh+`«, membership_location: "${google_container_cluster.c.fleet[0].membership_location}"¦»`)), "fleet block"},
	{"google/feature-location", "location", blocks(strings.Replace(feature("servicemesh", "m", managedMesh), "global", "«global¦us-east1»", 1)), "wherever"},
	{"google/feature-location", "location", blocks("google_gke_hub_feature: {f: {name: servicemesh, location: «global¦us-east1»}}"), ""},
	{"google/sync-disabled", syncPath + "enabled", configManagement("config_sync: {«enabled: true, ¦»" + syncedGit + "}"), "set this to true"},
	{"google/sync-disabled", syncPath + "enabled", configManagement("config_sync: {enabled: false«¦, oci: {sync_repo: example.com/r, secret_type: none}»}"), ""},
	{"google/feature-retired", "configmanagement.policy_controller", configManagement("policy_controller: {enabled: «false¦true»}"), `"policycontroller"`},
	{"google/feature-retired", "configmanagement.hierarchy_controller", configManagement("hierarchy_controller: {enabled: «false¦true»}"), ""},
	{"google/feature-retired", "configmanagement.management", configManagement("management: MANAGEMENT_«MANUAL¦AUTOMATIC»"), "1.21"},
	{"google/feature-value", syncPath + "source_format", configSync("source_format: «hierarchy¦hierarchical»"), "hierarchy"},
	{"google/feature-value", syncPath + "git.secret_type", configSync("git: {sync_repo: r, secret_type: «ssh¦SSH»}"), "ssh"},
	{"google/feature-value", syncPath + "oci.secret_type", configSync("oci: {sync_repo: r, secret_type: «k8sserviceaccount¦token»}"), ""},
	{"google/feature-value", syncPath + "git.https_proxy", configSync("git: {sync_repo: r, secret_type: none, https_proxy: 'http«s¦»://example.com'}"), "proxy"},
	{"google/feature-value", "mesh.control_plane", blocks(feature("servicemesh", "m", "mesh: {control_plane: «¦MANAGEMENT_»AUTOMATIC}")), ""},
	{"google/feature-value", policyPath + "install_spec", policyController("install_spec: «INSTALL_SPEC_¦»ENABLED"), "INSTALL_SPEC_ENABLED"},
	{"google/feature-value", policyPath + "monitoring.backends[0]", policyController("monitoring: {backends: [«CLOUD_MONITORING¦STACKDRIVER»]}"), ""},
	{"google/feature-value", policyPath + "policy_content.template_library.installation", policyController("policy_content: {template_library: {installation: «ALL¦all»}}"), ""},
	{"google/feature-value", policyPath + "deployment_configs[0].component_name", policyController("deployment_configs: [{component_name: «audit¦auditor», pod_affinity: NO_AFFINITY}]"), ""},
	{"google/feature-value", "fleet_default_member_config.mesh.management", blocks("google_gke_hub_feature: {f: {name: servicemesh, location: global, fleet_default_member_config: {mesh: {management: «MANAGEMENT_¦»MANUAL}}}}"), ""},
	{"google/feature-setting", "mesh", blocks(feature("servicemesh", "m", "«"+managedMesh+"¦»")), "gets nothing"},
	{"google/feature-setting", "mesh", blocks(feature("«projects/p/locations/global/features/servicemesh¦configmanagement»", "m", managedMesh)), `"servicemesh"`},
	{"google/feature-setting", "mesh", blocks(feature("«service¦»mesh", "m", managedMesh)), `not of "mesh"`},
	{"google/feature-setting", syncPath + "git.sync_repo", configSync("git: {«sync_repo: r, ¦»secret_type: none}"), "required"},
	{"google/feature-setting", syncPath + "git.secret_type", configSync("git: {sync_repo: r«, secret_type: none¦»}"), "githubapp"},
	{"google/feature-setting", syncPath + "oci.gcp_service_account_email", configSync("oci: {sync_repo: r, secret_type: «gcenode¦gcpserviceaccount»}"), ""},
	{"google/feature-setting", syncPath + "oci", configSync(syncedGit + "«¦, oci: {sync_repo: r, secret_type: none}»"), "one source"},
	{"google/feature-setting", syncPath + "deployment_overrides[0].deployment_namespace", configSync("deployment_overrides: [{deployment_name: a«, deployment_namespace: b¦»}]"), ""},
	{"terraform/literal-secret", syncPath + "git.sync_repo", configSync("git: {sync_repo: 'https://u«¦:hunter2»@example.com/r', secret_type: none}"), "password"},
	{"object/overwritten", "", blocks(`google_gke_hub_feature_membership: {a: {location: global, feature: servicemesh, membership: m, ` + managedMesh + `},
		b: {location: global, feature: servicemesh, membership: «other¦m», ` + managedMesh + `}}`), "membership.a"},
	{"object/duplicate", "", blocks(feature("servicemesh", "m", managedMesh), directFeature("feature: servicemesh, membership: «other¦m»", managedMesh)), ""},
	{"google/sync-disabled", "configmanagement.config_sync.enabled", planOf("", "google_gke_hub_feature_membership", `after: {feature: configmanagement, mesh: [], configmanagement: [{policy_controller: [],
		config_sync: [{enabled: «true¦null», source_format: "", oci: [], git: [{sync_repo: r, secret_type: none, https_proxy: ""}]}]}]}`, "feature", "configmanagement"), ""},
}
