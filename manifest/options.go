package manifest

import (
	"time"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// Wait holds an apply until the object is ready. Set one of its fields.
type Wait struct {
	// Conditions must all be among the object's status.conditions.
	Conditions []*Condition
	// Fields maps a path, such as "status.phase", to a regular expression that its value must match.
	Fields *map[string]*string
	// Rollout waits for a Deployment, StatefulSet or DaemonSet to roll out. It is a bool or a token.
	Rollout any
}

// Condition is an entry of status.conditions.
type Condition struct {
	// Type and Status are both required: "Dangling" and "False".
	Type, Status *string
}

// WaitFor waits until the object has one condition.
func WaitFor(conditionType, status string) *Wait {
	return &Wait{Conditions: []*Condition{{Type: &conditionType, Status: &status}}}
}

// FieldManager says who owns the object's fields in server-side apply.
type FieldManager struct {
	// Name is "Terraform" unless set.
	Name *string
	// ForceConflicts takes over fields that another manager owns. It is a bool or a token.
	// Unless set, it is true on the fleetcdk provider and false elsewhere.
	ForceConflicts any
}

// Timeouts limits each operation, waiting included. They are Go durations, such as "90m".
type Timeouts struct {
	Create, Update, Delete *string
}

// Kubectl names the cluster for a construct that runs kubectl, which cannot see the provider's settings.
// It is not needed where the provider is declared first, and finds its cluster by ConfigPath and
// ConfigContext alone, or by their variables KUBE_CONFIG_PATH and KUBE_CTX. The fleetcdk provider runs no kubectl, and takes none.
type Kubectl struct {
	// Kubeconfig is the path of a file. Without it, kubectl looks in its usual places.
	Kubeconfig *string
	// Context is the file's current context unless set.
	Context *string
}

// The wire names of the options. No field of an object starts with "@".
const (
	optionWait           = "@wait"
	optionFieldManager   = "@fieldManager"
	optionTimeouts       = "@timeouts"
	optionComputedFields = "@computedFields"
	optionKubectl        = "@kubectl"
	optionReleased       = "@released"
	optionDeleted        = "@deleted"
)

// waitBlock gives the provider's wait block.
func waitBlock(p *objects.Problems, wait map[string]any) map[string]any {
	if conditions, ok := wait["conditions"].([]any); ok && len(conditions) > 0 {
		wait["condition"] = conditions
		for i, item := range conditions {
			if c, ok := item.(map[string]any); ok && (c["type"] == nil || c["status"] == nil) {
				p.Errorf(ruleid.BadOption, kube.Path{"Wait", "Conditions", i}, "set both Type and Status")
			}
		}
	}
	delete(wait, "conditions")
	if wait["rollout"] == false {
		delete(wait, "rollout")
	}
	if len(wait) != 1 {
		p.Errorf(ruleid.BadOption, kube.Path{"Wait"}, "set exactly one of Conditions, Fields and Rollout")
	}
	return wait
}

func checkTimeouts(p *objects.Problems, timeouts map[string]any) {
	for _, name := range [][2]string{{"create", "Create"}, {"update", "Update"}, {"delete", "Delete"}} {
		text, ok := timeouts[name[0]].(string)
		if !ok || tree.IsComputed(text) {
			continue
		}
		if d, err := time.ParseDuration(text); err != nil || d <= 0 {
			p.Errorf(ruleid.BadOption, kube.Path{"Timeouts", name[1]}, `%q is not a positive Go duration; write "90m" or "24h", as there is no unit for days`, text)
		}
	}
}

// computedFields adds to the provider's own list, which setting the attribute would replace.
func computedFields(needed []string, given any) any {
	if len(needed) == 0 && given == nil {
		return nil
	}
	fields := []any{"metadata.labels", "metadata.annotations"}
	for _, field := range needed {
		fields = append(fields, field)
	}
	if binding.IsToken(given) {
		return binding.Call{Function: "concat", Arguments: []any{fields, given}}
	}
	items, _ := given.([]any)
	for _, item := range items {
		if item != fields[0] && item != fields[1] {
			fields = append(fields, item)
		}
	}
	return fields
}
