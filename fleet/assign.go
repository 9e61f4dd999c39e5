package fleet

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/manifest"
)

// share is what one member has been given so far.
type share struct {
	*plan
	member    *Member
	baselines []*Baseline
	// objects are held by their keys, and sources by their names.
	objects map[string]claim
	sources map[string]*Baseline
}

// claim is the baseline that gave an object, and the object's place among the member's.
type claim struct {
	owner *Baseline
	index int
}

func (p *plan) assignBaselines(baselines []*Baseline) {
	common, matched := map[*Baseline][]*object{}, map[*Member][]*Baseline{}
	for i, b := range baselines {
		if b == nil {
			p.refuse(p.site, "", "Baselines[%d] is nil", i)
			continue
		}
		common[b] = p.validate(b)
		for _, m := range p.matching(b.site, fmt.Sprintf("baseline %q", b.name), b.selector) {
			matched[m] = append(matched[m], b)
		}
	}
	for _, m := range p.members {
		s := &share{plan: p, member: m, objects: map[string]claim{}, sources: map[string]*Baseline{}}
		for _, b := range matched[m] {
			s.take(b, common[b])
		}
		sortForApply(m.objects)
	}
	// A typed Config is read again as its construct is made.
	for _, o := range p.returned {
		if !reflect.DeepEqual(o.tree, o.read().rendered()) {
			p.refuse(o.site, o.member.Name, "the function changes a Config that it has returned for another cluster; make a new one for each")
		}
	}
}

// validate reports what is wrong with a baseline on any cluster, and gives the objects that all its clusters have.
func (p *plan) validate(b *Baseline) []*object {
	for _, f := range b.failures {
		p.refuseObjects(f.site, "", b, f.err)
	}
	for _, s := range b.sources {
		if err := s.validate(); err != nil {
			p.refuse(s.site, "", "%v", err)
		}
	}
	if slices.ContainsFunc(b.functions, func(f func(*Member)) bool { return f == nil }) ||
		slices.ContainsFunc(b.varying, func(v varying) bool { return v.objects == nil }) {
		p.refuse(b.site, "", "baseline %q has a nil function", b.name)
	}
	return p.read(b, "", b.objects)
}

func (p *plan) refuseObjects(site binding.Site, cluster string, b *Baseline, err error) {
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			p.refuse(site, cluster, "baseline %q: %s", b.name, line)
		}
	}
}

func (p *plan) read(b *Baseline, cluster string, all []given) (objects []*object) {
	for _, g := range all {
		switch o := g.read(); {
		case o.name == "":
			p.refuse(g.site, cluster, "an object of baseline %q is nil, or has no name that is known at synth; its address is made from its kind, namespace and name", b.name)
		case o.namespace == "" && o.isNamespaced:
			p.refuse(g.site, cluster, "the %s of baseline %q needs a metadata.namespace, since a fleet has no default one", o, b.name)
		default:
			objects = append(objects, o)
		}
	}
	return objects
}

func (s *share) take(b *Baseline, common []*object) {
	m, platform := s.member, s.member.platform()
	why := platform.refusal(m, b, s.baselines)
	if why != "" {
		s.refuse(b.site, m.Name, "baseline %q cannot be applied: %s; or leave such clusters out with the selector %q", b.name, why, PlatformLabel+"!="+platform.label())
	}
	objects := slices.Clip(common)
	for _, v := range b.varying {
		if v.objects != nil {
			objects = append(objects, s.own(b, v.site, v.objects(m.Cluster))...)
		}
	}
	if b.adopts && !m.direct {
		s.refuse(b.site, "", "baseline %q can adopt its objects only in a Direct fleet", b.name)
	} else if b.adopts {
		for _, o := range objects {
			put(&m.adopted, o.key(), true)
		}
	}
	for _, shared := range b.sources {
		own, err := shared.on(m.Cluster)
		switch owner := s.sources[own.Name]; {
		case err != nil:
			s.refuse(own.site, m.Name, "%v", err)
		case owner != nil:
			s.refuse(own.site, m.Name, "baseline %q has the source %q, as baseline %q has already", b.name, own.Name, owner.name)
		case m.runsOwnFlux() && why == "" && own.validate() == nil:
			objects = append(objects, s.own(b, own.site, own.fluxObjects())...)
		}
		s.sources[own.Name], m.sources = b, append(m.sources, own)
	}
	if len(objects) > 0 && m.Kubernetes == nil && !m.isHive() {
		s.refuse(b.site, m.Name, "baseline %q has Kubernetes objects, and nothing reaches the API server; set the cluster's Kubernetes", b.name)
	}
	for _, o := range objects {
		s.claim(b, o)
	}
	s.baselines, m.functions = append(s.baselines, b), append(m.functions, b.functions...)
}

// own reads objects that are this member's alone.
func (s *share) own(b *Baseline, site binding.Site, values []any) []*object {
	all, err := gather(site, values)
	s.refuseObjects(site, s.member.Name, b, err)
	keep := keeperOf(s.member.Values)
	for _, g := range all {
		if config, isTree := g.config.(*manifest.ManifestConfig); isTree {
			config.Manifest = keep.asText(config.Manifest)
		}
	}
	objects := s.read(b, s.member.Name, all)
	for _, o := range objects {
		if o.kind == nil || o.rendered() == nil {
			continue
		}
		if s.returned = append(s.returned, returned{o, s.member}); !reflect.DeepEqual(keep.asText(o.tree), o.tree) {
			s.refuse(site, s.member.Name, `the %s has one of the cluster's Values, whose "${" or "%%{" Terraform would evaluate; wrap it in manifest.Literal`, o)
		}
	}
	return objects
}

// returned is a typed Config that a function has given for one member.
type returned struct {
	*object
	member *Member
}

func (s *share) claim(b *Baseline, o *object) {
	m, key := s.member, o.key()
	first, taken := s.objects[key]
	switch {
	case !taken:
		s.objects[key], m.objects = claim{b, len(m.objects)}, append(m.objects, o)
	case !o.equals(m.objects[first.index]):
		s.refuse(o.site, m.Name, "baseline %q has the %s, as baseline %q has already, and the two differ", b.name, o, first.owner.name)
	case o.kind != nil: // Its Terraform type must not depend on the order of the baselines.
		m.objects[first.index] = o
	}
}
