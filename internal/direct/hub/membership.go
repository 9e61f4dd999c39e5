package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	gkehub "google.golang.org/api/gkehub/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/grpc/codes"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

type memberships struct{ byMembership }

var (
	// clusterKinds are the fields of an endpoint that link to a cluster.
	clusterKinds  = []string{"gkeCluster", "onPremCluster", "multiCloudCluster", "edgeCluster", "applianceCluster"}
	resourcePath  = []string{"endpoint", "kubernetesResource"}
	manifestLists = []string{"connectResources", "membershipResources"}
)

func (m memberships) Get(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	a, err := m.connect()
	if err != nil {
		return nil, err
	}
	stored, err := send(ctx, a.Memberships.Get(r.ID).Context(ctx).Do)
	if err != nil {
		return nil, unlessGone(err)
	}
	answer := objectOf(stored, asIs)
	if answer[infrastructureType], err = a.infrastructureOf(ctx, r); err != nil {
		return nil, err
	}
	if answer[infrastructureType] == "" {
		delete(answer, infrastructureType)
	}
	if fields.Get(r.Body, resourcePath...) != nil && answer["uniqueId"] == r.Output["uniqueId"] {
		answer = withManifests(answer, r.Output)
	}
	return answer, nil
}

// withManifests adds what only the result of a write has.
func withManifests(answer, from cloud.Object) cloud.Object {
	for _, list := range manifestLists {
		path := append(slices.Clone(resourcePath), list)
		if manifests := fields.Get(from, path...); manifests != nil {
			answer = fields.With(answer, manifests, path...)
		}
	}
	return answer
}

func (m memberships) Create(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	want, err := membershipOf(r.Body)
	if err != nil {
		return nil, err
	}
	a, err := m.connect()
	if err != nil {
		return nil, err
	}
	// Asking first means that whatever is there after a failure is ours, and may be replaced.
	if _, err := send(ctx, a.Memberships.Get(r.ID).Context(ctx).Do); err == nil {
		return nil, cloud.ErrExists
	} else if !isNotFound(err) {
		return nil, err
	}
	result, err := a.write(ctx, func(id string) request[*gkehub.Operation] {
		return a.Memberships.Create(parent(r.Address), want).MembershipId(r.Address["membershipId"]).RequestId(id).Context(ctx).Do
	})
	switch {
	case codeOf(err) == codes.AlreadyExists:
		return nil, fmt.Errorf("%w: %w", cloud.ErrExists, err)
	case err != nil:
		return leftBy(ctx, m, r, err), err
	}
	if fields.Text(r.Body, infrastructureType) != "" {
		if err := a.setInfrastructure(ctx, r); err != nil {
			return cloud.Object{}, err
		}
	}
	answer, err := m.readBack(ctx, r, result)
	if err != nil {
		return cloud.Object{}, err
	}
	return answer, nil
}

// readBack gives the membership as a refresh will see it, with the manifests of a write's result.
func (m memberships) readBack(ctx context.Context, r cloud.Resource, result googleapi.RawMessage) (cloud.Object, error) {
	var written gkehub.Membership
	if len(result) > 0 {
		if err := json.Unmarshal(result, &written); err != nil {
			return nil, fmt.Errorf("the operation's result is no membership: %w", err)
		}
	}
	answer, err := cloud.Existing(m.Get(ctx, r))
	if err != nil {
		return nil, fmt.Errorf("it was written, but cannot be read back: %w", err)
	}
	return withManifests(answer, objectOf(&written, asIs)), nil
}

// Update compares with the service and not with the state, which cannot know how far a failed update got.
func (m memberships) Update(ctx context.Context, r cloud.Resource, before cloud.Object) (cloud.Object, error) {
	want, err := membershipOf(r.Body)
	if err != nil {
		return nil, err
	}
	a, err := m.connect()
	if err != nil {
		return nil, err
	}
	live, err := cloud.Existing(m.Get(ctx, r))
	if err != nil {
		return nil, err
	}
	patch := func(body *gkehub.Membership, mask ...string) (googleapi.RawMessage, error) {
		return a.write(ctx, func(id string) request[*gkehub.Operation] {
			return a.Memberships.Patch(r.ID, body).UpdateMask(strings.Join(mask, ",")).RequestId(id).Context(ctx).Do
		})
	}
	expected, stored := m.Expected(r), m.Inputs(r, live)
	if expected[infrastructureType] != stored[infrastructureType] {
		if err := a.setInfrastructure(ctx, r); err != nil {
			return nil, err
		}
	}
	issuer, former := fields.Text(expected, "authority", "issuer"), fields.Text(stored, "authority", "issuer")
	changesIssuer := issuer != "" && former != "" && issuer != former
	if changesIssuer {
		if _, err := patch(&gkehub.Membership{}, "authority"); err != nil {
			return nil, fmt.Errorf("cannot clear the issuer, which must come before a new one: %w", err)
		}
	}
	var result googleapi.RawMessage
	mask := changedFields(expected, stored)
	if !reflect.DeepEqual(fields.Get(r.Body, resourcePath...), fields.Get(before, resourcePath...)) {
		mask = append(mask, strings.Join(resourcePath, "."))
	}
	// An empty mask changes nothing, and has the manifests made again.
	if len(mask) > 0 || fields.Get(r.Body, resourcePath...) != nil {
		if result, err = patch(want, mask...); err != nil {
			if changesIssuer {
				err = fmt.Errorf("the old issuer is cleared, so Workload Identity is off until an apply sets the new one: %w", err)
			}
			return nil, err
		}
	}
	return m.readBack(ctx, r, result)
}

// changedFields gives an update's mask, except for kubernetesResource, of which Google gives back only a part.
func changedFields(expected, stored cloud.Object) (mask []string) {
	for _, name := range []string{"authority", "labels"} {
		if !reflect.DeepEqual(expected[name], stored[name]) {
			mask = append(mask, name)
		}
	}
	for _, name := range googleSets {
		if expected[name] != nil && !reflect.DeepEqual(expected[name], stored[name]) {
			mask = append(mask, name)
		}
	}
	// A kind of cluster can come or go while it has no create-only field.
	for _, kind := range clusterKinds {
		want, have := fields.Get(expected, "endpoint", kind), fields.Get(stored, "endpoint", kind)
		if isBlank(want) && isBlank(have) && (want == nil) != (have == nil) {
			mask = append(mask, "endpoint."+kind)
		}
	}
	return mask
}

func (m memberships) Delete(ctx context.Context, r cloud.Resource) error {
	a, err := m.connect()
	if err != nil {
		return err
	}
	_, err = a.write(ctx, func(id string) request[*gkehub.Operation] {
		call := a.Memberships.Delete(r.ID).RequestId(id).Context(ctx)
		if r.Options["force_delete"] == true {
			call.Force(true)
		}
		return call.Do
	})
	return unlessGone(err)
}
