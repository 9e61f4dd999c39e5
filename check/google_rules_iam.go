package check

import (
	"cmp"
	"strings"
)

var (
	ruleIAMLocation = define("google/iam-location", Error, "IAM names a membership in another location than the one declared.")
	ruleIAMDefault  = define("google/iam-default-location", Warning, "IAM on a declared membership sets no location, and so gets the provider's region, not `global`.")
	ruleIAMConflict = define("google/iam-conflict", Error, "A policy stands beside other IAM on one membership, or two resources set one role: they overwrite each other.")
)

// iamState is the IAM resources seen so far for one membership.
type iamState struct {
	first, policy *Object
	// bindings and members are by role and condition.
	bindings map[string]*Object
	members  map[string][]*Object
}

// checkMemberships checks what is set on a membership against the declared ones, and against each other.
func (c *Cluster) checkMemberships() {
	var users []*Object
	declared := map[string][]membershipRef{}
	for _, o := range c.objects {
		switch o.hubKind() {
		case hubMembership:
			if m, ok := o.membership(); ok {
				declared[m.id] = append(declared[m.id], m)
			}
		case hubPolicy, hubBinding, hubMember, hubFeatureMembership:
			users = append(users, o)
		}
	}
	states := map[membershipRef]*iamState{}
	for _, o := range users {
		m, ok := o.membership()
		if !ok || !m.locationKnown || !m.projectKnown {
			continue
		}
		o.checkMembershipLocation(m, declared[m.id])
		if o.exists == Yes && o.setsBindings() {
			if states[m] == nil {
				states[m] = &iamState{bindings: map[string]*Object{}, members: map[string][]*Object{}}
			}
			states[m].add(o)
		}
	}
}

func (o *Object) checkMembershipLocation(m membershipRef, declared []membershipRef) {
	location, differs := m.declaredElsewhere(declared)
	switch _, v := o.membershipFields(); {
	case !differs:
	case o.hubKind() == hubFeatureMembership && o.native && o.namedRegion() != "" && v.absent(): // checkImpliedLocation has said so.
	case o.hubKind() == hubFeatureMembership:
		v.report(ruleFeatureLocation, "this looks for the membership in %q, but it is declared in %q; set it to the membership's location", m.location, location)
	case m.location == "":
		v.report(ruleIAMDefault, "without a location this uses the provider's region, but the membership is in %q; set it", location)
	default:
		v.report(ruleIAMLocation, "the membership is declared in %q, not in %q; use the membership's location", location, m.location)
	}
}

// setsBindings reports whether the resource is certain to write who has a role. An update mask may leave that out.
func (o *Object) setsBindings() bool {
	mask, known := o.root.member("updateMask").text()
	return o.hubKind() != hubFeatureMembership && known && (mask == "" || strings.Contains(mask, "bindings"))
}

func (s *iamState) add(o *Object) {
	conflict := func(other *Object, what string) {
		if o.context() {
			o, other = other, o
		}
		o.root.report(ruleIAMConflict, "this and %s %s, so each apply undoes the other; merge them", other.Address(), what)
	}
	isPolicy, isBinding := o.hubKind() == hubPolicy, o.hubKind() == hubBinding
	if other := cmp.Or(s.policy, s.first); other != nil && (isPolicy || s.policy != nil) {
		conflict(other, "set IAM on one membership, and a policy replaces all of it")
		return
	}
	if s.first = cmp.Or(s.first, o); isPolicy {
		s.policy = o
		return
	}
	role, ok := o.identity(o.root.member("role").term())
	condition, known := complete(o.root.member("condition"), freeForm)
	if !ok || !known {
		return
	}
	key := role + jsonText(condition)
	binding, members := s.bindings[key], []*Object{o}
	switch {
	case isBinding && binding != nil:
		conflict(binding, "each set all the members of one role")
		return
	case isBinding:
		binding, members, s.bindings[key] = o, s.members[key], o
	default:
		s.members[key] = append(s.members[key], o)
	}
	for _, member := range members {
		name, known := member.root.member("member").given()
		if binding != nil && known && binding.root.member("members").terms().any(func(m string) bool { return strings.EqualFold(m, name) }) == No {
			conflict(map[bool]*Object{true: member, false: binding}[isBinding], "set one role, and a binding removes the members that it does not list")
			return
		}
	}
}
