package hub

import (
	"cmp"
	"slices"
	"strings"

	gkehub "google.golang.org/api/gkehub/v1"
)

// sorted puts a policy into the one form that all with its meaning share, as Google keeps no order.
// That has one binding for each role and condition, none without members, and one audit config for each service.
func sorted(policy *gkehub.Policy) *gkehub.Policy {
	policy.Bindings = merged(policy.Bindings, bindingKey, func(into, other *gkehub.Binding) { into.Members = append(into.Members, other.Members...) })
	policy.Bindings = slices.DeleteFunc(policy.Bindings, func(b *gkehub.Binding) bool { return len(b.Members) == 0 })
	for _, b := range policy.Bindings {
		b.Members = sortedMembers(b.Members)
	}
	policy.AuditConfigs = merged(policy.AuditConfigs, func(c *gkehub.AuditConfig) []string { return []string{c.Service} },
		func(into, other *gkehub.AuditConfig) {
			into.AuditLogConfigs = append(into.AuditLogConfigs, other.AuditLogConfigs...)
		})
	for _, c := range policy.AuditConfigs {
		c.AuditLogConfigs = merged(c.AuditLogConfigs, func(l *gkehub.AuditLogConfig) []string { return []string{l.LogType} },
			func(into, other *gkehub.AuditLogConfig) {
				into.ExemptedMembers = append(into.ExemptedMembers, other.ExemptedMembers...)
			})
		for _, l := range c.AuditLogConfigs {
			l.ExemptedMembers = sortedMembers(l.ExemptedMembers)
		}
	}
	return policy
}

func bindingKey(b *gkehub.Binding) []string {
	if c := b.Condition; c != nil {
		return []string{b.Role, c.Title, c.Expression, c.Description, c.Location}
	}
	return []string{b.Role}
}

// merged sorts items by their keys, and makes one of those that have the same.
func merged[Item any](items []*Item, key func(*Item) []string, merge func(into, other *Item)) (out []*Item) {
	slices.SortStableFunc(items, func(a, b *Item) int { return slices.Compare(key(a), key(b)) })
	for _, item := range items {
		if last := len(out) - 1; last >= 0 && slices.Equal(key(out[last]), key(item)) {
			merge(out[last], item)
		} else {
			out = append(out, item)
		}
	}
	return out
}

// sortedMembers orders without regard to case, which Google may change in an address.
func sortedMembers(members []string) []string {
	slices.SortFunc(members, func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	})
	return slices.Compact(members)
}
