package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/tf"
)

// hubKind is what a resource manages in GKE Hub, whichever provider it has.
type hubKind int

const (
	hubMembership hubKind = iota + 1
	hubPolicy
	hubBinding
	hubMember
	hubFeature
	hubFeatureMembership
)

var hubKinds = map[string]hubKind{
	"google_gke_hub_membership": hubMembership, direct.HubMembership: hubMembership,
	"google_gke_hub_membership_iam_policy": hubPolicy, direct.HubIamPolicy: hubPolicy,
	"google_gke_hub_feature_membership": hubFeatureMembership, direct.HubFeature: hubFeatureMembership,
	"google_gke_hub_membership_iam_binding": hubBinding,
	"google_gke_hub_membership_iam_member":  hubMember,
	"google_gke_hub_feature":                hubFeature,
}

func (o *Object) hubKind() hubKind {
	if !o.isResource() || o.host != nil {
		return 0
	}
	return hubKinds[o.block.Type]
}

const global = "global"

// membershipRef is the membership that a block declares, or sets IAM or a feature on. Its parts are identities.
type membershipRef struct {
	project, location, id       string
	projectKnown, locationKnown bool
}

// membershipFields gives the fields that name the block's membership.
func (o *Object) membershipFields() (id, location value) {
	if o.hubKind() == hubFeatureMembership {
		return o.part("membership", "membership"), o.part("membership_location", "membershipLocation")
	}
	return o.part("membership_id", "membershipId"), o.part("location", "location")
}

// membership leaves the location empty where it is the provider's region, which is the default of google's IAM resources.
func (o *Object) membership() (m membershipRef, ok bool) {
	idField, location := o.membershipFields()
	id, kind := idField.term(), o.hubKind()
	whole := true
	if parts := strings.Split(id.text, "/"); id.known && len(parts) == 6 {
		m, ok = membershipRef{parts[1], parts[3], parts[5], true, true}, true
	} else if target, attribute := o.referred(id); target != nil && kind != hubMembership && (attribute == "name" || attribute == "id") {
		m, ok = target.membership() // Both hold its project and location.
	} else {
		m.id, ok = o.identity(id)
		whole = false
	}
	// Of a whole name, google's feature membership reads only the last part.
	if whole && (kind != hubFeatureMembership || !o.native) {
		return m, ok
	}
	m.project, m.projectKnown = o.membershipPart(o.part("project", "project"), "project")
	m.location, m.locationKnown = o.membershipPart(location, "location")
	if m.project == "" {
		m.project = o.account("project")
	}
	if !o.native || kind == hubMembership || kind == hubFeatureMembership {
		m.location = cmp.Or(m.location, global)
	}
	return m, ok && m.id != ""
}

// namedRegion gives the location in a membership's whole name, unless that is global.
func (o *Object) namedRegion() string {
	id, _ := o.membershipFields()
	if match := kube.Pattern(`/locations/([\w-]+)/memberships/`).FindStringSubmatch(id.term().text); match != nil && match[1] != global {
		return match[1]
	}
	return ""
}

// membershipPart gives the project or location, also where it refers to one that a membership leaves to its default.
func (o *Object) membershipPart(v value, key string) (string, bool) {
	target, attribute := o.referred(v.term())
	switch {
	case target == nil || attribute != key || !target.part(key, key).absent():
		return o.identity(v.term())
	case key == "location":
		return global, true
	}
	return target.account(key), true
}

// referred gives the membership, and its attribute, that a term is a plain reference to.
func (o *Object) referred(t term) (*Object, string) {
	reference, ok := tf.Lone(t.text)
	if !ok || t.known {
		return nil, ""
	}
	target, path := o.referent(reference)
	if len(path) == 2 && (path[0] == "parts" || path[0] == "output") {
		path = path[1:]
	}
	if target == nil || target.hubKind() != hubMembership || len(path) != 1 {
		return nil, ""
	}
	return target, path[0]
}

func (o *Object) hubKey() (key [4]string, ok bool) {
	subject := "membership"
	switch o.hubKind() {
	case hubMembership:
	case hubFeatureMembership:
		feature, known := o.identity(o.part("feature", "feature").term())
		if subject = "feature " + feature; !known {
			return key, false
		}
	default:
		return key, false
	}
	m, ok := o.membership()
	return [4]string{subject, m.project, m.location, m.id}, ok && m.projectKnown && m.locationKnown
}

// declaredElsewhere gives the location of a declared membership that differs from m only in that, if m itself is certainly not declared.
func (m membershipRef) declaredElsewhere(declared []membershipRef) (string, bool) {
	isLiteral := func(identity string) bool { return !strings.HasPrefix(identity, "\x00") }
	declared = slices.DeleteFunc(slices.Clone(declared), func(d membershipRef) bool { return d.projectKnown && d.project != m.project })
	if len(declared) == 0 || slices.ContainsFunc(declared, func(d membershipRef) bool {
		return d.location == m.location || !d.projectKnown || !d.locationKnown || !isLiteral(d.location) || !isLiteral(m.location)
	}) {
		return "", false
	}
	return declared[0].location, true
}
