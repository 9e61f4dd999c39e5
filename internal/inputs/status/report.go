package status

import (
	"encoding/json"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/inputs"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// State is how a stack stands.
type State string

const (
	// InStep is a stack whose plan is empty.
	InStep State = "in-step"
	// Pending is one whose program has changed since the last deploy.
	Pending State = "pending"
	// Drifted is one of which someone has changed or deleted what the next deploy would put back. It may have changes pending too.
	Drifted State = "drifted"
	// Unreachable is one whose server, cloud or backend does not answer.
	Unreachable State = "unreachable"
	// NoState is one that has nothing in its state: it is new, or its state is not where the program looks.
	NoState State = "no-state"
	// Unknown is one that cannot be planned for another reason, or whose drift cannot be judged.
	Unknown State = "unknown"
)

// Report is what a plan says of a stack. It holds the names of objects and fields, and none of their values.
type Report struct {
	Stack string `json:"stack"`
	Wave  int    `json:"wave"`
	State State  `json:"state"`
	// Reason is for a stack that is unreachable or unknown.
	Reason  string   `json:"reason,omitempty"`
	Drift   []Change `json:"drift,omitempty"`
	Pending []Change `json:"pending,omitempty"`
	// Warnings tell of the workloads that a deploy would delete, and of objects that exist before it.
	Warnings []string `json:"warnings,omitempty"`
}

// Change is what has happened to a resource, or is to happen.
type Change struct {
	// Object is Kind/name or Kind/namespace/name for a Kubernetes object, and otherwise the address.
	Object  string `json:"object"`
	Address string `json:"address"`
	// Action is "changed", "deleted" or "deleting" for drift, and otherwise "create", "update", "replace", "delete", "forget", "import" or "move".
	Action string   `json:"action"`
	Fields []string `json:"fields,omitempty"`
}

func (r *Report) fail(said []tfjson.Diagnostic, err error) {
	failures := slices.DeleteFunc(append(said, diagnosticsOf(err)...), func(d tfjson.Diagnostic) bool { return d.Severity != tfjson.DiagnosticSeverityError })
	r.State = Unknown
	// Resources fail side by side, and two runs are to give one reason.
	slices.SortFunc(failures, func(a, b tfjson.Diagnostic) int { return strings.Compare(sentence(a), sentence(b)) })
	switch i := slices.IndexFunc(failures, tellsOfNoAnswer); {
	case i >= 0:
		r.State, r.Reason = Unreachable, sentence(failures[i])
	case len(failures) > 0:
		r.Reason = sentence(failures[0])
	default:
		r.Reason, _, _ = strings.Cut(err.Error(), "\n")
	}
}

func (r *Report) read(plan *tfjson.Plan, said []tfjson.Diagnostic) {
	drifts := map[string]*tfjson.Change{}
	for _, drift := range plan.ResourceDrift {
		drifts[drift.Address] = drift.Change
	}
	slices.SortFunc(said, func(a, b tfjson.Diagnostic) int { return strings.Compare(sentence(a), sentence(b)) })
	deleting := map[string]bool{}
	for _, d := range said {
		if deleting[d.Address] = deleting[d.Address] || d.Summary == direct.DeletingWarning; d.Summary == direct.ExistsWarning || d.Summary == direct.AdoptionWarning {
			r.Warnings = append(r.Warnings, sentence(d))
		}
	}
	known := len(drifts)
	for _, c := range plan.ResourceChanges {
		if c.Mode != tfjson.ManagedResourceMode || c.Change == nil {
			continue
		}
		if r.add(c, drifts[c.Address]); deleting[c.Address] && !c.Change.Actions.Delete() {
			r.Drift = append(r.Drift, Change{Object: nameOf(c), Address: c.Address, Action: "deleting"})
		}
		if !c.Change.Actions.Create() {
			known++
		}
	}
	isNew := known == 0 && len(r.Pending) > 0
	r.addOutputs(plan.OutputChanges)
	r.addChecks(plan.Checks)

	unsure := slices.IndexFunc(said, func(d tfjson.Diagnostic) bool { return d.Summary == direct.UnknownDriftWarning })
	// A stack that has no state yet is planned even without its server.
	switch down := slices.IndexFunc(said, func(d tfjson.Diagnostic) bool { return d.Summary == direct.UncheckedWarning && tellsOfNoAnswer(d) }); {
	case len(r.Drift) > 0:
		r.State = Drifted
	case down >= 0:
		r.State, r.Reason = Unreachable, sentence(said[down])
	case unsure >= 0:
		r.State, r.Reason = Unknown, sentence(said[unsure])
	case isNew:
		r.State = NoState
	case len(r.Pending) > 0:
		r.State = Pending
	default:
		r.State = InStep
	}
}

// add takes a resource's planned change, and what its refresh has found. That is drift only where the plan
// undoes it: a refresh also finds what servers and controllers are meant to write.
func (r *Report) add(c *tfjson.ResourceChange, refresh *tfjson.Change) {
	action := actionOf(c)
	if action == "" {
		return
	}
	change := Change{Object: nameOf(c), Address: c.Address, Action: action}
	var planned, drifted []path
	if action == "update" || action == "replace" {
		planned = differences(c.Change)
	}
	if refresh != nil && refresh.Actions.Update() {
		drifted = slices.DeleteFunc(differences(refresh), func(p path) bool { return !slices.ContainsFunc(planned, p.touches) })
	}
	// A field that has drifted is pending too if the program has changed it since the last deploy.
	var edited []path
	if len(drifted) > 0 {
		sinceDeploy := *c.Change
		sinceDeploy.Before = refresh.Before
		edited = differences(&sinceDeploy)
	}
	own := slices.DeleteFunc(planned, func(p path) bool {
		return p.unknown || slices.ContainsFunc(drifted, p.touches) && !slices.ContainsFunc(edited, p.touches)
	})
	switch {
	case refresh != nil && refresh.Actions.Delete() && action == "create":
		r.Drift = append(r.Drift, Change{Object: change.Object, Address: c.Address, Action: "deleted"})
	case len(drifted) > 0:
		if r.Drift = append(r.Drift, Change{change.Object, c.Address, "changed", fieldNames(c.Type, drifted)}); len(own) == 0 {
			break
		}
		fallthrough
	default:
		change.Fields = fieldNames(c.Type, own)
		r.Pending = append(r.Pending, change)
	}

	var values map[string]any
	data, _ := json.Marshal(c) // It was read from JSON.
	_ = json.Unmarshal(data, &values)
	r.Warnings = append(r.Warnings, inputs.Losses(values)...)
}

// actionOf gives "" for a resource that stays as it is.
func actionOf(c *tfjson.ResourceChange) string {
	switch actions := c.Change.Actions; {
	case c.Change.Importing != nil:
		return "import"
	case len(actions) > 1:
		return "replace"
	case len(actions) == 1 && !actions.NoOp():
		return string(actions[0])
	case c.PreviousAddress != "" && c.PreviousAddress != c.Address:
		return "move"
	}
	return ""
}

func (r *Report) addOutputs(outputs map[string]*tfjson.Change) {
	first := len(r.Pending)
	for name, c := range outputs {
		if len(c.Actions) > 0 && !c.Actions.NoOp() {
			r.Pending = append(r.Pending, Change{Object: "output." + name, Address: "output." + name, Action: string(c.Actions[0])})
		}
	}
	slices.SortFunc(r.Pending[first:], func(a, b Change) int { return strings.Compare(a.Address, b.Address) })
}

// addChecks reads the check blocks by which a patch through kubectl tells of its drift. No plan undoes that.
func (r *Report) addChecks(checks []tfjson.CheckResultStatic) {
	for _, c := range checks {
		for _, instance := range c.Instances {
			for _, problem := range instance.Problems {
				if construct, rest, ok := strings.Cut(problem.Message, kube.PatchDriftStart); ok {
					fields, _, _ := strings.Cut(rest, kube.PatchDriftEnd)
					r.Drift = append(r.Drift, Change{construct, c.Address.ToDisplay, "changed", strings.Split(fields, ", ")})
				}
			}
		}
	}
}
