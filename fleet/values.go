package fleet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
)

// keeper keeps a cluster's Values as text. A function may put one into a Go string, which Terraform reads as a template, or
// into YAML text, which is escaped as it is read. So a value is escaped afterwards, wherever it stands and is not escaped yet.
type keeper struct{ *strings.Replacer }

func keeperOf(values map[string]string) keeper {
	var pairs [][2]string
	for _, value := range values {
		if escaped := objects.Literal(value); escaped != value {
			pairs = append(pairs, [2]string{escaped, escaped}, [2]string{value, escaped})
		}
	}
	if pairs == nil {
		return keeper{}
	}
	slices.SortFunc(pairs, func(a, b [2]string) int { return cmp.Or(len(b[0])-len(a[0]), slices.Compare(a[:], b[:])) })
	var flat []string
	for _, pair := range pairs {
		flat = append(flat, pair[:]...)
	}
	return keeper{strings.NewReplacer(flat...)}
}

// asText does not change the tree that it is given.
func (k keeper) asText(tree any) any {
	if k.Replacer == nil {
		return tree
	}
	switch v := tree.(type) {
	case string:
		return k.Replace(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = k.asText(item)
		}
		return items
	case map[string]any:
		members := make(map[string]any, len(v))
		for key, member := range v {
			members[k.Replace(key)] = k.asText(member)
		}
		return members
	}
	return tree
}
