package importer

import (
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// checkDeployable reports what would stop an object's first deploy, or make it unwise.
func (im *importer) checkDeployable(o *object) {
	native := o.isNative(im.Options)
	switch {
	case o.name == "" && (im.Adopt || !native):
		im.failf(o, kube.Path{"metadata", "generateName"}, "Terraform needs the object's whole name; give it metadata.name")
	case im.Direct:
	case im.Adopt && !native && strings.ContainsAny(o.name, ",="):
		im.failf(o, kube.Path{"metadata", "name"}, `kubernetes_manifest cannot adopt an object with "," or "=" in its name; leave this one out`)
	case !im.Adopt && im.definitions[o.groupKind] != nil:
		im.notef(o, nil, "its CRD is imported too, and must be on the cluster before Terraform can plan this object; deploy the CRD first, from a stack of its own")
	}
	switch {
	case o.metadata()["ownerReferences"] != nil:
		im.notef(o, kube.Path{"metadata", "ownerReferences"}, "another object owns this one, and its controller may undo what Terraform does; consider leaving it out")
	case im.Adopt && isTheServers(o):
		im.notef(o, nil, "the API server keeps this object up to date, and a destroy would delete it; consider leaving it out")
	}
}

func isTheServers(o *object) bool {
	annotations := member(o.value, "metadata", "annotations")
	return annotations["rbac.authorization.kubernetes.io/autoupdate"] == "true" || annotations["apf.kubernetes.io/autoupdate-spec"] == "true"
}

// isNative reports whether one of the kubernetes provider's typed resources deploys the object.
func (o *object) isNative(options Options) bool {
	return !options.Direct && o.typed != nil && o.typed.native()
}

// importID names the live object as its Terraform resource wants it.
func (o *object) importID(options Options) string {
	if o.isNative(options) {
		return o.name
	}
	return direct.ImportID(o.apiVersion, o.kind, o.namespace, o.name)
}
