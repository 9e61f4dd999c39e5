package hub

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	gkehub "google.golang.org/api/gkehub/v1"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// A feature's body has the blocks of google_gke_hub_feature_membership. They differ from the API in their case, and in what follows.

// keyedSets are the API's maps, which the blocks have as sets with the key in a field.
var keyedSets = []struct {
	path []string
	key  string
}{
	{[]string{"policycontroller", "policy_controller_hub_config", "deployment_configs"}, "component_name"},
	{[]string{"policycontroller", "policy_controller_hub_config", "policy_content", "bundles"}, "bundle_name"},
}

// numbersAsText are the API's numbers that the blocks have as strings.
var numbersAsText = [][]string{
	{"configmanagement", "config_sync", "git", "sync_wait_secs"},
	{"configmanagement", "config_sync", "oci", "sync_wait_secs"},
	{"configmanagement", "policy_controller", "audit_interval_seconds"},
}

func hasSettings(spec *gkehub.MembershipFeatureSpec) bool {
	return spec.Configmanagement != nil || spec.Mesh != nil || spec.Policycontroller != nil
}

// specOf gives what it could read even with an error.
func specOf(body cloud.Object) (*gkehub.MembershipFeatureSpec, error) {
	spec := &gkehub.MembershipFeatureSpec{}
	for _, set := range keyedSets {
		items, isList := fields.Get(body, set.path...).([]any)
		if !isList {
			continue
		}
		byKey := cloud.Object{}
		for _, item := range items {
			key := fields.Text(item, set.key)
			if key == "" || byKey[key] != nil {
				return spec, fmt.Errorf("each of %s needs a %s of its own", strings.Join(set.path, "."), set.key)
			}
			rest := maps.Clone(item.(cloud.Object))
			delete(rest, set.key)
			byKey[key] = rest
		}
		body = fields.With(body, byKey, set.path...)
	}
	err := fill(spec, body)
	if err == nil && !hasSettings(spec) {
		err = errors.New("it needs one of configmanagement, mesh and policycontroller")
	}
	return spec, err
}

// blocksOf is the reverse, with each set in the order of its keys.
func blocksOf(spec *gkehub.MembershipFeatureSpec) cloud.Object {
	blocks := objectOf(spec, snakeCase)
	for _, set := range keyedSets {
		if byKey, ok := fields.Get(blocks, set.path...).(cloud.Object); ok {
			items := []any{}
			for _, key := range slices.Sorted(maps.Keys(byKey)) {
				items = append(items, fields.With(byKey[key].(cloud.Object), key, set.key))
			}
			blocks = fields.With(blocks, items, set.path...)
		}
	}
	for _, path := range numbersAsText {
		within, _ := fields.Get(blocks, path[:len(path)-1]...).(cloud.Object)
		name := path[len(path)-1]
		if number, _ := within[name].(int64); number != 0 {
			within[name] = strconv.FormatInt(number, 10)
		} else {
			delete(within, name)
		}
	}
	return blocks
}

var capital = regexp.MustCompile(`[A-Z]`)

func snakeCase(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "_$0")) }
