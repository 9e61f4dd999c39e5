package fleet

import (
	"errors"
	"fmt"

	"github.com/fleetcdk/fleetcdk/provider"
)

// other is the platform of a cluster that is reached by its API server alone.
type other struct{}

var errAlias = errors.New("a provider's settings have an Alias, but the fleet's constructs use the default provider; add aliases in Build")

func (other) label() string { return "other" }

func (other) validate(c Cluster) error {
	if c.Kubernetes == nil {
		return errors.New("nothing reaches the cluster; set its Kubernetes or its Platform")
	}
	return validateAccess(c.Kubernetes)
}

func validateAccess(config *provider.KubernetesProviderConfig) error {
	if config != nil && config.Alias != nil {
		return errAlias
	}
	return nil
}

func (other) refusal(m *Member, b *Baseline, _ []*Baseline) string { return fluxRefusal(m, b) }

func (other) identity(c Cluster) string { return serverOf(c.Kubernetes) }

// serverOf is equal for settings that name the same context of the same file, and empty for those that name none.
func serverOf(config *provider.KubernetesProviderConfig) string {
	if config == nil || config.ConfigContext == nil || config.ConfigPaths != nil || config.Host != nil || config.ConfigContextCluster != nil {
		return ""
	}
	path := ""
	if config.ConfigPath != nil {
		path = *config.ConfigPath
	}
	return fmt.Sprintf("%q %q", path, *config.ConfigContext)
}

func (other) build(m *Member) {
	m.addVariables()
	m.reach()
}

// reach makes the provider even for a cluster that has no objects, as Terraform needs it to destroy the last one.
func (m *Member) reach() {
	if m.Kubernetes != nil {
		m.connect(m.Kubernetes)
		m.addObjects()
	}
}
