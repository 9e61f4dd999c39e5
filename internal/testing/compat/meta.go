package compat

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/provider"
)

func loops(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider(stack, new("k8s"), nil)

	count := cdktf.TerraformCount_Of(jsii.Number(2))
	config := roleConfig("counted-" + *cdktf.Token_AsString(count.Index(), nil))
	config.Count = count
	output(stack, "counted_name", clusterrole.NewClusterRoleV1(stack, new("counted"), config).Metadata().Name())
	config = roleConfig("fixed")
	config.Count = jsii.Number(3)
	clusterrole.NewClusterRoleV1(stack, new("fixed"), config)

	teams := cdktf.TerraformIterator_FromList(cdktf.NewTerraformVariable(stack, new("teams"), &cdktf.TerraformVariableConfig{}).ListValue())
	config = roleConfig(*cdktf.Token_AsString(teams.Value(), nil))
	config.ForEach = teams
	each := clusterrole.NewClusterRoleV1(stack, new("each"), config)
	output(stack, "each_name", each.Metadata().Name())

	dynamic := newRole(stack, "dynamic")
	dynamic.PutRule(teams.Dynamic(&map[string]any{"verbs": []any{"get"}, "resources": []any{teams.Value()}}))
	dynamic.AggregationRule().PutClusterRoleSelectors(teams.Dynamic(&map[string]any{"match_labels": map[string]any{"team": teams.Value()}}))

	byKey := dynamic.Rule().AllWithMapKey(new("key"))
	config = roleConfig(*byKey.GetString(new("key")))
	config.ForEach = byKey
	clusterrole.NewClusterRoleV1(stack, new("by-key"), config)
}

func lifecycle(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider(stack, new("k8s"), &provider.KubernetesProviderConfig{ConfigPath: new("config")})
	other := provider.NewKubernetesProvider(stack, new("other"), &provider.KubernetesProviderConfig{
		Alias: new("other"), Host: new("https://127.0.0.1"), Insecure: false,
		Exec: []*provider.KubernetesProviderExec{{ApiVersion: new("v1"), Command: new("login"), Args: jsii.Strings("--id", "1"), Env: stringMap("home", "/")}},
	})
	first := newRole(stack, "first")
	config := roleConfig("second")
	config.Provider = other
	config.DependsOn = &[]cdktf.ITerraformDependable{first}
	config.Lifecycle = &cdktf.TerraformResourceLifecycle{
		PreventDestroy: new(true), IgnoreChanges: jsii.Strings("rule"), ReplaceTriggeredBy: &[]any{first, first.Metadata().Name()},
	}
	config.Provisioners = &[]any{&cdktf.LocalExecProvisioner{Type: new("local-exec"), Command: new("true")}}
	config.Connection = &cdktf.SSHProvisionerConnection{Type: new("ssh"), Host: new("127.0.0.1")}
	clusterrole.NewClusterRoleV1(stack, new("second"), config)

	later := newRole(stack, "later")
	later.SetProvider(other)
	later.SetDependsOn(&[]*string{first.Fqn()})
	later.SetLifecycle(&cdktf.TerraformResourceLifecycle{CreateBeforeDestroy: new(true)})
	later.SetCount(jsii.Number(0))
	other.SetAlias(new("renamed"))
}

func refactoring(app cdktf.App) {
	stack := newStack(app, "main")
	kubernetes := provider.NewKubernetesProvider(stack, new("k8s"), nil)
	newRole(stack, "imported").ImportFrom(new("view"), kubernetes)
	clusterrole.ClusterRoleV1_GenerateConfigForImport(stack, new("generated"), new("edit"), nil)
	newRole(stack, "target").AddMoveTarget(new("here"))
	newRole(stack, "old").MoveTo(new("here"), new("key"))
	newRole(stack, "renamed").MoveFromId(new("kubernetes_cluster_role_v1.before"))
	newRole(stack, "leaving").MoveToId(new("kubernetes_cluster_role_v1.elsewhere"))
	newRole(stack, "logical").OverrideLogicalId(new("chosen"))
	clusterrole.NewClusterRoleV1(constructs.NewConstruct(stack, new("group")), new("nested"), roleConfig("nested"))
	newRole(stack, "removed")
	stack.Node().TryRemoveChild(new("removed"))
}

func overrides(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider(stack, new("k8s"), nil).AddOverride(new("host"), "https://127.0.0.1")
	role := newRole(stack, "role")
	role.SetId(new("before"))
	role.AddOverride(new("id"), "after")
	role.AddOverride(new("count"), 2)
}

// silentProvider writes nothing. It lets a stack with no provider block pass validation.
type silentProvider struct{ cdktf.TerraformProvider }

func (*silentProvider) ToTerraform() any { return map[string]any{} }

func addSilentProvider(stack cdktf.TerraformStack) {
	name := new("kubernetes")
	cdktf.NewTerraformProvider_Override(&silentProvider{}, stack, name, &cdktf.TerraformProviderConfig{
		TerraformResourceType: name, TerraformGeneratorMetadata: &cdktf.TerraformProviderGeneratorMetadata{ProviderName: name},
	})
}

func deepOverrides(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider(stack, new("k8s"), nil)
	role := newRole(stack, "role")
	role.AddOverride(new("metadata.labels.added"), role.Id())
	role.AddOverride(new("rule.0.verbs"), []string{"list"})
	newRole(stack, "appended").AddOverride(new("rule"), []any{map[string]any{"verbs": []string{"watch"}}})
	newRole(stack, "deleted").AddOverride(new("metadata.labels"), cdktf.Token_NullValue())

	byStack := newStack(app, "bystack")
	addSilentProvider(byStack)
	newRole(byStack, "role")
	byStack.AddOverride(new("resource.kubernetes_cluster_role_v1.role.metadata.labels.added"), "yes")

	twice := newStack(app, "twice")
	addSilentProvider(twice)
	newRole(twice, "a")
	newRole(twice, "b").OverrideLogicalId(new("a"))
}
