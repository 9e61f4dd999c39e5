package status

import (
	"encoding/base64"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/inputs"
	"github.com/fleetcdk/fleetcdk/internal/kube"
)

// path leads to a value of a resource that differs between two sides. unknown is set where only an apply gives the second.
type path struct {
	steps   kube.Path
	unknown bool
}

// touches reports whether either path lies within the other.
func (p path) touches(other path) bool {
	n := min(len(p.steps), len(other.steps))
	return !other.unknown && slices.Equal(p.steps[:n], other.steps[:n])
}

// differences goes into nothing that is sensitive, since its keys may be so too. The keys of a Secret are not.
func differences(c *tfjson.Change) (found []path) {
	var walk func(at kube.Path, before, after any)
	walk = func(at kube.Path, before, after any) {
		keys := at.Keys()
		had, wasMap := before.(map[string]any)
		has, isMap := after.(map[string]any)
		was, _ := before.([]any)
		is, _ := after.([]any)
		switch {
		case len(at) > 0 && kube.Get(c.AfterUnknown, keys...) == true:
			found = append(found, path{at, true})
		case reflect.DeepEqual(before, after), kube.IsEmpty(before) && kube.IsEmpty(after) && len(at) > 0 && at[0] != "manifest":
		case len(at) > 0 && at[0] != direct.SecretValues && (kube.Get(c.BeforeSensitive, keys...) == true || kube.Get(c.AfterSensitive, keys...) == true):
			found = append(found, path{steps: at})
		case (wasMap || before == nil) && (isMap || after == nil) && len(had)+len(has) > 0:
			for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(had)), maps.Keys(has))))) {
				walk(at.Then(key), had[key], has[key])
			}
		case len(was) > 0 && len(was) == len(is):
			for i := range was {
				walk(at.Then(i), was[i], is[i])
			}
		default:
			found = append(found, path{steps: at})
		}
	}
	walk(nil, asStored(c.Before), asStored(c.After))
	return found
}

// asStored gives attributes with each Secret's stringData in its data, which is where our provider finds drift.
func asStored(attributes any) any {
	secrets, ok := kube.Get(attributes, direct.SecretValues).(map[string]any)
	if !ok {
		return attributes
	}
	stored := map[string]any{}
	for _, pointer := range slices.Sorted(maps.Keys(secrets)) { // stringData comes last, and wins.
		secret, isText := strings.CutSuffix(pointer, "/stringData")
		values, _ := secrets[pointer].(map[string]any)
		if isText {
			pointer = secret + "/data"
		}
		data, _ := stored[pointer].(map[string]any)
		if data == nil {
			data = map[string]any{}
		}
		for key, value := range values {
			if text, ok := value.(string); ok && isText {
				value = base64.StdEncoding.EncodeToString([]byte(text))
			}
			data[key] = value
		}
		stored[pointer] = data
	}
	all := maps.Clone(attributes.(map[string]any))
	all[direct.SecretValues] = stored
	return all
}

// fieldNames gives paths as the object has them, without the attribute that carries it.
func fieldNames(terraformType string, paths []path) (names []string) {
	carriesObject := terraformType == direct.Object || terraformType == direct.Patch || terraformType == "kubernetes_manifest"
	for _, p := range paths {
		steps := p.steps
		switch {
		case carriesObject && steps.String() == "owner": // It is gone from an object that someone has made anew.
			steps = kube.Path{"metadata", "annotations", "fleetcdk/owner"}
		case !carriesObject || len(steps) < 2:
		case steps[0] == "manifest" || steps[0] == "object":
			steps = steps[1:]
		case steps[0] == direct.SecretValues:
			steps = append(stepsOf(steps[1].(string)), steps[2:]...)
		}
		names = append(names, steps.String())
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func stepsOf(pointer string) (steps kube.Path) {
	for _, key := range direct.Steps(pointer) {
		if index, err := strconv.Atoi(key); err == nil {
			steps = append(steps, index)
		} else {
			steps = append(steps, key)
		}
	}
	return steps
}

func nameOf(c *tfjson.ResourceChange) string {
	side, sensitive := c.Change.After, c.Change.AfterSensitive
	if side == nil {
		side, sensitive = c.Change.Before, c.Change.BeforeSensitive
	}
	terraformType := c.Type
	if terraformType == direct.Patch {
		terraformType = direct.Object
	}
	object := inputs.KubernetesObject(terraformType, inputs.WithoutSensitive(side, sensitive))
	kind, _ := object["kind"].(string)
	name, _ := kube.Get(object, "metadata", "name").(string)
	if namespace, _ := kube.Get(object, "metadata", "namespace").(string); namespace != "" && name != "" {
		name = namespace + "/" + name
	}
	if kind == "" || name == "" {
		return c.Address
	}
	return kind + "/" + name
}
