package cdktf

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"strings"
	"sync/atomic"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// App is the root of a program's stacks.
type App interface {
	constructs.Construct
	// Synth writes every stack, and manifest.json, to Outdir.
	Synth()
	Outdir() *string
	HclOutput() *bool
	Manifest() Manifest
	SkipValidation() *bool
	SkipBackendValidation() *bool
	// TargetStackId is CDKTF_TARGET_STACK_ID, for the program to read.
	TargetStackId() *string
	// CrossStackReference gives toStack a string token for what identifier names in fromStack.
	CrossStackReference(fromStack, toStack TerraformStack, identifier *string) *string
}

// Keys of the context.
const (
	versionKey  = "cdktfVersion"
	noTracesKey = "@cdktf/disable_stack_trace_in_metadata"
)

type app struct {
	construct
	config   AppConfig
	manifest *manifest
	target   *string
	// writing is set once a synth has prepared its stacks. deferred is set once the library's checks wait for the last of them.
	writing, deferred atomic.Bool
}

// NewApp starts a program. The config may be nil. From the cdktf CLI it takes CDKTF_OUTDIR, where the config
// names no folder, and CDKTF_CONTEXT_JSON and SYNTH_HCL_OUTPUT, which come before the config.
func NewApp(config *AppConfig) App { return newApp(nil, config) }

// NewApp_Override is [NewApp] for a subclass.
func NewApp_Override(a App, config *AppConfig) { newApp(a, config) }

func newApp(self constructs.Construct, config *AppConfig) *app {
	a := &app{config: kit.Clone(or(config, AppConfig{}))}
	a.start(self, a)
	if target, ok := os.LookupEnv("CDKTF_TARGET_STACK_ID"); ok {
		a.target = &target
	}
	hcl := or(a.config.HclOutput, false)
	if value, ok := os.LookupEnv("SYNTH_HCL_OUTPUT"); ok {
		hcl = value == "true" || value == "1"
	}

	context, fromCLI := objectIn(a.config.Context), object{}
	if text := os.Getenv("CDKTF_CONTEXT_JSON"); text != "" && json.Unmarshal([]byte(text), &fromCLI) != nil {
		panic(kit.Mistake("CDKTF_CONTEXT_JSON does not hold a JSON object"))
	}
	maps.Copy(context, fromCLI)
	if context[versionKey] = version; !or(a.config.StackTraces, true) {
		context[noTracesKey] = true
	}
	for key, value := range context {
		a.node.SetContext(&key, value)
	}
	a.manifest = newManifest(version, or(a.config.Outdir, cmp.Or(os.Getenv("CDKTF_OUTDIR"), "cdktf.out")), hcl)
	return a
}

// App_IsApp reports whether x is an App.
func App_IsApp(x any) *bool { return is[*app](x) }

// App_Of gives the App that a construct is in.
func App_Of(construct constructs.IConstruct) App {
	a, ok := above[*app](kit.Given("construct", construct))
	if !ok {
		panic(kit.Mistake("%q is in no App", *construct.Node().Path()))
	}
	return a.self.(App)
}

func (a *app) Outdir() *string { return a.manifest.Outdir() }

func (a *app) HclOutput() *bool { return a.manifest.HclOutput() }

func (a *app) Manifest() Manifest { return a.manifest }

func (a *app) SkipValidation() *bool { return new(or(a.config.SkipValidation, false)) }

func (a *app) SkipBackendValidation() *bool { return new(or(a.config.SkipBackendValidation, false)) }

func (a *app) TargetStackId() *string { return kit.Clone(a.target) }

func (a *app) Synth() {
	self, stacks := a.self.(App), allOf[*stack](a.self)
	for _, s := range stacks {
		s.outer().PrepareStack()
	}
	a.writing.Store(true)
	defer a.writing.Store(false)
	session := &session{self.Manifest(), *self.Outdir(), *self.SkipValidation()}
	for _, s := range stacks {
		s.outer().Synthesizer().Synthesize(session)
	}
	if !session.skipValidation {
		var errors []string
		for _, message := range *a.node.Validate() {
			errors = append(errors, *message)
		}
		if errors != nil {
			panic(kit.Mistake("App-level validation failed with the following errors:\n  %s", strings.Join(errors, "\n  ")))
		}
	}
	session.manifest.WriteToFile()
}
