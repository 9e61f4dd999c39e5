package arm

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// expression is ARM source, without the brackets around it.
type expression string

func (e expression) MarshalJSON() ([]byte, error) { return json.Marshal("[" + string(e) + "]") }

func invoke(function string, arguments ...any) expression {
	written := make([]string, len(arguments))
	for i, argument := range arguments {
		if text, ok := argument.(string); ok {
			written[i] = "'" + strings.ReplaceAll(text, "'", "''") + "'"
		} else {
			written[i] = string(argument.(expression))
		}
	}
	return expression(function + "(" + strings.Join(written, ", ") + ")")
}

// bracketed reports whether Azure would read text in a template as an expression.
func bracketed(text string) bool { return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") }

func escape(text string) string {
	if bracketed(text) {
		return "[" + text
	}
	return text
}

// render gives a deployment's template_content and parameters_content.
func render(r *schema.Resource, values map[string]any) (template string, arguments any) {
	p := newParameters()
	values = maps.Clone(values)
	version := apiVersion(r, values)
	address := func(fields []string) (parts []any) {
		for _, name := range fields {
			part := values[name]
			if tree.IsComputed(part) {
				part = p.pass(name, r.Root.Field(name).Type, part, false)
			}
			parts = append(parts, part)
			delete(values, name)
		}
		return parts
	}
	cluster, names := address(clusterOf(r)), address(namesOf(r))
	typeAndNames := append([]any{r.ARM.Type}, names...)
	id := invoke("resourceId", typeAndNames...)
	resource := map[string]any{"type": r.ARM.Type, "apiVersion": version, "name": joined(names)}
	if len(cluster) > 0 {
		resource["scope"] = joined(cluster)
		clusterID := invoke("resourceId", invoke("concat", cluster[0], "/", cluster[1]), cluster[2])
		id = invoke("extensionResourceId", append([]any{clusterID}, typeAndNames...)...)
	}

	delete(values, resourceGroup)
	resources := []any{}
	if !r.Lookup {
		if r.Root.Field("location") != nil {
			resource["location"] = invoke("resourceGroup") + ".location"
		}
		properties := map[string]any{}
		for name, value := range p.object(r.Root, values) {
			if besideProperties(name) {
				resource[name] = value
			} else {
				properties[name] = value
			}
		}
		resource["properties"] = properties
		resources = append(resources, resource)
	}

	// Types are spelt as Azure echoes them, or every plan would differ.
	return tree.JSON(map[string]any{
		"$schema":        "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
		"contentVersion": "1.0.0.0",
		"parameters":     p.declarations(),
		"resources":      resources,
		"outputs": map[string]any{
			"type":     map[string]any{"type": "String", "value": r.ARM.Type},
			"resource": map[string]any{"type": "Object", "value": readBack(r, id, version)},
		},
	}), p.content()
}

// apiVersion is the model's, unless the values need a later one: a change of version is a change in every plan.
func apiVersion(r *schema.Resource, values map[string]any) string {
	if values["ociRepository"] != nil || objects.Member(values, "gitRepository")["provider"] != nil {
		return "2025-04-01"
	}
	return r.ARM.APIVersion
}

// readBack gives the resource as Azure holds it, for the deployment's outputs, which a plan shows.
func readBack(r *schema.Resource, id expression, version string) expression {
	full := invoke("reference", id, version, "Full")
	if path.Base(r.ARM.Type) != "sourceControlConfigurations" {
		return full
	}
	// Of all the specs, only this type's does not promise to withhold its protected settings.
	return invoke("union", full, invoke("createObject", "properties", invoke("createObject", "configurationProtectedSettings", "")))
}

// joined puts slashes between texts and expressions.
func joined(parts []any) any {
	var arguments []any
	literal := true
	for _, part := range parts {
		_, isText := part.(string)
		arguments, literal = append(arguments, "/", part), literal && isText
	}
	if literal {
		return escape(fmt.Sprint(arguments[1:]...))
	}
	return invoke("concat", arguments[1:]...)
}

// object gives an object as the template holds it.
func (p *parameters) object(t *schema.Type, values map[string]any) map[string]any {
	written := map[string]any{}
	for _, f := range t.Fields {
		value := values[f.Name]
		if secret, ok := strings.CutSuffix(f.Name, FromKeyVault); ok && value != nil {
			written[secret] = p.withKeyVault(written[secret], f.Type, value.(map[string]any))
		} else if value != nil && !f.Option() {
			written[f.Name] = p.value(f.Name, f.Type, value, f.Sensitive)
		}
	}
	return written
}

// value gives a value as the template holds it: as itself, or as an expression that reads a parameter.
func (p *parameters) value(field string, t *schema.Type, value any, secret bool) any {
	if tree.IsComputed(value) {
		return p.pass(field, t, value, secret)
	}
	switch value := value.(type) {
	case string:
		if secret {
			return p.pass(field, t, value, secret)
		}
		return escape(value)
	case []any:
		items := make([]any, len(value))
		for i := range value {
			items[i] = p.value(field, t.Elem, value[i], secret)
		}
		return items
	case map[string]any:
		if t.Kind == schema.Object {
			return p.object(t, value)
		}
		keys := slices.Sorted(maps.Keys(value))
		if slices.ContainsFunc(keys, unfitKey) {
			return p.pass(field, t, value, secret)
		}
		entries := map[string]any{}
		for _, key := range keys {
			entries[key] = p.value(field, t.Elem, value[key], secret)
		}
		return entries
	}
	return value
}

// unfitKey reports whether a key cannot stand in a template. Azure documents no escape for keys,
// and reads "copy" as a loop.
func unfitKey(key string) bool {
	return bracketed(key) || strings.EqualFold(key, "copy") || tree.IsComputed(key)
}

// withKeyVault adds one reference, or a map of them, to what the template holds for a secret field.
func (p *parameters) withKeyVault(given any, t *schema.Type, references map[string]any) any {
	if t.Kind == schema.Object {
		return p.refer(references)
	}
	entries := map[string]any{}
	var pairs []any
	for _, key := range slices.Sorted(maps.Keys(references)) {
		entries[key] = p.refer(references[key].(map[string]any))
		pairs = append(pairs, key, entries[key])
	}
	switch given := given.(type) {
	case expression:
		return invoke("union", given, invoke("createObject", pairs...))
	case map[string]any:
		maps.Copy(entries, given)
	}
	return entries
}
