package binding

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/schema"
)

type kindName struct{ APIVersion, Kind string }

// kindsIn reads a saved model no further than its resources, which come first. A program may import
// dozens of kinds and use one. What is wrong with a model is told when it is read in full.
func kindsIn(model string) (kinds []kindName) {
	decoder := json.NewDecoder(strings.NewReader(model))
	for {
		if token, err := decoder.Token(); err != nil {
			return nil
		} else if token == "resources" {
			break
		}
	}
	var resources []struct{ Kubernetes kindName }
	_ = decoder.Decode(&resources)
	for _, r := range resources {
		kinds = append(kinds, r.Kubernetes)
	}
	return kinds
}

// kindFinder finds kinds among the constructs that the program imports, for objects that are given as plain data.
// The checks call it from one goroutine at a time.
type kindFinder map[kindName]*schema.Resource

func (known kindFinder) find(apiVersion, kind string) *schema.Resource {
	name := kindName{apiVersion, kind}
	r, ok := known[name]
	if !ok {
		r = findKind(name)
		known[name] = r
	}
	return r
}

// findKind prefers code that the program generated itself, from its own CRDs, to the library's.
func findKind(name kindName) *schema.Resource {
	var found []*Definition
	definitionsByConfig.Range(func(_, value any) bool {
		if d := value.(*Definition); d.carrier != nil && slices.Contains(d.unit.kinds(), name) {
			if r := d.Schema(); r.ManagesObject() && !r.Untyped() && name == (kindName{r.Kubernetes.APIVersion, r.Kubernetes.Kind}) {
				found = append(found, d)
			}
		}
		return true
	})
	if len(found) == 0 {
		return nil
	}
	rank := func(d *Definition) string {
		return fmt.Sprint(strings.HasPrefix(d.config.PkgPath(), module), d.config.PkgPath(), d.config.Name())
	}
	return slices.MinFunc(found, func(a, b *Definition) int { return strings.Compare(rank(a), rank(b)) }).Schema()
}
