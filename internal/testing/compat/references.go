package compat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/provider"
)

func references(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider(stack, new("k8s"), nil)
	source := newRole(stack, "source")
	metadata, rule := source.Metadata(), source.Rule().Get(jsii.Number(0))
	index := cdktf.NewTerraformVariable(stack, new("index"), &cdktf.TerraformVariableConfig{Type: new("number")}).NumberValue()

	clusterrole.NewClusterRoleV1(stack, new("user"), &clusterrole.ClusterRoleV1Config{
		Metadata: &clusterrole.ClusterRoleV1Metadata{
			Name:   new("copy-of-" + *metadata.Name()),
			Labels: metadata.Labels(),
			Annotations: stringMap(
				"generation", fmt.Sprint("at ", *metadata.Generation()),
				"upper", *cdktf.Fn_Upper(metadata.Uid()),
				"raw", "${var.index}",
				"escaped", "$${kept}",
			),
		},
		Rule: []*clusterrole.ClusterRoleV1Rule{{Verbs: rule.Verbs(), Resources: &[]*string{source.Id(), new("pods")}}},
	})

	set := clusterrole.NewClusterRoleV1RuleList(source, new("rule"), new(true))
	values := map[string]any{
		"resource":     source,
		"fqn":          source.Fqn(),
		"object":       metadata,
		"list":         source.Rule(),
		"element":      rule,
		"deep":         source.AggregationRule().ClusterRoleSelectors().Get(jsii.Number(0)).MatchExpressions().Get(jsii.Number(2)).Values(),
		"token_index":  source.Rule().Get(index).Verbs(),
		"as_list":      metadata.InterpolationAsList(),
		"attribute":    metadata.InterpolationForAttribute(new("uid")),
		"in_function":  cdktf.Fn_Jsonencode(source.Rule()),
		"as_string":    cdktf.Token_AsString(metadata, nil),
		"lookup":       cdktf.Fn_Lookup(metadata.Labels(), new("team"), "none"),
		"string":       metadata.GetStringAttribute(new("a")),
		"number":       metadata.GetNumberAttribute(new("a")),
		"boolean":      metadata.GetBooleanAttribute(new("a")),
		"strings":      metadata.GetListAttribute(new("a")),
		"numbers":      metadata.GetNumberListAttribute(new("a")),
		"string_map":   metadata.GetStringMapAttribute(new("a")),
		"number_map":   metadata.GetNumberMapAttribute(new("a")),
		"boolean_map":  metadata.GetBooleanMapAttribute(new("a")),
		"any_map":      metadata.GetAnyMapAttribute(new("a")),
		"set":          set,
		"set_element":  set.Get(jsii.Number(1)),
		"set_field":    set.Get(jsii.Number(1)).Verbs(),
		"set_by_token": set.Get(index).Verbs(),
		"set_nested":   cdktf.Fn_LengthOf(set.Get(jsii.Number(0)).Resources()),
		"own_object":   clusterrole.NewClusterRoleV1MetadataOutputReference(source, new("other")).Name(),
		"own_element":  clusterrole.NewClusterRoleV1RuleOutputReference(metadata, new("other"), jsii.Number(3), new(false)).Verbs(),
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		output(stack, "out_"+name, values[name])
	}
	record(stack, "fields", []any{
		metadata.TerraformAttribute(), metadata.ComplexObjectIndex(), metadata.ComplexObjectIsFromSet(), set.WrapsSet(),
		metadata.TerraformResource() == cdktf.IInterpolatingParent(source),
		clusterrole.ClusterRole_TfResourceType(), clusterrole.ClusterRole_IsConstruct(source), clusterrole.ClusterRole_IsConstruct("no"),
		clusterrole.ClusterRoleV1_IsTerraformElement(source), clusterrole.ClusterRoleV1_IsTerraformResource(stack),
		source.TerraformResourceType(), source.TerraformGeneratorMetadata(),
	})
}

func crossStack(app cdktf.App) {
	// The user comes first, so that its references reach a stack that has not been prepared.
	to, from := newStack(app, "to"), newStack(app, "from")
	provider.NewKubernetesProvider(to, new("k8s"), nil)
	provider.NewKubernetesProvider(from, new("k8s"), nil)
	source := newRole(from, "source")
	config := roleConfig(*source.Metadata().Name() + "-copy")
	config.Metadata.Labels = source.Metadata().Labels()
	config.Rule = []*clusterrole.ClusterRoleV1Rule{{Verbs: source.Rule().Get(jsii.Number(0)).Verbs()}}
	clusterrole.NewClusterRoleV1(to, new("user"), config)
	output(to, "wrapper", cdktf.Fn_Jsonencode(source.Rule()))
	output(to, "set", clusterrole.NewClusterRoleV1RuleList(source, new("rule"), new(true)).Get(jsii.Number(0)).Verbs())
}

func tokenBlocks(app cdktf.App) {
	stack := newStack(app, "main")
	source := newRole(stack, "source")
	newRole(stack, "wrapper").PutRule(source.Rule())
	foreign := cdktf.NewDataResource(stack, new("foreign"), &cdktf.DataConfig{Input: &map[string]any{"object": source.Metadata(), "list": source.Rule()}})
	foreign.AddOverride(new("triggers_replace"), source.Metadata())
	newRole(stack, "resolvable").PutRule(source.InterpolationForAttribute(new("rule")))
	newRole(stack, "function").PutRule(cdktf.Token_AsAny(cdktf.Fn_Jsondecode(new("[]"))))
	provider.NewKubernetesProvider(stack, new("k8s"), &provider.KubernetesProviderConfig{
		Insecure: cdktf.NewTerraformVariable(stack, new("insecure"), &cdktf.TerraformVariableConfig{}).BooleanValue(),
	})
}
