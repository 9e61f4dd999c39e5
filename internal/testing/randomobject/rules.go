package randomobject

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

// ruledScalar satisfies the CEL rules that Hive puts on single values.
func (s *Source) ruledScalar(t *schema.Type) any {
	switch rule := t.Rules[0].Expression; {
	case t.Kind == schema.Integer && strings.HasPrefix(rule, "self == 0 || self == -1"):
		return pick(s, 0.0, -1.0)
	case t.Kind == schema.String && strings.Contains(rule, "(ms|s|m)"):
		return pick(s, "1ms", "5s", "15m")
	default:
		panic("randomobject: unknown rule " + rule)
	}
}

// unionRule says that one field is set exactly when type has one value.
var unionRule = regexp.MustCompile(`^has\(self\.type\) && self\.type == '(\w+)' \? +has\(self\.(\w+)\) : !has\(self\.\w+\)$`)

func (s *Source) obeyRules(t *schema.Type, object map[string]any) {
	for _, rule := range t.Rules {
		parts := unionRule.FindStringSubmatch(rule.Expression)
		switch {
		case parts == nil:
			panic("randomobject: unknown rule " + rule.Expression)
		case object["type"] == parts[1]:
			object[parts[2]] = s.value(t.Field(parts[2]).Type)
		default:
			delete(object, parts[2])
		}
	}
}

// mendFlowControl makes an object keep the rules that the server has in code and not in its schema.
func (s *Source) mendFlowControl(object map[string]any) {
	spec := object["spec"].(map[string]any)
	if object["kind"] == "PriorityLevelConfiguration" {
		s.mendLevel(spec)
		return
	}
	spec["priorityLevelConfiguration"] = map[string]any{"name": s.name()}
	if spec["matchingPrecedence"] == 1.0 { // Only the server's own "exempt" may have it.
		spec["matchingPrecedence"] = 2.0
	}
	for _, rule := range objects(spec["rules"]) {
		var subjects []any
		for range 1 + s.rand.IntN(3) {
			subjects = append(subjects, s.subject())
		}
		rule["subjects"] = subjects
		if rule["resourceRules"] == nil && rule["nonResourceRules"] == nil {
			rule["resourceRules"] = []any{map[string]any{}}
		}
		for _, r := range objects(rule["resourceRules"]) {
			r["verbs"] = s.someOrAll("get", "list", "watch", "create", "deletecollection")
			r["apiGroups"] = s.someOrAll("", "apps", "example.com")
			r["resources"] = s.someOrAll("pods", "nodes/status", "no", "${name}")
			if r["namespaces"] != nil || r["clusterScope"] == nil {
				r["namespaces"] = s.someOrAll("default", "no", "0644")
			}
		}
		for _, r := range objects(rule["nonResourceRules"]) {
			r["verbs"] = s.someOrAll("get", "patch")
			r["nonResourceURLs"] = s.someOrAll("/healthz", "/metrics/*", "/${name}")
		}
	}
}

func (s *Source) subject() map[string]any {
	switch s.rand.IntN(3) {
	case 0:
		return map[string]any{"kind": "User", "user": map[string]any{"name": "u" + s.Text()}}
	case 1:
		return map[string]any{"kind": "Group", "group": map[string]any{"name": "g" + s.Text()}}
	}
	return map[string]any{"kind": "ServiceAccount", "serviceAccount": map[string]any{"namespace": s.name(), "name": pick(s, "*", s.name())}}
}

func (s *Source) mendLevel(spec map[string]any) {
	delete(spec, "exempt") // Only the server's own "exempt" may be.
	limited, ok := spec["limited"].(map[string]any)
	if !ok {
		limited = map[string]any{}
	}
	limited["limitResponse"] = map[string]any{"type": "Reject"}
	if s.chance(0.5) {
		queues := 1 + s.rand.IntN(128)
		limited["limitResponse"] = map[string]any{"type": "Queue", "queuing": map[string]any{
			"queues": float64(queues), "handSize": float64(1 + s.rand.IntN(min(queues, 8))), "queueLengthLimit": float64(1 + s.rand.IntN(100))}}
	}
	spec["type"], spec["limited"] = "Limited", limited
}

// someOrAll returns some of the choices, or the wildcard, which must stand alone.
func (s *Source) someOrAll(choices ...any) []any {
	choices = slices.DeleteFunc(choices, func(any) bool { return s.chance(0.5) })
	if len(choices) == 0 {
		return []any{"*"}
	}
	return choices
}

func objects(list any) (result []map[string]any) {
	items, _ := list.([]any)
	for _, item := range items {
		object, ok := item.(map[string]any)
		if !ok {
			panic(fmt.Sprintf("randomobject: %T in a list of objects", item))
		}
		result = append(result, object)
	}
	return result
}
