package kube

import "strings"

// Form is a form that a name or another string must have.
type Form struct {
	Valid func(string) bool
	// Demand ends the sentence "it must be".
	Demand string
}

// The forms of names. They are apimachinery's, as a test shows, without its regular expressions: every name is checked at every synth.
var (
	DNSLabel     = Form{isDNSLabel, "at most 63 lower-case letters, digits and '-', with a letter or digit at each end"}
	DNSSubdomain = Form{isDNSSubdomain, "at most 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'"}
	ServiceName  = Form{isServiceName, "at most 63 lower-case letters, digits and '-', from a letter to a letter or digit"}
	PathSegment  = Form{isPathSegment, "free of '/' and '%', and not '.' or '..'"}
	LabelValue   = Form{isLabelValue, "empty, or at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"}
	LabelKey     = Form{isLabelKey, "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, after an optional domain and '/'"}
)

func isLowerAlphanumeric(c byte) bool { return c >= 'a' && c <= 'z' || c >= '0' && c <= '9' }

func isAlphanumeric(c byte) bool { return isLowerAlphanumeric(c) || c >= 'A' && c <= 'Z' }

// IsDNSWord reports whether a string has the form of a DNS label, at any length.
func IsDNSWord(s string) bool {
	for i := range len(s) {
		if !isLowerAlphanumeric(s[i]) && (s[i] != '-' || i == 0 || i == len(s)-1) {
			return false
		}
	}
	return s != ""
}

func isDNSLabel(s string) bool { return len(s) <= 63 && IsDNSWord(s) }

func isServiceName(s string) bool { return isDNSLabel(s) && s[0] >= 'a' }

func isDNSSubdomain(s string) bool {
	for word := range strings.SplitSeq(s, ".") {
		if !IsDNSWord(word) {
			return false
		}
	}
	return len(s) <= 253
}

func isPathSegment(s string) bool { return s != "." && s != ".." && !strings.ContainsAny(s, "/%") }

func isLabelValue(s string) bool {
	for i := range len(s) {
		if c := s[i]; !isAlphanumeric(c) && (c != '-' && c != '_' && c != '.' || i == 0 || i == len(s)-1) {
			return false
		}
	}
	return len(s) <= 63
}

func isLabelKey(s string) bool {
	if prefix, name, found := strings.Cut(s, "/"); found {
		return isDNSSubdomain(prefix) && name != "" && isLabelValue(name)
	}
	return s != "" && isLabelValue(s)
}
