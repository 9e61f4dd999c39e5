package cdktf

import (
	"os"
	"reflect"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

const stubbedVersion = "stubbed"

func temporaryFolder() string {
	folder, err := os.MkdirTemp("", "cdktf.outdir.")
	if err != nil {
		panic(kit.Mistake("%w", err))
	}
	return folder
}

// Testing_App gives an App for tests. Unless the options say otherwise, it writes to a new temporary
// folder, keeps no traces, and has the version "stubbed".
func Testing_App(options *TestingAppConfig) App {
	o := or(options, TestingAppConfig{})
	if o.Outdir == nil {
		o.Outdir = new(temporaryFolder())
	}
	a := NewApp(&AppConfig{Outdir: o.Outdir, Context: o.Context, StackTraces: new(or(o.StackTraces, false))})
	if or(o.StubVersion, true) {
		Testing_StubVersion(a)
	}
	if or(o.FakeCdktfJsonPath, false) {
		Testing_FakeCdktfJsonPath(a)
	}
	return a
}

// Testing_StubVersion keeps the version out of snapshots.
func Testing_StubVersion(app App) App {
	kit.Given("app", app).Node().SetContext(new(versionKey), stubbedVersion)
	app.Manifest().entries().version = stubbedVersion
	return app
}

// Testing_FakeCdktfJsonPath takes the working directory for the project's, with local modules anywhere in it.
func Testing_FakeCdktfJsonPath(app App) App {
	kit.Given("app", app).Node().SetContext(new(projectFileKey), absolute("cdktf.json"))
	app.Node().SetContext(new(relativeModulesKey), []string{"./"})
	return app
}

// Testing_EnableFutureFlags gives the app back: cdktf 0.21 has no such flags.
func Testing_EnableFutureFlags(app App) App { return app }

func underTest(given TerraformStack, runValidations *bool) *stack {
	s := stackOf(kit.Given("stack", given))
	if s.applyAspects(); or(runValidations, false) {
		s.outer().RunAllValidations()
	}
	return s
}

// Testing_Synth applies a stack's Aspects, and gives its JSON without the comments. It does not prepare the stack.
func Testing_Synth(stack TerraformStack, runValidations *bool) *string {
	var text strings.Builder
	if err := writeJSON(&text, withoutComments(underTest(stack, runValidations).output())); err != nil {
		panic(kit.Mistake("%w", err))
	}
	return new(text.String())
}

func withoutComments(tree any) any {
	return eachBody(tree, func(members object) object {
		kept := make(object, len(members))
		for key, member := range members {
			if key != "//" {
				kept[key] = withoutComments(member)
			}
		}
		return kept
	})
}

// Testing_SynthHcl is [Testing_Synth] for HCL. It gives a string or, with returnMetadata, the stack's JSON as a map.
func Testing_SynthHcl(stack TerraformStack, runValidations, returnMetadata *bool) any {
	written := *underTest(stack, runValidations).outer().ToHclTerraform()
	if or(returnMetadata, false) {
		return written["metadata"]
	}
	return written["hcl"]
}

// Testing_FullSynth validates one stack and writes it to a new temporary folder, whose path it gives.
func Testing_FullSynth(stack TerraformStack) *string {
	m := newManifest(stubbedVersion, temporaryFolder(), false)
	kit.Given("stack", stack).Synthesizer().Synthesize(&session{manifest: m, outdir: m.outdir})
	m.WriteToFile()
	return m.Outdir()
}

// Testing_RenderConstructTree draws the constructs at and below one, each with its Go type.
func Testing_RenderConstructTree(construct constructs.IConstruct) *string {
	var text strings.Builder
	var draw func(c constructs.IConstruct, depth int, branch string)
	draw = func(c constructs.IConstruct, depth int, branch string) {
		name := *c.Node().Id() + " (" + className(c) + ")"
		if *App_IsApp(c) {
			name = "App"
		}
		text.WriteString(strings.Repeat("    ", max(depth-1, 0)) + branch + name + "\n")
		children := *c.Node().Children()
		for i, child := range children {
			draw(child, depth+1, map[bool]string{true: "└── ", false: "├── "}[i == len(children)-1])
		}
	}
	draw(kit.Given("construct", construct), 0, "")
	return new(text.String())
}

// className gives cdktf's name for one of the engine's constructs, and for any other the name of its struct.
func className(c constructs.IConstruct) string {
	title := func(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
	t := reflect.Indirect(reflect.ValueOf(c)).Type()
	switch own := c.(type) {
	case *backend:
		return title(own.name) + "Backend"
	case *remoteState:
		return "DataTerraformRemoteState" + strings.TrimPrefix(title(own.backend), "Remote")
	case *importable:
		return "ImportableResource"
	case *dataResource:
		return "DataResource"
	case interface{ asConstruct() *construct }:
		return "Terraform" + title(t.Name())
	}
	if t.PkgPath() == reflect.TypeFor[constructs.Construct]().PkgPath() {
		return "Construct"
	}
	return strings.TrimPrefix(t.Name(), "jsiiProxy_")
}
