package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
)

// plan says what each cluster gets. It is made without cdktf, so that a description with mistakes adds nothing.
type plan struct {
	mistakes
	site     binding.Site
	members  []*Member
	labels   map[*Member]labels.Set
	warnings []check.Finding
}

func makePlan(id string, config *Config) *plan {
	p := &plan{site: binding.Here(), labels: map[*Member]labels.Set{}}
	if config == nil || len(config.Clusters) == 0 {
		p.refuse(p.site, "", "a fleet needs at least one cluster")
		return p
	}
	if !isName(id) {
		p.refuse(p.site, "", "the fleet's id %q %s", id, notName)
	}
	p.addMembers(id, config.Clusters)
	p.assignWaves(config.Waves)
	p.assignBaselines(config.Baselines)
	return p
}

const notName = "is not a DNS label: use up to 63 lower-case letters, digits and inner hyphens"

func isName(name string) bool { return kube.DNSLabel.Valid(name) }

func (p *plan) addMembers(id string, clusters []Cluster) {
	names, identities := map[string]bool{}, map[string]string{}
	for i, c := range clusters {
		if !isName(c.Name) {
			p.refuse(p.site, "", "the name %q of Clusters[%d] %s", c.Name, i, notName)
			continue
		}
		m := &Member{Cluster: c, StackName: id + "-" + c.Name, objects: map[*kind][]namedObject{}}
		identity := m.platform().identity(c)
		switch err := m.platform().validate(c); {
		case err != nil:
			p.refuse(p.site, c.Name, "%v", err)
		case names[c.Name]:
			p.refuse(p.site, c.Name, "two clusters have the same name")
		case identities[identity] != "":
			p.refuse(p.site, c.Name, "this is the cluster %s again, and two states would fight over it", identities[identity])
		case identity != "":
			identities[identity] = c.Name
		}
		own := labels.Set{NameLabel: c.Name, PlatformLabel: m.platform().label()}
		if labels.Conflicts(c.Labels, own) {
			p.refuse(p.site, c.Name, "the labels %s and %s are the fleet's to set", NameLabel, PlatformLabel)
		}
		names[c.Name], p.members, p.labels[m] = true, append(p.members, m), labels.Merge(c.Labels, own)
	}
}

// matching gives the members that a selector matches. what names its owner, for messages.
func (p *plan) matching(site binding.Site, what, text string) (matched []*Member) {
	selector, err := labels.Parse(text)
	if err != nil {
		p.refuse(site, "", "%s has the selector %q, which cannot be read: %v", what, text, err)
		return nil
	}
	for _, m := range p.members {
		if selector.Matches(p.labels[m]) {
			matched = append(matched, m)
		}
	}
	if len(matched) == 0 {
		file, line := site.Position()
		p.warnings = append(p.warnings, check.Finding{Rule: ruleid.UnmatchedSelector, Severity: check.Warning, Object: what,
			Message: fmt.Sprintf("the selector %q matches no cluster; check its spelling against the clusters' labels", text), File: file, Line: line})
	}
	return matched
}

func (p *plan) assignWaves(waves []string) {
	for _, m := range p.members {
		m.Wave = len(waves)
	}
	for i, selector := range waves {
		for _, m := range p.matching(p.site, fmt.Sprintf("Waves[%d]", i), selector) {
			m.Wave = min(m.Wave, i)
		}
	}
	slices.SortFunc(p.members, func(a, b *Member) int { return cmp.Or(a.Wave-b.Wave, strings.Compare(a.Name, b.Name)) })
}

func (p *plan) assignBaselines(baselines []*Baseline) {
	type claim struct {
		member     *Member
		kind, name string
	}
	owners, taken := map[claim]*Baseline{}, map[*Member][]*Baseline{}
	for i, b := range baselines {
		if b == nil {
			p.refuse(p.site, "", "Baselines[%d] is nil", i)
			continue
		}
		own := func(c claim, site binding.Site) {
			if owner := owners[c]; owner != nil {
				p.refuse(site, c.member.Name, "baseline %q has the %s %q, as baseline %q has already", b.name, c.kind, c.name, owner.name)
			}
			owners[c] = b
		}
		objects := p.validate(b)
		for _, m := range p.matching(b.site, fmt.Sprintf("baseline %q", b.name), b.selector) {
			if why := m.platform().refusal(b, taken[m]); why != "" {
				p.refuse(b.site, m.Name, "baseline %q cannot be applied: %s; or leave such clusters out with the selector %q",
					b.name, why, PlatformLabel+"!="+m.platform().label())
			}
			if len(objects) > 0 && m.Kubernetes == nil && m.platform().label() != (Hive{}).label() {
				p.refuse(b.site, m.Name, "baseline %q has Kubernetes objects, and nothing reaches the API server; set the cluster's Kubernetes", b.name)
			}
			for _, o := range objects {
				own(claim{m, o.kind.name, o.name}, o.site)
				m.objects[o.kind] = append(m.objects[o.kind], o)
			}
			for _, s := range b.sources {
				own(claim{m, "source", s.Name}, s.site)
			}
			taken[m], m.sources, m.functions = append(taken[m], b), append(m.sources, b.sources...), append(m.functions, b.functions...)
		}
	}
}

// validate reports what is wrong with a baseline on any cluster, and gives its objects.
func (p *plan) validate(b *Baseline) (objects []namedObject) {
	for _, o := range b.objects {
		if named := o.read(); named.name != "" {
			objects = append(objects, named)
		} else {
			p.refuse(o.site, "", "a %s of baseline %q is nil, or has no name that is known at synth; its address is made from the name", o.kind.name, b.name)
		}
	}
	for _, s := range b.sources {
		switch {
		case !isName(s.Name):
			p.refuse(s.site, "", "the source's name %q %s", s.Name, notName)
		case s.URL == "" || s.Branch == "" || len(s.Kustomizations) == 0:
			p.refuse(s.site, "", "source %q needs a URL, a Branch and at least one of Kustomizations", s.Name)
		case (s.User == "") != (s.TokenVariable == ""):
			p.refuse(s.site, "", "source %q needs both User and TokenVariable, or neither", s.Name)
		case s.TokenVariable != "" && len(validation.IsCIdentifier(s.TokenVariable)) > 0:
			// The value stays out of the message, in case it is the token itself.
			p.refuse(s.site, "", "the TokenVariable of source %q must be the name of a variable, in letters, digits and underscores", s.Name)
		}
	}
	if slices.ContainsFunc(b.functions, func(f func(*Member)) bool { return f == nil }) {
		p.refuse(b.site, "", "baseline %q has a nil function", b.name)
	}
	return objects
}
