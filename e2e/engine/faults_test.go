//go:build !jsii

package engine

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// sample is a program with one stack, in which Terraform knows a few values.
type sample struct {
	*program
	app, stack *form
	// word is "w", two is 2 and yes is true. data's output has a map m, a map of lists ml, a list ll of lists and a set of maps sm.
	word, two, yes, data *form
}

func newSample() sample {
	s := sample{program: &program{}}
	s.app = s.do(call("NewApp", config(fields{"SkipValidation": true, "StackTraces": false})))
	s.stack = s.newStack("main")
	local := func(name string, value term, as string) *form { return s.add("TerraformLocal", name, value).then(as) }
	s.word, s.two, s.yes = local("word", "w", "AsString"), local("two", 2.0, "AsNumber"), local("yes", true, "AsBoolean")
	s.data = s.add("DataResource", "data", config(fields{"Input": dict(fields{
		"m": dict(fields{"w": "found"}), "ml": dict(fields{"k": list("a")}), "ll": list(list(1.0, 2.0), list(3.0), list(4.0)),
		"sl": call("Fn_Toset", list(list("a"))), "sm": call("Fn_Toset", list(dict(fields{"k": "v", "l": list("x")}))),
	})}))
	return s
}

func (s sample) newStack(name string) *form {
	stack := s.do(call("NewTerraformStack", s.app, name))
	s.do(call("NewLocalBackend", stack, config(fields{"Path": "state"})))
	return stack
}

func (s sample) add(class, id string, args ...term) *form {
	return s.do(call("New"+class, append([]term{s.stack, id}, args...)...))
}

// A fault is a program for which the engines differ on purpose. Its name is its row in the manual.
// One of the three results is set, and cdktf must not have it.
type fault struct {
	name string
	// build gives the value of an output.
	build func(s sample) term
	// value is what Terraform makes of that, in JSON. written is text in the files, and refused text in the engine's mistake.
	value, written, refused string
}

