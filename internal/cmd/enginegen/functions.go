package main

import (
	"encoding/json"
	"go/token"
	"maps"
	"os/exec"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/fleetcdk/fleetcdk/internal/tf/goname"
)

var (
	// newer are the functions that cdktf 0.21 lacks. A program that used them could not go back to the jsii engine.
	newer = []string{"convert", "ephemeralasnull", "issensitive", "templatestring"}
	// byHand are in functions.go of the engine.
	byHand = []string{"bcrypt", "join", "lookup", "range"}
	// untyped give any in cdktf, whatever Terraform now says of them.
	untyped = []string{"format", "formatlist"}
)

func functions(f *file) error {
	data, err := exec.Command("terraform", "metadata", "functions", "-json").Output()
	if err != nil {
		return err
	}
	var all tfjson.MetadataFunctions
	if err := json.Unmarshal(data, &all); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(all.Signatures)) {
		if !strings.Contains(name, "::") && !slices.Contains(newer, name) && !slices.Contains(byHand, name) {
			function(f, name, all.Signatures[name])
		}
	}
	return nil
}

func function(f *file, name string, signature *tfjson.FunctionSignature) {
	parameters, arguments := []string{}, []string{`"` + name + `"`}
	add := func(p *tfjson.FunctionParameter, goType, copier string) {
		variable := goname.Unexported(goname.Pascal(p.Name))
		if variable == "string" || token.IsKeyword(variable) {
			variable += "_"
		}
		parameters = append(parameters, variable+" "+goType)
		if goType == "any" {
			arguments = append(arguments, "kit.In("+variable+")")
		} else {
			arguments = append(arguments, copier+`("`+variable+`", `+variable+")")
		}
	}
	for _, p := range signature.Parameters {
		if p.Type == cty.String {
			add(p, "*string", "textArg")
		} else {
			add(p, parameterType(p.Type), "valueArg")
		}
	}
	if p := signature.VariadicParameter; p != nil {
		add(p, "*[]"+parameterType(p.Type), "spreadArg")
	}

	result, value := "any", "call("+strings.Join(arguments, ", ")+")"
	switch t := signature.ReturnType; {
	case slices.Contains(untyped, name):
	case t == cty.Bool:
		result = "IResolvable"
	case t == cty.String:
		result, value = "*string", "asString("+value+")"
	case t == cty.Number:
		result, value = "*float64", "asNumber("+value+")"
	case t.IsListType() || t.IsSetType():
		result, value = "*[]*string", "asList("+value+")"
	}
	goName := "Fn_" + strings.ToUpper(name[:1]) + name[1:]
	if name == "length" {
		goName += "Of"
	}
	f.printf("\n// %s calls Terraform's %s.\nfunc %[1]s(%[3]s) %s {\nreturn %s\n}\n", goName, name, strings.Join(parameters, ", "), result, value)
}

func parameterType(t cty.Type) string {
	switch {
	case t == cty.String:
		return "*string"
	case t == cty.Number:
		return "*float64"
	case t.IsListType() || t.IsSetType():
		return "*[]" + parameterType(t.ElementType())
	}
	return "any"
}
