package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

type flowSchema struct {
	*Object
	// precedence is 0 where it is unknown, which sorts the schema first.
	precedence    float64
	level, method term
	rules         []flowRule
}

type flowRule struct {
	subjects  []subject
	resources []resourceRule
	urls      []urlRule
}

type resourceRule struct {
	verbs, groups, resources, namespaces terms
	clusterScope                         Answer
}

type urlRule struct{ verbs, urls terms }

// flowModel is a cluster's flow-control objects, the built-in ones included.
type flowModel struct {
	// schemas are in the order in which the server tries them.
	schemas []*flowSchema
	levels  []*Object
	// levelExists is by name. Under "" it says whether there is a level whose name is unknown.
	levelExists map[string]Answer
}

func (c *Cluster) flowModel() *flowModel {
	return c.flow.get(func() *flowModel {
		m := &flowModel{levelExists: map[string]Answer{}}
		for _, o := range c.withBuiltIn(kube.FlowGroup, builtInFlowControl()) {
			if o.Kind == kindLevel {
				m.levels, m.levelExists[o.Name] = append(m.levels, o), max(m.levelExists[o.Name], o.exists)
			} else {
				m.schemas = append(m.schemas, readFlowSchema(o))
			}
		}
		slices.SortStableFunc(m.schemas, inServerOrder)
		return m
	})
}

func inServerOrder(a, b *flowSchema) int {
	return cmp.Or(cmp.Compare(a.precedence, b.precedence), cmp.Compare(a.Name, b.Name))
}

// active says whether the server uses a schema: it ignores one whose level does not exist.
func (m *flowModel) active(s *flowSchema) Answer {
	if !s.level.known {
		return Maybe
	}
	return min(s.exists, max(m.levelExists[s.level.text], min(Maybe, m.levelExists[""])))
}

// placed reports whether the schema's place in the order is certain.
func (s *flowSchema) placed() bool { return s.precedence != 0 && s.name.known }

// each yields a list's items or, where the list is unknown, one item that is.
func each[T any](list value, read func(value) T) (result []T) {
	if list.unknown() {
		return []T{read(list)}
	}
	for v := range list.items() {
		result = append(result, read(v))
	}
	return result
}

func readFlowSchema(o *Object) *flowSchema {
	spec := o.root.get("spec")
	s := &flowSchema{
		Object: o,
		level:  spec.get("priorityLevelConfiguration").get("name").term(),
		method: spec.get("distinguisherMethod").get("type").term(),
		rules: each(spec.get("rules"), func(v value) flowRule {
			return flowRule{each(v.get("subjects"), readFlowSubject), each(v.get("resourceRules"), readResourceRule), each(v.get("nonResourceRules"), readURLRule)}
		}),
	}
	s.precedence, _ = spec.get("matchingPrecedence").nonZeroOr(kube.DefaultPrecedence)
	return s
}

var subjectBodies = map[string]string{"User": "user", "Group": "group", "ServiceAccount": "serviceAccount"}

func readFlowSubject(v value) subject {
	kind := v.get("kind").term()
	body := v.get(subjectBodies[kind.text])
	s := subject{kind, term{known: true}, body.get("name").term()}
	if kind.is("ServiceAccount") {
		s.namespace = body.get("namespace").term()
	}
	return s
}

func readResourceRule(v value) resourceRule {
	return resourceRule{
		v.get("verbs").terms(), v.get("apiGroups").terms(), v.get("resources").terms(), v.get("namespaces").terms(), v.get("clusterScope").flag(),
	}
}

func readURLRule(v value) urlRule {
	return urlRule{v.get("verbs").terms(), v.get("nonResourceURLs").terms()}
}

// matches says whether the schema's rules take a completed request.
func (s *flowSchema) matches(r Request) Answer {
	result := No
	for _, rule := range s.rules {
		who := No
		for _, candidate := range rule.subjects {
			who = max(who, candidate.takes(r))
		}
		if who != No {
			result = max(result, min(who, rule.takes(r)))
		}
	}
	return result
}

// takes is is with flow control's wildcards.
func (s subject) takes(r Request) Answer {
	switch {
	case !s.name.is("*"):
		return s.is(r)
	case s.kind.is("ServiceAccount") && s.namespace.known:
		return answer(strings.HasPrefix(r.User, serviceAccountPrefix+s.namespace.text+":"))
	case s.kind.is("User") || s.kind.is("Group"):
		return Yes
	}
	return Maybe
}

// takes ignores who makes the request.
func (rule flowRule) takes(r Request) Answer {
	result := No
	if r.URL != "" {
		for _, u := range rule.urls {
			result = max(result, min(u.verbs.allows(r.Verb), u.urls.any(func(url string) bool {
				// Unlike in RBAC, a path also matches all below it.
				return url == "*" || url == r.URL || strings.HasPrefix(r.URL, strings.TrimSuffix(strings.TrimSuffix(url, "*"), "/")+"/")
			})))
		}
		return result
	}
	path := r.resourcePath()
	for _, rr := range rule.resources {
		scope := rr.clusterScope
		if r.Namespace != "" {
			scope = rr.namespaces.allows(r.Namespace)
		}
		result = max(result, min(scope, rr.verbs.allows(r.Verb), rr.groups.allows(r.APIGroup), rr.resources.allows(path)))
	}
	return result
}
