// Package hub is the provider's client of GKE Hub.
package hub

import (
	"context"
	"sync"

	gkehub "google.golang.org/api/gkehub/v1"
	beta "google.golang.org/api/gkehub/v1beta1"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

// Client signs in when it is first used.
type Client struct {
	settings *Settings
	connect  func() (*api, error)
}

// api is GKE Hub in two versions. Only v1beta1 has a membership's infrastructureType.
type api struct {
	*gkehub.ProjectsLocationsService
	beta *beta.ProjectsLocationsService
}

// New takes nil for settings that are not known yet.
func New(settings *Settings) *Client {
	if settings == nil {
		return &Client{connect: func() (*api, error) { return nil, cloud.ErrUnknown }}
	}
	s := settings.withVariables()
	return &Client{settings: &s, connect: sync.OnceValues(s.connect)}
}

func (s Settings) connect() (*api, error) {
	ctx := context.Background() // Credentials keep it, to renew their tokens.
	options, err := s.options(ctx)
	if err != nil {
		return nil, err
	}
	v1, err := gkehub.NewService(ctx, options...)
	if err != nil {
		return nil, err
	}
	v1beta1, err := beta.NewService(ctx, options...)
	if err != nil {
		return nil, err
	}
	return &api{v1.Projects.Locations, v1beta1.Projects.Locations}, nil
}

// Memberships has the option force_delete.
func (c *Client) Memberships() cloud.Service {
	return memberships{byMembership{c, "google_gke_hub_membership"}}
}

// Policies gives the memberships' IAM policies.
func (c *Client) Policies() cloud.Service {
	return policies{byMembership{c, "google_gke_hub_membership_iam_policy"}}
}

// Features gives a membership's settings in a feature. It has the option deletion_policy.
func (c *Client) Features() cloud.Service { return features{c} }
