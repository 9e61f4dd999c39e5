package check

import (
	"cmp"
	"iter"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// policyRule is one rule of a role.
type policyRule struct{ verbs, groups, resources, names, urls terms }

func readPolicyRule(v value) policyRule {
	return policyRule{
		v.get("verbs").terms(), v.get("apiGroups").terms(), v.get("resources").terms(),
		v.get("resourceNames").terms(), v.get("nonResourceURLs").terms(),
	}
}

func (p policyRule) allows(r Request) Answer {
	verb := p.verbs.allows(r.Verb)
	if verb == No {
		return No
	}
	if r.URL != "" {
		return min(verb, p.urls.any(func(url string) bool {
			return url == r.URL || strings.HasSuffix(url, "*") && strings.HasPrefix(r.URL, strings.TrimRight(url, "*"))
		}))
	}
	path, name := r.resourcePath(), Yes
	if len(p.names) > 0 {
		name = p.names.any(func(name string) bool { return name == r.Name })
	}
	return min(verb, name, p.groups.allows(r.APIGroup), p.resources.any(func(resource string) bool {
		return resource == "*" || resource == path || r.Subresource != "" && resource == "*/"+r.Subresource
	}))
}

// heldRule is a rule that a role has, as its own or by aggregation.
type heldRule struct {
	policyRule
	from *role
	// index is the rule's place in that role.
	index     int
	certainty Answer
}

type role struct {
	*Object
	model     *accessModel
	own       []heldRule
	labels    labelSet
	selectors []selector
	gathered  lazy[[]source]
	rules     lazy[[]heldRule]
}

// source is a role that another gathers.
type source struct {
	*role
	certainty Answer
}

type roleBinding struct {
	*Object
	roleKind, roleName term
	subjects           []subject
}

// accessModel is a cluster's roles and bindings, the built-in ones included.
type accessModel struct {
	roles []*role
	// rolesByName holds the roles whose names are known, and unnamed the rest.
	rolesByName map[string][]*role
	unnamed     []*role
	bindings    []*roleBinding
	// bySubject holds bindings by "u" and a user name or "g" and a group name, and by "" where that is unknown.
	bySubject map[string][]*roleBinding
}

func (c *Cluster) accessModel() *accessModel {
	return c.access.get(func() *accessModel {
		m := &accessModel{rolesByName: map[string][]*role{}, bySubject: map[string][]*roleBinding{}}
		for _, o := range c.withBuiltIn(kube.RBACGroup, builtInRBAC()) {
			if strings.HasSuffix(o.Kind, "Binding") {
				m.addBinding(o)
			} else {
				m.addRole(o)
			}
		}
		return m
	})
}

func (m *accessModel) addRole(o *Object) {
	r := &role{Object: o, model: m, labels: readLabels(o)}
	rules := o.root.get("rules")
	if rules.unknown() {
		r.own = []heldRule{{readPolicyRule(rules), r, 0, Maybe}}
	}
	for v := range rules.items() {
		r.own = append(r.own, heldRule{readPolicyRule(v), r, len(r.own), Yes})
	}
	if aggregation := o.root.get("aggregationRule"); !aggregation.empty() && o.Kind == "ClusterRole" {
		r.selectors = each(aggregation.get("clusterRoleSelectors"), readSelector)
	}
	if m.roles = append(m.roles, r); o.name.known {
		m.rolesByName[o.Name] = append(m.rolesByName[o.Name], r)
	} else {
		m.unnamed = append(m.unnamed, r)
	}
}

func (m *accessModel) addBinding(o *Object) {
	ref, subjects := o.root.get("roleRef"), o.root.get("subjects")
	b := &roleBinding{Object: o, roleKind: ref.get("kind").term(), roleName: ref.get("name").term()}
	if subjects.unknown() {
		b.subjects = []subject{{namespace: term{known: true}}}
	}
	for v := range subjects.items() {
		s := subject{v.get("kind").term(), term{known: true}, v.get("name").term()}
		if s.kind.is("ServiceAccount") {
			if s.namespace = v.get("namespace").term(); s.namespace.is("") && o.native {
				s.namespace.text = "default"
			} else if s.namespace.is("") {
				s.namespace = o.home()
			}
		}
		b.subjects = append(b.subjects, s)
	}
	m.bindings = append(m.bindings, b)
	for _, s := range b.subjects {
		key := ""
		if s.known() && s.kind.is("Group") {
			key = "g" + s.name.text
		} else if s.known() {
			key = "u" + s.public().request().User
		}
		if list := m.bySubject[key]; len(list) == 0 || list[len(list)-1] != b {
			m.bySubject[key] = append(list, b)
		}
	}
}

// home is the namespace of a Role or RoleBinding, which kubectl takes to be "default" where none is set.
func (o *Object) home() term {
	if o.namespace.known && !strings.HasPrefix(o.Kind, "Cluster") {
		return term{cmp.Or(o.Namespace, "default"), true}
	}
	return o.namespace
}

// named yields the roles that a reference may mean, each with how certain that is.
func (m *accessModel) named(kind string, namespace, name term) iter.Seq2[*role, Answer] {
	return func(yield func(*role, Answer) bool) {
		candidates := [][]*role{m.rolesByName[name.text], m.unnamed}
		if !name.known {
			candidates = [][]*role{m.roles}
		}
		for _, list := range candidates {
			for _, r := range list {
				certainty := min(answer(r.Kind == kind), r.exists, same(r.name, name))
				if kind == "Role" {
					certainty = min(certainty, same(r.home(), namespace))
				}
				if certainty != No && !yield(r, certainty) {
					return
				}
			}
		}
	}
}

func same(a, b term) Answer {
	if a.known && b.known {
		return answer(a.text == b.text)
	}
	return Maybe
}

// held yields the rules that a binding grants.
func (m *accessModel) held(b *roleBinding) iter.Seq2[*role, heldRule] {
	return func(yield func(*role, heldRule) bool) {
		for _, kind := range []string{"ClusterRole", "Role"} {
			isKind := min(b.exists, b.roleKind.equals(kind), answer(kind == "ClusterRole" || b.Kind == "RoleBinding"))
			if isKind == No {
				continue
			}
			for r, certainty := range m.named(kind, b.home(), b.roleName) {
				for _, rule := range r.effective() {
					if rule.certainty = min(rule.certainty, certainty, isKind); !yield(r, rule) {
						return
					}
				}
			}
		}
	}
}

func (r *role) sources() []source {
	return r.gathered.get(func() (sources []source) {
		for _, other := range r.model.roles {
			certainty := No
			for _, s := range r.selectors {
				certainty = max(certainty, s.matches(other.labels))
			}
			if other != r && other.Kind == "ClusterRole" && certainty != No {
				sources = append(sources, source{other, min(certainty, other.exists)})
			}
		}
		return sources
	})
}

// effective gives the role's rules once the aggregation controller has settled.
func (r *role) effective() []heldRule {
	if len(r.selectors) == 0 {
		return r.own
	}
	return r.rules.get(func() (rules []heldRule) {
		reached := map[*role]Answer{}
		var order []*role
		var reach func(*role, Answer)
		reach = func(at *role, certainty Answer) {
			if reached[at] >= certainty {
				return
			}
			if reached[at] == No {
				order = append(order, at)
			}
			if reached[at] = certainty; len(at.selectors) > 0 {
				for _, s := range at.sources() {
					reach(s.role, min(certainty, s.certainty))
				}
			}
		}
		reach(r, Yes)
		for _, at := range order {
			kept := at.keepsOwnRules()
			for _, rule := range at.own {
				if rule.certainty = min(rule.certainty, reached[at], kept); rule.certainty != No {
					rules = append(rules, rule)
				}
			}
		}
		return rules
	})
}

// keepsOwnRules says whether the rules written in a role stay. The controller replaces them as soon as it has
// any to put there.
func (r *role) keepsOwnRules() Answer {
	if len(r.selectors) == 0 || len(r.own) == 0 {
		return Yes
	}
	replaced := No
	for _, s := range r.sources() {
		if len(s.own) > 0 || len(s.selectors) > 0 {
			replaced = max(replaced, s.certainty)
		}
	}
	return replaced.not()
}
