package check

import (
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// fluxGroups gives the API group of each of Flux's kinds that the rules read.
var fluxGroups = map[string]string{
	"Kustomization": kube.FluxKustomizeGroup, "HelmRelease": kube.FluxHelmGroup,
	"GitRepository": fluxSourceGroup, "OCIRepository": fluxSourceGroup, "HelmRepository": fluxSourceGroup, "Bucket": fluxSourceGroup,
}

const fluxSourceGroup = kube.FluxSourceGroup

// fluxID names one of Flux's own objects. An empty namespace is left to whatever applies the object.
type fluxID struct{ kind, namespace, name term }

// fluxReference is a dependency or a source.
type fluxReference struct {
	at value
	to fluxID
}

func (o *Object) isFlux() bool { return o.group != "" && o.group == fluxGroups[o.Kind] && !o.patch }

func (o *Object) fluxID() fluxID { return fluxID{term{o.Kind, true}, o.namespace, o.name} }

func (id fluxID) known() bool { return id.kind.known && id.namespace.known && id.name.known }

func (id fluxID) String() string {
	return id.kind.String() + "/" + strings.TrimPrefix(id.namespace.String()+"/", "/") + id.name.String()
}

func (o *Object) fluxReference(at value, kind term) fluxReference {
	namespace := at.get("namespace").term()
	if namespace.is("") {
		namespace = o.namespace
	}
	return fluxReference{at, fluxID{kind, namespace, at.get("name").term()}}
}

// fluxNeeds gives what a Kustomization or a HelmRelease waits for. A source needs nothing.
func (o *Object) fluxNeeds() (sources, dependencies []fluxReference) {
	if o.group == fluxSourceGroup {
		return nil, nil
	}
	spec := o.root.get("spec")
	for _, v := range []value{spec.get("sourceRef"), spec.get("chartRef"), spec.dotted("chart.spec.sourceRef")} {
		if !v.absent() {
			sources = append(sources, o.fluxReference(v, v.get("kind").term()))
		}
	}
	return sources, each(spec.get("dependsOn"), func(v value) fluxReference { return o.fluxReference(v, term{o.Kind, true}) })
}

// drawFluxObjects points each arrow from what must be ready first to what waits for it.
func (c *Cluster) drawFluxObjects(g *graph) {
	for _, o := range c.present() {
		if !o.isFlux() || o.group == fluxSourceGroup {
			continue
		}
		to := g.node(o.fluxID().String(), "[", "]")
		sources, dependencies := o.fluxNeeds()
		for _, r := range sources {
			g.edge(g.node(r.to.String(), "[(", ")]"), "-.->", "", to)
		}
		for _, r := range dependencies {
			g.edge(g.node(r.to.String(), "[", "]"), "-->", "", to)
		}
	}
}
