package manifest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/synth/objects"
	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
	"github.com/fleetcdk/fleetcdk/schema"
)

// Whoever changes or removes a field takes it from its manager. So drift shows in the object's
// managedFields, even for fields that the provider cannot read, and no value need be compared or printed.

// newDriftCheck adds a check block that warns unless the local value that it returns is empty.
func newDriftCheck(resource cdktf.TerraformResource) cdktf.TerraformLocal {
	drifted := cdktf.NewTerraformLocal(resource, new("drift"), "")
	address := expression(*drifted.AsString())
	resource.CdktfStack().AddOverride(new("check."+*drifted.FriendlyUniqueId()), map[string]any{"assert": []any{map[string]any{
		"condition": "${" + address + ` == ""}`,
		"error_message": binding.Literal(*resource.Node().Path()) + kube.PatchDriftStart + *drifted.AsString() +
			kube.PatchDriftEnd + "deploy with TF_CLI_ARGS_apply=-replace=terraform_data." + *resource.FriendlyUniqueId(),
	}}})
	return drifted
}

// driftExpression gives the names of the object's fields that the manager no longer owns, as one string.
func driftExpression(live *companion, manager any, t *schema.Type, object map[string]any) string {
	fields := maps.Clone(object)
	delete(fields, "apiVersion")
	delete(fields, "kind")
	metadata := maps.Clone(objects.Member(object, "metadata"))
	delete(metadata, "name")
	delete(metadata, "namespace")
	if fields["metadata"] = metadata; len(metadata) == 0 {
		delete(fields, "metadata")
	}
	if t.Field("metadata") == nil {
		t = nil
	}
	owned := "try([for m in " + live.attribute("objects") + "[0].metadata.managedFields : m.fieldsV1 if m.manager == " +
		expression(manager) + ` && m.operation == "Apply"][0], null)`
	return `${join(", ", compact(flatten([for owned in [` + owned + "] : [" + strings.Join(lostFields(t, fields, nil, "owned", ""), ", ") + "]])))}"
}

// lostFields gives an expression for each field below an object: its name if it is lost, and otherwise "".
// The server may own an object as a whole, and then records nothing below it; atomic tests for that.
func lostFields(t *schema.Type, object map[string]any, at kube.Path, record, atomic string) (tests []string) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if tree.IsComputed(key) {
			continue
		}
		record := record + "[" + tf.Quote("f:"+tf.Unescape(key)) + "]"
		inner, _ := object[key].(map[string]any)
		if len(inner) == 0 || binding.IsToken(inner) {
			tests = append(tests, fmt.Sprintf(`%scan(%s) ? "" : %s`, atomic, record, tf.Quote(tf.Unescape(at.Then(key).String()))))
			continue
		}
		var innerType *schema.Type
		if t != nil && t.Field(key) != nil {
			innerType = t.Field(key).Type
		}
		innerAtomic := atomic
		// Free-form data is never owned as a whole, and its record stays, empty, when its fields go.
		if innerType == nil && t == nil || innerType != nil && innerType.Kind != schema.Any {
			innerAtomic += "try(length(" + record + ") == 0, false) || "
		} else {
			innerType = &schema.Type{Kind: schema.Any}
		}
		tests = append(tests, lostFields(innerType, inner, at.Then(key), record, innerAtomic)...)
	}
	return tests
}
