package limitrange

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// Defaults gives the Config of a range that sets the requests and the limits of containers that have none.
// Both are quantities by resource, such as "cpu": "100m", and either may be nil.
func Defaults(namespace, name string, requests, limits map[string]string) *LimitRangeConfig {
	return &LimitRangeConfig{
		Metadata: &LimitRangeMetadata{Namespace: &namespace, Name: &name},
		Spec: &LimitRangeSpec{Limits: []*LimitRangeSpecLimits{
			{Type: new("Container"), DefaultRequest: objects.Entries(requests), Default: objects.Entries(limits)},
		}},
	}
}

// WithLabel gives a copy of the Config with one more label.
func (c LimitRangeConfig) WithLabel(label, value string) *LimitRangeConfig {
	c.Metadata = new(*cmp.Or(c.Metadata, new(LimitRangeMetadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
