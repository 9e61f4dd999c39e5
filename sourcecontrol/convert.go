package sourcecontrol

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// Dropped is a setting that [ToFluxV2] could not carry over. It holds no value, as that may be secret.
type Dropped struct {
	// Setting is a field of the config or, for a part of OperatorParams, a flag such as "--git-email".
	Setting string
	// Reason says why, and what to do instead.
	Reason string
}

func (d Dropped) String() string { return d.Setting + ": " + d.Reason }

type conversion struct{ dropped []Dropped }

func (c *conversion) drop(setting, reason string) {
	c.dropped = append(c.dropped, Dropped{setting, reason})
}

// ToFluxV2 gives the Flux v2 configuration that syncs the same paths of the same branch, at the same
// intervals, and lists every setting that has no place in it. It does not change v1.
func ToFluxV2(v1 *SourceControlConfigurationConfig) (*fluxconfiguration.ArmFluxConfigurationConfig, []Dropped) {
	if v1 == nil {
		return nil, nil
	}
	var c conversion
	v2 := &fluxconfiguration.ArmFluxConfigurationConfig{
		Connection: v1.Connection, Count: v1.Count, DependsOn: v1.DependsOn, ForEach: v1.ForEach,
		Lifecycle: v1.Lifecycle, Provider: v1.Provider, Provisioners: v1.Provisioners, Timeouts: v1.Timeouts,

		ResourceGroupName: v1.ResourceGroupName, ClusterRp: v1.ClusterRp,
		ClusterResourceName: v1.ClusterResourceName, ClusterName: v1.ClusterName,

		Name:      c.name(v1.Name),
		Namespace: v1.OperatorNamespace,
		Scope:     v1.OperatorScope,

		ConfigurationProtectedSettingsFromKeyVault: withoutUser(&c, "ConfigurationProtectedSettingsFromKeyVault", v1.ConfigurationProtectedSettingsFromKeyVault),
	}
	if settings := v1.ConfigurationProtectedSettings; settings != nil {
		v2.ConfigurationProtectedSettings = new(withoutUser(&c, "ConfigurationProtectedSettings", *settings))
	}

	sync := c.readFlags(v1.OperatorParams)
	v2.GitRepository = &fluxconfiguration.ArmFluxConfigurationGitRepository{
		Url:                   v1.RepositoryUrl,
		SshKnownHosts:         v1.SshKnownHostsContents,
		RepositoryRef:         &fluxconfiguration.ArmFluxConfigurationGitRepositoryRepositoryRef{Branch: &sync.branch},
		SyncIntervalInSeconds: sync.pollInterval,
		TimeoutInSeconds:      sync.gitTimeout,
	}
	v2.Kustomizations = kustomizations(sync)

	if v1.OperatorInstanceName != nil {
		c.drop("OperatorInstanceName", "Flux v2 has one set of controllers for the whole cluster")
	}
	const helm = "Flux v2 has its own Helm controller, which the microsoft.flux extension installs; rewrite each HelmRelease for it"
	if enabled := v1.EnableHelmOperator; !isOff(enabled) {
		c.drop("EnableHelmOperator", helm)
	}
	if v1.HelmOperatorProperties != nil {
		c.drop("HelmOperatorProperties", helm)
	}
	return v2, c.dropped
}

func isOff(flag any) bool {
	if pointer, ok := flag.(*bool); ok {
		return pointer == nil || !*pointer
	}
	return flag == nil || flag == false
}

// withoutUser copies protected settings, less the user name. That is often a token, so it is not moved into the template unasked.
func withoutUser[T any](c *conversion, field string, settings map[string]*T) map[string]*T {
	const key = "httpsUser"
	if settings[key] != nil {
		c.drop(field+"."+key, "Flux v2 does not keep the user name secret; set GitRepository.HttpsUser to it, without base64")
	}
	settings = maps.Clone(settings)
	delete(settings, key)
	return settings
}

func (c *conversion) name(v1 *string) *string {
	if v1 == nil || tree.IsComputed(*v1) {
		return v1
	}
	v2 := label(*v1, maxName)
	if v2 != *v1 {
		c.drop("Name", fmt.Sprintf("a Flux v2 name has at most %d lower-case letters, digits and hyphens, so it has been changed", maxName))
	}
	return &v2
}

// maxName is the longest name of a Flux v2 configuration or kustomization.
const maxName = 30

var notLabel = regexp.MustCompile(`[^-a-z0-9]+`)

// label makes a valid name of at most length characters from text.
func label(text string, length int) string {
	name := strings.Trim(notLabel.ReplaceAllString(strings.ToLower(text), "-"), "-")
	if name == "" {
		return "root"
	}
	return strings.TrimRight(name[:min(len(name), length)], "-")
}

// kustomizations has one for each path, named after it.
func kustomizations(sync syncSettings) map[string]*fluxconfiguration.ArmFluxConfigurationKustomizations {
	all := map[string]*fluxconfiguration.ArmFluxConfigurationKustomizations{}
	for _, path := range sync.paths {
		stem := path
		if tree.IsComputed(path) {
			stem = "path"
		}
		name := label(stem, maxName)
		for i := 2; all[name] != nil; i++ {
			suffix := fmt.Sprint("-", i)
			name = label(stem, maxName-len(suffix)) + suffix
		}
		all[name] = &fluxconfiguration.ArmFluxConfigurationKustomizations{
			Path: &path, Prune: sync.prune, SyncIntervalInSeconds: sync.syncInterval, TimeoutInSeconds: sync.syncTimeout,
		}
	}
	return all
}
