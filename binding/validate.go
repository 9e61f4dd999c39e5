package binding

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/synth"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/fleetcdk/fleetcdk/schema"
)

// host answers jsii/validate.js, at most once for each stack.
type host struct{ _ int } // jsii tells objects apart by address, so it needs a size.

var theHost jsii.Host = &host{}

// sentBlock is what jsii/validate.js calls a Block.
type sentBlock struct {
	Serial           *int
	Mode             schema.Mode
	Type, Name, Path string
	Body, Changes    map[string]any
}

type warning struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

func (*host) Call(request *string) *string { return new(answer(synth.KernelApp, *request)) }

// answer checks the stacks of one request, which are those of an App.
func answer(of any, text string) string {
	app := of.(*synth.App)
	var request struct {
		Off    bool
		Stacks []struct {
			synth.Place
			Blocks []sentBlock
		}
	}
	if err := json.Unmarshal([]byte(text), &request); err != nil {
		panic(fmt.Errorf("fleetcdk: reading a stack for its checks: %w", err))
	}
	stacks := make([]synth.Stack, len(request.Stacks))
	for i, sent := range request.Stacks {
		stack := &stacks[i]
		stack.Place, stack.Blocks = sent.Place, make([]check.Block, 0, len(sent.Blocks))
		for _, s := range sent.Blocks {
			block, own := s.block(app)
			if stack.Findings = append(stack.Findings, own...); !request.Off {
				stack.Blocks = append(stack.Blocks, block)
			}
		}
	}

	var answer struct {
		Errors   []string  `json:"errors,omitempty"`
		Warnings []warning `json:"warnings,omitempty"`
	}
	for _, f := range app.Run(stacks, kindFinder{}.find) {
		if f.Severity == check.Error {
			answer.Errors = append(answer.Errors, fmt.Sprintf("%s (construct %s)", f, cmp.Or(f.Construct, "App")))
		} else {
			answer.Warnings = append(answer.Warnings, warning{f.Construct, f.String()})
		}
	}
	return marshal(answer)
}

// block gives the block for the checks, and the findings that its construct holds already.
func (s sentBlock) block(app *synth.App) (check.Block, []check.Finding) {
	block := check.Block{Mode: s.Mode, Type: s.Type, Name: s.Name, Body: s.Body, Construct: s.Path}
	if s.Serial == nil {
		block.Context = true
		return block, nil
	}
	e := app.Element(*s.Serial).(*Element)
	r := e.Definition.Schema()
	block.Mode, block.Type, block.Schema, block.Position = r.Mode, e.terraformType(), r, e.Site.Position
	switch {
	case s.Body != nil:
	case errorText(e.findings) != "":
		block.Body = incompleteBody(e.attributes, s.Changes)
	case s.Changes != nil:
		block.Body = maps.Clone(e.attributes)
		maps.Copy(block.Body, s.Changes)
	default:
		block.Body = e.attributes
	}
	// What runs kubectl has no provider in Terraform, but its Config's says which cluster it is for.
	if block.Type == "terraform_data" && e.Meta != nil && e.Meta.Provider != nil {
		block.Body = maps.Clone(block.Body)
		block.Body["provider"] = providerAddress(e.Meta.Provider)
	}
	findings := slices.Clone(e.findings)
	for i := range findings {
		f := &findings[i]
		f.Construct, f.Object = s.Path, cmp.Or(f.Object, block.Type+"."+s.Name)
	}
	return block, findings
}

func providerAddress(p cdktf.TerraformProvider) string {
	if alias := p.Alias(); alias != nil {
		return *p.TerraformResourceType() + "." + *alias
	}
	return *p.TerraformResourceType()
}

// incompleteBody gives what can be known of a construct with bad input, which cdktf cannot resolve.
// Beside holds its meta-arguments and overrides.
func incompleteBody(attributes, beside map[string]any) map[string]any {
	body := map[string]any{}
	for name, value := range attributes {
		body[name] = withoutTokens(value)
	}
	for name, value := range beside {
		if body[name] = value; !slices.Contains([]string{"provider", "count", "for_each", "depends_on"}, name) {
			body[name] = check.Unknown{}
		}
	}
	return body
}

func withoutTokens(tree any) any {
	if _, invalid := tree.(Invalid); invalid || IsToken(tree) {
		return check.Unknown{}
	}
	switch v := tree.(type) {
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = withoutTokens(item)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, item := range v {
			if IsToken(key) {
				return check.Unknown{}
			}
			out[key] = withoutTokens(item)
		}
		return out
	}
	return tree
}
