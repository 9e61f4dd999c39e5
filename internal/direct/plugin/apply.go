package plugin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

const defaultTimeout = 10 * time.Minute

// limited takes a duration that has been validated.
func limited(ctx context.Context, timeout string) (context.Context, context.CancelFunc) {
	limit, _ := duration(timeout, defaultTimeout)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("the timeout of %v has passed", limit))
}

func (h *held) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	want := blockOf(req.Plan.Raw)
	r := &reporter{to: &resp.Diagnostics, ref: want.ref}
	r.saw(want.object)
	h.applying.Store(true)
	ctx, cancel := limited(r.withWarnings(ctx), want.Timeouts.Create)
	defer cancel()

	live, m, err := h.create(ctx, r, want)
	if err != nil {
		r.fail("Cannot apply the object", err)
		return
	}
	if err = h.await(ctx, want, live); err != nil && holdsData(want.ref) {
		// In the state it would be tainted, and the next apply would destroy it.
		r.fail(notReady, fmt.Errorf("%w. The object stays on the cluster and out of the state; the next apply takes it up and waits again", err))
		return
	} else if err != nil {
		r.fail(notReady, err)
	}
	resp.State.Raw = withAttributes(req.Plan.Raw, req.Plan.Raw.Type(), map[string]any{"uid": uidOf(live)})
	m.Digest = fields.Digest(live)
	m.save(ctx, resp.Private)
}

func (h *held) create(ctx context.Context, r *reporter, want *block) (live map[string]any, m memory, err error) {
	turn, _ := h.creating.LoadOrStore(want.ref.GroupKind()+want.ref.String(), &sync.Mutex{})
	if !h.patch { // Of two resources for one object, the second must find the first's.
		turn.(*sync.Mutex).Lock()
		defer turn.(*sync.Mutex).Unlock()
	}
	err = h.untilThere(ctx, want.ref, func() error {
		before, err := h.client.Get(ctx, want.ref)
		if err == nil && !h.patch && fields.Get(before, "metadata", "deletionTimestamp") != nil {
			before, err = nil, h.awaitGone(ctx, cluster.RefOf(before), uidOf(before))
		}
		r.saw(before)
		switch {
		case err != nil:
			return err
		case h.patch && before == nil:
			return errNoTarget
		case h.patch || before == nil:
		case !want.mayTakeUp(before):
			return errors.New("the object exists already. " + existsAlready(before))
		case !isRemnant(before):
			m.Resumed = rand.Text()
		}
		live, err = h.apply(ctx, want, nil, before, m)
		return err
	})
	return live, m, err
}

var errNoTarget = errors.New("the object to patch does not exist, and a patch never creates it")

// untilThere tries again for a while if what an object needs is missing, which something else may be making.
func (s *session) untilThere(ctx context.Context, ref cluster.Ref, try func() error) error {
	for start, pauses := time.Now(), cluster.Pauses(); ; {
		err := try()
		missing := errors.Is(err, cluster.ErrNoKind) || errors.Is(err, errNoTarget) || apierrors.IsNotFound(err) ||
			cluster.IsRefusal(err) && s.isChanging(ref) && time.Since(start) < crdDelay
		if !missing || time.Since(start) >= s.client.Patience || !pause(ctx, pauses()) {
			return err
		}
	}
}

// crdDelay bounds the time for which a server may judge objects by the CRD that it had before.
const crdDelay = 5 * time.Second

// mayTakeUp reports whether an object that exists is one that this resource made, in an apply that was interrupted.
func (b *block) mayTakeUp(live map[string]any) bool {
	return b.Owner != "" && fields.Text(live, ownerMark...) == b.Owner || isRemnant(live)
}

func existsAlready(live map[string]any) string {
	if owner := fields.Text(live, ownerMark...); owner != "" {
		return fmt.Sprintf("It belongs to %q. If that construct was renamed, give it a moved block.", owner)
	}
	ref := cluster.RefOf(live)
	managers := slices.Compact(slices.Sorted(slices.Values(fields.Managers(live))))
	return fmt.Sprintf("Its fields belong to %q. To manage it here, import it as %q; to hold only some fields, use a patch.", managers, direct.ImportID(ref.APIVersion, ref.Kind, ref.Namespace, ref.Name))
}

func (h *held) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	want, state, m := blockOf(req.Plan.Raw), blockOf(req.State.Raw), recall(ctx, req.Private)
	r := &reporter{to: &resp.Diagnostics, ref: want.ref}
	r.saw(want.object, m.applied(state))
	ctx, cancel := limited(ctx, want.Timeouts.Update)
	defer cancel()

	var live map[string]any
	var err error
	next := memory{Resumed: m.Resumed}
	if h.isSucceeded(state, want) {
		live, next, err = h.succeed(ctx, r, want, state)
	} else {
		live, err = h.update(ctx, r, want, state, m)
	}
	if err != nil {
		r.fail("Cannot apply the object", err)
		resp.State.Raw, m.Unfinished = req.State.Raw, true // The server may have made the change, and its answer been lost.
		m.save(ctx, resp.Private)
		return
	}
	if err = h.await(ctx, want, live); err != nil {
		r.fail(notReady, err)
	}
	resp.State.Raw = withAttributes(req.Plan.Raw, req.Plan.Raw.Type(), map[string]any{"uid": uidOf(live)})
	memory{Digest: fields.Digest(live), Resumed: next.Resumed, Unfinished: err != nil}.save(ctx, resp.Private)
}

func (h *held) update(ctx context.Context, r *reporter, want, state *block, m memory) (live map[string]any, err error) {
	before, err := h.client.Get(ctx, want.ref)
	if former := cmp.Or(m.Former, state.manager()); before != nil && former != want.manager() {
		before, err = h.setOwners(ctx, before, func(live map[string]any) []any { return fields.Handed(live, former, want.manager()) })
	}
	if err != nil {
		return nil, err
	}
	if before == nil || state.UID != "" && uidOf(before) != state.UID {
		return nil, errors.New("the object has been deleted or made anew since the plan; plan again")
	}
	r.saw(before)
	if err = h.untilThere(ctx, want.ref, func() (err error) {
		live, err = h.apply(ctx, want, m.applied(state), before, m)
		return err
	}); err != nil {
		return nil, err
	}
	if m.Adopting {
		return h.setOwners(ctx, live, func(live map[string]any) []any { return fields.Unshared(live, want.manager()) })
	}
	return h.handBack(ctx, before, live)
}
