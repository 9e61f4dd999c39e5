package fleet

import (
	"cmp"
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

// GKE is a cluster on Google Kubernetes Engine. It is registered, under the Cluster's name, with the fleet of the provider's project.
// A GitOps source needs the feature [membership.FeatureConfigManagement], which is the project's and so belongs in a stack of yours.
type GKE struct {
	// ID is "projects/P/locations/L/clusters/NAME", the cluster's self link, or a token.
	ID string
	// Provider may be nil, which leaves the project and the credentials to the provider's own variables.
	Provider *provider.GoogleProviderConfig
	// NoIssuer registers the cluster without its issuer, as one that lacks Workload Identity needs.
	NoIssuer bool
}

func (GKE) label() string { return "gke" }

func (g GKE) validate(c Cluster) error {
	if _, err := membership.FromGkeCluster(&g.ID); err != nil {
		return err
	}
	if g.Provider != nil && g.Provider.Alias != nil {
		return errAlias
	}
	return validateAccess(c.Kubernetes)
}

func (GKE) refusal(_ *Member, b *Baseline, before []*Baseline) string {
	switch {
	case len(b.sources) == 0:
		return ""
	case len(b.sources) > 1 || slices.ContainsFunc(before, func(b *Baseline) bool { return len(b.sources) > 0 }):
		return "Config Sync follows one repository, so give a GKE cluster one source"
	case len(b.sources[0].Kustomizations) > 1:
		return "Config Sync applies one folder, so give a GKE cluster's source one kustomization"
	case b.sources[0].variable() != "" || b.sources[0].SecretName != "":
		return "Config Sync reads credentials from a Secret of its own in the cluster, so drop the source's and set the SecretType of the member's ConfigSync"
	case b.sources[0].Semver != "" || b.sources[0].Substitute != nil || slices.ContainsFunc(b.sources[0].Kustomizations, func(k Kustomization) bool { return k.NoPrune }):
		return "Config Sync has no Semver, Substitute or NoPrune, so drop that from the source"
	}
	return ""
}

func (g GKE) identity(Cluster) string { return g.ID }

func (g GKE) build(m *Member) {
	m.GoogleProvider = provider.NewGoogleProvider(m.Stack, new("google"), g.settings())
	m.reach()
	var through cdktf.TerraformProvider
	var deletionPolicy *string
	if m.direct && g.suitsOurProvider() {
		g.addHubProvider(m)
		through, deletionPolicy = m.HubProvider, g.settings().DeletionPolicy
	}
	config, _ := membership.FromGkeCluster(&g.ID) // validate has seen the error.
	if config.MembershipId = &m.Name; g.NoIssuer {
		config.Authority = nil
	}
	m.Membership = membership.NewMembership(m.Stack, new("membership"), config)
	for _, s := range m.sources {
		s.site.Stand(func() {
			m.ConfigSync = membership.NewFeatureMembership(m.Stack, new("config-sync"), &membership.FeatureMembershipConfig{
				Provider: through, DeletionPolicy: deletionPolicy,
				Feature: new(membership.FeatureConfigManagement), Location: new("global"),
				Membership: m.Membership.MembershipId(), MembershipLocation: m.Membership.Location(),
				Configmanagement: &membership.FeatureMembershipConfigmanagement{
					ConfigSync: &membership.FeatureMembershipConfigmanagementConfigSync{
						Enabled: true, SourceFormat: new(membership.SourceFormatUnstructured),
						Git: &membership.FeatureMembershipConfigmanagementConfigSyncGit{
							SyncRepo: &s.URL, SyncBranch: optional(s.Branch), SyncRev: optional(cmp.Or(s.Tag, s.Commit)),
							PolicyDir: optional(s.Kustomizations[0].Path), SecretType: new(membership.SecretTypeNone),
						},
					},
				},
			})
		})
	}
}
