package check

import (
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube/basiccel"
	"github.com/fleetcdk/fleetcdk/schema"
)

var ruleCEL = defineRefused("schema/cel", "A CEL rule of the CRD does not hold. Rules that use `oldSelf` or Kubernetes' own CEL libraries are not evaluated.")

func checkCEL(v value, t *schema.Type) {
	self, known := complete(v, t)
	for _, rule := range t.Rules {
		if known && (basiccel.Broken(rule.Expression, self, t) || basiccel.Full != nil && basiccel.Full(rule.Expression, self, t)) {
			v.report(ruleCEL, "breaks the CRD's rule `%s`; change it so that this holds", strings.Join(strings.Fields(rule.Expression), " "))
		}
	}
}
