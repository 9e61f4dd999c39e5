package fleet

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/provider"
)

// The google provider writes back every membership's feature settings with its own, so two stacks that run at once can undo
// each other. A Direct fleet has our provider write them, and any other fleet runs no two of its GKE stacks at once.

func (g GKE) settings() *provider.GoogleProviderConfig {
	return cmp.Or(g.Provider, &provider.GoogleProviderConfig{})
}

// suitsOurProvider reports whether ours can sign in as the google provider does.
func (g GKE) suitsOurProvider() bool {
	c := g.settings()
	return c.ExternalCredentials == nil && c.ImpersonateServiceAccountDelegates == nil && c.UniverseDomain == nil
}

// hubSettings gives nil where the member leaves them all to the variables, which both providers read.
func (g GKE) hubSettings() *provider.FleetcdkProviderGoogle {
	c := g.settings()
	settings := provider.FleetcdkProviderGoogle{
		Project: c.Project, Credentials: c.Credentials, AccessToken: c.AccessToken, ImpersonateServiceAccount: c.ImpersonateServiceAccount,
		Endpoint: cmp.Or(c.GkeHub2CustomEndpoint, c.GkeHubCustomEndpoint),
	}
	// The google provider ignores a billing project without this.
	if _, values := binding.Values(c); values["user_project_override"] != nil && values["user_project_override"] != false {
		settings.BillingProject = cmp.Or(c.BillingProject, c.Project)
	}
	if settings == (provider.FleetcdkProviderGoogle{}) {
		return nil
	}
	return &settings
}

// addHubProvider gives an alias to a provider that reaches no API server, so that it takes none of a Build function's objects.
func (g GKE) addHubProvider(m *Member) {
	settings := g.hubSettings()
	if m.HubProvider = m.FleetcdkProvider; m.HubProvider == nil {
		m.HubProvider = provider.NewFleetcdkProvider(m.Stack, new("fleetcdk-hub"), &provider.FleetcdkProviderConfig{Alias: new("hub"), Google: settings})
	} else if settings != nil {
		m.HubProvider.SetGoogle(settings)
	}
}
