package membership

import (
	"maps"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// Policy is an IAM policy. Any string or list in it may be a token.
type Policy struct {
	Bindings []Binding
	// AuditConfigs are sent, but without the update mask that Google needs to store them on a membership.
	// google_project_iam_audit_config sets them for a whole project.
	AuditConfigs []AuditConfig
}

// Binding grants a role to members.
type Binding struct {
	// Role is "roles/NAME", or the path of a custom role.
	Role *string
	// Members are principals, such as "group:sre@example.com".
	Members   *[]*string
	Condition *Condition
}

// Condition limits a binding to the requests for which a CEL expression holds.
// The provider cannot read it back from a membership, so every plan shows a change to the policy.
type Condition struct {
	Title, Expression *string
	// Description and Location, which says where the expression came from, are optional.
	Description, Location *string
}

// AuditConfig turns on audit logs for a service, or for "allServices".
type AuditConfig struct {
	Service         *string
	AuditLogConfigs []AuditLogConfig
}

// AuditLogConfig turns on one type of log, for all but the exempted members.
type AuditLogConfig struct {
	LogType         LogType
	ExemptedMembers *[]*string
}

// LogType is a type of audit log.
type LogType string

// The types of audit log that can be turned on.
const (
	LogTypeAdminRead LogType = "ADMIN_READ"
	LogTypeDataRead  LogType = "DATA_READ"
	LogTypeDataWrite LogType = "DATA_WRITE"
)

// Data gives the policy as the PolicyData of a MembershipIamPolicy.
func (p Policy) Data() *string {
	data := tree.Encode(object{"bindings": each(p.Bindings, Binding.tree), "auditConfigs": each(p.AuditConfigs, AuditConfig.tree)}.tree())
	if plain, ok := data.(string); ok {
		return &plain
	}
	return binding.Token(data)
}

func (b Binding) tree() any {
	o := object{"role": text(b.Role), "members": texts(b.Members)}
	if c := b.Condition; c != nil {
		o["condition"] = object{"title": text(c.Title), "expression": text(c.Expression), "description": text(c.Description), "location": text(c.Location)}.tree()
	}
	return o.tree()
}

func (a AuditConfig) tree() any {
	return object{"service": text(a.Service), "auditLogConfigs": each(a.AuditLogConfigs, AuditLogConfig.tree)}.tree()
}

func (a AuditLogConfig) tree() any {
	return object{"logType": string(a.LogType), "exemptedMembers": texts(a.ExemptedMembers)}.tree()
}

type object map[string]any

// tree leaves out empty members, as Google does when it returns a policy.
func (o object) tree() any {
	maps.DeleteFunc(o, func(_ string, value any) bool {
		list, isList := value.([]any)
		return value == "" || isList && len(list) == 0
	})
	return map[string]any(o)
}

func each[T any](items []T, toTree func(T) any) (trees []any) {
	for _, item := range items {
		trees = append(trees, toTree(item))
	}
	return trees
}

func text(value *string) any {
	if value == nil {
		return ""
	}
	return *value
}

func texts(values *[]*string) []any {
	if values == nil {
		return nil
	}
	return each(*values, text)
}
