package compat

import (
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/clusterrole"
	"github.com/fleetcdk/fleetcdk/provider"
)

type labeller struct{ owner string }

func (l *labeller) Visit(node constructs.IConstruct) {
	switch c := node.(type) {
	case clusterrole.ClusterRoleV1:
		labels := c.Metadata().LabelsInput()
		(*labels)["owner"] = &l.owner
		c.Metadata().SetLabels(labels)
		c.OverrideLogicalId(new("too-late"))
	case provider.KubernetesProvider:
		c.SetConfigContext(&l.owner)
	}
}

func aspects(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider(stack, new("k8s"), nil)
	newRole(stack, "role")
	clusterrole.NewClusterRole(stack, new("untouched"), &clusterrole.ClusterRoleConfig{Metadata: &clusterrole.ClusterRoleMetadata{Name: new("old")}})
	cdktf.Aspects_Of(stack).Add(&labeller{"platform"})
}

type stampedRole struct{ clusterrole.ClusterRoleV1 }

func (r *stampedRole) SynthesizeAttributes() *map[string]any {
	return &map[string]any{"metadata": map[string]any{"name": *r.MetadataInput().Name + "-stamped"}}
}

type renamedRole struct{ clusterrole.ClusterRoleV1 }

func (r *renamedRole) InterpolationForAttribute(name *string) cdktf.IResolvable {
	return r.ClusterRoleV1.InterpolationForAttribute(new("renamed." + *name))
}

type localProvider struct{ provider.KubernetesProvider }

func (p *localProvider) ToMetadata() any { return map[string]any{"local": true} }

type renamedMetadata struct {
	clusterrole.ClusterRoleV1MetadataOutputReference
}

func (m *renamedMetadata) InterpolationForAttribute(name *string) cdktf.IResolvable {
	return m.ClusterRoleV1MetadataOutputReference.InterpolationForAttribute(new(*name + "_renamed"))
}

type fixedRules struct {
	clusterrole.ClusterRoleV1RuleList
}

func (*fixedRules) ComputeFqn() *string { return new("${local.rules}") }

// prefixedStack overrides a method that our runtime would otherwise wrap, and one that it calls back for.
type prefixedStack struct{ cdktf.TerraformStack }

func (s *prefixedStack) PrepareStack() { s.TerraformStack.PrepareStack() }

func (s *prefixedStack) GetLogicalId(element any) *string {
	return new("x_" + *s.TerraformStack.GetLogicalId(element))
}

func subclasses(app cdktf.App) {
	stack := newStack(app, "main")
	provider.NewKubernetesProvider_Override(&localProvider{}, stack, new("k8s"), &provider.KubernetesProviderConfig{Host: new("h")})
	stamped := &stampedRole{}
	clusterrole.NewClusterRoleV1_Override(stamped, stack, new("stamped"), roleConfig("a"))
	stamped.Metadata().SetName(new("b"))
	renamed := &renamedRole{}
	config := roleConfig("c")
	config.DependsOn = &[]cdktf.ITerraformDependable{stamped}
	clusterrole.NewClusterRoleV1_Override(renamed, stack, new("renamed"), config)
	output(stack, "through_role", renamed.Metadata().Name())

	metadata := &renamedMetadata{}
	clusterrole.NewClusterRoleV1MetadataOutputReference_Override(metadata, stamped, new("metadata"))
	output(stack, "through_wrapper", metadata.Name())
	rules := &fixedRules{}
	clusterrole.NewClusterRoleV1RuleList_Override(rules, stamped, new("rule"), new(false))
	output(stack, "rules", rules.Fqn())
	output(stack, "verbs", rules.Get(jsii.Number(0)).Verbs())

	prefixed := &prefixedStack{}
	cdktf.NewTerraformStack_Override(prefixed, app, new("prefixed"))
	cdktf.NewLocalBackend(prefixed, &cdktf.LocalBackendConfig{Path: new("prefixed.tfstate")})
	provider.NewKubernetesProvider(prefixed, new("k8s"), nil)
	output(prefixed, "name", newRole(prefixed, "role").Metadata().Name())
}
