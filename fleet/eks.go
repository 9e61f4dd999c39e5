package fleet

import (
	"errors"

	"github.com/fleetcdk/fleetcdk/synthcheck"
)

// EKS is a managed cluster on AWS. The fleet deploys through its API server, and calls no API of AWS's.
type EKS struct {
	// Name and Region are the cluster's at AWS. Only [EKS.SignIn] needs them.
	Name, Region string
	// Profile and RoleARN, if set, choose who signs in.
	Profile, RoleARN string
}

func (EKS) label() string { return "eks" }

func (EKS) validate(c Cluster) error {
	if c.Kubernetes == nil {
		return errors.New("nothing reaches the cluster; set its Kubernetes, from the platform's SignIn or from Kubeconfig")
	}
	return validateAccess(c.Kubernetes)
}

func (EKS) refusal(m *Member, b *Baseline, _ []*Baseline) string { return fluxRefusal(m, b) }

func (EKS) identity(c Cluster) string {
	if c.Kubernetes != nil && c.Kubernetes.Host != nil {
		return *c.Kubernetes.Host
	}
	return serverOf(c.Kubernetes)
}

func (EKS) build(m *Member) {
	synthcheck.Platform(m.Stack, "eks", "")
	other{}.build(m)
}