var faults = []fault{
	{name: "An operand that is `0`, `false` or `\"\"`", value: `[true,false,false]`, build: func(s sample) term {
		return list(call("Op_Gt", s.two, 0.0), call("Op_Eq", s.yes, false), call("Op_Eq", s.word, ""))
	}},
	{name: "A null or nil in a function's arguments", value: `"[null,1,null]"`, build: func(sample) term {
		return call("Fn_Jsonencode", list(call("Token_NullValue"), 1.0, nil))
	}},
	{name: "A backslash that starts no escape, a tab or a control character in a function's string", value: `"C:\\NEW\\DIR\t\r"`,
		build: func(sample) term { return call("Fn_Upper", "C:\\new\\dir\t\r") }},
	{name: "A quote in a function's string or map key", value: `["\"A\"","{\"a\\\"b\":\"c\\\", \\\"d\"}"]`, build: func(sample) term {
		return list(call("Fn_Upper", `"a"`), call("Fn_Jsonencode", dict(fields{`a"b`: `c", "d`})))
	}},
	{name: "`$` just before a token, in a function's string", value: `"$6$W"`, build: func(s sample) term { return call("Fn_Upper", join("$6$", s.word)) }},
	{name: "A number token in a function's string", value: `"N2"`, build: func(s sample) term { return call("Fn_Upper", join("n", s.two)) }},
	{name: "A token or `%{` in `Fn_RawString`", value: `"%{A}W"`, build: func(s sample) term {
		return call("Fn_Upper", call("Fn_RawString", join("%{a}", s.word)))
	}},
	{name: "A Lazy or a wrapped collection as a function's argument", value: `["TWO WORDS","[\"a\",\"w\"]","{\"k\":\"w\"}"]`, build: func(s sample) term {
		return list(call("Fn_Upper", call("Lazy_StringValue", &form{Lazy: "two words"})),
			call("Fn_Jsonencode", call("Lazy_ListValue", &form{Lazy: list("a", s.word)})),
			call("Fn_Jsonencode", call("Token_AsAny", dict(fields{"k": s.word}))))
	}},
	{name: "A list token for a function's last arguments", value: `2`, build: func(s sample) term {
		return call("Fn_Max", s.data.then("GetNumberListAttribute", "output.ll[0]"))
	}},
	{name: "`Fn_Lookup` with the default `0`, `false` or `\"\"`", value: `""`, build: func(s sample) term {
		return call("Fn_Lookup", s.data.then("GetStringMapAttribute", "output.m"), "missing", "")
	}},
	{name: "`Fn_Conditional` as an operand, a condition or the map of a lookup", value: `11`, build: func(s sample) term {
		return call("Op_Add", call("Fn_Conditional", s.yes, 1.0, 2.0), 10.0)
	}},
	{name: "Two indexes in a row in `Fn_LookupNested`", value: `2`, build: func(s sample) term {
		return call("Fn_LookupNested", s.data.then("InterpolationForAttribute", "output.ll"), list(0.0, 1.0))
	}},
	{name: "A token inside hand-written `${…}`, `%{…}` or `$${…}`", value: `["aw","y","${w}","2"]`, build: func(s sample) term {
		return list(join(`${lower("a`, s.word, `")}`), join("%{ if ", call("Token_AsString", s.yes), " }y%{ endif }"), join("$${", s.word, "}"), join("${tostring(", s.two, ")}"))
	}},
	{name: "A token in the map of an iterator's for expression", value: `["w"]`, build: func(s sample) term {
		return call("TerraformIterator_FromMap", dict(fields{"k": s.word})).then("Values")
	}},
	{name: "A block's own iterator in the collection of a `Dynamic`", value: `{"k":[{"v":"x"}]}`, build: func(s sample) term {
		outer := s.do(call("TerraformIterator_FromMap", dict(fields{"k": dict(fields{"l": list("x")})})))
		inner := s.do(call("TerraformIterator_FromList", outer.then("GetList", "l")))
		s.add("DataResource", "each", config(fields{"ForEach": outer, "Input": dict(fields{"all": inner.then("Dynamic", dict(fields{"v": inner.then("Value")}))})}))
		return "${{ for k, r in terraform_data.each : k => r.output.all }}"
	}},
	{name: "A token as the key of a map's `Lookup`", value: `"found"`, build: func(s sample) term {
		return call("NewStringMap", s.data, "output.m").then("Lookup", s.word)
	}},
	{name: "`Get` on a map of lists, or on a set of lists or maps", value: `[["a"],["a"],"v","x"]`, build: func(s sample) term {
		return list(call("NewStringListMap", s.data, "output.ml").then("Get", "k"), call("NewStringListList", s.data, "output.sl", true).then("Get", 0.0),
			call("NewStringMapList", s.data, "output.sm", true).then("Get", 0.0).then("Lookup", "k"),
			call("NewComplexObject", s.data, "output.sm", true, 0.0).then("GetStringAttribute", "l[0]"))
	}},
	{name: "`VariableType_Tuple`", value: `["a",1]`, build: func(s sample) term {
		return s.add("TerraformVariable", "v", config(fields{"Type": call("VariableType_Tuple", "string", "number"), "Default": list("a", 1.0)})).then("Value")
	}},
	{name: "An output's `DependsOn`", value: `1`, build: func(s sample) term {
		s.add("TerraformOutput", "other", config(fields{"Value": 1.0, "DependsOn": list(s.data)}))
		return 1.0
	}},
	{name: "A map with the key `fqn` in an output", value: `{"a":1,"fqn":"x"}`, build: func(sample) term { return dict(fields{"a": 1.0, "fqn": "x"}) }},
	{name: "An output's `Precondition`", written: `"error_message": "No."`, build: func(s sample) term {
		s.add("TerraformOutput", "other", config(fields{"Value": 1.0, "Precondition": config(fields{"Condition": s.yes, "ErrorMessage": "No."})}))
		return 1.0
	}},
	{name: "`MoveTo` with the index `0` or `\"\"`, to a repeated resource", written: `"to": "terraform_data.new[0]"`, build: func(s sample) term {
		s.do(s.add("DataResource", "new", config(fields{"Count": 1.0})).then("AddMoveTarget", "t"))
		s.do(s.add("DataResource", "old").then("MoveTo", "t", 0.0))
		return 1.0
	}},
	{name: "`GcsBackendConfig.StoreageCustomEndpoint`", written: `"storage_custom_endpoint"`, build: func(s sample) term {
		s.do(call("NewGcsBackend", s.do(call("NewTerraformStack", s.app, "gcs")), config(fields{"Bucket": "b", "StoreageCustomEndpoint": "e"})))
		return 1.0
	}},
	{name: "A token as an index in a reference to another stack", written: `outputs.cross-stack-output-terraform_datafaroutput[local.two]}`, build: func(s sample) term {
		return s.do(call("NewDataResource", s.newStack("other"), "far")).then("GetStringAttribute", join("output[", s.two, "]"))
	}},
	{name: "Two references to another stack that differ only in punctuation", written: `"cross-stack-output-terraform_datafaroutput12_`, build: func(s sample) term {
		far := s.do(call("NewDataResource", s.newStack("other"), "far"))
		return list(far.then("GetStringAttribute", "output[1][2]"), far.then("GetStringAttribute", "output[12]"))
	}},
	{name: "A reference to another stack in a stack's override", written: `"cross-stack-reference-input-other"`, build: func(s sample) term {
		s.do(s.stack.then("AddOverride", "locals.far", s.do(call("NewDataResource", s.newStack("other"), "far")).then("Id")))
		return 1.0
	}},
	{name: "An Aspect on the App, or an override that has no effect", written: "this Aspect is not applied", build: func(s sample) term {
		s.do(call("Aspects_Of", s.app).then("Add", call("NewStamp", "input")))
		return 1.0
	}},
	{name: "An Aspect on the App, or an override that has no effect", written: "this override changes nothing", build: func(s sample) term {
		s.do(s.data.then("AddOverride", "triggers_replace", s.yes))
		s.do(s.data.then("AddOverride", "triggers_replace.a", 1.0))
		return 1.0
	}},
	{name: "An element outside any stack", refused: "no stack could be identified", build: func(s sample) term {
		s.do(call("NewDataResource", s.app, "r"))
		return 1.0
	}},
	{name: "A reference to a stack of another App", refused: "two Apps share nothing", build: func(s sample) term {
		return s.do(call("NewDataResource", s.do(call("NewTerraformStack", call("NewApp"), "other")), "far")).then("Id")
	}},
	{name: "Two stacks with one id", refused: "would be written to one folder", build: func(s sample) term {
		s.do(call("NewTerraformStack", s.do(call("NewConstruct", s.app, "group")), "main"))
		return 1.0
	}},
	{name: "A token for a map, inside a longer string", refused: "use Fn_Jsonencode", build: func(sample) term {
		return join("a", call("Token_AsString", dict(fields{"a": 1.0})))
	}},
}

