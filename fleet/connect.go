package fleet

import (
	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/provider"
)

// connect adds the provider that reaches the member's API server.
func (m *Member) connect(c *provider.KubernetesProviderConfig) {
	if !m.direct {
		m.KubernetesProvider = provider.NewKubernetesProvider(m.Stack, new("kubernetes"), c)
		return
	}
	exec, ok := execOf(c)
	m.FleetcdkProvider = provider.NewFleetcdkProvider(m.Stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{
		ConfigPath: c.ConfigPath, ConfigPaths: c.ConfigPaths,
		ConfigContext: c.ConfigContext, ConfigContextAuthInfo: c.ConfigContextAuthInfo, ConfigContextCluster: c.ConfigContextCluster,
		Host: c.Host, Insecure: c.Insecure, TlsServerName: c.TlsServerName, ClusterCaCertificate: c.ClusterCaCertificate, ProxyUrl: c.ProxyUrl,
		ClientCertificate: c.ClientCertificate, ClientKey: c.ClientKey, Token: c.Token, Username: c.Username, Password: c.Password, Exec: exec,
	})
	if !ok {
		binding.ElementOf(m.FleetcdkProvider).Report(check.Finding{Rule: ruleid.WrongType, Severity: check.Error, Field: "exec",
			Message: "in a Direct fleet, Exec must be a list of one *provider.KubernetesProviderExec, whose fields may be tokens"})
	}
}

// execOf reads the settings' Exec, which may have many Go types. It reports false for one that is not a single block.
func execOf(c *provider.KubernetesProviderConfig) (*provider.FleetcdkProviderExec, bool) {
	_, values := binding.Values(c)
	blocks := itemsOf[map[string]any](values["exec"])
	if list, isList := values["exec"].([]any); values["exec"] == nil || isList && len(list) == 0 {
		return nil, true
	}
	if len(blocks) != 1 || len(binding.Problems(values["exec"])) > 0 {
		return nil, false
	}
	text := func(value any) *string {
		s, _ := value.(string)
		return optional(s)
	}
	block := blocks[0]
	exec := &provider.FleetcdkProviderExec{ApiVersion: text(block["api_version"]), Command: text(block["command"]), Args: &[]*string{}, Env: &map[string]*string{}}
	for _, arg := range itemsOf[string](block["args"]) {
		*exec.Args = append(*exec.Args, &arg)
	}
	for name, value := range labelSet(block["env"]) {
		(*exec.Env)[name] = &value
	}
	return exec, true
}
