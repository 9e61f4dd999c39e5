package plugin

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

const refused = "The server refuses the object"

// planner plans one resource. Terraform does that in a plan, and once more just before it applies a change.
type planner struct {
	*held
	*reporter
	want, state *block
	memory      memory
}

// outcome is what a plan makes of an existing resource.
type outcome int

const (
	update outcome = iota
	unchanged
	replace
)

func (h *held) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		h.tellOfLosses(&resp.Diagnostics, blockOf(req.State.Raw), nil, replace)
		return
	}
	want := blockOf(req.Config.Raw)
	p := &planner{held: h, reporter: &reporter{to: &resp.Diagnostics, ref: want.ref}, want: want, memory: recall(ctx, req.Private)}
	p.saw(want.object)
	ctx = p.withWarnings(cluster.Probing(ctx))
	if req.State.Raw.IsNull() {
		p.noteChange()
		p.planNew(ctx)
		return
	}
	p.state = blockOf(req.State.Raw)
	result := p.planChange(ctx)
	if _, refreshed := h.refreshed.Load(p.state.ref); refreshed { // The apply need not repeat what its plan has said.
		h.tellOfLosses(&resp.Diagnostics, p.state, want.object, result)
	}
	// Terraform lets a provider plan the prior state for a configuration that means the same. But an apply
	// must plan what its plan did, whatever has happened since, so only a process that has refreshed may do so.
	if _, refreshed := h.refreshed.Load(p.state.ref); result == unchanged && refreshed {
		resp.Plan.Raw = req.State.Raw
		return
	}
	planned := func(uid any) tftypes.Value {
		return withAttributes(req.Plan.Raw, req.Plan.Raw.Type(), map[string]any{"uid": uid})
	}
	// An unknown uid also makes an update of what would be no change.
	if resp.Plan.Raw = planned(p.state.UID); result == replace || p.state.UID == "" || h.isSucceeded(p.state, want) ||
		(p.memory.Unfinished || p.memory.Adopting) && resp.Plan.Raw.Equal(req.State.Raw) {
		resp.Plan.Raw = planned(unknown{})
	}
	if result != unchanged {
		p.noteChange()
	}
	if result == replace {
		resp.RequiresReplace = replacedAttributes
		memory{Replacing: true}.save(ctx, resp.Private)
	}
}

// tellOfLosses warns of the workloads that go with a change. A deletion is a replacement by nothing.
func (h *held) tellOfLosses(to *diag.Diagnostics, state *block, want map[string]any, result outcome) {
	var losses []string
	switch {
	case h.patch:
	case result == update:
		losses = kube.LostByChanging(state.object, want)
	case result == replace && !state.KeepOnDestroy:
		losses = kube.LostByDeleting(state.object)
	}
	for _, loss := range losses {
		to.AddWarning("This plan deletes workloads", loss)
	}
}

// noteChange records a CRD's kind. Its objects are planned after it, against the CRD as it still is.
func (p *planner) noteChange() {
	if kind := definedKind(p.want.object); kind != "" {
		p.changing.Store(kind, true)
	}
}

func (s *session) isChanging(ref cluster.Ref) bool {
	_, changing := s.changing.Load(ref.GroupKind())
	return changing
}

// planNew asks the server about a new object, where that can be done. Much of what it lacks may come in the same apply.
func (p *planner) planNew(ctx context.Context) {
	if !p.want.known() || p.applying.Load() || p.memory.Replacing || p.isChanging(p.want.ref) {
		return
	}
	var live map[string]any
	var err error
	if p.patch {
		if live, err = p.client.Get(ctx, p.want.ref); err != nil {
			p.unchecked(err)
			return
		} else if live == nil {
			p.warn("The object to patch does not exist", "a patch never creates it, so the apply fails unless something else does first")
			return
		}
	}
	answer, err := p.dryRun(ctx, p.request(p.want, p.want.object, nil, live, memory{}))
	if !p.patch && (fields.Get(answer, "metadata", "resourceVersion") != nil || cluster.IsRefusal(err)) {
		// It may exist, and then the answer is about an update.
		if live, _ = p.client.Get(ctx, p.want.ref); live != nil {
			if !p.want.mayTakeUp(live) {
				p.warn(direct.ExistsWarning, existsAlready(live)+" The apply fails unless it is deleted first.")
				return
			}
			p.saw(live)
			if err != nil && p.client.TryAsNew(ctx, p.want.object) == nil {
				return // It is tainted, or named by -replace.
			}
		}
	}
	p.tell(err)
}

