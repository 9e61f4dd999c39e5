package main

import (
	"strings"
)

// class writes an interface and its two constructors. In call, SELF is the subclass, or nil.
func (f *file) class(name, doc, members, parameters, call string) {
	f.printf("\n// %s %s.\ntype %[1]s interface {\n%[3]s\n}\n", name, doc, members)
	f.printf("\n// New%s makes one.\nfunc New%[1]s(%s) %[1]s {\nreturn %[3]s\n}\n", name, parameters, strings.Replace(call, "SELF", "nil", 1))
	f.printf("\n// New%s_Override does so for a subclass.\nfunc New%[1]s_Override(self %[1]s, %s) {\n%s\n}\n", name, parameters, strings.Replace(call, "SELF", "self", 1))
}

// elementTypes gives, for the elements of a collection, the Go type of one and of a list of them,
// each with the engine's function that makes a token of that type.
var elementTypes = []struct{ name, one, asOne, list, asList string }{
	{"Any", "any", "asAny", "IResolvable", "asResolvable"},
	{"Boolean", "IResolvable", "asResolvable", "IResolvable", "asResolvable"},
	{"Number", "*float64", "asNumber", "*[]*float64", "asNumberList"},
	{"String", "*string", "asString", "*[]*string", "asList"},
}

func collections(f *file) error {
	const place, arguments = "terraformResource IInterpolatingParent, terraformAttribute *string", "(SELF, terraformResource, terraformAttribute, "
	table := ""
	aMap := func(name, doc, members, maker, last string) {
		f.class(name, "refers to a map of "+doc, members, place, maker+arguments+last+")")
		table += `"` + name + `": func(p IInterpolatingParent) any { return New` + name + `(p, new("")) },` + "\n"
	}
	aList := func(name, doc, base, element, maker, last string) {
		f.class(name, "refers to a list or set of "+doc, base+"\nGet(index *float64) "+element, place+", wrapsSet *bool", maker+arguments+"wrapsSet, "+last+")")
		table += `"` + name + `": func(p IInterpolatingParent) any { return New` + name + `(p, new(""), new(false)) },` + "\n"
	}
	for _, t := range elementTypes {
		values := strings.ToLower(t.name) + " values"
		aMap(t.name+"Map", values, "complexValue\nLookup(key *string) "+t.one, "newScalarMap", t.asOne)
		aMap(t.name+"ListMap", "lists of "+values, "ComplexMap\nGet(key *string) "+t.list, "newListMap", t.asList)
		aList(t.name+"ListList", "lists of "+values, "ComplexList", t.list, "newList", "byIndex("+t.asList+")")
		aList(t.name+"MapList", "maps of "+values, "MapList", t.name+"Map", "newMapList", "New"+t.name+"Map")
	}
	aList("BooleanList", "boolean values", "ComplexList", "IResolvable", "newList", "byElement")
	f.printf("\n// collectionClasses makes each class, by its name, for all that a parent stands for.\n")
	f.printf("var collectionClasses = map[string]func(IInterpolatingParent) any{\n%s}\n", table)
	return nil
}