func (f fault) program() *program {
	s := newSample()
	s.add("TerraformOutput", "o", config(fields{"Value": f.build(s)}))
	s.do(s.app.then("Synth"))
	return s.program
}

// outcome gives what a result has of the kind that the fault is about, and whether that is what the fault wants.
func (f fault) outcome(t *testing.T, r result) (string, bool) {
	switch {
	case r.failure != "":
		return r.failure, f.refused != "" && strings.Contains(r.failure, f.refused)
	case f.value == "":
		files := fmt.Sprint(r.files(t))
		return files, f.written != "" && strings.Contains(files, f.written)
	}
	stack := harness.Dir{Path: filepath.Join(r.dir, "stacks", "main")}
	for _, args := range [][]string{{"init"}, {"apply", "-auto-approve"}} {
		if out, err := stack.Try("terraform", append(args, "-no-color")...); err != nil {
			return out, false
		}
	}
	var value any
	must(t, json.Unmarshal([]byte(stack.Run(t, "terraform", "output", "-json", "o")), &value))
	text, err := json.Marshal(value)
	must(t, err)
	return string(text), string(text) == f.value
}

func TestCdktfsFaultsAreLeftBehind(t *testing.T) {
	newProject(t)
	var all []*program
	for _, f := range faults {
		all = append(all, f.program())
	}
	rows := manualTable(t, "Where the output differs")
	for i, theirs := range onCdktf(t, all...) {
		f, p := faults[i], all[i]
		if got, right := f.outcome(t, theirs); right {
			t.Errorf("%s: cdktf has no such fault: %s", f.name, got)
		}
		formats := []string{"false"}
		if f.value != "" {
			formats = append(formats, "true")
		}
		for _, hcl := range formats {
			p.Env = map[string]string{"SYNTH_HCL_OUTPUT": hcl}
			if got, right := f.outcome(t, onGo(t, p)); !right {
				t.Errorf("%s, with HCL %s: got %s\nwant %s", f.name, hcl, got, f.value+f.written+f.refused)
			}
		}
		if _, listed := rows[f.name]; !listed {
			t.Errorf("the manual does not list: %s", f.name)
		}
	}
	for name := range rows {
		if name != "Input" && !slices.ContainsFunc(faults, func(f fault) bool { return f.name == name }) {
			t.Errorf("the manual lists a difference that has no test: %s", name)
		}
	}
}
