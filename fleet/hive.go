package fleet

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/hive/selectorsyncset"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

// Hive is a cluster that a Hive hub manages. Its stack deploys one SelectorSyncSet to the hub, with the objects of
// all its baselines. The set selects this cluster alone, so that the cluster changes in its own wave.
type Hive struct {
	// Hub reaches the hub's API server; see [Kubeconfig].
	Hub *provider.KubernetesProviderConfig
	// Namespace is that of the ClusterDeployment, which has the Cluster's name. By default it is that name too.
	Namespace string
	// MatchLabels are labels that the ClusterDeployment has, and no other. Without them the stack gives it
	// the label [NameLabel] by a patch, which fails if there is no such ClusterDeployment. Unless the fleet is Direct, it runs kubectl.
	MatchLabels map[string]string
}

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

func (Hive) refusal(b *Baseline, _ []*Baseline) string {
	switch {
	case len(b.sources) > 0:
		return noGitOps
	case len(b.functions) > 0:
		return "what its function adds would deploy to the hub, so add to the member's SyncSet after New"
	}
	return ""
}

func (h Hive) identity(Cluster) string {
	if hub := serverOf(h.Hub); hub != "" && len(h.MatchLabels) > 0 {
		return fmt.Sprint(hub, h.MatchLabels)
	}
	return ""
}

func (h Hive) build(m *Member) {
	m.connect(h.Hub)
	selector := map[string]*string{}
	for key, value := range h.MatchLabels {
		selector[key] = &value
	}
	var after *[]cdktf.ITerraformDependable
	if len(selector) == 0 {
		selector[NameLabel] = &m.Name
		after = &[]cdktf.ITerraformDependable{manifest.NewManifestPatch(m.Stack, new("label"), &manifest.ManifestPatchConfig{
			Manifest: map[string]any{"apiVersion": kube.HiveGroup + "/v1", "kind": "ClusterDeployment",
				"metadata": map[string]any{"name": m.Name, "namespace": cmp.Or(h.Namespace, m.Name), "labels": selector}},
		})}
	}
	var resources []any
	for _, k := range kinds {
		for _, o := range m.objects[k] {
			resources = append(resources, o.config)
		}
	}
	m.SyncSet = selectorsyncset.NewSelectorSyncSet(m.Stack, new("baseline"), &selectorsyncset.SelectorSyncSetConfig{
		DependsOn: after,
		Metadata:  &selectorsyncset.SelectorSyncSetMetadata{Name: &m.StackName},
		Spec: &selectorsyncset.SelectorSyncSetSpec{
			ClusterDeploymentSelector: &selectorsyncset.SelectorSyncSetSpecClusterDeploymentSelector{MatchLabels: &selector},
			// In Hive's default mode, an object that leaves the set stays on the cluster.
			ResourceApplyMode: new("Sync"),
			Resources:         resources,
		},
	})
}