func (p *planner) dryRun(ctx context.Context, object map[string]any) (map[string]any, error) {
	w := p.want.write()
	w.DryRun = true
	return p.client.Apply(ctx, object, w)
}

// tell reports the failure of a dry run. Only a fault in the object itself stops a plan: what is
// forbidden now may be allowed by another change of the same apply, or to the user who applies.
func (p *planner) tell(err error) {
	switch {
	case err == nil, apierrors.IsNotFound(err):
	case errors.Is(err, cluster.ErrNoKind):
		if !p.isChanging(p.want.ref) {
			p.warn("The server does not have this kind yet", err.Error()+"; the apply fails unless something installs it first")
		}
	case cluster.IsRefusal(err) && !p.isChanging(p.want.ref):
		p.fail(refused, err)
	default:
		p.unchecked(err)
	}
}

func (p *planner) planChange(ctx context.Context) outcome {
	want, state, m := p.want, p.state, p.memory
	if p.isSucceeded(state, want) {
		p.planNew(ctx)
		return update
	}
	if renamed := p.renamed(); len(renamed) > 0 {
		return p.replaceFor(renamed, "")
	}
	applied := m.applied(state)
	// With drift the attributes are not what was applied, and may equal a new configuration that never was.
	settled := !m.Adopting && !m.Unfinished && reflect.DeepEqual(want.options, state.options) && (m.Applied == nil || reflect.DeepEqual(want.object, applied))
	if want.known() && !m.Adopting && reflect.DeepEqual(want.object, state.object) {
		if settled {
			return unchanged
		}
		return update
	}
	// What is unknown is taken to stay as it is, so that the rest can still be judged.
	object, ok := assumed(want.object, applied)
	if !ok || want.secrets == (unknown{}) {
		return update
	}
	live, err := p.live(ctx)
	if err != nil || live == nil {
		p.tell(err)
		return update
	}
	p.saw(applied, live)
	answer, err := p.dryRun(ctx, p.request(want, object.(map[string]any), applied, live, m))
	switch {
	case err != nil && !p.patch && p.isImmutable(ctx, object.(map[string]any), err):
		return p.replaceFor(immutableFields(err, object.(map[string]any), live), p.explain(err))
	case err != nil && !want.known():
		p.unchecked(err)
	case err != nil:
		p.tell(err)
	case m.Adopting:
		p.tellOfAdoption(answer, live)
	case settled && want.known() && !p.isChanging(want.ref) && fields.Same(answer, live, want.manager()) && emptied(want, applied, answer) == nil:
		return unchanged
	}
	return update
}

func (p *planner) live(ctx context.Context) (map[string]any, error) {
	if live, ok := p.refreshed.Load(p.state.ref); ok && p.want.ref.APIVersion == fields.Text(live, "apiVersion") {
		return live.(map[string]any), nil
	}
	ref := p.state.ref
	if p.want.ref.APIVersion != "" {
		ref.APIVersion = p.want.ref.APIVersion
	}
	return p.client.Get(ctx, ref)
}

// tellOfAdoption names the real changes, since the plan of an import shows every field as new.
func (p *planner) tellOfAdoption(answer, live map[string]any) {
	content := func(object map[string]any) map[string]any {
		return withoutAnnotation(fields.Content(object), ownerMark)
	}
	if changed := fields.Changed(content(live), content(answer)); len(changed) > 0 {
		p.warn(direct.AdoptionWarning, fmt.Sprintf("the program differs from the cluster in %s", some(changed)))
	}
}

// assumed puts the value from before wherever there is an unknown. It reports false if there is none to put.
func assumed(value, before any) (any, bool) {
	switch v := value.(type) {
	case unknown:
		return before, before != nil
	case map[string]any:
		out, all := make(map[string]any, len(v)), v != nil
		for key, member := range v {
			known, ok := assumed(member, fields.Get(before, key))
			out[key], all = known, all && ok
		}
		return out, all
	case []any:
		out, all := slices.Clone(v), true
		for i, item := range v {
			known, ok := assumed(item, fields.Get(before, strconv.Itoa(i)))
			out[i], all = known, all && ok
		}
		return out, all
	}
	return value, true
}
