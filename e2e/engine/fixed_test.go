//go:build !jsii

package engine

import (
	"strings"
	"testing"
)

// These programs reach what the random ones do not. Each gives a value, which goes into an output.
var fixedPrograms = map[string]func(s sample) term{
	"the CLI's variables": func(s sample) term {
		s.Env = map[string]string{"CDKTF_CONTEXT_JSON": `{"a": "cli", "b": [1]}`, "CDKTF_TARGET_STACK_ID": "main", "SYNTH_HCL_OUTPUT": "false"}
		app := s.do(call("NewApp", config(fields{"Context": dict(fields{"a": "own", "c": true}), "HclOutput": true, "SkipBackendValidation": true})))
		return list(app.then("Node").then("GetAllContext"), app.then("TargetStackId"), app.then("HclOutput"), app.then("SkipValidation"), app.then("SkipBackendValidation"))
	},
	"SYNTH_HCL_OUTPUT comes before the config": func(s sample) term {
		s.Env = map[string]string{"SYNTH_HCL_OUTPUT": "0"}
		return call("NewApp", config(fields{"HclOutput": true})).then("Manifest").then("StackFileName")
	},
	"context": func(s sample) term {
		outer := s.add("Construct", "outer")
		s.do(outer.then("Node").then("SetContext", "k", "outer"))
		s.do(outer.then("Node").then("SetContext", "j", dict(fields{"a": list(1.0)})))
		inner := s.do(call("NewConstruct", outer, "inner")).then("Node")
		s.do(inner.then("SetContext", "k", "inner"))
		return list(inner.then("GetContext", "k"), inner.then("TryGetContext", "none"), inner.then("GetAllContext"), inner.then("GetAllContext", dict(fields{"k": "default", "z": 1.0})))
	},
	"the tree": func(s sample) term {
		group := s.add("Construct", "a/b")
		child := s.do(call("NewDataResource", group, "Resource"))
		s.do(s.data.then("Node").then("AddDependency", call("NewDependencyGroup", child, group)))
		node := group.then("Node")
		s.do(node.then("Lock"))
		return list(node.then("DefaultChild"), s.stack.then("Node").then("FindChild", "a/b").then("ToString"), child.then("Node").then("Locked"),
			s.stack.then("Node").then("Locked"), s.stack.then("Node").then("TryRemoveChild", "yes"), s.stack.then("Node").then("TryRemoveChild", "no"), s.app.then("ToString"))
	},
	"getters": func(s sample) term {
		r := s.add("DataResource", "r", config(fields{"Count": 2.0, "DependsOn": list(s.data), "Lifecycle": config(fields{"PreventDestroy": true})}))
		s.do(r.then("MoveFromId", "terraform_data.old"))
		s.do(r.then("AddOverride", "a.b", 1.0))
		return list(r.then("Count"), r.then("DependsOn"), r.then("Lifecycle"), r.then("HasResourceMove"), r.then("RawOverrides"), r.then("ToMetadata"), r.then("ToTerraform"),
			r.then("ConstructNodeMetadata"), r.then("TerraformGeneratorMetadata"), r.then("InputInput"), s.data.then("InputInput"), s.stack.then("HasResourceMove"),
			r.then("Output").then("Lookup", "k"), s.stack.then("DependsOn", s.stack))
	},
	"what is a token": func(s sample) term {
		answers := list()
		for _, value := range []term{s.word, s.two, s.yes, join("a", s.word), "${x}", 1.0, list(s.word), s.data.then("GetListAttribute", "l"), s.data.then("Input")} {
			answers.List = append(answers.List, call("Token_IsUnresolved", value))
		}
		return answers
	},
	"MigrateIds": func(s sample) term {
		s.do(call("Aspects_Of", s.stack).then("Add", call("NewMigrateIds")))
		s.do(call("NewDataResource", s.add("Construct", "a_b"), "c-d"))
		return 1.0
	},
	"nested stacks": func(s sample) term {
		inner := s.add("TerraformStack", "inner")
		s.do(s.stack.then("AddDependency", s.newStack("first")))
		return s.do(call("NewDataResource", inner, "r")).then("Id")
	},
	"a cloud backend by tags": func(s sample) term {
		s.do(call("NewCloudBackend", s.do(call("NewTerraformStack", s.app, "tags")),
			config(fields{"Organization": "o", "Workspaces": call("NewTaggedCloudWorkspaces", list("a"), "p")})))
		return 1.0
	},
	"workspaces that change": func(s sample) term {
		remote, cloud := s.do(call("NewNamedRemoteWorkspace", "old")), s.do(call("NewNamedCloudWorkspace", "old"))
		s.do(call("NewRemoteBackend", s.do(call("NewTerraformStack", s.app, "remote")), config(fields{"Organization": "o", "Workspaces": remote})))
		s.do(call("NewCloudBackend", s.do(call("NewTerraformStack", s.app, "cloud")), config(fields{"Organization": "o", "Workspaces": cloud})))
		s.add("DataTerraformRemoteState", "state", config(fields{"Organization": "o", "Workspaces": remote}))
		s.do(remote.then("SetName", "new"))
		s.do(cloud.then("SetProject", "new"))
		return 1.0
	},
	"Testing": func(s sample) term {
		app := s.do(call("Testing_App"))
		stack := s.do(call("NewTerraformStack", app, "test"))
		far := s.do(call("NewTerraformVariable", s.do(call("NewTerraformStack", app, "far")), "v", config(fields{}))).then("StringValue")
		group := s.do(call("NewConstruct", stack, "group"))
		s.do(call("NewDataResource", group, "r", config(fields{"Input": dict(fields{"l": list(1.0, dict(fields{"a": 1.0, "b": 2.0})), "far": far})})))
		s.do(call("NewTerraformOutput", stack, "o", config(fields{"Value": list()})))
		s.do(call("NewS3Backend", stack, config(fields{"Bucket": "b", "Key": "k"})))
		s.do(call("NewTerraformHclModule", stack, "m", config(fields{"Source": "a/b/c"})))
		s.do(call("NewDataTerraformRemoteStateGcs", stack, "state", config(fields{"Bucket": "b"})))
		text := s.do(call("Testing_Synth", stack))
		has := func(l term) term {
			return call("Testing_ToHaveResourceWithProperties", text, "terraform_data", dict(fields{"input": dict(fields{"l": l})}))
		}
		return list(text, call("Testing_RenderConstructTree", app), app.then("Node").then("GetAllContext"),
			has(list(1.0, dict(fields{"a": 1.0}))), has(list(1.0)), has(list(1.0, dict(fields{"a": 2.0}))),
			call("Testing_ToHaveProvider", text, "t"), call("Testing_ToHaveDataSource", text, "terraform_remote_state"))
	},
	"an error annotation that is let pass": func(s sample) term {
		s.Env = map[string]string{"CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS": "true"}
		s.do(call("Annotations_Of", s.data).then("AddError", "bad"))
		return 1.0
	},
}

