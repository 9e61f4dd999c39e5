package check_test

const (
	flowV1   = "flowcontrol.apiserver.k8s.io/v1"
	ciGroup  = "{kind: Group, group: {name: ci}}"
	listPods = "{verbs: [list], apiGroups: [''], resources: [pods], namespaces: ['*']}"
)

func flowSchema(name, precedence, level, subject, resourceRule string) string {
	return object(flowV1, "FlowSchema", name, "spec: {matchingPrecedence: "+precedence+", priorityLevelConfiguration: {name: "+level+"}, "+
		"distinguisherMethod: {type: ByNamespace}, rules: [{subjects: ["+subject+"], resourceRules: ["+resourceRule+"]}]}")
}

func flowRule(subject, resourceRule string) string {
	return flowSchema("a", "500", "workload-low", subject, resourceRule)
}

func level(name, spec string) string {
	return object(flowV1, "PriorityLevelConfiguration", name, "spec: {"+spec+"}")
}

func queued(name, queuing string) string {
	return level(name, "type: Limited, limited: {limitResponse: {type: Queue, queuing: {"+queuing+"}}}")
}

const (
	levelField    = "spec.priorityLevelConfiguration.name"
	resourceField = "spec.rules[0].resourceRules[0]."
	queuingField  = "spec.limited.limitResponse.queuing"
)

var flowMistakes = []mistake{
	{"flowcontrol/missing-level", levelField, flowSchema("a", "500", "workload-«low¦lo»", ciGroup, listPods), `did you mean "workload-low"`},
	{"flowcontrol/missing-level", levelField, join(queued("«batch¦other»", ""), flowSchema("a", "500", "batch", ciGroup, listPods)), "ignores"},
	{"flowcontrol/never-matches", "spec.matchingPrecedence", flowSchema("a", "«9899¦9901»", "workload-low", ciGroup, listPods), "global-default (9900)"},
	{"flowcontrol/never-matches", "spec.matchingPrecedence", flowSchema("a", "«8999¦9001»", "workload-low", "{kind: ServiceAccount, serviceAccount: {namespace: ci, name: '*'}}", listPods), "service-accounts (9000)"},
	{"flowcontrol/never-matches", "spec.matchingPrecedence", join(flowRule(ciGroup, listPods),
		flowSchema("b", "500", "workload-low", ciGroup, "{verbs: [list«, get¦»], apiGroups: [''], resources: [pods], namespaces: [web]}")), "a (500)"},
	{"flowcontrol/never-matches", "spec.matchingPrecedence", join(flowRule(ciGroup, listPods),
		flowSchema("b", "600", "workload-low", "{kind: Group, group: {name: «cd¦ci»}}", listPods)), "below 500"},
	{"flowcontrol/invalid-subject", "spec.rules[0].subjects[0].user", flowRule("{kind: Group, group: {name: ci}«¦, user: {name: ci}»}", listPods), "kind is Group"},
	{"flowcontrol/invalid-subject", "spec.rules[0].subjects[0].user", flowRule("{kind: User«, user: {name: ci}¦»}", listPods), "required"},
	{"flowcontrol/unknown-subject", "spec.rules[0].subjects[0].group.name", flowRule("{kind: Group, group: {name: 'system:serviceaccount«s¦»'}}", listPods), "did you mean"},
	{"flowcontrol/wildcard", resourceField + "verbs", flowRule(ciGroup, "{verbs: ['*'«¦, get»], apiGroups: [''], resources: [pods], clusterScope: true}"), "alone"},
	{"flowcontrol/invalid-rule", resourceField + "namespaces", flowRule(ciGroup, "{verbs: [get], apiGroups: [''], resources: [pods], clusterScope: «true¦false»}"), "neither"},
	{"flowcontrol/unknown-resource", resourceField + "resources[0]", flowRule(ciGroup, "{verbs: [get], apiGroups: [''], resources: [pod«s¦»], clusterScope: true}"), `"pods"`},
	{"flowcontrol/invalid-queuing", queuingField + ".handSize", queued("a", "queues: «8¦7»"), "cannot be dealt"},
	{"flowcontrol/invalid-queuing", queuingField + ".handSize", queued("a", "queues: 1024, handSize: «6¦7»"), "at most 6"},
	{"flowcontrol/invalid-queuing", queuingField, level("a", "type: Limited, limited: {limitResponse: {type: «Reject¦Queue»}}"), "required"},
	{"flowcontrol/invalid-level", "spec.type", level("«exempt¦vip»", "type: Exempt"), "no other"},
	{"flowcontrol/mandatory-object", "spec", level("catch-all", "type: Limited, limited: {nominalConcurrencyShares: «5¦6», limitResponse: {type: Reject}}"), ""},
	{"flowcontrol/built-in-reverted", "spec", queued("workload-low, annotations: {apf.kubernetes.io/autoupdate-spec: '«false¦true»'}", ""), "revert"},
	{"flowcontrol/built-in-reverted", "spec", blocks(manifest("a", queued("«batch¦global-default»", ""))), "revert"},
}
