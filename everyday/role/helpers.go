package role

import (
	"cmp"

	"github.com/aws/jsii-runtime-go"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// Named gives the Config of a role with these rules.
func Named(namespace, name string, rules ...*RoleRules) *RoleConfig {
	// An empty list is applied too, so that a rule which someone adds is drift.
	return &RoleConfig{Metadata: &RoleMetadata{Namespace: &namespace, Name: &name}, Rules: append([]*RoleRules{}, rules...)}
}

// Allow gives a rule for some resources of one API group, as clusterrole.Allow does.
func Allow(verbs []string, apiGroup string, resources ...string) *RoleRules {
	return &RoleRules{ApiGroups: jsii.Strings(apiGroup), Resources: jsii.Strings(resources...), Verbs: jsii.Strings(verbs...)}
}

// ReadOnly allows get, list and watch.
func ReadOnly(apiGroup string, resources ...string) *RoleRules {
	return Allow([]string{"get", "list", "watch"}, apiGroup, resources...)
}

// ReadWrite allows get, list, watch, create, update, patch and delete.
func ReadWrite(apiGroup string, resources ...string) *RoleRules {
	return Allow([]string{"get", "list", "watch", "create", "update", "patch", "delete"}, apiGroup, resources...)
}

// Named gives a copy of the rule that holds only for objects with these names, of which it needs at least one.
func (r RoleRules) Named(name string, more ...string) *RoleRules {
	r.ResourceNames = jsii.Strings(append([]string{name}, more...)...)
	return &r
}

// WithLabel gives a copy of the Config with one more label.
func (c RoleConfig) WithLabel(label, value string) *RoleConfig {
	c.Metadata = new(*cmp.Or(c.Metadata, new(RoleMetadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
