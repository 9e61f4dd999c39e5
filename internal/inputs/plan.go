package inputs

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube/yamlread"
	"github.com/fleetcdk/fleetcdk/schema"
)

var instanceKey = regexp.MustCompile(`\[("(\\.|[^"\\])*"|\d+)\]`)

// addPlan reads what each managed resource will be once the plan is applied.
func (c *converter) addPlan(d yamlread.Document) {
	c.clusters[d.File] = true
	configs := map[string]map[string]any{}
	addConfigs(configs, "", object(d.Value, "configuration", "root_module"))
	providers := map[string]map[string]any{}
	for key, provider := range object(d.Value, "configuration", "provider_config") {
		providers[key] = constants(object(provider, "expressions"))
	}
	for i, item := range list(d.Value["resource_changes"]) {
		r, change := object(item), object(item, "change")
		if r["mode"] != "managed" || r["deposed"] != nil || object(change, "after") == nil {
			continue
		}
		body := object(masked(withoutSecrets(change, "after"), change["after_unknown"], func(any) bool { return true }))
		if body == nil {
			continue
		}
		terraformType, name := text(r["type"]), text(r["name"])
		config := configs[instanceKey.ReplaceAllString(text(r["address"]), "")]
		if config != nil {
			asConfigured(terraformType, body, config)
		}
		var before map[string]any
		// The terraform_data that runs kubectl is replaced on every change, while its object stays.
		if actions := list(change["actions"]); len(actions) == 1 || terraformType == "terraform_data" {
			before = withoutSecrets(change, "before")
		}
		if r["index"] != nil {
			key, _ := json.Marshal(r["index"]) // It was read from JSON.
			name += "[" + string(key) + "]"
		}
		c.Blocks = append(c.Blocks, check.Block{
			Mode: schema.ModeResource, Type: terraformType, Name: name, Body: body, Planned: true,
			Before: before, Provider: providers[text(config["provider_config_key"])],
			Stack: strings.TrimSuffix(d.File+":"+text(r["module_address"]), ":"), Cluster: d.File,
			Position: func() (string, int) { return d.File, d.Line },
			LineOf: func(path ...string) int {
				return d.LineOf(slices.Concat([]string{"resource_changes", strconv.Itoa(i), "change", "after"}, path)...)
			},
		})
	}
}

// withoutSecrets gives one side of a change.
func withoutSecrets(change map[string]any, side string) map[string]any {
	return WithoutSensitive(change[side], change[side+"_sensitive"])
}

// WithoutSensitive gives a resource's attributes. What the mask calls sensitive counts as unknown, so that no message can quote it.
func WithoutSensitive(attributes, mask any) map[string]any {
	// Providers also mark what is unset.
	return object(masked(attributes, mask, func(value any) bool { return value != nil && value != "" }))
}

// constants gives the settings that a block's expressions spell out. The others are unknown.
func constants(expressions map[string]any) map[string]any {
	settings := make(map[string]any, len(expressions))
	for name, expression := range expressions {
		value, isConstant := object(expression)["constant_value"]
		if !isConstant {
			value = check.Unknown{}
		}
		settings[name] = value
	}
	return settings
}

// addConfigs indexes the configuration of each resource by its address, less any instance keys.
func addConfigs(configs map[string]map[string]any, prefix string, module map[string]any) {
	for _, r := range list(module["resources"]) {
		configs[prefix+text(object(r)["address"])] = object(r)
	}
	for name, call := range object(module, "module_calls") {
		addConfigs(configs, prefix+"module."+name+".", object(call, "module"))
	}
}

// masked gives a copy of a value, with Unknown wherever the mask, which has the same shape, holds true and hide agrees.
func masked(value, mask any, hide func(any) bool) any {
	if mask == true && hide(value) {
		return check.Unknown{}
	}
	switch v := value.(type) {
	case map[string]any:
		out := maps.Clone(v)
		for key, inner := range object(mask) {
			if member := masked(v[key], inner, hide); member != nil {
				out[key] = member
			}
		}
		return out
	case []any:
		out := slices.Clone(v)
		for i, inner := range list(mask) {
			if i < len(out) {
				out[i] = masked(v[i], inner, hide)
			}
		}
		return out
	}
	return value
}

// asConfigured takes out of a body what the provider filled in, and adds the meta-arguments that the rules read.
func asConfigured(terraformType string, body, config map[string]any) {
	expressions := object(config, "expressions")
	for name, value := range body {
		// A plan does not show the expressions of dynamic blocks, so only a list can be set without one.
		if _, isList := value.([]any); !isList && expressions[name] == nil && !isBlockName[name] {
			delete(body, name)
		}
	}
	if len(list(body["aggregation_rule"])) > 0 && expressions["rule"] == nil {
		delete(body, "rule")
	}
	if strings.HasPrefix(terraformType, "azurerm_") || strings.HasPrefix(terraformType, "google_") {
		dropEmptyStrings(body)
	}
	// A provider that a module declares for itself has the module's address before it.
	provider := text(config["provider_config_key"])
	if module, name, own := strings.Cut(provider, ":"); own && slices.Contains([]string{"kubernetes", "azurerm", "google", direct.Name}, name) {
		provider = name + "." + module
	} else if own {
		provider = name
	}
	body["provider"], body["depends_on"] = provider, slices.Concat(list(config["depends_on"]), references(expressions))
}

// isBlockName marks the blocks that a plan may give as unknown as a whole.
var isBlockName = map[string]bool{"rule": true, "subject": true, "kustomizations": true}

// dropEmptyStrings undoes these providers' way of storing an unset string in a nested block.
func dropEmptyStrings(block map[string]any) {
	for name, value := range block {
		if value == "" {
			delete(block, name)
		}
		for _, item := range list(value) {
			dropEmptyStrings(object(item))
		}
	}
}

// references lists the resources, modules and locals that some expressions read.
func references(expressions any) (found []any) {
	for _, item := range list(expressions) {
		found = append(found, references(item)...)
	}
	for key, member := range object(expressions) {
		if key == "references" {
			found = append(found, slices.DeleteFunc(slices.Clone(list(member)), func(r any) bool { return strings.HasPrefix(text(r), "var.") })...)
		} else if key != "constant_value" {
			found = append(found, references(member)...)
		}
	}
	return found
}
