package check

import (
	"maps"
	"slices"
	"sync"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

// builtInShapes holds the fields and types of metadata and of the built-in kinds that we check. The server
// validates these in code, not by a schema, so what they require is in the rules for each subject.
type builtInShapes struct {
	metadata *schema.Type
	kinds    map[[2]string]*schema.Type
}

var shapes = sync.OnceValue(func() builtInShapes {
	type fields map[string]*schema.Type
	object := func(members fields) *schema.Type {
		t := &schema.Type{Kind: schema.Object}
		for _, name := range slices.Sorted(maps.Keys(members)) {
			t.Fields = append(t.Fields, &schema.Field{Name: name, Type: members[name], Optional: true})
		}
		return t
	}
	list := func(elem *schema.Type) *schema.Type { return &schema.Type{Kind: schema.List, Elem: elem} }
	var (
		text    = &schema.Type{Kind: schema.String}
		texts   = list(text)
		labels  = &schema.Type{Kind: schema.Map, Elem: text}
		flag    = &schema.Type{Kind: schema.Bool}
		integer = &schema.Type{Kind: schema.Integer, Format: "int32"}
		long    = &schema.Type{Kind: schema.Integer}
		named   = object(fields{"name": text})
	)
	kind := func(members fields) *schema.Type {
		maps.Copy(members, fields{"apiVersion": text, "kind": text, "metadata": freeForm})
		return object(members)
	}

	rules := list(object(fields{"apiGroups": texts, "resources": texts, "resourceNames": texts, "nonResourceURLs": texts, "verbs": texts}))
	selector := object(fields{"matchLabels": labels, "matchExpressions": list(object(fields{"key": text, "operator": text, "values": texts}))})
	binding := kind(fields{
		"roleRef":  object(fields{"apiGroup": text, "kind": text, "name": text}),
		"subjects": list(object(fields{"apiGroup": text, "kind": text, "name": text, "namespace": text})),
	})
	flowSchema := object(fields{
		"priorityLevelConfiguration": named,
		"matchingPrecedence":         integer,
		"distinguisherMethod":        object(fields{"type": text}),
		"rules": list(object(fields{
			"subjects":         list(object(fields{"kind": text, "user": named, "group": named, "serviceAccount": object(fields{"name": text, "namespace": text})})),
			"resourceRules":    list(object(fields{"verbs": texts, "apiGroups": texts, "resources": texts, "namespaces": texts, "clusterScope": flag})),
			"nonResourceRules": list(object(fields{"verbs": texts, "nonResourceURLs": texts})),
		})),
	})
	level := object(fields{
		"type":   text,
		"exempt": object(fields{"nominalConcurrencyShares": integer, "lendablePercent": integer}),
		"limited": object(fields{
			"nominalConcurrencyShares": integer, "lendablePercent": integer, "borrowingLimitPercent": integer,
			"limitResponse": object(fields{"type": text, "queuing": object(fields{"queues": integer, "handSize": integer, "queueLengthLimit": integer})}),
		}),
	})
	return builtInShapes{
		metadata: object(fields{
			"name": text, "generateName": text, "namespace": text, "labels": labels, "annotations": labels, "finalizers": texts,
			"ownerReferences": list(object(fields{"apiVersion": text, "kind": text, "name": text, "uid": text, "controller": flag, "blockOwnerDeletion": flag})),
			"uid":             text, "resourceVersion": text, "selfLink": text, "generation": long, "managedFields": freeForm,
			"creationTimestamp": text, "deletionTimestamp": text, "deletionGracePeriodSeconds": long,
		}),
		kinds: map[[2]string]*schema.Type{
			{kube.RBACGroup + "/v1", "Role"}:               kind(fields{"rules": rules}),
			{kube.RBACGroup + "/v1", "ClusterRole"}:        kind(fields{"rules": rules, "aggregationRule": object(fields{"clusterRoleSelectors": list(selector)})}),
			{kube.RBACGroup + "/v1", "RoleBinding"}:        binding,
			{kube.RBACGroup + "/v1", "ClusterRoleBinding"}: binding,
			{kube.FlowGroup + "/v1", "FlowSchema"}:         kind(fields{"spec": flowSchema, "status": freeForm}),
			{kube.FlowGroup + "/v1", kindLevel}:            kind(fields{"spec": level, "status": freeForm}),
		},
	}
})
