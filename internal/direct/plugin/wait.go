package plugin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

const notReady = "The object is not ready"

// waitFor is the attribute wait.
type waitFor struct {
	Condition []condition
	Fields    map[string]string
	Rollout   bool
}

type condition struct{ Type, Status string }

// pattern takes "*" for any value, as kubernetes_manifest does.
func pattern(text string) (*regexp.Regexp, error) {
	if text == "*" {
		text = ""
	}
	return regexp.Compile(text)
}

func (w waitFor) validate(ref cluster.Ref) (err error) {
	for _, field := range slices.Sorted(maps.Keys(w.Fields)) {
		_, badPath := pathOf(field)
		_, badPattern := pattern(w.Fields[field])
		err = errors.Join(err, badPath, badPattern)
	}
	if w.Rollout && ref.Kind != "" && rollouts[ref.Kind] == nil {
		err = errors.Join(err, fmt.Errorf("a %s has no rollout to wait for; only a Deployment, a StatefulSet and a DaemonSet have", ref.Kind))
	}
	return err
}

func pause(ctx context.Context, length time.Duration) (goOn bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}

// poll reads an object, unless it is given, until pending has nothing more to say. It is given nil for one that is gone.
func (s *session) poll(ctx context.Context, ref cluster.Ref, live map[string]any, pending func(live map[string]any) (string, error)) (err error) {
	what := "the server has not answered"
	for pauses := cluster.Pauses(); ; live = nil {
		if live == nil {
			live, err = s.client.Get(ctx, ref)
		}
		if err == nil {
			if what, err = pending(live); what == "" || err != nil {
				return err
			}
		}
		if err != nil && ctx.Err() == nil {
			return err
		}
		if !pause(ctx, pauses()) {
			return fmt.Errorf("%w: %s", context.Cause(ctx), what)
		}
	}
}

// await holds an apply until the object is as its block asks, and a CRD until it is served.
func (s *session) await(ctx context.Context, b *block, live map[string]any) error {
	w := b.Wait
	if kind := definedKind(live); kind != "" {
		w.Condition = append(slices.Clone(w.Condition), condition{"NamesAccepted", "True"}, condition{"Established", "True"})
		s.changing.Store(kind, true)
		defer s.client.ForgetKinds()
	}
	return s.poll(ctx, b.ref, live, w.pending)
}

// pending says what does not hold yet.
func (w waitFor) pending(live map[string]any) (string, error) {
	if live == nil {
		return "", errors.New("it was deleted while the apply waited for it")
	}
	isStale := func(status any) bool {
		observed, tells := fields.Get(status, "observedGeneration").(int64)
		return tells && observed < number(live, "metadata", "generation")
	}
	conditions, _ := fields.Get(live, "status", "conditions").([]any)
	for _, want := range w.Condition {
		i := slices.IndexFunc(conditions, func(c any) bool { return fields.Text(c, "type") == want.Type })
		switch {
		case i < 0:
			return "it has no condition " + want.Type, nil
		case fields.Text(conditions[i], "status") != want.Status:
			return fmt.Sprintf("its condition %s is %s, for the reason %q", want.Type, fields.Text(conditions[i], "status"), fields.Text(conditions[i], "reason")), nil
		case isStale(conditions[i]) || isStale(live["status"]):
			return "its condition " + want.Type + " is about an earlier generation", nil
		}
	}
	for _, field := range slices.Sorted(maps.Keys(w.Fields)) {
		path, _ := pathOf(field) // Both have been validated.
		expression, _ := pattern(w.Fields[field])
		if value := fields.Get(live, path...); value == nil || !expression.MatchString(fmt.Sprint(value)) {
			return fmt.Sprintf("%s does not match %q", field, w.Fields[field]), nil
		}
	}
	if w.Rollout && (number(live, "status", "observedGeneration") < number(live, "metadata", "generation") || !rollouts[fields.Text(live, "kind")](live)) {
		return "it has not rolled out", nil
	}
	return "", nil
}

func number(value any, path ...string) int64 {
	n, _ := fields.Get(value, path...).(int64)
	return n
}

// rollouts report whether every pod of a workload is of its present template, and available.
var rollouts = map[string]func(live map[string]any) bool{
	"Deployment": func(live map[string]any) bool {
		updated := number(live, "status", "updatedReplicas")
		return updated >= number(live, "spec", "replicas") && number(live, "status", "replicas") <= updated && number(live, "status", "availableReplicas") >= updated
	},
	"StatefulSet": func(live map[string]any) bool {
		replicas := number(live, "spec", "replicas")
		return number(live, "status", "readyReplicas") >= replicas &&
			number(live, "status", "updatedReplicas") >= replicas-number(live, "spec", "updateStrategy", "rollingUpdate", "partition")
	},
	"DaemonSet": func(live map[string]any) bool {
		nodes := number(live, "status", "desiredNumberScheduled")
		return number(live, "status", "updatedNumberScheduled") >= nodes && number(live, "status", "numberAvailable") >= nodes
	},
}
