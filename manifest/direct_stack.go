package manifest

import (
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/jsii"
)

// directStack is a stack that has the provider. It is an Aspect, for what can be done only once the stack is whole.
type directStack struct {
	app   *directApp
	stack cdktf.TerraformStack
	// hasDefault is set once there is a provider without an alias.
	hasDefault bool
	// had holds what has said of each rival when the first of its constructs asked.
	had map[string]bool
	// undecided holds the constructs whose route a later provider might have changed.
	undecided []*binding.Element
	// resources holds the objects and patches, and marked those and the clouds' resources.
	resources []*directState
	marked    []*marks
}

func (s *directStack) has(provider string) bool {
	return slices.ContainsFunc(*s.stack.AllProviders(), func(p cdktf.TerraformProvider) bool { return *p.TerraformResourceType() == provider })
}

func (s *directStack) Visit(constructs.IConstruct) {
	jsii.Exclusive(func() {
		s.checkOrder()
		s.addDependencies()
		if s.app.marked {
			for _, resource := range s.marked {
				resource.apply()
			}
		}
	})
}

// tooEarly is the finding for a construct that would have gone another way had the providers come first.
var tooEarly = check.Finding{Rule: ruleid.ProviderOrder, Severity: check.Error,
	Message: "the stack's providers decide which of them deploys this, and one was added after it; add the providers first, or set Provider"}

func (s *directStack) becomeDefault() {
	s.hasDefault = true
	for _, e := range elementsIn(s.stack) {
		switch {
		case providerOf(e) != nil:
		case rivalFor(e.Definition.Schema()) != "":
			s.undecided = append(s.undecided, e)
		default:
			e.Report(tooEarly)
		}
	}
}

func (s *directStack) checkOrder() {
	has := map[string]bool{}
	for _, e := range s.undecided {
		rival := rivalFor(e.Definition.Schema())
		if _, asked := has[rival]; !asked {
			has[rival] = s.has(rival)
		}
		if has[rival] == (e.Route() != nil) {
			e.Report(tooEarly)
		}
	}
	s.undecided = nil
}

// addDependencies puts each object after its CRD and its Namespace, and each patch after its object, where the stack has them.
func (s *directStack) addDependencies() {
	type key struct{ alias, group, kind, namespace, name string }
	aliases, makers := make([]string, len(s.resources)), map[key]*directState{}
	for i, r := range s.resources {
		if provider := r.resource.Provider(); provider != nil && provider.Alias() != nil {
			aliases[i] = *provider.Alias()
		}
		if id := r.identity; !r.patch && id.Name != "" {
			makers[key{aliases[i], id.Group(), id.Kind, id.Namespace, id.Name}] = r
		}
		if !r.patch && r.defines.kind != "" {
			makers[key{alias: aliases[i], group: r.defines.group, kind: r.defines.kind}] = r
		}
	}
	for i, r := range s.resources {
		id := r.identity
		needs := []key{{alias: aliases[i], group: id.Group(), kind: id.Kind}, {alias: aliases[i], kind: "Namespace", name: id.Namespace}}
		if r.patch {
			needs = append(needs, key{aliases[i], id.Group(), id.Kind, id.Namespace, id.Name})
		}
		for _, need := range needs {
			if maker := makers[need]; maker != nil && maker != r && !r.isAfter(maker) {
				r.after = append(r.after, maker)
				all := []*string{new(*maker.resource.TerraformResourceType() + "." + *maker.resource.FriendlyUniqueId())}
				if given := r.resource.DependsOn(); given != nil {
					all = slices.Concat(*given, all)
				}
				r.resource.SetDependsOn(&all)
			}
		}
	}
}

// isAfter reports whether the construct depends on another already.
func (r *directState) isAfter(other *directState) bool {
	meta := r.element.Meta
	return slices.Contains(r.after, other) || meta != nil && meta.DependsOn != nil &&
		slices.ContainsFunc(*meta.DependsOn, func(d cdktf.ITerraformDependable) bool {
			ours, ok := d.(binding.Construct)
			return ok && binding.ElementOf(ours) == other.element
		})
}
