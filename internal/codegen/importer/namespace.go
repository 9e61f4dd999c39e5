package importer

import (
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

var definitionKind = groupKind{"apiextensions.k8s.io", "CustomResourceDefinition"}

// place settles each object's namespace. kubectl ignores one that a kind cannot have, and supplies one
// that is missing; Terraform's provider does neither.
func (im *importer) place(objects []*object) {
	im.definitions = map[groupKind]*object{}
	for _, o := range objects {
		if o.groupKind == definitionKind {
			im.definitions[groupKind{stringAt(member(o.value, "spec"), "group"), stringAt(member(o.value, "spec", "names"), "kind")}] = o
		}
	}
	at := kube.Path{"metadata", "namespace"}
	for _, o := range objects {
		namespaced, known := im.namespaced(o.groupKind)
		switch {
		case o.namespace != "":
			if known && !namespaced {
				o.namespace = ""
				delete(o.metadata(), "namespace")
				im.notef(o, at, "left out, since this kind has no namespaces")
			}
		case !known:
			if im.Namespace != "" {
				im.notef(o, at, "--namespace is not applied, since the kind's CRD is not among the input; if the kind has namespaces, add one in the code")
			}
		case !namespaced:
		case im.Namespace != "":
			o.namespace, o.metadata()["namespace"] = im.Namespace, im.Namespace
		case im.Adopt:
			im.failf(o, at, "missing, so the live object cannot be found; give --namespace")
		default:
			im.notef(o, at, "missing, and Terraform needs it to deploy; give --namespace")
		}
	}
}

func (im *importer) namespaced(kind groupKind) (namespaced, known bool) {
	if definition := im.definitions[kind]; definition != nil {
		return stringAt(member(definition.value, "spec"), "scope") == "Namespaced", true
	}
	if c := constructs()[kind]; c != nil {
		return c.namespaced, true
	}
	return kind.builtIn()
}

// builtIn reports whether the API server has the kind without a CRD, and if so, whether it has namespaces.
func (k groupKind) builtIn() (namespaced, ok bool) {
	_, _, namespaced, ok = check.ResolveResource(k.kind + "." + k.group)
	return namespaced, ok
}
