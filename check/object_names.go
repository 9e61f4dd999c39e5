package check

import "strings"

// syntax is one of Kubernetes' forms of name.
type syntax struct {
	valid func(string) bool
	// demand ends the sentence "it must be".
	demand string
}

var (
	dnsLabel     = syntax{isDNSLabel, "at most 63 lower-case letters, digits and '-', with a letter or digit at each end"}
	dnsSubdomain = syntax{isDNSSubdomain, "at most 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'"}
	serviceName  = syntax{isServiceName, "at most 63 lower-case letters, digits and '-', from a letter to a letter or digit"}
	pathSegment  = syntax{isPathSegment, "free of '/' and '%', and not '.' or '..'"}
	labelValue   = syntax{isLabelValue, "empty, or at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"}
	labelKey     = syntax{isLabelKey, "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, after an optional domain and '/'"}
)

// check reports a known string that does not have the form.
func (s syntax) check(v value, rule *Rule, what string) {
	if text, known := v.text(); known && !s.valid(text) {
		v.report(rule, "%s is not a valid %s: it must be %s", v.shown(), what, s.demand)
	}
}

func isLowerAlphanumeric(c byte) bool { return c >= 'a' && c <= 'z' || c >= '0' && c <= '9' }

func isAlphanumeric(c byte) bool { return isLowerAlphanumeric(c) || c >= 'A' && c <= 'Z' }

func isDNSWord(s string) bool {
	for i := range len(s) {
		if !isLowerAlphanumeric(s[i]) && (s[i] != '-' || i == 0 || i == len(s)-1) {
			return false
		}
	}
	return s != ""
}

func isDNSLabel(s string) bool { return len(s) <= 63 && isDNSWord(s) }

func isServiceName(s string) bool { return isDNSLabel(s) && s[0] >= 'a' }

func isDNSSubdomain(s string) bool {
	for word := range strings.SplitSeq(s, ".") {
		if !isDNSWord(word) {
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
