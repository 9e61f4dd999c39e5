//go:build !jsii

package engine

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// randomProgram needs the files that newProject writes.
func randomProgram(seed uint64, valid bool) *program {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 0)), valid: valid}
	app := m.do(call("NewApp", config(fields{
		// With validation, cdktf asks Terraform for its version at each import and move, which is slow.
		"SkipValidation": !m.chance(20), "StackTraces": false,
		"Context": dict(fields{"cdktfRelativeModules": list("./modules/a", "./modules/b"), "team": "web"}),
	})))
	for i := range 1 + m.IntN(3) {
		scope := app
		if m.chance(4) {
			scope = m.do(call("NewConstruct", app, m.id()))
		}
		m.fillStack(m.do(call("NewTerraformStack", scope, fmt.Sprint(pick(m, "s", "a.b-", "x/y"), i))))
	}
	m.do(app.then("Synth"))
	return &m.program
}

// stackMaker adds to one stack.
type stackMaker struct {
	*maker
	stack                         *form
	scopes, dependable, providers []*form
}

func (m *maker) fillStack(stack *form) {
	s := &stackMaker{maker: m, stack: stack, scopes: []*form{stack}}
	s.variable()
	if !m.chance(3) {
		s.backend()
	}
	additions := []func(){s.group, s.variable, s.local, s.output, s.output, s.resource, s.resource, s.resource, s.module, s.move, s.aspect, s.asset}
	if !m.valid {
		additions = append(additions, s.provider, s.dataSource, s.remoteState, s.stackOverride)
	}
	for range 2 + m.IntN(10) {
		pick(m, additions...)()
	}
}

func (s *stackMaker) add(class string, args ...term) *form {
	return s.do(call("New"+class, append([]term{pick(s.maker, s.scopes...), s.id()}, args...)...))
}

// group adds scopes, whose ids may be those that logical ids treat in ways of their own.
func (s *stackMaker) group() {
	scope := s.add("Construct")
	if s.valid {
		scope = s.do(call("NewConstruct", scope, s.id()))
	}
	for range s.IntN(3) {
		scope = s.do(call("NewConstruct", scope, pick(s.maker, "Default", "Resource", "a", "aa", "y.")))
	}
	s.scopes = append(s.scopes, scope)
	s.do(call("Annotations_Of", scope).then(pick(s.maker, "AddInfo", "AddWarning"), s.text(place{})))
	node := scope.then("Node")
	s.add("TerraformLocal", list(node.then("Path"), node.then("Addr"), node.then("Id"), node.then("TryGetContext", "team"), s.stack.then("GetLogicalId", node)))
}

var backendNames = []string{"Local", "Azurerm", "Consul", "Cos", "Gcs", "Http", "Oss", "Pg", "S3", "Remote"}

// settings gives the last argument of a constructor of a backend or a remote state.
func (s *stackMaker) settings(constructor string) *form {
	signature := functions[constructor].Type()
	workspaces := pick(s.maker, call("NewNamedRemoteWorkspace", "w"), call("NewPrefixedRemoteWorkspaces", "w-"))
	if constructor == "NewCloudBackend" {
		workspaces = call("NewNamedCloudWorkspace", "w", pick[term](s.maker, nil, "project"))
	}
	return s.structOf(signature.In(signature.NumIn()-1).Elem(), place{depth: 4, constant: true},
		fields{"Workspaces": workspaces, "StoreageCustomEndpoint": nil, "Defaults": pick[term](s.maker, nil, dict(fields{"camelCase": 1.0}))})
}

func (s *stackMaker) backend() {
	constructor := "New" + pick(s.maker, append(backendNames, "Cloud")...) + "Backend"
	if s.valid {
		s.do(call("NewLocalBackend", s.stack, config(fields{"Path": s.id()[:2] + `.tf"state`})))
	} else {
		s.override(s.do(call(constructor, s.stack, s.settings(constructor))), place{depth: 4, inCode: true}, func(place) term { return s.number() })
	}
}

func (s *stackMaker) remoteState() {
	class := "DataTerraformRemoteState" + pick(s.maker, append(backendNames[:9:9], "")...)
	s.states = append(s.states, s.overridden(s.add(class, s.settings("New"+class))))
}

func (s *stackMaker) override(element *form, p place, value func(place) term) {
	for range s.IntN(2) * s.IntN(4) {
		path := pick(s.maker, "a", "b.c", "b.d.e", "name", "list", "list.0", "list.1.x", "list.5", `x\.y`, "7", "deep.a", "lifecycle.prevent_destroy")
		s.do(element.then("AddOverride", path, pick(s.maker, value(p), value(p), value(p), nil)))
	}
}

func (s *stackMaker) overridden(element *form) *form {
	if !s.valid {
		s.override(element, place{depth: 2}, s.anyValue)
	}
	return element
}

func (s *stackMaker) stackOverride() {
	s.do(s.stack.then("AddOverride", pick(s.maker, "terraform.required_version", "locals.x", "provider.t.0.a", "terraform.backend", "resource.t_r.x.y", "//.note"),
		pick[term](s.maker, "~> 1", nil, list(1.0), dict(fields{"a": nil, "b": dict(fields{})}))))
}

