package check

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

var (
	ruleMembershipID = define("google/membership-id", Error, "A membership ID is too long or malformed.")
	ruleIssuer       = define("google/issuer", Error, "An issuer is not HTTPS, is too long, or has `/zones/` for `/locations/`.")
	ruleResourceLink = define("google/resource-link", Error, "A GKE cluster's resource link is malformed.")
	ruleIAMMember    = define("google/iam-member", Error, "A member has no prefix, or an unknown one.")
	ruleIAMRole      = define("google/iam-role", Error, "A role has neither `roles/` nor a custom role's path.")
	ruleIAMPolicy    = define("google/iam-policy", Error, "`policy_data` is not a policy in JSON.")
	ruleIAMCondition = define("google/iam-condition", Warning, "IAM on a membership has a condition, which the google provider cannot read back.")
	ruleAuditConfigs = define("google/audit-configs", Warning, "A policy of the google provider holds audit configs, which Google is likely to ignore.")
)

func (o *Object) checkGoogle() {
	switch root := o.root; o.hubKind() {
	case hubMembership:
		checkMembership(root)
	case hubMember:
		checkIAMRole(root.member("role"))
		checkMember(root.member("member"))
		checkIAMCondition(root)
	case hubBinding:
		checkIAMBinding(root)
		checkIAMCondition(root)
	case hubPolicy:
		if o.native {
			checkPolicyData(root.member("policy_data"))
		} else {
			checkBindingsOf(root)
			checkExemptions(root)
		}
	case hubFeature, hubFeatureMembership:
		o.checkFeature()
	}
}

func checkMembership(root value) {
	// Our provider takes a membership's whole name too.
	if id, _ := root.o.membershipFields(); id.set() && (root.o.native || !strings.Contains(id.term().text, "/memberships/")) {
		dnsLabel.check(id, ruleMembershipID, "membership ID")
	}
	v := root.member("authority").member("issuer")
	switch issuer, known := v.given(); {
	case !known:
	case !strings.HasPrefix(issuer, "https://") || len(issuer) == len("https://") || strings.ContainsAny(issuer, " \n"):
		v.report(ruleIssuer, "must be a URL that starts with https://")
	case len(issuer) >= 2000:
		v.report(ruleIssuer, "must be shorter than 2000 characters")
	case strings.HasPrefix(issuer, "https://container.googleapis.com/") && strings.Contains(issuer, "/zones/"):
		v.report(ruleIssuer, "a GKE cluster's issuer has /locations/ even for a zone%s", suggestion(strings.Replace(issuer, "/zones/", "/locations/", 1)))
	}
	// The provider puts the host before a link that has none.
	const link = `^(//[a-z0-9.-]+/)?projects/[^/\s]+/(locations|zones)/[^/\s]+/clusters/[^/\s]+$`
	v = root.member("endpoint").spelt("gke_cluster", "gkeCluster").spelt("resource_link", "resourceLink")
	if text, known := v.given(); known && (len(text) > 1000 || !kube.Pattern(link).MatchString(text)) {
		v.report(ruleResourceLink, "must have the form //container.googleapis.com/projects/PROJECT/locations/LOCATION/clusters/NAME")
	}
}

func checkIAMBinding(binding value) {
	checkIAMRole(binding.member("role"))
	for member := range binding.member("members").items() {
		checkMember(member)
	}
}

const conditionAdvice = "the google provider cannot read a membership's conditions back, so %s; use HubMembershipIamPolicy, or grant it on the project with google_project_iam_member"

func checkIAMCondition(resource value) {
	if v := resource.member("condition"); v.filled() {
		v.report(ruleIAMCondition, conditionAdvice, "the apply fails and leaves the grant behind")
	}
}

func checkIAMRole(v value) {
	role, known := v.given()
	if !known || kube.Pattern(`^((projects|organizations)/[^/\s]+/)?roles/[\w.-]+$`).MatchString(role) {
		return
	}
	name := role[strings.LastIndexByte(role, '/')+1:]
	v.report(ruleIAMRole, "%s must be roles/NAME, or a custom role under projects/ID/ or organizations/ID/%s", v.shown(), suggestion("roles/"+name))
}

var memberPrefixes = []string{
	"user", "group", "serviceAccount", "domain", "principal", "principalSet", "principalHierarchy", "deleted",
	"projectOwner", "projectEditor", "projectViewer",
}

func checkMember(v value) {
	member, known := v.given()
	everyone := []string{"allUsers", "allAuthenticatedUsers"}
	prefix, rest, found := strings.Cut(member, ":")
	if !known || slices.Contains(everyone, member) || slices.Contains(memberPrefixes, prefix) && rest != "" {
		return
	}
	advice := didYouMean(member, everyone)
	if meant := nearest(prefix, memberPrefixes, 2); found && meant != "" {
		advice = suggestion(meant + ":" + rest)
	}
	v.report(ruleIAMMember, "%s must be user:, group:, serviceAccount:, domain:, principal: or principalSet: and then who it is%s", v.shown(), advice)
}

func checkPolicyData(v value) {
	t := v.term()
	if strings.Contains(t.text, `"auditConfigs"`) {
		v.report(ruleAuditConfigs, "the google provider sends audit configs without an update mask, so Google is likely to ignore them; use HubMembershipIamPolicy or google_project_iam_audit_config")
	}
	if strings.Contains(t.text, `"condition"`) {
		v.report(ruleIAMCondition, conditionAdvice, "every plan shows a change")
	}
	if !t.known || v.absent() {
		return
	}
	var policy map[string]any
	if json.Unmarshal([]byte(t.text), &policy) != nil {
		v.report(ruleIAMPolicy, "must be an IAM policy in JSON; build it with membership.Policy")
		return
	}
	checkBindingsOf(value{policy, &Object{host: v.o}, v.step})
}

func checkBindingsOf(policy value) {
	for binding := range policy.member("bindings").items() {
		checkIAMBinding(binding)
	}
}

func checkExemptions(policy value) {
	for audit := range policy.member("auditConfigs").items() {
		for log := range audit.member("auditLogConfigs").items() {
			for member := range log.member("exemptedMembers").items() {
				checkMember(member)
			}
		}
	}
}
