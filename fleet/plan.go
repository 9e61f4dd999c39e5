package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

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
	returned []returned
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
	p.addMembers(id, config)
	p.assignWaves(config.Waves)
	p.assignBaselines(config.Baselines)
	return p
}

const notName = "is not a DNS label: use up to 63 lower-case letters, digits and inner hyphens"

func isName(name string) bool { return kube.DNSLabel.Valid(name) }

func (p *plan) addMembers(id string, config *Config) {
	var r roster
	for i, c := range config.Clusters {
		if !isName(c.Name) {
			p.refuse(p.site, "", "the name %q of Clusters[%d] %s", c.Name, i, notName)
			continue
		}
		if err := r.admit(c); err != nil {
			p.refuse(p.site, c.Name, "%v", err)
		}
		m := &Member{Cluster: c, StackName: id + "-" + c.Name, direct: config.Direct}
		p.members, p.labels[m] = append(p.members, m), labels.Merge(c.Labels, c.ownLabels())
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
