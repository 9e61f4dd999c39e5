package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

const crdKind = "CustomResourceDefinition.apiextensions.k8s.io"

// replacedAttributes are marked in the plan of a replacement, if they differ.
var replacedAttributes = path.Paths{path.Root("manifest"), path.Root(direct.SecretValues)}

// holdsData reports whether deleting an object of the kind destroys what no apply can bring back.
func holdsData(ref cluster.Ref) bool {
	return slices.Contains([]string{"Namespace", "PersistentVolume", "PersistentVolumeClaim", crdKind,
		"ClusterDeployment." + kube.HiveGroup, "MachinePool." + kube.HiveGroup, "DNSZone." + kube.HiveGroup}, ref.GroupKind())
}

// definedKind gives the Kind.group that a CRD defines, or "" for another object.
func definedKind(object map[string]any) string {
	if cluster.RefOf(object).GroupKind() != crdKind {
		return ""
	}
	return fields.Text(object, "spec", "names", "kind") + "." + fields.Text(object, "spec", "group")
}

// renamed lists the fields by which the configuration means another object than the state.
// A name that is unknown counts as new, as everywhere in Terraform, unless a replacement would be an error.
func (p *planner) renamed() (changed []string) {
	want, had := p.want.ref, p.state.ref
	for _, part := range []struct {
		path    []string
		differs bool
	}{
		{[]string{"apiVersion"}, want.Group() != had.Group()},
		{[]string{"kind"}, want.Kind != had.Kind},
		{[]string{"metadata", "namespace"}, want.Namespace != had.Namespace && !p.ignoresNamespace()},
		{[]string{"metadata", "name"}, want.Name != had.Name},
	} {
		switch {
		case p.want.object == nil, fields.Get(p.want.object, part.path[0]) == unknown{}:
		case fields.Get(p.want.object, part.path...) == unknown{} && !p.mayReplace():
		case part.differs:
			changed = append(changed, strings.Join(part.path, "."))
		}
	}
	return changed
}

// ignoresNamespace reports whether the object is known to be in no namespace, whatever its manifest says.
func (p *planner) ignoresNamespace() bool {
	live, ok := p.refreshed.Load(p.state.ref)
	return p.state.ref.Namespace == "" && p.want.ref.Kind == p.state.ref.Kind || ok && fields.Get(live, "metadata", "namespace") == nil
}

func (p *planner) mayReplace() bool {
	return p.patch || !holdsData(p.state.ref) || p.want.AllowReplace
}

// replaceFor plans a replacement for a change to some fields, or says why not. Reason is the server's, if it was asked.
func (p *planner) replaceFor(changed []string, reason string) outcome {
	p.ref = p.state.ref
	what := some(changed) + " cannot be changed"
	if reason != "" {
		reason = " The server says: " + reason
	}
	switch leavesOld := p.state.KeepOnDestroy; {
	case leavesOld && reason != "":
		p.fail("The object cannot be replaced", fmt.Errorf("%s, and the object is kept on destroy, so no new one can take its name.%s", what, reason))
	case !leavesOld && !p.mayReplace():
		p.fail("A replacement would destroy data", errors.New(what+", and replacing the object would delete all that it holds. "+
			"Undo the change or, to accept that, call manifest.AllowReplace on the construct (allow_replace = true)."+reason))
	case reason != "":
		p.warn("The object is replaced", what+"."+reason)
	}
	return replace
}

// isImmutable reports whether the server refuses an object only as an update. No list of immutable fields could
// be whole, with CRDs' rules and webhooks, so the server is asked whether it would create the same object.
func (p *planner) isImmutable(ctx context.Context, object map[string]any, refusal error) bool {
	saysSo := strings.Contains(strings.ToLower(refusal.Error()), "immutable")
	// A policy that only forbids updates names no field, and must not be got around.
	if p.isChanging(p.want.ref) || !saysSo && len(refusedFields(refusal)) == 0 ||
		!apierrors.IsInvalid(refusal) && !apierrors.IsBadRequest(refusal) && !apierrors.IsForbidden(refusal) {
		return false
	}
	// Nor is a replacement the cure where the object only clashes with what others, or defaults, have put beside it.
	if _, err := p.client.Overwrite(ctx, object, cluster.Write{DryRun: true}); err == nil && !saysSo {
		return false
	}
	err := p.client.TryAsNew(ctx, object)
	return err == nil || saysSo && apierrors.IsForbidden(err) && !apierrors.IsForbidden(refusal) // The old one may fill a quota.
}

func refusedFields(err error) (names []string) {
	if details := cluster.Status(err).Details; details != nil && apierrors.IsInvalid(err) {
		for _, cause := range details.Causes {
			if cause.Field != "" && cause.Field != "<nil>" && !slices.Contains(names, cause.Field) {
				names = append(names, cause.Field)
			}
		}
	}
	return names
}

// immutableFields names the changed fields that a refusal is about. The server often names only the spec, or nothing.
func immutableFields(refusal error, object, live map[string]any) []string {
	named, changed := refusedFields(refusal), fields.Changed(fields.Content(live), fields.Content(fields.Guess(object, live)))
	inside := slices.DeleteFunc(slices.Clone(changed), func(field string) bool {
		return strings.HasPrefix(field, "metadata.") || len(named) > 0 && !slices.ContainsFunc(named, func(name string) bool { return strings.HasPrefix(field, name) })
	})
	for _, names := range [][]string{inside, named, changed} {
		if len(names) > 0 {
			return names
		}
	}
	return []string{"a field that the manifest no longer has"}
}