func (s *stackMaker) condition(p place) *form {
	if s.valid {
		return config(fields{"Condition": call("Fn_Can", s.variables[len(s.variables)-1].then("Value")), "ErrorMessage": "It is \"wrong\"."})
	}
	return config(fields{"Condition": s.value(resolvableType, p), "ErrorMessage": s.text(p)})
}

func (s *stackMaker) variable() {
	settings := fields{"Description": s.text(place{}), "Nullable": true}
	if s.chance(2) {
		settings["Default"] = s.entries(func() term {
			return pick[term](s.maker, s.text(place{}), s.number(), list(dict(fields{"innerKey": true})))
		})
	} else if settings["Type"] = call("VariableType_ANY"); !s.valid {
		settings["Sensitive"] = s.chance(2)
		settings["Type"] = pick[term](s.maker, call("VariableType_MAP_BOOL"), call("VariableType_"+pick(s.maker, "List", "Set", "Map"), "string"),
			call("VariableType_Object", dict(fields{"b": "bool", "a": "any"})))
	}
	v := s.add("TerraformVariable", config(settings))
	s.variables = append(s.variables, v)
	if s.overridden(v); s.chance(3) {
		s.do(v.then("AddValidation", s.condition(place{depth: 3})))
	}
}

func (s *stackMaker) local() {
	s.locals = append(s.locals, s.add("TerraformLocal", s.anyValue(place{})))
}

func (s *stackMaker) dependsOn(settings fields) {
	if len(s.dependable) > 0 && s.chance(3) {
		settings["DependsOn"] = s.some(2, func() term { return pick(s.maker, s.dependable...) })
	}
}

func (s *stackMaker) output() {
	settings := fields{"Value": s.anyValue(place{}), "Sensitive": s.valid || s.chance(2), "StaticId": !s.valid && s.chance(4)}
	if len(s.dependable) > 0 && s.chance(4) {
		settings["Value"], settings["Description"] = list(pick(s.maker, s.dependable...), pick(s.maker, s.variables...)), s.text(place{})
	}
	s.overridden(s.add("TerraformOutput", config(settings)))
}

func (s *stackMaker) provider() {
	attributes := s.entries(func() term { return s.text(place{}) })
	if attributes.Map["nestedBlock"] = list(s.entries(s.number)); len(s.providers) > 0 {
		attributes.Map["alias"] = fmt.Sprint("alias", len(s.providers))
	}
	generator := s.structOf(reflect.TypeFor[cdktf.TerraformProviderGeneratorMetadata](), place{depth: 4},
		fields{"ProviderName": "t", "ProviderVersion": pick[term](s.maker, nil, "1.0"), "ProviderVersionConstraint": pick[term](s.maker, nil, "~> 1")})
	settings := fields{"TerraformResourceType": "t", "TerraformProviderSource": "example/t", "TerraformGeneratorMetadata": generator}
	s.providers = append(s.providers, s.overridden(s.add("Provider", config(settings), attributes)))
}

// repeat may add count or for_each. It reports whether it did.
func (s *stackMaker) repeat(settings fields, mayCount bool) bool {
	switch how := s.IntN(8); {
	case how == 0 && mayCount:
		settings["Count"] = pick[term](s.maker, 0.0, 2.0, call("TerraformCount_Of", pick(s.maker, s.variables...).then("NumberValue")))
	case how == 1:
		s.iterator = s.do(s.newIterator(place{depth: 2}))
		settings["ForEach"] = s.iterator
	default:
		return false
	}
	return true
}

func (s *stackMaker) metaArguments() (settings fields, repeated bool) {
	settings = fields{}
	s.dependsOn(settings)
	if len(s.providers) > 0 && s.chance(3) {
		settings["Provider"] = pick(s.maker, s.providers...)
	}
	if s.chance(4) {
		lifecycle := fields{"Precondition": list(s.condition(place{depth: 3})), "Postcondition": s.some(1, func() term { return s.condition(place{depth: 3}) }),
			"CreateBeforeDestroy": s.chance(2), "IgnoreChanges": pick[term](s.maker, "all", list("input"))}
		if len(s.dependable) > 0 && !s.valid {
			lifecycle["ReplaceTriggeredBy"] = list(pick(s.maker, s.dependable...), "a.b")
		}
		settings["Lifecycle"] = config(lifecycle)
	}
	return settings, s.repeat(settings, true)
}

func (s *stackMaker) provisioners(settings fields) {
	if s.valid {
		settings["Connection"] = named("SSHProvisionerConnection", fields{"Type": "ssh", "Host": call("TerraformSelf_GetString", "id"), "BastionPort": 22.0})
		settings["Provisioners"] = list(named("LocalExecProvisioner", fields{"Type": "local-exec", "Command": "true", "When": "create", "Environment": dict(fields{"A_b": "c"})}))
		return
	}
	connection := func() term {
		i := s.IntN(2)
		return s.structOf(structsInAny[i], place{depth: 3}, fields{"Type": []string{"ssh", "winrm"}[i]})
	}
	settings["Connection"] = connection()
	settings["Provisioners"] = s.some(2, func() term {
		i := s.IntN(3)
		return s.structOf(structsInAny[2+i], place{depth: 3}, fields{"Type": []string{"file", "local-exec", "remote-exec"}[i], "Connection": connection()})
	})
}

