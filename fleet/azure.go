package fleet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	jsiiruntime "github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/extension"
	flux "github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/provider"
)

// AKS is a managed cluster on Azure.
type AKS struct {
	// ID is "/subscriptions/S/resourceGroups/G/providers/Microsoft.ContainerService/managedClusters/NAME", or a token.
	ID string
	// Provider may be nil. Unless it names a subscription, that of the ID is used.
	Provider *provider.AzurermProviderConfig
}

// Arc is a cluster that is connected to Azure Arc.
type Arc struct {
	// ID is "/subscriptions/S/resourceGroups/G/providers/Microsoft.Kubernetes/connectedClusters/NAME", or a token.
	ID string
	// Provider may be nil. Unless it names a subscription, that of the ID is used.
	Provider *provider.AzurermProviderConfig
}

func (AKS) label() string { return "aks" }
func (Arc) label() string { return "arc" }

func (a AKS) validate(c Cluster) error {
	return azure(a).validate(c, "Microsoft.ContainerService/managedClusters")
}

func (a Arc) validate(c Cluster) error {
	return azure(a).validate(c, "Microsoft.Kubernetes/connectedClusters")
}

func (AKS) refusal(*Member, *Baseline, []*Baseline) string { return "" }

func (Arc) refusal(_ *Member, b *Baseline, _ []*Baseline) string {
	if slices.ContainsFunc(b.sources, func(s source) bool { return s.Substitute != nil }) {
		return "the azurerm provider has no substitutions for Arc, so drop the source's Substitute"
	}
	return ""
}

func (a AKS) identity(Cluster) string { return strings.ToLower(a.ID) }
func (a Arc) identity(Cluster) string { return strings.ToLower(a.ID) }

func (a AKS) build(m *Member) {
	scope, tokens := azure(a).build(m)
	if scope == nil {
		return
	}
	m.FluxExtension = extension.NewExtension(m.Stack, new("flux"), &extension.ExtensionConfig{
		Name: new("flux"), ClusterId: &a.ID, ExtensionType: new(extension.TypeFlux),
	})
	for _, s := range m.sources {
		var postBuild *flux.FluxConfigurationKustomizationsPostBuild
		if len(s.values) > 0 {
			postBuild = &flux.FluxConfigurationKustomizationsPostBuild{Substitute: objects.Entries(s.values)}
		}
		var kustomizations []*flux.FluxConfigurationKustomizations
		for _, k := range s.Kustomizations {
			kustomizations = append(kustomizations, &flux.FluxConfigurationKustomizations{
				Name: optional(k.Name), Path: optional(k.Path), DependsOn: optionalList(k.DependsOn), GarbageCollectionEnabled: !k.NoPrune,
				PostBuild: postBuild,
			})
		}
		s.site.Stand(func() {
			put(&m.FluxConfigurations, s.Name, flux.NewFluxConfiguration(scope, &s.Name, &flux.FluxConfigurationConfig{
				DependsOn: &[]cdktf.ITerraformDependable{m.FluxExtension},
				Name:      &s.Name, ClusterId: &a.ID, Namespace: new(fluxNamespace), Scope: new(flux.ScopeCluster),
				GitRepository:  s.onAzure(tokens),
				Kustomizations: kustomizations,
			}))
		})
	}
}

