package membership

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// clusterID matches a GKE cluster's ID, resource link or self link. Go and Terraform read it alike.
var clusterID = regexp.MustCompile(`^(?:(?:https:)?//container\.googleapis\.com/(?:v\w+/)?)?projects/([^/\s]+)/(?:locations|zones)/([^/\s]+)/clusters/([^/\s]+)$`)

// FromGkeCluster gives the config that registers a GKE cluster under its own name, with the cluster's issuer.
// That needs Workload Identity on the cluster; for one that lacks it, use [FromGkeClusterWithoutIssuer].
// id is "projects/P/locations/L/clusters/C", the cluster's self link, or a token for either.
func FromGkeCluster(id *string) (*MembershipConfig, error) { return fromGkeCluster(id, true) }

// FromGkeClusterWithoutIssuer is [FromGkeCluster] for a cluster with or without Workload Identity.
// It sets no issuer, so the cluster's workloads get no identity in the fleet.
func FromGkeClusterWithoutIssuer(id *string) (*MembershipConfig, error) {
	return fromGkeCluster(id, false)
}

// HubFromGkeCluster is [FromGkeCluster] for a [HubMembership]. For a cluster without Workload Identity, set its Authority to nil.
func HubFromGkeCluster(id *string) (*HubMembershipConfig, error) {
	config, err := FromGkeCluster(id)
	if err != nil {
		return nil, err
	}
	return &HubMembershipConfig{
		MembershipId: config.MembershipId,
		Endpoint:     &HubMembershipEndpoint{GkeCluster: &HubMembershipEndpointGkeCluster{ResourceLink: config.Endpoint.GkeCluster.ResourceLink}},
		Authority:    &HubMembershipAuthority{Issuer: config.Authority.Issuer},
	}, nil
}

func fromGkeCluster(id *string, withIssuer bool) (*MembershipConfig, error) {
	if id == nil {
		return nil, errors.New("the GKE cluster's ID is nil")
	}
	computed := tree.IsComputed(*id)
	if !computed && !clusterID.MatchString(*id) {
		return nil, fmt.Errorf("%q is not a GKE cluster's ID; want projects/PROJECT/locations/LOCATION/clusters/NAME", *id)
	}
	derive := func(template string) *string {
		if computed {
			return binding.Token(binding.Call{Function: "replace", Arguments: []any{*id, "/" + clusterID.String() + "/", template}})
		}
		return new(clusterID.ReplaceAllString(*id, template))
	}
	// An issuer must say "locations", even of a zonal cluster.
	const path = "projects/$1/locations/$2/clusters/$3"
	config := &MembershipConfig{
		MembershipId: derive("$3"),
		Endpoint:     &MembershipEndpoint{GkeCluster: &MembershipEndpointGkeCluster{ResourceLink: derive("//container.googleapis.com/" + path)}},
	}
	if withIssuer {
		config.Authority = &MembershipAuthority{Issuer: derive("https://container.googleapis.com/v1/" + path)}
	}
	return config, nil
}
