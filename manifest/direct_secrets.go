package manifest

import (
	"maps"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// splitSecrets gives the attributes for an object, with the values of Secrets where no plan shows them.
func splitSecrets(object map[string]any) map[string]any {
	if id := objects.Identify(object); (tree.IsComputed(id.Kind) || id.Kind == "") && (object["data"] != nil || object["stringData"] != nil) {
		return splitInTerraform(object)
	}
	if object["kind"] != "Secret" || objects.Identify(object).Group() != "" {
		markSecrets(object)
		return map[string]any{"manifest": object}
	}
	manifest, secrets := maps.Clone(object), map[string]any{}
	for _, field := range direct.SecretFields {
		if delete(manifest, field); object[field] != nil {
			secrets[field] = object[field]
		}
	}
	if len(secrets) == 0 {
		return map[string]any{"manifest": manifest}
	}
	return map[string]any{"manifest": manifest, direct.SecretValues: secrets}
}

// splitInTerraform does the same for an object whose kind only Terraform will know.
func splitInTerraform(object any) map[string]any {
	call := func(function string, arguments ...any) any {
		return binding.Call{Function: function, Arguments: arguments}
	}
	if !binding.HasToken(object) { // It is bad input, which has been reported.
		return map[string]any{"manifest": object}
	}
	removed, secrets := map[string]any{}, map[string]any{}
	for _, field := range direct.SecretFields {
		removed[field], secrets[field] = nil, call("lookup", object, field, nil)
	}
	ifSecret := func(then map[string]any) any {
		return call("lookup", map[string]any{"v1 Secret": then}, call("format", "%s %s", call("lookup", object, "apiVersion", ""), call("lookup", object, "kind", "")), map[string]any{})
	}
	return map[string]any{"manifest": call("merge", object, ifSecret(removed)), direct.SecretValues: ifSecret(secrets)}
}

// markSecrets makes sensitive the values of the Secrets inside another object, such as a SyncSet.
func markSecrets(value any) {
	sensitive := func(value any) any { return binding.Call{Function: "sensitive", Arguments: []any{value}} }
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			markSecrets(item)
		}
	case map[string]any:
		if !direct.IsSecret(v) {
			for _, member := range v {
				markSecrets(member)
			}
			return
		}
		for _, field := range direct.SecretFields {
			values := objects.Member(v, field)
			for key, value := range values {
				values[key] = sensitive(value)
			}
			if values == nil && v[field] != nil {
				v[field] = sensitive(v[field])
			}
		}
	}
}