func (a Arc) build(m *Member) {
	scope, tokens := azure(a).build(m)
	if scope == nil {
		return
	}
	m.ArcFluxExtension = extension.NewArcExtension(m.Stack, new("flux"), &extension.ArcExtensionConfig{
		Name: new("flux"), ClusterId: &a.ID, ExtensionType: new(extension.TypeFlux),
		Identity: &extension.ArcExtensionIdentity{Type: new(extension.IdentityTypeSystemAssigned)},
	})
	for _, s := range m.sources {
		var kustomizations []*flux.ArcFluxConfigurationKustomizations
		for _, k := range s.Kustomizations {
			kustomizations = append(kustomizations, &flux.ArcFluxConfigurationKustomizations{
				Name: optional(k.Name), Path: optional(k.Path), DependsOn: optionalList(k.DependsOn), GarbageCollectionEnabled: !k.NoPrune,
			})
		}
		git := s.onAzure(tokens)
		s.site.Stand(func() {
			put(&m.ArcFluxConfigurations, s.Name, flux.NewArcFluxConfiguration(scope, &s.Name, &flux.ArcFluxConfigurationConfig{
				DependsOn: &[]cdktf.ITerraformDependable{m.ArcFluxExtension},
				Name:      &s.Name, ClusterId: &a.ID, Namespace: new(fluxNamespace), Scope: new(flux.ScopeCluster),
				GitRepository: &flux.ArcFluxConfigurationGitRepository{
					Url: git.Url, ReferenceType: git.ReferenceType, ReferenceValue: git.ReferenceValue, LocalAuthReference: git.LocalAuthReference,
					HttpsUser: git.HttpsUser, HttpsKeyBase64: git.HttpsKeyBase64,
					SshPrivateKeyBase64: git.SshPrivateKeyBase64, SshKnownHostsBase64: git.SshKnownHostsBase64,
				},
				Kustomizations: kustomizations,
			}))
		})
	}
}

// onAzure takes a token for each variable.
func (s source) onAzure(tokens map[string]*string) *flux.FluxConfigurationGitRepository {
	sort, revision, _ := s.revision()
	git := &flux.FluxConfigurationGitRepository{Url: &s.URL, ReferenceType: &sort, ReferenceValue: &revision, LocalAuthReference: optional(s.SecretName)}
	switch {
	case s.TokenVariable != "":
		git.HttpsUser, git.HttpsKeyBase64 = &s.User, flux.Base64(tokens[s.TokenVariable])
	case s.SSHKeyVariable != "":
		git.SshPrivateKeyBase64, git.SshKnownHostsBase64 = flux.Base64(tokens[s.SSHKeyVariable]), flux.Base64(&s.KnownHosts)
	}
	return git
}

// azure is what AKS and Arc share.
type azure struct {
	ID       string
	Provider *provider.AzurermProviderConfig
}

var azureID = regexp.MustCompile(`(?i)^/subscriptions/([^/]+)/resourceGroups/[^/]+/providers/([^/]+/[^/]+)/[^/]+$`)

func (a azure) validate(c Cluster, resourceType string) error {
	if match := azureID.FindStringSubmatch(a.ID); !binding.IsToken(a.ID) && (match == nil || !strings.EqualFold(match[2], resourceType)) {
		return fmt.Errorf("the ID must be /subscriptions/S/resourceGroups/G/providers/%s/NAME", resourceType)
	}
	if a.Provider != nil && a.Provider.Alias != nil {
		return errAlias
	}
	return validateAccess(c.Kubernetes)
}

// build makes the providers and the Kubernetes objects. For a member with sources it gives
// the scope of its Flux configurations, and a token for each variable.
func (a azure) build(m *Member) (scope constructs.Construct, tokens map[string]*string) {
	var config provider.AzurermProviderConfig
	if a.Provider != nil {
		config = *a.Provider
	}
	if config.Features == nil {
		config.Features = []*provider.AzurermProviderFeatures{{}}
	}
	if match := azureID.FindStringSubmatch(a.ID); match != nil && config.SubscriptionId == nil {
		config.SubscriptionId = &match[1]
	}
	m.AzurermProvider = provider.NewAzurermProvider(m.Stack, new("azurerm"), &config)
	m.reach()
	if m.FleetcdkProvider != nil { // It deploys the Arm constructs of a Build function.
		m.FleetcdkProvider.SetAzure(&provider.FleetcdkProviderAzure{
			SubscriptionId: config.SubscriptionId, TenantId: config.TenantId, Environment: config.Environment, ClientId: config.ClientId,
			ClientSecret: config.ClientSecret, ClientCertificate: config.ClientCertificate, ClientCertificatePassword: config.ClientCertificatePassword,
		})
	}
	return m.addVariables()
}

func optionalList(values []string) *[]*string {
	if len(values) == 0 {
		return nil
	}
	return jsiiruntime.Strings(values...)
}
