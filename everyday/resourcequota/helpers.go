package resourcequota

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// Hard gives the Config of a quota. The limits are quantities by resource, such as "requests.cpu": "0.5" and "pods": "20".
func Hard(namespace, name string, limits map[string]string) *ResourceQuotaConfig {
	return &ResourceQuotaConfig{
		Metadata: &ResourceQuotaMetadata{Namespace: &namespace, Name: &name},
		Spec:     &ResourceQuotaSpec{Hard: objects.Entries(limits)},
	}
}

// WithLabel gives a copy of the Config with one more label.
func (c ResourceQuotaConfig) WithLabel(label, value string) *ResourceQuotaConfig {
	c.Metadata = new(*cmp.Or(c.Metadata, new(ResourceQuotaMetadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
