package rolebinding

import (
	"cmp"

	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// Bind gives the Config of a binding that grants a Role of the namespace to subjects. For a role of the same
// stack, pass *role.Metadata().Name(), and Terraform makes the role first.
func Bind(namespace, name, role string, subjects ...*RoleBindingSubjects) *RoleBindingConfig {
	return &RoleBindingConfig{
		Metadata: &RoleBindingMetadata{Namespace: &namespace, Name: &name},
		RoleRef:  &RoleBindingRoleRef{ApiGroup: new(kube.RBACGroup), Kind: new("Role"), Name: &role},
		// An empty list is applied too, so that a subject whom someone adds is drift.
		Subjects: append([]*RoleBindingSubjects{}, subjects...),
	}
}

// BindClusterRole is Bind for a ClusterRole, such as "edit", whose rules then hold in the namespace alone.
func BindClusterRole(namespace, name, clusterRole string, subjects ...*RoleBindingSubjects) *RoleBindingConfig {
	config := Bind(namespace, name, clusterRole, subjects...)
	config.RoleRef.Kind = new("ClusterRole")
	return config
}

// Group is the subject for everyone in a group.
func Group(name string) *RoleBindingSubjects {
	return &RoleBindingSubjects{ApiGroup: new(kube.RBACGroup), Kind: new("Group"), Name: &name}
}

// User is the subject for one user.
func User(name string) *RoleBindingSubjects {
	return &RoleBindingSubjects{ApiGroup: new(kube.RBACGroup), Kind: new("User"), Name: &name}
}

// ServiceAccount is the subject for one service account.
func ServiceAccount(namespace, name string) *RoleBindingSubjects {
	return &RoleBindingSubjects{Kind: new("ServiceAccount"), Namespace: &namespace, Name: &name}
}

// WithLabel gives a copy of the Config with one more label.
func (c RoleBindingConfig) WithLabel(label, value string) *RoleBindingConfig {
	c.Metadata = new(*cmp.Or(c.Metadata, new(RoleBindingMetadata)))
	c.Metadata.Labels = objects.WithEntry(c.Metadata.Labels, label, value)
	return &c
}
