package fleet

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/schema"
)

const (
	objectsFile       = "baseline.yaml"
	kustomizationFile = "kustomization.yaml"
	kustomizationText = "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n- " + objectsFile + "\n"
)

// WriteYAML writes a kustomize folder for each cluster, dir/<cluster's name>, from which Flux or Argo CD can pull the Kubernetes
// objects that the cluster's stack would deploy. Call it after the App's Synth, which runs the checks and the Aspects.
//
// It removes the files that it wrote for clusters that have left the fleet, and replaces or removes no other. It changes nothing
// if such a file is in its way, or if a cluster has a Secret, a token or a patch: the folders are meant for Git.
func (f *Fleet) WriteYAML(dir string) error {
	var m mistakes
	site, out := binding.Here(), folder{dir: dir, fleet: f.id}
	for _, member := range f.members {
		text, err := member.render()
		if err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				m.refuse(site, member.Name, "%s", line)
			}
		}
		out.add(path.Join(member.Name, objectsFile), text)
		out.add(path.Join(member.Name, kustomizationFile), kustomizationText)
	}
	if err := m.err(); err != nil {
		return err
	}
	return out.write()
}

func (m *Member) render() (string, error) {
	var values []any
	var err error
	jsii.Exclusive(func() {
		if m.isHive() {
			values, err = m.synced()
		} else {
			values, err = m.deployed()
		}
	})
	failures := []error{err}
	var all []*object
	for _, value := range values {
		tree, err := treeOf(value)
		if construct, ok := value.(constructs.Construct); ok && err != nil {
			jsii.Exclusive(func() { err = fmt.Errorf("%s: %w", strings.TrimPrefix(*construct.Node().Path(), m.StackName+"/"), err) })
		}
		if _, secrets := direct.SplitSecrets(tree); direct.IsSecret(tree) || len(secrets) > 0 {
			err = fmt.Errorf("%s: a Secret does not belong in Git; bring it to the cluster some other way, and for a source set SecretName", objects.Identify(tree))
		}
		if failures = append(failures, err); err == nil {
			all = append(all, &object{tree: tree, groupKind: groupKindOf(objects.Identify(tree))})
		}
	}
	sortForApply(all)
	trees := make([]any, len(all))
	for i, o := range all {
		trees[i] = o.tree
	}
	text, err := manifest.YAML(trees...)
	return text, errors.Join(append(failures, err)...)
}

// synced gives the resources of a Hive-managed member's set.
func (m *Member) synced() ([]any, error) {
	var set any = m.SyncSet
	if m.NamespacedSyncSet != nil {
		set = m.NamespacedSyncSet
	}
	tree, err := treeOf(set)
	resources, isList := kube.Get(tree, "spec", "resources").([]any)
	if !kube.IsEmpty(kube.Get(tree, "spec", "patches")) || !kube.IsEmpty(kube.Get(tree, "spec", "secretMappings")) ||
		kube.Get(tree, "spec", "enableResourceTemplates") == true || !isList && kube.Get(tree, "spec", "resources") != nil {
		err = errors.New("the SyncSet has patches, secret mappings, templates or a token for its resources, which only Hive or Terraform can apply")
	}
	return resources, err
}

// deployed gives the constructs of the objects that the stack puts on its own cluster.
func (m *Member) deployed() (all []any, _ error) {
	var failures []error
	for _, c := range *m.Stack.Node().FindAll(constructs.ConstructOrder_PREORDER) {
		resource, ok := c.(cdktf.TerraformResource)
		if !ok || resource.Provider() != nil && resource.Provider().Alias() != nil {
			continue
		}
		provider, _, _ := strings.Cut(*resource.TerraformResourceType(), "_")
		switch r := schemaOf(c); {
		case r != nil && (r.ManagesObject() || objects.IsRBAC(r)):
			all = append(all, c)
		case r != nil && r.Carrier == schema.CarrierPatch, provider == "kubernetes", provider == "helm", provider == "kubectl":
			failures = append(failures, fmt.Errorf("%s changes the cluster, and is no whole object that a file could hold", strings.TrimPrefix(*c.Node().Path(), m.StackName+"/")))
		}
	}
	return all, errors.Join(failures...)
}
