package importer

import (
	"reflect"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

// shorthand gives a call of the library's helpers that makes the value, or "" if none does.
//
// Each case builds, from the value's own parts, what the helper would make of them, and compares the two.
// So a field that the helper has no place for always leads to a struct.
func (w *writer) shorthand(t *schema.Type, v tree) string {
	name := t.GoName
	if t == w.construct.Root {
		name = w.construct.GoName
	}
	switch name {
	case "ClusterRoleV1":
		return w.role(t, v)
	case "ClusterRoleV1Rule", "RoleRules":
		return w.rule(v)
	case "ClusterRoleV1AggregationRule":
		if label := soleSelectedLabel(v); label != nil {
			return call(w.own("AggregateByLabel"), w.stringValues(label))
		}
	case "ClusterRoleBindingV1":
		return w.binding(t, v)
	case "ClusterRoleBindingV1Subject", "RoleBindingSubjects":
		return w.subject(v)
	case "Namespace", "ServiceAccount", "Role", "RoleBinding":
		return w.everyday(t, v)
	case "FlowSchema":
		return w.route(t, v)
	case "FlowSchemaSpecRules":
		return w.requests(t, v)
	case "FlowSchemaSpecRulesSubjects":
		return w.flowSubject(v)
	case "PriorityLevelConfiguration":
		return w.level(v)
	}
	return ""
}

// is reports whether a value has just these members. A nil among them must be missing from it.
func is(value, members tree) bool {
	for key, want := range members {
		if !reflect.DeepEqual(value[key], want) {
			return false
		}
	}
	for key := range value {
		if _, ok := members[key]; !ok {
			return false
		}
	}
	return true
}

// hasOnly reports whether a value has all of these keys, and no other.
func hasOnly(value tree, keys ...string) bool {
	for _, key := range keys {
		if value[key] == nil {
			return false
		}
	}
	return len(value) == len(keys)
}

func listAt(t tree, key string) []any {
	items, _ := t[key].([]any)
	return items
}

func list(items ...any) []any { return items }

// each gives an expression for each element of a list of objects.
func (w *writer) each(t *schema.Type, v tree, key string) []string {
	return mapped(listAt(v, key), func(item any) string { return w.typed(w.construct.field(t, key).Type.Elem, item) })
}

func (w *writer) verbs(v tree) string {
	return "[]string{" + strings.Join(w.stringValues(listAt(v, "verbs")), ", ") + "}"
}
