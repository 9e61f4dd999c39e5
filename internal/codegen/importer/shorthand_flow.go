package importer

import (
	"math"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
	"github.com/fleetcdk/fleetcdk/schema"
)

// asInt gives a number that a helper's int can hold.
func asInt(value any) (expression string, ok bool) {
	n, ok := value.(float64)
	return number(n), ok && n == math.Trunc(n) && math.Abs(n) <= math.MaxInt32
}

func (w *writer) route(t *schema.Type, v tree) string {
	metadata, spec := member(v, "metadata"), member(v, "spec")
	level := member(spec, "priorityLevelConfiguration")["name"]
	precedence, ok := asInt(spec["matchingPrecedence"])
	if !ok || level == nil || !hasOnly(metadata, "name") || !is(member(spec, "distinguisherMethod"), tree{"type": "ByUser"}) {
		return ""
	}
	return call(w.own("Route"), []string{w.stringValue(metadata["name"]), w.stringValue(level), precedence}, w.each(t.Field("spec").Type, spec, "rules")...)
}

func (w *writer) requests(t *schema.Type, v tree) string {
	all := list("*")
	if is(v, tree{
		"subjects":         v["subjects"],
		"resourceRules":    list(tree{"verbs": all, "apiGroups": all, "resources": all, "namespaces": all, "clusterScope": true}),
		"nonResourceRules": list(tree{"verbs": all, "nonResourceURLs": all}),
	}) {
		return call(w.own("AllRequests"), nil, w.each(t, v, "subjects")...)
	}
	for _, item := range listAt(v, "resourceRules") {
		r := item.(tree)
		if len(r) != 5 || len(listAt(r, "apiGroups")) != 1 ||
			!is(r, tree{"verbs": r["verbs"], "apiGroups": r["apiGroups"], "resources": r["resources"], "namespaces": all, "clusterScope": true}) {
			return ""
		}
	}
	for _, item := range listAt(v, "nonResourceRules") {
		if !hasOnly(item.(tree), "verbs", "nonResourceURLs") {
			return ""
		}
	}
	expression := call(w.own("RequestsBy"), nil, w.each(t, v, "subjects")...)
	for _, item := range listAt(v, "resourceRules") {
		r := item.(tree)
		expression += call(".\nForResources", []string{w.verbs(r), w.stringValue(listAt(r, "apiGroups")[0])}, w.stringValues(listAt(r, "resources"))...)
	}
	for _, item := range listAt(v, "nonResourceRules") {
		expression += call(".\nForURLs", []string{w.verbs(item.(tree))}, w.stringValues(listAt(item.(tree), "nonResourceURLs"))...)
	}
	return expression
}

func (w *writer) flowSubject(v tree) string {
	kind, keys := stringAt(v, "kind"), []string{"name"}
	switch kind {
	case "User", "Group":
	case "ServiceAccount":
		keys = []string{"namespace", "name"}
	default:
		return ""
	}
	who := member(v, goname.Unexported(kind))
	if len(v) != 2 || !hasOnly(who, keys...) {
		return ""
	}
	var arguments []string
	for _, key := range keys {
		arguments = append(arguments, w.stringValue(who[key]))
	}
	return call(w.own(kind), arguments)
}

func (w *writer) level(v tree) string {
	metadata, limited := member(v, "metadata"), member(v, "spec", "limited")
	shares, ok := asInt(limited["nominalConcurrencyShares"])
	if !ok || !hasOnly(metadata, "name") || !hasOnly(limited, "nominalConcurrencyShares", "limitResponse") ||
		!is(member(v, "spec"), tree{"type": "Limited", "limited": limited}) {
		return ""
	}
	for response, helper := range map[string]string{"Queue": "QueuingLevel", "Reject": "RejectingLevel"} {
		if is(member(limited, "limitResponse"), tree{"type": response}) {
			return call(w.own(helper), []string{w.stringValue(metadata["name"]), shares})
		}
	}
	return ""
}
