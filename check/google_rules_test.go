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
