package networkpolicy

import (
	"cmp"

	"github.com/aws/jsii-runtime-go"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// AllowIngress gives the Config of a policy under which all pods of the namespace take connections only
// from the peers, and from whatever other policies allow. With no peers it allows nothing.
func AllowIngress(namespace, name string, from ...*NetworkPolicySpecIngressFrom) *NetworkPolicyConfig {
	rules := []*NetworkPolicySpecIngress{}
	if len(from) > 0 { // A rule without peers would allow all.
		rules = append(rules, &NetworkPolicySpecIngress{From: from})
	}
	return &NetworkPolicyConfig{
		Metadata: &NetworkPolicyMetadata{Namespace: &namespace, Name: &name},
		Spec:     &NetworkPolicySpec{PodSelector: &NetworkPolicySpecPodSelector{}, PolicyTypes: jsii.Strings(NetworkPolicySpecPolicyTypesIngress), Ingress: rules},
	}
}

// DenyIngress is AllowIngress with no peers.
func DenyIngress(namespace, name string) *NetworkPolicyConfig { return AllowIngress(namespace, name) }

// SameNamespace is the peer for every pod of the policy's own namespace.
func SameNamespace() *NetworkPolicySpecIngressFrom {
	return &NetworkPolicySpecIngressFrom{PodSelector: &NetworkPolicySpecIngressFromPodSelector{}}
}

// Namespace is the peer for every pod of a namespace.
func Namespace(name string) *NetworkPolicySpecIngressFrom {
	return &NetworkPolicySpecIngressFrom{NamespaceSelector: &NetworkPolicySpecIngressFromNamespaceSelector{
		MatchLabels: &map[string]*string{"kubernetes.io/metadata.name": &name},
	}}
}

// WithLabel gives a copy of the Config with one more label.
func (c NetworkPolicyConfig) WithLabel(label, value string) *NetworkPolicyConfig {
	c.Metadata = new(*cmp.Or(c.Metadata, new(NetworkPolicyMetadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
