package cdktf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// TerraformProvider is a provider block, and its entry in required_providers. Its Fqn is plain text.
type TerraformProvider interface {
	TerraformElement
	synthesizing
	Alias() *string
	SetAlias(val *string)
	// MetaAttributes holds the alias.
	MetaAttributes() *map[string]any
	TerraformResourceType() *string
	TerraformProviderSource() *string
	TerraformGeneratorMetadata() *TerraformProviderGeneratorMetadata
}

// builtInProvider needs no block.
const builtInProvider = "terraform"

type provider struct {
	configured
	config *TerraformProviderConfig
	alias  kit.Cell[*string]
}

// NewTerraformProvider_Override makes t a provider. It overrides SynthesizeAttributes, whose keys are put in snake case.
func NewTerraformProvider_Override(t TerraformProvider, scope constructs.Construct, id *string, config *TerraformProviderConfig) {
	new(provider).add(t, scope, id, config)
}

// TerraformProvider_IsTerraformProvider reports whether x is a TerraformProvider.
func TerraformProvider_IsTerraformProvider(x any) *bool { return is[*provider](x) }

func (p *provider) add(self, scope constructs.Construct, id *string, config *TerraformProviderConfig) {
	p.config = kit.Clone(kit.Given("config", config))
	p.start(self, p, scope, id, "")
	p.attach(scope, id)
}

func (p *provider) Alias() *string {
	if p.library != nil {
		return p.library.alias()
	}
	return kit.Clone(p.alias.Get())
}

func (p *provider) SetAlias(alias *string) { p.alias.Set(kit.Clone(alias)) }

func (p *provider) MetaAttributes() *map[string]any {
	return objectOut(object{"alias": kit.In(p.self.(TerraformProvider).Alias())})
}

func (p *provider) TerraformResourceType() *string { return new(*p.config.TerraformResourceType) }

func (p *provider) TerraformProviderSource() *string {
	return kit.Clone(p.config.TerraformProviderSource)
}

func (p *provider) TerraformGeneratorMetadata() *TerraformProviderGeneratorMetadata {
	return kit.Clone(p.config.TerraformGeneratorMetadata)
}

func (p *provider) Fqn() *string {
	if alias := p.self.(TerraformProvider).Alias(); alias != nil {
		return new(*p.config.TerraformResourceType + "." + *alias)
	}
	return p.TerraformResourceType()
}

func (p *provider) fragment(hcl bool) object {
	name, rename := *p.config.TerraformResourceType, snakeKeys
	if p.library != nil { // Its names are Terraform's already, and those in its maps are the user's.
		rename = nil
	}
	body := p.body(hcl, rename)
	delete(body, "alias")
	p.mergeInto(body, objectIn(p.self.(TerraformProvider).MetaAttributes()), 1)
	generator := or(p.config.TerraformGeneratorMetadata, TerraformProviderGeneratorMetadata{})
	required := object{
		"source":  kit.In(p.config.TerraformProviderSource),
		"version": kit.In(cmp.Or(generator.ProviderVersion, generator.ProviderVersionConstraint)),
	}
	return object{"terraform": object{"required_providers": object{name: required}}, "provider": object{name: []any{body}}}
}

func (p *provider) metadata() object {
	return p.overrides.Get().metadata(*p.config.TerraformResourceType)
}

// missingProviders tells of each provider that a block needs and the stack lacks, at the first such block.
func (s *stack) missingProviders() (messages []string) {
	known := []string{builtInProvider}
	elements := s.elements()
	for _, e := range elements {
		if p, ok := e.base.(*provider); ok {
			known = append(known, *p.config.TerraformResourceType)
			if generator := p.config.TerraformGeneratorMetadata; generator != nil {
				known = append(known, *generator.ProviderName)
			}
		}
	}
	for _, e := range elements {
		if b, ok := e.base.(blockBase); ok && b.asBlock().generator != nil {
			if name := *b.asBlock().generator.ProviderName; !slices.Contains(known, name) {
				known = append(known, name)
				messages = append(messages, fmt.Sprint(e.mistake("the stack has no provider %q, which this block needs; add one", name)))
			}
		}
	}
	return messages
}
