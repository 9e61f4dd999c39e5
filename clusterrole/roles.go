package clusterrole

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// Role gives the Config of a role with these rules.
func Role(name string, rules ...*ClusterRoleV1Rule) *ClusterRoleV1Config {
	return &ClusterRoleV1Config{Metadata: &ClusterRoleV1Metadata{Name: &name}, Rule: rules}
}

// AggregatedRole gives the Config of a role that gathers the rules of every role with this label.
func AggregatedRole(name, label, value string) *ClusterRoleV1Config {
	return &ClusterRoleV1Config{Metadata: &ClusterRoleV1Metadata{Name: &name}, AggregationRule: AggregateByLabel(label, value)}
}

// AggregateByLabel gives an aggregation rule that selects the roles with this label.
func AggregateByLabel(label, value string) *ClusterRoleV1AggregationRule {
	return &ClusterRoleV1AggregationRule{ClusterRoleSelectors: []*ClusterRoleV1AggregationRuleClusterRoleSelectors{
		{MatchLabels: &map[string]*string{label: &value}},
	}}
}

// WithLabel gives a copy of the Config with one more label.
func (c ClusterRoleV1Config) WithLabel(label, value string) *ClusterRoleV1Config {
	c.Metadata = new(*cmp.Or(c.Metadata, new(ClusterRoleV1Metadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
