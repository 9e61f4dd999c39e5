package hub

import (
	"context"
	"fmt"

	gkehub "google.golang.org/api/gkehub/v1"
	beta "google.golang.org/api/gkehub/v1beta1"
	"google.golang.org/api/googleapi"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// infrastructureType is the one field of a membership that goes through v1beta1.
const infrastructureType = "infrastructureType"

// infrastructureOf gives "" for none. A membership that does not set the field does not depend on v1beta1 being served.
func (a *api) infrastructureOf(ctx context.Context, r cloud.Resource) (string, error) {
	stored, err := send(ctx, a.beta.Memberships.Get(r.ID).Context(ctx).Do)
	switch {
	case isRefusal(err) && fields.Text(r.Body, infrastructureType) == "":
		return "", nil
	case err != nil:
		return "", fmt.Errorf("cannot read the infrastructure type through v1beta1: %w", err)
	case stored.InfrastructureType == "INFRASTRUCTURE_TYPE_UNSPECIFIED":
		return "", nil
	}
	return stored.InfrastructureType, nil
}

func (a *api) setInfrastructure(ctx context.Context, r cloud.Resource) error {
	want := &beta.Membership{InfrastructureType: fields.Text(r.Body, infrastructureType)}
	_, err := write(ctx, func(id string) request[*gkehub.Operation] {
		return asV1(a.beta.Memberships.Patch(r.ID, want).UpdateMask(infrastructureType).RequestId(id).Context(ctx).Do)
	}, func(name string) request[*gkehub.Operation] {
		return asV1(a.beta.Operations.Get(name).Context(ctx).Do)
	})
	if err != nil {
		return fmt.Errorf("cannot set the infrastructure type through v1beta1: %w", err)
	}
	return nil
}

func asV1(do request[*beta.Operation]) request[*gkehub.Operation] {
	return func(options ...googleapi.CallOption) (*gkehub.Operation, error) {
		op, err := do(options...)
		if err != nil {
			return nil, err
		}
		return &gkehub.Operation{Name: op.Name, Done: op.Done, Error: (*gkehub.GoogleRpcStatus)(op.Error)}, nil
	}
}