func (s *stackMaker) resource() {
	settings, repeated := s.metaArguments()
	if s.chance(6) {
		s.provisioners(settings)
	}
	attributes := s.entries(func() term { return s.anyValue(place{}) })
	var r *form
	switch kind := s.IntN(3); {
	case s.valid || kind == 0:
		settings[pick(s.maker, "Input", "TriggersReplace")] = attributes
		r = s.add("DataResource", config(settings))
	case kind == 1:
		settings["TerraformResourceType"] = "t_r"
		r = s.add("TerraformResource", config(settings))
	default:
		settings["TerraformResourceType"] = "t_r"
		attributes.Map["list"], attributes.Map["deep"] = list("first", dict(fields{"y": 1.0})), dict(fields{"a": list(1.0), "b": 2.0})
		r = s.add("Resource", config(settings), attributes)
	}
	s.overridden(r)
	s.iterator = nil
	if s.chance(6) {
		s.do(r.then("OverrideLogicalId", fmt.Sprint("chosen", s.ids)))
	}
	switch s.IntN(10) {
	case 0:
		s.do(r.then("MoveFromId", fmt.Sprint("terraform_data.old", s.ids)))
	case 1:
		if !repeated {
			s.do(r.then("ImportFrom", `an "id"`, pick(s.maker, slices.Concat([]term{nil}, terms(s.providers))...)))
		}
	}
	if s.dependable = append(s.dependable, r); !repeated || !s.valid {
		s.blocks = append(s.blocks, r)
	}
	if settings["ForEach"] != nil && s.chance(2) {
		s.add("DataResource", config(fields{"ForEach": call("TerraformIterator_FromResources", r)}))
	}
}

func terms(forms []*form) (all []term) {
	for _, f := range forms {
		all = append(all, f)
	}
	return all
}

func (s *stackMaker) dataSource() {
	settings, _ := s.metaArguments()
	if lifecycle, ok := settings["Lifecycle"].(*form); ok {
		delete(lifecycle.Map, "ReplaceTriggeredBy")
	}
	settings["TerraformResourceType"] = "t_d"
	d := s.overridden(s.add("TerraformDataSource", config(settings)))
	s.blocks, s.dependable, s.iterator = append(s.blocks, d), append(s.dependable, d), nil
}

func (s *stackMaker) move() {
	old, name := s.add("DataResource"), fmt.Sprint("target", s.ids)
	switch how := s.IntN(5); {
	case how == 0:
		s.do(old.then("MoveToId", "terraform_data."+name))
	case how == 1 && !s.valid:
		s.do(call("DataResource_GenerateConfigForImport", s.stack, s.id(), "id"))
	default:
		s.do(old.then("MoveTo", name, pick[term](s.maker, nil, 1.0, "key")))
		s.do(s.add("DataResource").then("AddMoveTarget", name))
	}
}

func (s *stackMaker) module() {
	settings := fields{"Source": pick(s.maker, "./modules/a", "./modules/b")}
	repeated := s.repeat(settings, false)
	settings["Variables"] = dict(fields{"someInput": s.anyValue(place{})})
	s.dependsOn(settings)
	if !s.valid && s.chance(2) {
		settings["Source"], settings["Version"], settings["SkipAssetCreationFromLocalModules"] = pick(s.maker, "example/m/t", "../m"), "1.0", true
	}
	if len(s.providers) > 0 {
		settings["Providers"] = list(s.providers[0], named("TerraformModuleProvider", fields{"ModuleAlias": "other", "Provider": pick(s.maker, s.providers...)}))
	}
	module := s.overridden(s.add("TerraformHclModule", config(settings)))
	if s.chance(3) {
		s.do(module.then("Set", "someInput", s.anyValue(place{})))
	}
	if s.dependable, s.iterator = append(s.dependable, module), nil; !repeated || !s.valid {
		s.modules = append(s.modules, module)
	}
}

func (s *stackMaker) aspect() {
	s.do(call("Aspects_Of", pick(s.maker, s.scopes...)).then("Add", call("NewStamp", "triggers_replace.stamp")))
}

func (s *stackMaker) asset() {
	settings := pick(s.maker, fields{"Path": "modules/a/main.tf"}, fields{"Path": "modules"}, fields{"Path": "modules/a", "AssetHash": "fixed"})
	if s.chance(50) { // cdktf starts a process for each.
		settings = fields{"Path": "modules/b", "Type": &form{Enum: "ARCHIVE"}}
	}
	a := s.add("TerraformAsset", config(settings))
	s.add("TerraformLocal", list(a.then("Path"), a.then("FileName"), a.then("AssetHash")))
}
