package objects

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// The server stores a built-in kind as a Go struct, and so answers without most fields that were sent
// empty. The provider takes that for an inconsistent result, and taints the object. This file
// leaves such fields out beforehand, by name, so that it serves typed and untyped objects alike.

var builtInGroups = set("", "apps", "batch", "autoscaling", "policy", kube.FlowGroup, "admissionregistration.k8s.io",
	"certificates.k8s.io", "coordination.k8s.io", "discovery.k8s.io", "networking.k8s.io", "node.k8s.io",
	kube.RBACGroup, "scheduling.k8s.io", "storage.k8s.io")

// The fields of built-in kinds that vanish when they are false, 0, an empty map or "". Every empty list does.
var (
	droppedIfFalse = set("clusterScope", "hostNetwork", "hostPID", "hostIPC", "readOnly", "stdin", "stdinOnce", "tty",
		"paused", "publishNotReadyAddresses", "unschedulable", "globalDefault")
	droppedIfZero    = set("minReadySeconds", "initialDelaySeconds", "hostPort")
	droppedIfNoEntry = set("labels", "annotations", "matchLabels", "nodeSelector", "data", "binaryData", "stringData", "limits", "requests")
	// These are known by the list that holds their object too, since their names are common keys of maps.
	droppedIfBlank = set("env.value", "subjects.apiGroup", "subjects.namespace", "tolerations.value", "tolerations.key", "volumeMounts.subPath")
)

// flowControlLists are the lists of flow control that are valid when empty.
var flowControlLists = set("rules", "resourceRules", "nonResourceRules", "namespaces")

// queuingDefaults are what the server puts for a queuing field that is missing or 0.
var queuingDefaults = map[string]any{"queues": kube.DefaultQueues, "handSize": kube.DefaultHandSize, "queueLengthLimit": kube.DefaultQueueLengthLimit}

// avoidTraps changes a built-in object so that the server's answer equals it. A patch does not
// go through the provider, and its empty fields clear the target's, so it is only checked.
func (b *Builder) avoidTraps(object map[string]any, patch bool) {
	id := Identify(object)
	if id.APIVersion == "" || tree.IsComputed(id.APIVersion) || !builtInGroups[id.Group()] {
		return
	}
	if id.Group() == kube.FlowGroup {
		b.flowControl(object, patch)
	}
	if patch || b.Exact {
		return
	}
	b.dropEmpties(object, nil, id.Group() == kube.FlowGroup)
	if id.Kind == "Secret" && object["stringData"] != nil { // The server moves it into data.
		b.compute(kube.Path{"stringData"})
	}
}

func (b *Builder) dropEmpties(value any, at kube.Path, flowControl bool) {
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			if object, ok := item.(map[string]any); ok {
				b.dropEmpties(object, at.Then(i), flowControl)
			}
		}
	case map[string]any:
		for key, item := range v {
			switch {
			case isDropped(at, key, item):
				delete(v, key)
			case tree.IsToken(item):
				if flowControl && (key == "clusterScope" || flowControlLists[key]) { // It may turn out empty.
					b.compute(at.Then(key))
				}
			default:
				b.dropEmpties(item, at.Then(key), flowControl)
			}
		}
	}
}

func isDropped(parent kube.Path, key string, value any) bool {
	switch v := value.(type) {
	case bool:
		return !v && droppedIfFalse[key]
	case float64:
		return v == 0 && droppedIfZero[key]
	case []any:
		return len(v) == 0
	case map[string]any:
		return len(v) == 0 && droppedIfNoEntry[key]
	case string:
		if v == "" && len(parent) >= 2 {
			list, _ := parent[len(parent)-2].(string)
			return droppedIfBlank[list+"."+key]
		}
	}
	return false
}

func (b *Builder) flowControl(object map[string]any, patch bool) {
	b.refuseZero(Member(object, "spec"), kube.Path{"spec", "matchingPrecedence"}, kube.DefaultPrecedence)
	response := Member(object, "spec", "limited", "limitResponse")
	if !patch && response["type"] == "Queue" && response["queuing"] == nil {
		response["queuing"] = map[string]any{}
	}
	queuing := Member(response, "queuing")
	for name, value := range queuingDefaults {
		b.refuseZero(queuing, kube.Path{"spec", "limited", "limitResponse", "queuing", name}, value)
		// A field that the server filled in would stay, and be refused, after a change to Reject.
		if !patch && queuing != nil && queuing[name] == nil {
			queuing[name] = value
		}
	}
}

func (b *Builder) refuseZero(parent map[string]any, at kube.Path, serverDefault any) {
	if parent[at[len(at)-1].(string)] == 0.0 {
		b.Errorf(ruleid.ZeroIsDefault, at, "the server takes 0 for unset and stores %v instead; leave the field out, or give at least 1", serverDefault)
	}
}

// Member gives the object at the end of the keys, or nil where there is none to see.
func Member(object map[string]any, keys ...string) map[string]any {
	for _, key := range keys {
		if object, _ = object[key].(map[string]any); tree.IsToken(object) {
			return nil
		}
	}
	return object
}

var providerPath = regexp.MustCompile(`^[A-Za-z]\w*(\.[A-Za-z]\w*|\[\d+\])*$`)

// compute has the provider accept whatever the server answers at a path.
func (b *Builder) compute(at kube.Path) {
	if field := at.String(); providerPath.MatchString(field) {
		index, _ := slices.BinarySearchFunc(b.Computed, field, strings.Compare)
		b.Computed = slices.Insert(b.Computed, index, field)
	}
}

func set(names ...string) map[string]bool {
	members := make(map[string]bool, len(names))
	for _, name := range names {
		members[name] = true
	}
	return members
}