// mistakes are refused by both engines. The key is text in the Go engine's message.
var mistakes = map[string]func(s sample){
	"already a Construct with name 'data'": func(s sample) { s.add("DataResource", "data") },
	"may have an empty id":                 func(s sample) { s.add("Construct", "") },
	"holds a token":                        func(s sample) { s.do(call("NewDataResource", s.stack, s.word)) },
	"white space":                          func(s sample) { s.newStack("a b") },
	`the id "Default" does not count`:      func(s sample) { s.add("DataResource", "Default") },
	"before main gets its first child":     func(s sample) { s.do(s.stack.then("Node").then("SetContext", "k", 1.0)) },
	"has no context":                       func(s sample) { s.do(s.stack.then("Node").then("GetContext", "k")) },
	"has no child":                         func(s sample) { s.do(s.stack.then("Node").then("FindChild", "k")) },
	"is locked":                            func(s sample) { s.do(s.app.then("Node").then("Lock")); s.add("Construct", "c") },
	"its Fqn has been used":                func(s sample) { s.do(s.data.then("Fqn")); s.do(s.data.then("OverrideLogicalId", "x")) },
	"is not a value":                       func(s sample) { s.add("TerraformLocal", "l", s.data) },
	"[main/data] bad":                      func(s sample) { s.do(call("Annotations_Of", s.data).then("AddError", "bad")) },
	"use Fn_Lookup or Fn_Merge":            func(s sample) { s.add("TerraformLocal", "l", call("Token_STRING_MAP_TOKEN_VALUE")) },
	"another program made":                 func(s sample) { s.add("TerraformLocal", "l", "${TfToken[TOKEN.999999999]}") },
	"call AddMoveTarget":                   func(s sample) { s.do(s.data.then("MoveTo", "nowhere")) },
	"can move only once":                   func(s sample) { s.do(s.data.then("MoveToId", "a.b")); s.do(s.data.then("MoveFromId", "a.c")) },
	"with ForEach can be looped over":      func(s sample) { s.do(call("TerraformIterator_FromResources", s.data)) },
	"among the terraformModules":           func(s sample) { s.add("TerraformHclModule", "m", config(fields{"Source": "./modules/a"})) },
	"FILE takes a file": func(s sample) {
		s.add("TerraformAsset", "a", config(fields{"Path": "modules", "Type": &form{Enum: "FILE"}}))
	},
	"Count and ForEach are both set": func(s sample) {
		s.add("DataResource", "r", config(fields{"Count": 1.0, "ForEach": call("TerraformIterator_FromList", list())}))
	},
	"circular dependency": func(s sample) {
		far := s.do(call("NewDataResource", s.newStack("other"), "far", config(fields{"Input": dict(fields{"a": s.word})})))
		s.add("TerraformLocal", "l", far.then("Id"))
	},
	`the stack has no provider "t"`: func(s sample) {
		s.add("TerraformResource", "r", config(fields{"TerraformResourceType": "t_r", "TerraformGeneratorMetadata": config(fields{"ProviderName": "t"})}))
		s.do(s.stack.then("RunAllValidations"))
	},
}

func TestFixedProgramsGiveCdktfsOutput(t *testing.T) {
	newProject(t)
	var names []string
	var all []*program
	for name, build := range fixedPrograms {
		names, all = append(names, name), append(all, fault{build: build}.program())
	}
	for i, theirs := range onCdktf(t, all...) {
		if !assertSame(t, names[i], all[i], theirs) {
			t.Errorf("%s: %s", names[i], theirs.failure)
		}
	}
}

func TestMistakesAreRefusedAtTheirLine(t *testing.T) {
	newProject(t)
	var wants []string
	var all []*program
	for want, build := range mistakes {
		wants, all = append(wants, want), append(all, fault{build: func(s sample) term { build(s); return 1.0 }}.program())
	}
	for i, theirs := range onCdktf(t, all...) {
		if ours := onGo(t, all[i]).failure; theirs.failure == "" || !strings.Contains(ours, wants[i]) || !strings.Contains(ours, "program_test.go:") {
			t.Errorf("want %q\ncdktf: %.200s\nGo: %s", wants[i], theirs.failure, ours)
		}
	}
}
