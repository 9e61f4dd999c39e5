package main

import (
	"maps"
	"slices"
	"strings"
)

// In Go, a class has a function for each static member of the classes above it.

// ownStatics holds the members that classes pass on, as a name, the parameters and the result.
var ownStatics = map[string][][3]string{
	"constructs.Construct": {predicate("IsConstruct")},
	"TerraformElement":     {predicate("IsTerraformElement")},
	"TerraformResource":    {predicate("IsTerraformResource")},
	"TerraformBackend":     {predicate("IsBackend")},
	"TerraformRemoteState": {{"TfResourceType", "", "*string"}},
	"TerraformIterator": {
		{"FromList", "list any", "ListTerraformIterator"},
		{"FromMap", "map_ any", "MapTerraformIterator"},
		{"FromComplexList", "list any, mapKeyAttributeName *string", "DynamicListTerraformIterator"},
		{"FromResources", "resource ITerraformResource", "ResourceTerraformIterator"},
		{"FromDataSources", "resource ITerraformResource", "ResourceTerraformIterator"},
	},
}

func predicate(name string) [3]string { return [3]string{name, "x any", "*bool"} }

var subclasses = map[string]string{
	"constructs.Construct": "App TerraformStack TerraformAsset TerraformElement",
	"TerraformElement": "TerraformResource TerraformDataSource TerraformProvider TerraformVariable TerraformLocal TerraformOutput " +
		"TerraformModule TerraformBackend TerraformRemoteState ImportableResource",
	"TerraformResource":    "DataResource",
	"TerraformModule":      "TerraformHclModule",
	"TerraformBackend":     "CloudBackend",
	"TerraformIterator":    "ListTerraformIterator MapTerraformIterator ResourceTerraformIterator",
	"MapTerraformIterator": "DynamicListTerraformIterator",
}

func statics(f *file) error {
	parents := map[string]string{}
	for parent, children := range subclasses {
		for child := range strings.FieldsSeq(children) {
			parents[child] = parent
		}
	}
	for _, b := range allBackends {
		parents[b.name+"Backend"], parents[remoteStateClass(b.name)] = "TerraformBackend", "TerraformRemoteState"
	}
	for _, class := range slices.Sorted(maps.Keys(parents)) {
		for parent := parents[class]; parent != ""; parent = parents[parent] {
			for _, s := range ownStatics[parent] {
				var arguments []string
				for parameter := range strings.SplitSeq(s[1], ", ") {
					name, _, _ := strings.Cut(parameter, " ")
					arguments = append(arguments, name)
				}
				f.printf("\n// %s_%s is [%s_%[2]s].\nfunc %[1]s_%[2]s(%[4]s) %s { return %[3]s_%[2]s(%[6]s) }\n",
					class, s[0], parent, s[1], s[2], strings.Join(arguments, ", "))
			}
		}
	}

	variableType := func(name, text string) {
		f.printf("\n// VariableType_%s is a variable's type.\nfunc VariableType_%[1]s() *string { return new(%q) }\n", strings.ToUpper(name), text)
	}
	variableType("any", "any")
	scalars := []string{"bool", "number", "string"}
	for _, scalar := range scalars {
		variableType(scalar, scalar)
	}
	for _, collection := range []string{"list", "map", "set"} {
		variableType(collection, collection)
		for _, scalar := range scalars {
			variableType(collection+"_"+scalar, collection+"("+scalar+")")
		}
	}
	return nil
}
