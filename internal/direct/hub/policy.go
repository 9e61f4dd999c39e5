package hub

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	gkehub "google.golang.org/api/gkehub/v1"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

type policies struct{ byMembership }

const (
	// policyVersion is the first that has conditions.
	policyVersion = 3
	// versionKey, in a lookup's address, asks for another.
	versionKey  = "policyVersion"
	defaultMask = "bindings,etag,auditConfigs"
)

func (p policies) Locate(r cloud.Resource) (string, map[string]string, error) {
	version, asks := r.Address[versionKey]
	if asks && !slices.Contains([]string{"0", "1", "3"}, version) {
		return "", nil, fmt.Errorf("the %s is %q; it takes 0, 1 or 3", versionKey, version)
	}
	r.Address = partsOf(r)
	delete(r.Address, versionKey)
	id, parts, err := p.byMembership.Locate(r)
	if asks && err == nil {
		parts[versionKey] = version
	}
	return id, parts, err
}

func (p policies) Get(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	a, err := p.connect()
	if err != nil {
		return nil, err
	}
	version, err := strconv.ParseInt(r.Address[versionKey], 10, 64)
	if err != nil {
		version = policyVersion
	}
	stored, err := send(ctx, a.Memberships.GetIamPolicy(r.ID).OptionsRequestedPolicyVersion(version).Context(ctx).Do)
	if err != nil {
		return nil, unlessGone(err)
	}
	return objectOf(sorted(stored), asIs), nil
}

// Create does not write over grants that nobody has seen in a plan, unless the body has the etag of the policy that holds them.
func (p policies) Create(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	want, err := policyOf(r.Body)
	if err != nil {
		return nil, err
	}
	if r.Output, err = p.Get(ctx, r); err != nil {
		return nil, err
	} else if r.Output == nil {
		return nil, fmt.Errorf("cannot find the membership: %w", cloud.ErrAbsent)
	}
	if stored := p.Inputs(r, r.Output); want.Etag == "" && len(stored) > 0 && !reflect.DeepEqual(stored, p.Expected(r)) {
		return nil, fmt.Errorf("the membership has a policy, and %w", cloud.ErrExists)
	}
	// A failure leaves no answer. If the policy was set all the same, the next create finds it equal.
	return p.set(ctx, r, want)
}

func (p policies) Update(ctx context.Context, r cloud.Resource, _ cloud.Object) (cloud.Object, error) {
	want, err := policyOf(r.Body)
	if err != nil {
		return nil, err
	}
	return p.set(ctx, r, want)
}

func (p policies) Delete(ctx context.Context, r cloud.Resource) error {
	_, err := p.set(ctx, r, &gkehub.Policy{Version: policyVersion})
	return unlessGone(err)
}

// set writes over r.Output, or over the policy that has want's own etag. A stale etag of r.Output is
// renewed only while the fields that the write would replace are still as that shows them.
func (p policies) set(ctx context.Context, r cloud.Resource, want *gkehub.Policy) (answer cloud.Object, err error) {
	a, err := p.connect()
	if err != nil {
		return nil, err
	}
	pinned, renewed := want.Etag != "", false
	want.Etag = cmp.Or(want.Etag, fields.Text(r.Output, "etag"))
	err = persist(ctx, func(error) bool { return renewed }, func() error {
		call := a.Memberships.SetIamPolicy(r.ID, &gkehub.SetIamPolicyRequest{Policy: want, UpdateMask: maskOf(r)})
		stored, failure := send(ctx, call.Context(ctx).Do)
		if renewed = false; failure == nil {
			answer = objectOf(sorted(stored), asIs)
		}
		if !isAborted(failure) {
			return failure
		}
		live, err := p.Get(ctx, r)
		switch now := p.Inputs(r, live); {
		case err != nil || live == nil:
			return failure
		case reflect.DeepEqual(now, p.Inputs(r, objectOf(want, asIs))): // As when the answer to our own write was lost.
			answer = live
			return nil
		case pinned && live["etag"] != want.Etag:
			return fmt.Errorf("the policy no longer has the Etag that the program gives: %w", failure)
		case !pinned && !reflect.DeepEqual(now, p.Inputs(r, r.Output)):
			return fmt.Errorf("someone has changed the policy since it was last read; plan again to see how: %w", failure)
		}
		want.Etag, renewed = fields.Text(live, "etag"), true
		return failure
	})
	return answer, err
}

func maskOf(r cloud.Resource) string {
	return strings.NewReplacer(" ", "", "audit_configs", "auditConfigs").Replace(cmp.Or(fields.Text(r.Body, "updateMask"), defaultMask))
}

func policyOf(body cloud.Object) (*gkehub.Policy, error) {
	body = maps.Clone(body)
	delete(body, "updateMask")
	policy := &gkehub.Policy{Version: policyVersion}
	err := fill(policy, body)
	return sorted(policy), err
}

// Inputs has only what the mask names. The version and the etag are Google's to change.
func (policies) Inputs(r cloud.Resource, answer cloud.Object) cloud.Object {
	inputs := cloud.Object{}
	for _, name := range []string{"bindings", "auditConfigs"} {
		if slices.Contains(strings.Split(maskOf(r), ","), name) {
			inputs[name] = answer[name]
		}
	}
	return without(inputs)
}

func (p policies) Expected(r cloud.Resource) cloud.Object {
	want, _ := policyOf(r.Body) // The write has reported any error.
	return p.Inputs(r, objectOf(want, asIs))
}

func (policies) CreateOnly(cloud.Resource) []cloud.Field { return nil }
