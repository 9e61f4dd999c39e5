package cdktf

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// The files library*.go answer the messages that fleetcdk's constructs send. On the jsii engine, its JavaScript does.

// messageVersion is that of the messages. The library and the engine are separate modules, and so may differ in it.
const messageVersion = 2

// FleetcdkEngine is how fleetcdk finds this engine, and the one name that cdktf does not have. Programs have no use for it.
func (EncodingOptions) FleetcdkEngine(version int) any {
	if version != messageVersion {
		panic(fmt.Errorf("fleetcdk: the library sends messages of version %d, and its Go engine reads version %d; "+
			"take the engine, in the two replace lines of go.mod, from the same revision as the library", version, messageVersion))
	}
	return messages{}
}

// The library declares the same two types, and describes them.
type (
	treeMessage = struct {
		Value  map[string]any
		Extras *string
		Live   []any
	}
	definitionMessage = struct {
		JSON string
		Host func(kept any, request string) string
	}
)

type messages struct{}

// definition is a type of construct.
type definition struct {
	Mode, Type string
	Provider   struct{ Name, Source, Version *string }
	Shape      shape
	generator  *TerraformProviderGeneratorMetadata
}

// definitions holds each by its JSON.
var definitions sync.Map

func definitionOf(text string) *definition {
	if known, ok := definitions.Load(text); ok {
		return known.(*definition)
	}
	d := &definition{}
	decodeMessage(text, d)
	d.generator = &TerraformProviderGeneratorMetadata{
		ProviderName: d.Provider.Name, ProviderVersion: d.Provider.Version, ProviderVersionConstraint: d.Provider.Version,
	}
	definitions.Store(text, d)
	return d
}

func decodeMessage(text string, into any) {
	if err := json.Unmarshal([]byte(text), into); err != nil {
		panic(fmt.Errorf("fleetcdk: a message to the engine is damaged: %w", err))
	}
}

// libraryState is what the engine knows of one of the library's constructs.
type libraryState struct {
	*definition
	// serial names the construct to the library.
	serial     int
	subclass   bool
	attributes kit.Cell[*attributes]
}

func (l *libraryState) alias() *string {
	if alias, ok := l.attributes.Get().tree["alias"].(string); ok {
		return &alias
	}
	return nil
}

func keptBy(c constructs.IConstruct) *kit.Cell[any] {
	return slot(c.Node().Root().Node(), kit.Library)
}

// Kept gives the one value that the library keeps with a construct's App, which the first call makes.
func (messages) Kept(c constructs.Construct, make func() any) any {
	return keptBy(kit.Given("scope", c)).Update(func(kept any) any {
		if kept == nil {
			return make()
		}
		return kept
	})
}

// Create makes self a construct. Meta may be nil.
func (messages) Create(self any, scope constructs.Construct, id string, of definitionMessage, serial int, tree treeMessage,
	meta *TerraformMetaArguments, site func() (string, int)) {
	d, m := definitionOf(of.JSON), or(meta, TerraformMetaArguments{})
	given := attributesOf(tree, d.Shape)
	state := &libraryState{definition: d, serial: serial, subclass: given.subclass}
	state.attributes.Set(given)
	ready := func(c *configured) {
		c.library, c.site, c.own = state, site, c.libraryAttributes
	}
	config := &TerraformResourceConfig{
		Connection: m.Connection, Count: m.Count, DependsOn: m.DependsOn, ForEach: m.ForEach, Lifecycle: m.Lifecycle,
		Provider: m.Provider, Provisioners: m.Provisioners, TerraformResourceType: &d.Type, TerraformGeneratorMetadata: d.generator,
	}
	switch outer := self.(constructs.Construct); d.Mode {
	case "provider":
		p := &provider{}
		ready(&p.configured)
		p.add(outer, scope, &id, &TerraformProviderConfig{TerraformResourceType: &d.Type, TerraformGeneratorMetadata: d.generator, TerraformProviderSource: d.Provider.Source})
	case "data":
		s := &dataSource{}
		ready(&s.configured)
		s.add(outer, scope, &id, config)
	default:
		r := &resource{}
		ready(&r.configured)
		r.add(outer, r, scope, &id, config)
	}
	if s := stackOf(scope); !s.checked.Swap(true) {
		host := func(request string) string { return of.Host(keptBy(s.self).Get(), request) }
		s.node.AddValidation(validation(checker(host).check(s)))
	}
}

// Update replaces a construct's attributes.
func (messages) Update(self any, tree treeMessage) {
	e, _ := baseOf[elementBase](self)
	state := e.asElement().library
	state.attributes.Set(attributesOf(tree, state.Shape))
}

// Token gives a string token for the member "value" of a tree.
func (messages) Token(tree treeMessage) string {
	value := attributesOf(tree, nil).tree["value"]
	if text, ok := value.(string); ok {
		return text
	}
	return *asString(asToken(value))
}

// Reference refers to an attribute of root, between two pieces of code. It gives that as a token in the
// form of a function of Token, such as "asList", as a class such as "StringMap", or for "" as an IResolvable.
func (messages) Reference(form string, root IInterpolatingParent, attribute, before, after string) any {
	p := &libraryPath{root, attribute, before, after}
	if class := collectionClasses[form]; class != nil {
		return class(p)
	}
	switch t := p.InterpolationForAttribute(new("")); form {
	case "":
		return t
	case "asString":
		return asString(t)
	case "asNumber":
		return asNumber(t)
	case "asList":
		return asList(t)
	case "asNumberList":
		return asNumberList(t)
	case "asStringMap":
		return Token_AsStringMap(t, nil)
	case "asNumberMap":
		return Token_AsNumberMap(t, nil)
	case "asBooleanMap":
		return Token_AsBooleanMap(t, nil)
	case "asAnyMap":
		return Token_AsAnyMap(t, nil)
	}
	panic(fmt.Errorf("fleetcdk: the engine has no form of reference %q", form))
}

type libraryPath struct {
	root                     IInterpolatingParent
	attribute, before, after string
}

func (p *libraryPath) InterpolationForAttribute(rest *string) IResolvable {
	if p.after == "" {
		return p.root.InterpolationForAttribute(new(p.attribute + *rest))
	}
	return around(p.before, p.root.InterpolationForAttribute(&p.attribute), p.after+*rest)
}

// Importable makes an import block whose resource Terraform is to write.
func (messages) Importable(scope constructs.Construct, id *string, terraformType string, importID *string, provider TerraformProvider) ImportableResource {
	return newImportable(nil, scope, id, &terraformType, importID, provider)
}
