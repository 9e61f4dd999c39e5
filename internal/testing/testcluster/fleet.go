package testcluster

import (
	"errors"
	"path/filepath"
	"sync"
)

// Fleet is the servers that examples/baseline and the local part of examples/fleet deploy to.
type Fleet struct {
	Canary, Onprem, Hub *Cluster
	// Kubeconfig has a context for each, named in lower case.
	Kubeconfig string
}

// StartFleet returns once all the servers are ready.
func StartFleet() (*Fleet, error) {
	var f Fleet
	var errs [3]error
	var group sync.WaitGroup
	for i, c := range []**Cluster{&f.Canary, &f.Onprem, &f.Hub} {
		group.Go(func() { *c, errs[i] = Start() })
	}
	group.Wait()
	err := errors.Join(errs[:]...)
	if err == nil {
		f.Kubeconfig = filepath.Join(f.Hub.dir, "fleet-kubeconfig")
		err = WriteKubeconfig(f.Kubeconfig, map[string]*Cluster{"canary": f.Canary, "onprem": f.Onprem, "hub": f.Hub})
	}
	if err != nil {
		f.Stop()
		return nil, err
	}
	return &f, nil
}

const deployment = `---
{apiVersion: v1, kind: Namespace, metadata: {name: openshift}}
---
apiVersion: hive.openshift.io/v1
kind: ClusterDeployment
metadata: {name: openshift, namespace: openshift}
spec: {clusterName: openshift, baseDomain: example.com, platform: {none: {}}}
`

// InstallHive gives the hub the CRDs in a folder, and the ClusterDeployment "openshift". No controller acts on it.
func (f *Fleet) InstallHive(crds string) error {
	text, err := ReadCRDs(crds)
	if err != nil {
		return err
	}
	return f.InstallHiveFrom(text)
}

// InstallHiveFrom is InstallHive for CRDs in YAML text.
func (f *Fleet) InstallHiveFrom(crds string) error {
	if err := f.Hub.Install(crds); err != nil {
		return err
	}
	return f.Hub.Install(deployment)
}

// Stop ends every server.
func (f *Fleet) Stop() {
	for _, c := range []*Cluster{f.Canary, f.Onprem, f.Hub} {
		if c != nil {
			c.Stop()
		}
	}
}
