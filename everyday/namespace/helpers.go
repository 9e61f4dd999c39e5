package namespace

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// Named gives the Config of a namespace.
func Named(name string) *NamespaceConfig {
	return &NamespaceConfig{Metadata: &NamespaceMetadata{Name: &name}}
}

// WithLabel gives a copy of the Config with one more label.
func (c NamespaceConfig) WithLabel(label, value string) *NamespaceConfig {
	c.Metadata = new(*cmp.Or(c.Metadata, new(NamespaceMetadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
