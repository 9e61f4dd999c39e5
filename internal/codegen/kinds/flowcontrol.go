package kinds

import (
	"fmt"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/codegen/openapi"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/schema"
)

// fact is what the API server enforces on a field, and its OpenAPI document does not say.
type fact struct {
	enum      []any
	max       float64
	byDefault any
	doc       string
}

const zeroIsRefused = "0 is refused, because the server would store the default for it."

// flowControlFacts holds every enum and number of the two kinds. No number may be negative.
var flowControlFacts = map[string]map[string]fact{
	"FlowSchema": {
		"spec.distinguisherMethod.type": {enum: []any{"ByUser", "ByNamespace"}},
		"spec.matchingPrecedence":       {max: 10000, byDefault: kube.DefaultPrecedence, doc: "The lowest that matches a request wins. " + zeroIsRefused},
		"spec.rules.subjects.kind":      {enum: []any{"User", "Group", "ServiceAccount"}},
		"status.conditions.status":      {enum: []any{"True", "False", "Unknown"}},
	},
	"PriorityLevelConfiguration": {
		"spec.type":                                           {enum: []any{"Limited", "Exempt"}},
		"spec.exempt.lendablePercent":                         {max: 100, byDefault: 0.0},
		"spec.exempt.nominalConcurrencyShares":                {byDefault: 0.0},
		"spec.limited.borrowingLimitPercent":                  {doc: "Unset, there is no limit."},
		"spec.limited.lendablePercent":                        {max: 100, byDefault: 0.0},
		"spec.limited.nominalConcurrencyShares":               {byDefault: kube.DefaultShares},
		"spec.limited.limitResponse.type":                     {enum: []any{"Queue", "Reject"}},
		"spec.limited.limitResponse.queuing.handSize":         {byDefault: kube.DefaultHandSize, doc: zeroIsRefused},
		"spec.limited.limitResponse.queuing.queueLengthLimit": {byDefault: kube.DefaultQueueLengthLimit, doc: zeroIsRefused},
		"spec.limited.limitResponse.queuing.queues":           {max: 1e7, byDefault: kube.DefaultQueues, doc: zeroIsRefused},
		"status.conditions.status":                            {enum: []any{"True", "False", "Unknown"}},
	},
}

func addFlowControlFacts(k *openapi.Kind) error {
	for path, fact := range flowControlFacts[k.Kind] {
		f := fieldAt(k.Type, path)
		if f == nil {
			return fmt.Errorf("%s.%s: the server's schema no longer has this field", k.Kind, path)
		}
		f.Type.Enum, f.Type.Default, f.Doc = fact.enum, fact.byDefault, fact.doc
		if f.Type.Kind == schema.Integer {
			f.Type.Minimum = new(0.0)
		}
		if fact.max > 0 {
			f.Type.Maximum = &fact.max
		}
	}
	if f := fieldAt(k.Type, "spec.rules.resourceRules.clusterScope"); f != nil {
		f.OmitEmpty = true
	}
	demanded(k.Type.Field("spec"))
	return nil
}

func fieldAt(t *schema.Type, path string) (f *schema.Field) {
	for name := range strings.SplitSeq(path, ".") {
		if f = t.Innermost().Field(name); f == nil {
			return nil
		}
		t = f.Type
	}
	return f
}
