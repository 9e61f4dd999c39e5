package serviceaccount

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// Named gives the Config of a service account.
func Named(namespace, name string) *ServiceAccountConfig {
	return &ServiceAccountConfig{Metadata: &ServiceAccountMetadata{Namespace: &namespace, Name: &name}}
}

// WithLabel gives a copy of the Config with one more label.
func (c ServiceAccountConfig) WithLabel(label, value string) *ServiceAccountConfig {
	c.Metadata = new(*cmp.Or(c.Metadata, new(ServiceAccountMetadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
