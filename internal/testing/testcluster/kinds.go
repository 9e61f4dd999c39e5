package testcluster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Kind is a custom kind, by its Kind.group/version.
type Kind string

// The kinds of Hive and Flux that the examples' fleets use.
var (
	HiveKinds = []Kind{"ClusterDeployment.hive.openshift.io/v1", "SyncSet.hive.openshift.io/v1"}
	FluxKinds = []Kind{"GitRepository.source.toolkit.fluxcd.io/v1", "HelmRepository.source.toolkit.fluxcd.io/v1",
		"Kustomization.kustomize.toolkit.fluxcd.io/v1", "HelmRelease.helm.toolkit.fluxcd.io/v2"}
)

// OpenCRDs gives YAML with a CRD for each namespaced kind, which takes any fields. It is for where the kinds' own are not at hand.
func OpenCRDs(kinds ...Kind) (text string) {
	for _, k := range kinds {
		groupKind, version, _ := strings.Cut(string(k), "/")
		kind, group, _ := strings.Cut(groupKind, ".")
		plural := strings.ToLower(kind) + "s"
		if stem, ok := strings.CutSuffix(plural, "ys"); ok {
			plural = stem + "ies"
		}
		text += fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.%[2]s}
spec:
  group: %[2]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[1]s}
  versions: [{name: %[4]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, plural, group, kind, version)
	}
	return text
}

// ReadCRDs joins the YAML files of a folder. It fails if there are none.
func ReadCRDs(dir string) (text string, _ error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	if len(files) == 0 {
		return "", errors.Join(fmt.Errorf("%q holds no CRDs", dir), err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		text += "\n---\n" + string(data)
	}
	return text, nil
}

// FluxNamespace and Flux's CRDs are what a cluster needs to store Flux's objects. No controller acts on them.
const FluxNamespace = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: flux-system}}\n"

// Install creates the objects in YAML text, and waits until the server has the kinds of all its CRDs.
func (c *Cluster) Install(text string) error {
	if _, err := c.Kubectl(text, "create", "--filename=-"); err != nil {
		return err
	}
	_, err := c.Kubectl("", "wait", "--for=condition=Established", "--timeout=2m", "crd", "--all")
	return err
}
