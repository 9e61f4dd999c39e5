package manifest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/install"
	"github.com/fleetcdk/fleetcdk/internal/synth"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/schema"
)

// The files direct*.go put constructs onto the library's own provider. A program without one reaches none of their code.

func ownProvider() schema.Provider {
	return schema.Provider{Name: direct.Name, Source: direct.Source, Version: install.Version()}
}

var (
	providerRoute   = binding.NewRoute(schema.ModeProvider, direct.Name, ownProvider, providerCarrier{})
	objectRoute     = binding.NewRoute(schema.ModeResource, direct.Object, ownProvider, directCarrier{})
	patchRoute      = binding.NewRoute(schema.ModeResource, direct.Patch, ownProvider, directCarrier{patch: true})
	lookupRoute     = binding.NewRoute(schema.ModeData, direct.Object, ownProvider, directLookupCarrier{})
	listLookupRoute = binding.NewRoute(schema.ModeData, direct.Objects, ownProvider, directListLookupCarrier{})
)

// routeFor gives the route by which the provider would deploy a construct, or nil if it cannot.
func routeFor(r *schema.Resource) *binding.Route {
	switch {
	case r.ManagesObject(), objects.IsRBAC(r):
		return objectRoute
	case r.Carrier == schema.CarrierPatch:
		return patchRoute
	case r.Carrier == schema.CarrierLookup:
		return lookupRoute
	case r.Carrier == schema.CarrierListLookup:
		return listLookupRoute
	case r.Carrier == schema.CarrierARMDeployment:
		return azureRoute
	case r.Carrier == schema.CarrierARMLookup:
		return azureLookupRoute
	}
	return hubRouteFor(r)
}

// rivalFor names the provider that keeps a construct of its own in a stack that has both it and ours. Most have none.
func rivalFor(r *schema.Resource) string {
	switch {
	case objects.IsRBAC(r):
		return "kubernetes"
	case r.Provider.Name == "google":
		return r.Provider.Name
	}
	return ""
}

type providerCarrier struct{}

func (providerCarrier) Route(*binding.Element, constructs.Construct) *binding.Route {
	return providerRoute
}

func (providerCarrier) Blocks() binding.Blocks { return nil }

func (providerCarrier) Lower(_ *binding.Element, values map[string]any) (map[string]any, []check.Finding) {
	return values, nil
}

func (providerCarrier) Reference(_ *binding.Element, steps []binding.Step) []binding.Step {
	return steps
}

func (providerCarrier) Attach(e *binding.Element) {
	provider := e.Construct()
	app, stack := appOf(provider), provider.CdktfStack()
	s := app.stackOf(stack)
	if s == nil {
		s = &directStack{app: app, stack: stack, had: map[string]bool{}}
		stack.Node().AddMetadata(new(stackMark), fmt.Sprint(len(app.stacks)), nil)
		app.stacks = append(app.stacks, s)
		cdktf.Aspects_Of(provider).Add(s) // It has no children, so this runs once in a synth.
		stack.SetSynthesizer(&linker{stack, stack.Synthesizer()})
	}
	if e.Values()["alias"] == nil && !s.hasDefault {
		s.becomeDefault()
	}
}

// directApp routes the constructs of an App that has the provider.
type directApp struct {
	stacks []*directStack
	// marked is set once any construct has one of the marks of direct_options.go.
	marked bool
}

func appOf(c constructs.Construct) *directApp {
	app := synth.AppOf(c)
	if app.Router == nil {
		app.Router = &directApp{}
	}
	return app.Router.(*directApp)
}

// stackMark is the type of the metadata that holds a stack's index. The jsii engine
// has one directApp for all Apps, and may give one stack as several Go values.
const stackMark = "fleetcdk:direct"

// stackOf gives nil for a stack without the provider.
func (a *directApp) stackOf(stack cdktf.TerraformStack) *directStack {
	for _, entry := range *stack.Node().Metadata() {
		if index := 0; *entry.Type == stackMark {
			_, _ = fmt.Sscan(entry.Data.(string), &index)
			return a.stacks[index]
		}
	}
	return nil
}

func (a *directApp) Route(e *binding.Element, scope constructs.Construct) *binding.Route {
	route := routeFor(e.Definition.Schema())
	if route == nil {
		return nil
	}
	if provider := providerOf(e); provider != nil {
		if *provider.TerraformResourceType() != direct.Name {
			return nil
		}
		return route
	}
	s := a.stackOf(cdktf.TerraformStack_Of(scope))
	if s == nil || !s.hasDefault {
		return nil
	}
	if rival := rivalFor(e.Definition.Schema()); rival != "" {
		if _, asked := s.had[rival]; !asked {
			s.had[rival] = s.has(rival)
		}
		if s.had[rival] {
			return nil
		}
		s.undecided = append(s.undecided, e)
	}
	return route
}

// providerOf gives the Provider of a construct's Config, or nil.
func providerOf(e *binding.Element) cdktf.TerraformProvider {
	if e.Meta == nil {
		return nil
	}
	return e.Meta.Provider
}

// elementsIn lists the constructs at and below scope that the provider could deploy.
func elementsIn(scope constructs.Construct) (all []*binding.Element) {
	for _, c := range *scope.Node().FindAll(constructs.ConstructOrder_PREORDER) {
		if ours, ok := c.(binding.Construct); ok && routeFor(binding.ElementOf(ours).Definition.Schema()) != nil {
			all = append(all, binding.ElementOf(ours))
		}
	}
	return all
}

// linker writes a stack, and then puts the provider into its folder.
type linker struct {
	stack cdktf.TerraformStack
	inner cdktf.IStackSynthesizer
}

func (l *linker) Synthesize(session cdktf.ISynthesisSession) {
	l.inner.Synthesize(session)
	if os.Getenv("FLEETCDK_PROVIDER") == "off" {
		return
	}
	var progress io.Writer = os.Stderr
	if os.Getenv("CDKTF_OUTDIR") != "" { // The CLI shows only an app's standard output.
		progress = os.Stdout
	}
	folder := filepath.Join(*session.Outdir(), filepath.FromSlash(*session.Manifest().ForStack(l.stack).WorkingDirectory))
	if err := install.Link(folder, progress); err != nil {
		panic(fmt.Errorf("fleetcdk: %w\nThe provider needs Go, and its modules once. To synthesize without it, set FLEETCDK_PROVIDER=off", err))
	}
}
