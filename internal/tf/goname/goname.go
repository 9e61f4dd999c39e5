// Package goname turns wire names into Go names, in the casing that cdktf uses.
package goname

import (
	"strings"
	"unicode"
)

// Pascal gives an exported Go name: "api_groups" and "apiGroups" give "ApiGroups",
// and "nonResourceURLs" gives "NonResourceUrls". Saved models leave such names out, so no result may ever change.
func Pascal(wire string) string {
	name := Suffix(wire)
	if name == "" || !unicode.IsUpper([]rune(name)[0]) {
		return "X" + name
	}
	return name
}

// Suffix is Pascal for the end of a name, which may be empty or start with a digit.
func Suffix(wire string) string {
	var out strings.Builder
	runes := []rune(wire)
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		case startsWord(runes, i):
			out.WriteRune(unicode.ToUpper(r))
		default:
			out.WriteRune(unicode.ToLower(r))
		}
	}
	return out.String()
}

func startsWord(runes []rune, i int) bool {
	at := func(j int) rune {
		if j < 0 || j >= len(runes) {
			return 0
		}
		return runes[j]
	}
	switch {
	case !unicode.IsLetter(at(i - 1)):
		return true
	case !unicode.IsUpper(at(i)):
		return false
	case unicode.IsLower(at(i - 1)):
		return true
	}
	// The last capital of a run starts the next word, unless only a plural ("URLs") or a version ("IPv4") follows.
	plural := at(i+1) == 's' && !unicode.IsLower(at(i+2))
	version := at(i+1) == 'v' && unicode.IsDigit(at(i+2))
	return unicode.IsLower(at(i+1)) && !plural && !version
}

// Unexported lowers the first letter of a name.
func Unexported(name string) string {
	runes := []rune(name)
	runes[0] = unicode.ToLower(runes[0])
	return string(runes)
}
