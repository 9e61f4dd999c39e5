package manifest

import (
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// splitSecrets gives the attributes for an object, with the values of Secrets where no plan shows them.
func splitSecrets(p *objects.Problems, object map[string]any) map[string]any {
	if id := objects.Identify(object); (tree.IsComputed(id.Kind) || id.Kind == "") && (object["data"] != nil || object["stringData"] != nil) {
		return splitInTerraform(object)
	}
	manifest, secrets := direct.SplitSecrets(object)
	for _, pointer := range slices.Sorted(maps.Keys(secrets)) {
		// Terraform would refuse it too, and print it.
		values, isMap := secrets[pointer].(map[string]any)
		if !binding.IsToken(secrets[pointer]) && (!isMap || slices.ContainsFunc(slices.Collect(maps.Values(values)), isCollection)) {
			p.Errorf(ruleid.NotAnObject, kube.Path{kube.Verbatim(strings.ReplaceAll(pointer[1:], "/", "."))}, "a Secret's values are strings, each under a key")
		}
	}
	if len(secrets) == 0 {
		return map[string]any{"manifest": manifest}
	}
	return map[string]any{"manifest": manifest, direct.SecretValues: secrets}
}

func isCollection(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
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
		removed[field], secrets[direct.Pointer(field)] = nil, call("lookup", object, field, nil)
	}
	ifSecret := func(then map[string]any) any {
		return call("lookup", map[string]any{"v1 Secret": then}, call("format", "%s %s", call("lookup", object, "apiVersion", ""), call("lookup", object, "kind", "")), map[string]any{})
	}
	return map[string]any{"manifest": call("merge", object, ifSecret(removed)), direct.SecretValues: ifSecret(secrets)}
}
