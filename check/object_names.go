package check

import (
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// syntax is a form that a string must have.
type syntax kube.Form

var (
	dnsLabel     = syntax(kube.DNSLabel)
	dnsSubdomain = syntax(kube.DNSSubdomain)
	serviceName  = syntax(kube.ServiceName)
	pathSegment  = syntax(kube.PathSegment)
	labelValue   = syntax(kube.LabelValue)
	labelKey     = syntax(kube.LabelKey)
)

// check reports a known string that does not have the form.
func (s syntax) check(v value, rule *Rule, what string) {
	if text, known := v.text(); known && !s.Valid(text) {
		v.report(rule, "%s is not a valid %s: it must be %s", v.shown(), what, s.Demand)
	}
}
