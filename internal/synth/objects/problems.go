package objects

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// Problems gathers findings.
type Problems struct{ Findings []check.Finding }

// Errorf adds an error.
func (p *Problems) Errorf(rule string, at kube.Path, format string, args ...any) {
	p.Findings = append(p.Findings, check.Finding{Rule: rule, Severity: check.Error, Field: at.String(), Message: fmt.Sprintf(format, args...)})
}

// About gives the findings in the order of their fields, each naming the object.
func (p *Problems) About(object map[string]any) []check.Finding {
	for i := range p.Findings {
		p.Findings[i].Object = Identify(object).String()
	}
	slices.SortStableFunc(p.Findings, func(a, b check.Finding) int { return strings.Compare(a.Field, b.Field) })
	return p.Findings
}
