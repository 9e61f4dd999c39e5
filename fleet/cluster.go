package fleet

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/fleetcdk/fleetcdk/provider"
)

// Cluster is one cluster of a fleet.
type Cluster struct {
	// Name is a DNS label, unique in the fleet. It names the stack and so the state: another name is another cluster.
	Name string
	// Labels are what baselines and waves select by. Every cluster also has [NameLabel] and [PlatformLabel].
	Labels map[string]string
	// Platform is an [AKS], [Arc], [EKS], [GKE] or [Hive], or nil for any other cluster.
	Platform Platform
	// Kubernetes reaches the cluster's API server; see [Kubeconfig]. On Azure and Google,
	// a cluster that takes only a GitOps source can do without. A Hive-managed cluster has none.
	Kubernetes *provider.KubernetesProviderConfig
	// Values are for the functions of [Baseline.ObjectsFor] and [GitSource]. They may hold any text, and a "${" in one stays text.
	Values map[string]string
	// NoPrune keeps the cluster's workloads when what brought them goes. Its sources and its Hive set then delete nothing, though
	// Config Sync prunes anyway. A baseline's Namespaces, CRDs, volumes, HelmReleases and Kustomizations stay; without Direct, a destroy stops at them.
	NoPrune bool
}

// The labels that every cluster has.
const (
	// NameLabel holds the cluster's name.
	NameLabel = "fleetcdk/name"
	// PlatformLabel holds "aks", "arc", "eks", "gke", "hive" or "other".
	PlatformLabel = "fleetcdk/platform"
)

// Kubeconfig gives the settings that reach a context of a kubeconfig file.
// An empty path leaves the file to the provider's variable KUBE_CONFIG_PATH.
func Kubeconfig(path, context string) *provider.KubernetesProviderConfig {
	return &provider.KubernetesProviderConfig{ConfigPath: optional(path), ConfigContext: optional(context)}
}

// Platform is what manages a cluster: an [AKS], [Arc], [EKS], [GKE] or [Hive].
type Platform interface {
	label() string
	// validate returns what is wrong with a cluster of this platform.
	validate(c Cluster) error
	// refusal says why the platform cannot take a baseline beside those before it, or is empty.
	refusal(m *Member, b *Baseline, before []*Baseline) string
	// identity is equal for two clusters that are one, and empty where that cannot be told.
	identity(c Cluster) string
	// build adds the platform's providers, and the constructs for its share of the member's baselines.
	build(m *Member)
}

func (c Cluster) platform() Platform {
	if c.Platform == nil {
		return other{}
	}
	return c.Platform
}

func (c Cluster) isHive() bool { return c.platform().label() == Hive{}.label() }

// runsOwnFlux reports whether a source becomes Kubernetes objects, and not a cloud's resources.
func (c Cluster) runsOwnFlux() bool {
	label := c.platform().label()
	return c.isHive() || label == other{}.label() || label == EKS{}.label()
}

func (c Cluster) ownLabels() labels.Set {
	return labels.Set{NameLabel: c.Name, PlatformLabel: c.platform().label()}
}

// roster holds the clusters so far, by name and by identity.
type roster struct{ names, identities map[string]string }

// admit returns what is wrong with a cluster, by itself or beside those before it.
func (r *roster) admit(c Cluster) error {
	identity := c.platform().identity(c)
	named, same := r.names[c.Name], r.identities[identity]
	if put(&r.names, c.Name, c.Name); identity != "" && same == "" {
		put(&r.identities, identity, c.Name)
	}
	switch err := c.platform().validate(c); {
	case err != nil:
		return err
	case named != "":
		return errors.New("two clusters have the same name")
	case same != "":
		return fmt.Errorf("this is the cluster %s again, and two states would fight over it", same)
	case labels.Conflicts(c.Labels, c.ownLabels()):
		return fmt.Errorf("the labels %s and %s are the fleet's to set", NameLabel, PlatformLabel)
	}
	return nil
}

func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
