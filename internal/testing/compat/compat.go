// Package compat holds programs that must give the same Terraform with this library as with the bindings
// from `cdktf get`. `make golden` compiles them against those bindings, with only imports and names changed,
// and saves their output in testdata. They may therefore use generated names alone, and no helpers.
package compat

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

type scenario struct {
	build func(app cdktf.App)
	// jsonOnly gives the reason why the reference's HCL for the scenario is no model to follow.
	jsonOnly string
	// breaksRules is set where the objects, which are there for their shapes, are ones that this library's rules refuse.
	// Those rules are then off. cdktf's own validations and the report of bad input stay on.
	breaksRules bool
}

var scenarios = map[string]scenario{
	"accessors":      {build: accessors, breaksRules: true},
	"mutations":      {build: mutations, breaksRules: true},
	"cloudfields":    {build: func(app cdktf.App) { cloudFields(app, false) }, breaksRules: true},
	"cloudaccessors": {build: func(app cdktf.App) { cloudFields(app, true) }, jsonOnly: "cloudfields has the HCL of the same fields", breaksRules: true},
	"cloudtokens":    {build: cloudTokens, breaksRules: true},
	"loops":          {build: loops},
	"lifecycle":      {build: lifecycle},
	"refactoring":    {build: refactoring},
	"overrides":      {build: overrides},
	"deepoverrides":  {build: deepOverrides, jsonOnly: "the reference loses overrides below the top level", breaksRules: true},
	"references":     {build: references, breaksRules: true},
	"crossstack":     {build: crossStack, breaksRules: true},
	"tokenblocks":    {build: tokenBlocks, jsonOnly: "HCL has no way to write a token in the place of blocks"},
	"aspects":        {build: aspects},
	"subclasses":     {build: subclasses},
}

// Each visits the scenarios in the order of their names.
func Each(visit func(name string, build func(cdktf.App), hasHCL bool)) {
	for _, name := range slices.Sorted(maps.Keys(scenarios)) {
		visit(name, scenarios[name].build, scenarios[name].jsonOnly == "")
	}
}

// Outputs synthesizes every scenario as "json" or "hcl", with validation on, and gives each stack's output as SCENARIO.STACK.FORMAT.
func Outputs(format string) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "fleetcdk-compat-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	defer os.Unsetenv("SYNTH_HCL_OUTPUT")
	defer os.Unsetenv("FLEETCDK_CHECKS")
	defer jsii.Close()

	outputs, file := map[string][]byte{}, map[string]string{"json": "cdk.tf.json", "hcl": "cdk.tf"}[format]
	for breaksRules, checks := range map[bool]string{false: "on", true: "off"} {
		jsii.Close() // On the jsii engine, Node reads the switches, so it is started afresh.
		if err := errors.Join(os.Setenv("SYNTH_HCL_OUTPUT", strconv.FormatBool(format == "hcl")), os.Setenv("FLEETCDK_CHECKS", checks)); err != nil {
			return nil, err
		}
		for name, s := range scenarios {
			if s.breaksRules != breaksRules || format == "hcl" && s.jsonOnly != "" {
				continue
			}
			app := cdktf.NewApp(&cdktf.AppConfig{Outdir: new(filepath.Join(dir, name))})
			s.build(app)
			app.Synth()
			stacks, err := os.ReadDir(filepath.Join(dir, name, "stacks"))
			if err != nil {
				return nil, err
			}
			for _, stack := range stacks {
				if outputs[name+"."+stack.Name()+"."+format], err = os.ReadFile(filepath.Join(dir, name, "stacks", stack.Name(), file)); err != nil {
					return nil, err
				}
			}
		}
	}
	return outputs, nil
}

// newStack has a state path that does not depend on the working directory.
func newStack(app cdktf.App, name string) cdktf.TerraformStack {
	stack := cdktf.NewTerraformStack(app, &name)
	cdktf.NewLocalBackend(stack, &cdktf.LocalBackendConfig{Path: new(name + ".tfstate")})
	return stack
}

func output(stack cdktf.TerraformStack, name string, value any) {
	cdktf.NewTerraformOutput(stack, &name, &cdktf.TerraformOutputConfig{Value: value})
}

// record puts a Go value into the stack's output, as its JSON without quotes, so that it is compared too.
func record(stack cdktf.TerraformStack, name string, value any) {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	output(stack, name, "= "+strings.ReplaceAll(string(data), `"`, ""))
}

func stringMap(pairs ...string) *map[string]*string {
	entries := map[string]*string{}
	for i := 0; i < len(pairs); i += 2 {
		entries[pairs[i]] = &pairs[i+1]
	}
	return &entries
}
