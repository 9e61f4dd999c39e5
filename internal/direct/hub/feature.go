package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	gkehub "google.golang.org/api/gkehub/v1"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// features holds one key of a feature's membershipSpecs. Google merges a write by key, so no other is ever sent.
type features struct{ *Client }

// keyOf gives the membership's key without its project, which Google takes by ID and gives back by number.
func keyOf(r cloud.Resource) string {
	return "/locations/" + r.Address["membershipLocation"] + "/memberships/" + r.Address["membership"]
}

func deletionPolicy(r cloud.Resource) string {
	return cmp.Or(fields.Text(r.Options, "deletion_policy"), "DELETE")
}

func (f features) Get(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	answer, err := f.read(ctx, r)
	return answer, unlessGone(err)
}

// read gives nil for a membership without settings, and an error for a feature that is not enabled.
func (f features) read(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	a, err := f.connect()
	if err != nil {
		return nil, err
	}
	feature, err := send(ctx, a.Features.Get(featureOf(r.Address)).Context(ctx).Do)
	if err != nil {
		return nil, err
	}
	for key, spec := range feature.MembershipSpecs {
		if strings.HasSuffix(key, keyOf(r)) && hasSettings(&spec) {
			return blocksOf(&spec), nil
		}
	}
	return nil, nil
}

// Create writes over settings that the membership only inherits from the fleet's default.
func (f features) Create(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	want, err := specOf(r.Body)
	if err != nil {
		return nil, err
	}
	switch live, err := f.read(ctx, r); {
	case isNotFound(err):
		return nil, fmt.Errorf("the feature %s must be enabled first: %w", r.Address["feature"], err)
	case err != nil:
		return nil, err
	case !isBlank(f.Inputs(r, live)) && !strings.HasPrefix(fields.Text(live, "origin", "type"), "FLEET"):
		return nil, cloud.ErrExists
	}
	if err := f.patch(ctx, r, want); err != nil {
		return leftBy(ctx, f, r, err), err
	}
	answer, err := f.readBack(ctx, r)
	if err != nil {
		return cloud.Object{}, err
	}
	return answer, nil
}

func (f features) Update(ctx context.Context, r cloud.Resource, _ cloud.Object) (cloud.Object, error) {
	want, err := specOf(r.Body)
	if err != nil {
		return nil, err
	}
	if err := f.patch(ctx, r, want); err != nil {
		return nil, err
	}
	return f.readBack(ctx, r)
}

func (f features) readBack(ctx context.Context, r cloud.Resource) (cloud.Object, error) {
	answer, err := cloud.Existing(f.read(ctx, r))
	if err != nil {
		return nil, fmt.Errorf("it was written, but cannot be read back: %w", err)
	}
	return answer, nil
}

func (f features) Delete(ctx context.Context, r cloud.Resource) error {
	switch deletionPolicy(r) {
	case "ABANDON":
		return nil
	case "PREVENT":
		return errors.New("its DeletionPolicy is PREVENT; deploy another first")
	}
	// The settings go with their membership, and Google may refuse a key that names none.
	if live, err := f.Get(ctx, r); live == nil {
		return err
	}
	return unlessGone(f.patch(ctx, r, &gkehub.MembershipFeatureSpec{}))
}

// patch removes the membership's settings if spec is empty.
func (f features) patch(ctx context.Context, r cloud.Resource, spec *gkehub.MembershipFeatureSpec) error {
	a, err := f.connect()
	if err != nil {
		return err
	}
	feature := &gkehub.Feature{MembershipSpecs: map[string]gkehub.MembershipFeatureSpec{"projects/" + r.Address["project"] + keyOf(r): *spec}}
	_, err = a.write(ctx, func(id string) request[*gkehub.Operation] {
		return a.Features.Patch(featureOf(r.Address), feature).UpdateMask("membershipSpecs").RequestId(id).Context(ctx).Do
	})
	return err
}

// Inputs leaves out pod_anti_affinity too, which is an older form of pod_affinity.
func (features) Inputs(_ cloud.Resource, answer cloud.Object) cloud.Object {
	return without(answer, "origin", "update_time", "pod_anti_affinity")
}

func (f features) Expected(r cloud.Resource) cloud.Object {
	want, _ := specOf(r.Body) // The write has reported any error.
	return f.Inputs(r, blocksOf(want))
}

func (features) CreateOnly(cloud.Resource) []cloud.Field { return nil }
