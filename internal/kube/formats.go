package kube

import (
	"encoding/base64"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Quantity is the library's own format for a built-in kind's quantity: a string, for which the server takes a number too.
const Quantity = "k8s-quantity"

// Format gives the test for a string format that the server enforces. Each accepts at least what the server does.
func Format(name string) (Form, bool) {
	matches := func(pattern string) func(string) bool {
		return func(s string) bool { return Pattern(pattern).MatchString(s) }
	}
	switch strings.ReplaceAll(name, "-", "") {
	case "byte":
		return Form{IsBase64, "base64"}, true
	case "date":
		return Form{isDate, "a date such as 2006-01-02"}, true
	case "datetime":
		return Form{isDateTime, "a time such as 2006-01-02T15:04:05Z"}, true
	case "duration":
		return Form{isDuration, "a duration such as 90m"}, true
	case "uri":
		return Form{func(s string) bool { _, err := url.ParseRequestURI(s); return err == nil }, "an absolute URI or path"}, true
	case "ipv4":
		return Form{func(s string) bool { return isIP(s) && strings.Contains(s, ".") }, "an IPv4 address"}, true
	case "ipv6":
		return Form{func(s string) bool { return isIP(s) && strings.Contains(s, ":") }, "an IPv6 address"}, true
	case "cidr":
		return Form{func(s string) bool { _, err := netip.ParsePrefix(withoutLeadingZeros(s)); return err == nil }, "a range such as 10.0.0.0/16"}, true
	case "uuid", "uuid3", "uuid4", "uuid5":
		return Form{matches(`(?i)^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$`), "a UUID"}, true
	case "email":
		return Form{matches(`.@.`), "an email address"}, true
	case "hostname":
		return Form{matches(`^[\pL\pS0-9][-.\pL\pS0-9]{0,254}$`), "a host name"}, true
	case "mac":
		return Form{matches(`(?i)^[0-9a-f]{2,}([-:.]?[0-9a-f]{2,})+$`), "a MAC address"}, true
	case "k8squantity":
		return Form{matches(`^\s*([+-]?\d*\.?\d*([eE][+-]?\d+|[KMGTPE]i|[numkMGTPE])|[+-]?(\d+\.?\d*|\.\d*))\s*$`), "a quantity such as 500m, 2 or 4Gi"}, true
	case "k8sshortname":
		return DNSLabel, true
	case "k8slongname":
		return DNSSubdomain, true
	}
	return Form{}, false
}

// IsBase64 reports whether a string is base64 on one line, and not empty.
func IsBase64(s string) bool {
	_, err := base64.StdEncoding.DecodeString(s)
	return err == nil && s != "" && !strings.ContainsAny(s, "\r\n")
}

func isDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil
}

func isDateTime(s string) bool {
	parts := strings.Split(strings.ToLower(s), "t")
	return len(parts) > 1 && isDate(parts[0]) && Pattern(`^([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?(z|[+-]\d\d:\d\d)$`).MatchString(parts[1])
}

// isDuration takes Go's form, or any text with a number and a unit somewhere in it.
func isDuration(s string) bool {
	_, err := time.ParseDuration(s)
	return err == nil || Pattern(`(?i)\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)($|[^a-zµ])|nano|micro|milli|sec|min|hour|day|week)`).MatchString(s)
}

func isIP(s string) bool {
	address, err := netip.ParseAddr(withoutLeadingZeros(s))
	return err == nil && address.Zone() == ""
}

func withoutLeadingZeros(s string) string {
	return Pattern(`(^|[.:/])0+(\d)`).ReplaceAllString(s, "$1$2")
}

var patterns sync.Map

// Pattern compiles a regular expression once. It gives nil for one that Go cannot compile, which then checks nothing.
func Pattern(pattern string) *regexp.Regexp {
	cached, ok := patterns.Load(pattern)
	if !ok {
		cached, _ = regexp.Compile(pattern)
		patterns.Store(pattern, cached)
	}
	return cached.(*regexp.Regexp)
}
