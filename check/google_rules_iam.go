package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf"
)

var (
	ruleIAMLocation = define("google/iam-location", Error, "IAM names a membership in another location than the one declared.")
	ruleIAMDefault  = define("google/iam-default-location", Warning, "IAM on a declared membership sets no location, and so gets the provider's region, not `global`.")
	ruleIAMConflict = define("google/iam-conflict", Error, "A policy stands beside other IAM on one membership, or two resources set one role: they overwrite each other.")
)

// membershipRef is the membership that a block declares, or sets IAM on. Its parts are identities.
type membershipRef struct {
	project, location, id       string
	projectKnown, locationKnown bool
}

func (o *Object) membership() (m membershipRef, ok bool) {
	id := o.root.member("membership_id").term()
	if parts := strings.Split(id.text, "/"); id.known && len(parts) == 6 {
		return membershipRef{parts[1], parts[3], parts[5], true, true}, true
	}
	// The name and id of a declared membership hold its project and location.
	if target, attribute := o.referred(id); target != nil && o.block.Type != membershipType && (attribute == "name" || attribute == "id") {
		m, ok = target.membership()
		m.location = cmp.Or(m.location, "global")
		return m, ok
	}
	m.id, ok = o.identity(id)
	m.project, m.projectKnown = o.membershipPart("project")
	m.location, m.locationKnown = o.membershipPart("location")
	if provider, _ := o.block.Body["provider"].(string); m.project == "" && provider != "google" {
		m.project = provider
	}
	return m, ok && m.id != ""
}

// membershipPart gives the project or location, also where it refers to one that a membership leaves to its default.
func (o *Object) membershipPart(key string) (string, bool) {
	t := o.root.member(key).term()
	if target, attribute := o.referred(t); target != nil && attribute == key && target.root.member(key).absent() {
		return map[string]string{"location": "global"}[key], true
	}
	return o.identity(t)
}

// referred gives the membership, and its attribute, that a term is a plain reference to.
func (o *Object) referred(t term) (*Object, string) {
	if reference, ok := tf.Lone(t.text); ok && !t.known {
		if target, path := o.referent(reference); target != nil && target.block.Type == membershipType && len(path) == 1 {
			return target, path[0]
		}
	}
	return nil, ""
}

// iamState is the IAM resources seen so far for one membership.
type iamState struct {
	first, policy *Object
	// bindings and members are by role and condition.
	bindings map[string]*Object
	members  map[string][]*Object
}

func (c *Cluster) checkMembershipIAM() {
	var iam []*Object
	var declared map[string][]membershipRef
	for _, o := range c.objects {
		if !o.isResource() || o.host != nil || !strings.HasPrefix(o.block.Type, membershipType) {
			continue
		}
		if strings.HasPrefix(o.block.Type, membershipType+"_iam_") {
			iam = append(iam, o)
		} else if m, ok := o.membership(); ok && o.block.Type == membershipType {
			if declared == nil {
				declared = map[string][]membershipRef{}
			}
			m.location = cmp.Or(m.location, "global")
			declared[m.id] = append(declared[m.id], m)
		}
	}
	states := map[membershipRef]*iamState{}
	for _, o := range iam {
		m, ok := o.membership()
		if !ok || !m.locationKnown || !m.projectKnown {
			continue
		}
		o.checkIAMLocation(m, declared[m.id])
		if states[m] == nil {
			states[m] = &iamState{bindings: map[string]*Object{}, members: map[string][]*Object{}}
		}
		if o.exists == Yes {
			states[m].add(o)
		}
	}
}

func (o *Object) checkIAMLocation(m membershipRef, declared []membershipRef) {
	isLiteral := func(identity string) bool { return !strings.HasPrefix(identity, "\x00") }
	declared = slices.DeleteFunc(slices.Clone(declared), func(d membershipRef) bool { return d.project != m.project })
	if len(declared) == 0 || slices.ContainsFunc(declared, func(d membershipRef) bool {
		return d.location == m.location || !d.locationKnown || !isLiteral(d.location) || !isLiteral(m.location)
	}) {
		return
	}
	if v := o.root.member("location"); m.location == "" {
		v.report(ruleIAMDefault, "without a location this uses the provider's region, but the membership is in %q; set it", declared[0].location)
	} else {
		v.report(ruleIAMLocation, "the membership is declared in %q, not in %q; use the membership's location", declared[0].location, m.location)
	}
}

func (s *iamState) add(o *Object) {
	conflict := func(other *Object, what string) {
		if o.context() {
			o, other = other, o
		}
		o.root.report(ruleIAMConflict, "this and %s %s, so each apply undoes the other; merge them", other.Address(), what)
	}
	isPolicy, isBinding := strings.HasSuffix(o.block.Type, "_policy"), strings.HasSuffix(o.block.Type, "_binding")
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
