package manifest

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// The types of the metadata that the functions below leave on a construct.
const (
	keepMark    = "fleetcdk:keep"
	replaceMark = "fleetcdk:replace"
	moveMark    = "fleetcdk:move"
)

// KeepOnDestroy has the objects, patches and cloud resources at and below scope stay when they are destroyed, or removed
// from the program. It must be deployed before that. They must be on the fleetcdk provider.
func KeepOnDestroy(scope constructs.Construct) { mark(scope, keepMark, "KeepOnDestroy") }

// AllowReplace lets a change replace the objects at and below scope even if they hold data or a cluster: a Namespace, a CRD,
// a volume or a claim, a ClusterDeployment, a MachinePool or a DNSZone. They must be on the fleetcdk provider.
func AllowReplace(scope constructs.Construct) { mark(scope, replaceMark, "AllowReplace") }

// MoveOver writes a moved block for each construct at and below scope that the fleetcdk provider deploys,
// from the address that it has without that provider. So a deployed stack, or a whole App, changes
// provider with nothing replaced. The blocks do nothing where there is no such state.
func MoveOver(scope constructs.Construct) { mark(scope, moveMark, "") }

func mark(scope constructs.Construct, what, function string) {
	jsii.Exclusive(func() {
		appOf(scope).marked = true
		scope.Node().AddMetadata(&what, what, nil)
		if function != "" {
			scope.Node().AddValidation(&needsProvider{scope, function})
		}
	})
}

// needsProvider fails a synth in which a function would do less than it says.
type needsProvider struct {
	scope    constructs.Construct
	function string
}

func (n *needsProvider) Validate() *[]*string {
	problems, found := []*string{}, false
	jsii.Exclusive(func() {
		for _, e := range elementsIn(n.scope) {
			// No cloud resource needs leave to be replaced.
			if r := e.Definition.Schema(); r.Mode != schema.ModeResource || r.Lookup || n.function == "AllowReplace" && isCloud(r) {
				continue
			}
			if found = true; e.Route() == nil {
				f := check.Finding{Rule: ruleid.BadOption, Severity: check.Error, Message: n.function + " needs the fleetcdk provider, which does not deploy " + *e.Construct().Node().Path()}
				f.File, f.Line = e.Site.Position()
				problems = append(problems, new(f.String()))
			}
		}
	})
	if !found {
		problems = append(problems, new(n.function+" was given a construct with no Kubernetes object, patch or cloud resource in it"))
	}
	return &problems
}

// marks is what the functions above have asked for one resource.
type marks struct {
	element              *binding.Element
	resource             cdktf.TerraformResource
	keep, replace, moved bool
}

// apply reads the marks on the construct and above it.
func (s *marks) apply() {
	found := map[string]bool{}
	for _, scope := range *s.resource.Node().Scopes() {
		for _, entry := range *scope.Node().Metadata() {
			found[*entry.Type] = true
		}
	}
	if found[keepMark] != s.keep || found[replaceMark] != s.replace {
		s.keep, s.replace = found[keepMark], found[replaceMark]
		s.element.Refresh()
	}
	if !found[moveMark] || s.moved || s.element.Definition.Schema().Provider.Name == direct.Name {
		return
	}
	if s.moved = true; s.resource.HasResourceMove() != nil {
		s.element.Report(check.Finding{Rule: ruleid.BadOption, Severity: check.Error,
			Message: "the construct has a move of its own, and can have only one; deploy that before or after the one of MoveOver"})
		return
	}
	s.resource.MoveFromId(new(s.element.Definition.Schema().Type + "." + *s.resource.FriendlyUniqueId()))
}
