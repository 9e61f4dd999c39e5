package objects

import (
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Fit has the checks' schema rules read a construct's typed values, as they would a planned block of that schema.
// It is for a carrier whose Terraform block has the values in another form.
func Fit(r *schema.Resource, values map[string]any) []check.Finding {
	block := check.Block{Schema: &schema.Resource{Root: r.Root}, Body: planned(values).(map[string]any), Planned: true}
	findings := check.Run(check.Input{Blocks: []check.Block{block}}, check.Options{})
	for i := range findings {
		findings[i].Object = ""
	}
	return findings
}

// planned gives a tree as a plan would show it. Bad input, which has been reported already, is unknown.
func planned(value any) any {
	if _, invalid := value.(tree.Invalid); invalid || tree.IsComputed(value) {
		return check.Unknown{}
	}
	switch value := value.(type) {
	case string:
		return tf.Unescape(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = planned(item)
		}
		return items
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			members[key] = planned(member)
		}
		return members
	}
	return value
}
