package fleet

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/hive/selectorsyncset"
	"github.com/fleetcdk/fleetcdk/hive/syncset"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

// Hive is a cluster that a Hive hub manages. Its stack deploys one set to the hub, with the objects of all its baselines:
// in a Direct fleet a SyncSet, and otherwise a SelectorSyncSet. The set is for this cluster alone, so that the cluster changes in its own wave.
type Hive struct {
	// Hub reaches the hub's API server; see [Kubeconfig].
	Hub *provider.KubernetesProviderConfig
	// Namespace is that of the ClusterDeployment, which has the Cluster's name. By default it is that name too.
	Namespace string
	// MatchLabels are labels that the ClusterDeployment has, and no other in any namespace. With them the set is always a
	// SelectorSyncSet. Without them the stack gives the ClusterDeployment [NameLabel] and [NamespaceLabel] by
	// patches, which fail if there is none. Unless the fleet is Direct, they run kubectl.
	MatchLabels map[string]string
}

// NamespaceLabel holds the namespace of a ClusterDeployment, since Hive's selectors reach into all namespaces.
const NamespaceLabel = kube.FleetNamespace

func (Hive) label() string { return "hive" }

func (h Hive) validate(c Cluster) error {
	switch {
	case h.Hub == nil:
		return errors.New("nothing reaches the hub; set the platform's Hub")
	case c.Kubernetes != nil:
		return errors.New("a Hive-managed cluster is reached through its hub; drop its Kubernetes, or its Platform")
	}
	return validateAccess(h.Hub)
}

func (Hive) refusal(m *Member, b *Baseline, _ []*Baseline) string {
	if len(b.functions) > 0 {
		return "what its function adds would deploy to the hub, so use Objects or ObjectsFor"
	}
	return fluxRefusal(m, b)
}

func (h Hive) identity(Cluster) string {
	if hub := serverOf(h.Hub); hub != "" && len(h.MatchLabels) > 0 {
		return fmt.Sprint(hub, h.MatchLabels)
	}
	return ""
}

func (h Hive) build(m *Member) {
	m.connect(h.Hub)
	m.addVariables()
	var resources []any
	for _, o := range m.objects {
		resources = append(resources, o.config)
	}
	mode := "Sync"
	if m.NoPrune { // In this mode, an object that leaves the set stays on the cluster.
		mode = "Upsert"
	}
	namespace, selector := cmp.Or(h.Namespace, m.Name), h.MatchLabels
	var labelled *[]cdktf.ITerraformDependable
	if len(selector) == 0 {
		selector = map[string]string{NameLabel: m.Name, NamespaceLabel: namespace}
		// A patch that changes is released first, and in that moment Hive would delete the cluster's
		// objects. So the first label's patch, which deployed fleets have, stays as it is.
		labelled = &[]cdktf.ITerraformDependable{m.addLabel("label", namespace, NameLabel, m.Name), m.addLabel("namespace-label", namespace, NamespaceLabel, namespace)}
	}
	if !m.direct || labelled == nil {
		m.SyncSet = selectorsyncset.NewSelectorSyncSet(m.Stack, new("baseline"), &selectorsyncset.SelectorSyncSetConfig{
			DependsOn: labelled,
			Metadata:  &selectorsyncset.SelectorSyncSetMetadata{Name: &m.StackName},
			Spec: &selectorsyncset.SelectorSyncSetSpec{
				ClusterDeploymentSelector: &selectorsyncset.SelectorSyncSetSpecClusterDeploymentSelector{MatchLabels: objects.Entries(selector)},
				ResourceApplyMode:         &mode, Resources: resources,
			},
		})
		return
	}
	// Where the state has a SelectorSyncSet at this address, the annotation has the provider hand its objects over.
	m.NamespacedSyncSet = syncset.NewSyncSet(m.Stack, new("baseline"), &syncset.SyncSetConfig{
		DependsOn: labelled,
		Metadata:  &syncset.SyncSetMetadata{Name: &m.StackName, Namespace: &namespace, Annotations: &map[string]*string{kube.Succeeds: &m.StackName}},
		Spec: &syncset.SyncSetSpec{
			ClusterDeploymentRefs: []*syncset.SyncSetSpecClusterDeploymentRefs{{Name: &m.Name}},
			ResourceApplyMode:     &mode, Resources: resources,
		},
	})
}

// addLabel patches the member's ClusterDeployment.
func (m *Member) addLabel(id, namespace, label, value string) manifest.ManifestPatch {
	return manifest.NewManifestPatch(m.Stack, &id, &manifest.ManifestPatchConfig{
		Manifest: map[string]any{"apiVersion": kube.HiveGroup + "/v1", "kind": "ClusterDeployment",
			"metadata": map[string]any{"name": m.Name, "namespace": namespace, "labels": map[string]string{label: value}}},
	})
}
