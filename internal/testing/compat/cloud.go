package compat

import (
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/extension"
	"github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

func cloudStack(app cdktf.App, name string) cdktf.TerraformStack {
	stack := newStack(app, name)
	provider.NewAzurermProvider(stack, new("azurerm"), &provider.AzurermProviderConfig{Features: []*provider.AzurermProviderFeatures{{}}})
	provider.NewGoogleProvider(stack, new("google"), nil)
	return stack
}

// cloudFields has every field of every Azure and Google construct.
func cloudFields(app cdktf.App, accessors bool) {
	t := trial{newStack(app, "azure"), accessors}
	exercise(t, "azurerm", provider.NewAzurermProvider)
	exercise(t, "extension", extension.NewExtension)
	exercise(t, "arc_extension", extension.NewArcExtension)
	exercise(t, "flux", fluxconfiguration.NewFluxConfiguration)
	exercise(t, "arc_flux", fluxconfiguration.NewArcFluxConfiguration)

	t = trial{newStack(app, "google"), accessors}
	exercise(t, "google", provider.NewGoogleProvider)
	exercise(t, "membership", membership.NewMembership)
	exercise(t, "policy", membership.NewMembershipIamPolicy)
	exercise(t, "binding", membership.NewMembershipIamBinding)
	exercise(t, "member", membership.NewMembershipIamMember)
	exercise(t, "feature", membership.NewFeature)
	exercise(t, "joined", membership.NewFeatureMembership)
	exercise(t, "found", membership.LookupMembership)
	exercise(t, "found_policy", membership.LookupMembershipIamPolicy)
}

// cloudTokens feeds sets, computed lists and maps into other constructs, in their own stack and in another.
func cloudTokens(app cdktf.App) {
	from, to := cloudStack(app, "from"), cloudStack(app, "to")
	variable := func(name string) cdktf.TerraformVariable {
		return cdktf.NewTerraformVariable(from, &name, &cdktf.TerraformVariableConfig{})
	}
	first := jsii.Number(0)

	addOn := extension.NewExtension(from, new("add-on"), &extension.ExtensionConfig{
		Name: new("flux"), ClusterId: variable("cluster").StringValue(), ExtensionType: new("microsoft.flux"),
		ConfigurationSettings: stringMap("helm-controller.enabled", "true", "camelCase", "007", "UPPER_CASE", "$${kept}"),
	})
	paths := cdktf.TerraformIterator_FromList(variable("paths").ListValue())
	looped := fluxconfiguration.NewFluxConfiguration(from, new("looped"), &fluxconfiguration.FluxConfigurationConfig{
		DependsOn: &[]cdktf.ITerraformDependable{addOn},
		Name:      new("looped"), ClusterId: addOn.ClusterId(), Namespace: addOn.ReleaseNamespace(),
		ContinuousReconciliationEnabled: variable("running").BooleanValue(),
		Kustomizations:                  paths.Dynamic(&map[string]any{"name": paths.Key(), "path": paths.Value()}),
	})
	member := membership.NewMembership(from, new("member"), &membership.MembershipConfig{
		MembershipId: new("member"), Labels: cdktf.Token_AsStringMap(variable("labels").Value(), nil),
	})
	found := membership.LookupMembership(from, new("found"), &membership.LookupMembershipConfig{MembershipId: member.MembershipId(), Location: member.Location()})
	granted := membership.NewMembershipIamBinding(from, new("granted"), &membership.MembershipIamBindingConfig{
		MembershipId: member.MembershipId(), Role: new("roles/gkehub.viewer"), Members: variable("viewers").ListValue(),
	})
	feature := membership.NewFeature(from, new("feature"), &membership.FeatureConfig{Name: new("servicemesh"), Location: new("global")})

	for _, stack := range []cdktf.TerraformStack{from, to} {
		element := looped.Kustomizations().Get(first)
		fluxconfiguration.NewFluxConfiguration(stack, new("user"), &fluxconfiguration.FluxConfigurationConfig{
			Name: new("user"), ClusterId: looped.ClusterId(), Namespace: new("user"),
			Kustomizations: []*fluxconfiguration.FluxConfigurationKustomizations{
				{Name: element.Name(), DependsOn: element.DependsOn(), TimeoutInSeconds: element.TimeoutInSeconds(), Wait: element.Wait()},
				{Name: new("whole-map"), PostBuild: &fluxconfiguration.FluxConfigurationKustomizationsPostBuild{Substitute: addOn.ConfigurationSettings()}},
				{Name: new("entries"), PostBuild: &fluxconfiguration.FluxConfigurationKustomizationsPostBuild{Substitute: &map[string]*string{
					"principal": addOn.AksAssignedIdentity().Get(first).PrincipalId(),
					"state":     feature.State().Get(first).State().Get(first).Code(),
					"link":      found.Endpoint().Get(first).GkeCluster().Get(first).ResourceLink(),
					"team":      member.EffectiveLabels().Lookup(new("example.com/team")),
				}}},
			},
		})
		membership.NewMembershipIamBinding(stack, new("copy"), &membership.MembershipIamBindingConfig{
			MembershipId: found.MembershipId(), Role: new("roles/gkehub.editor"), Members: granted.Members(),
		})
		output(stack, "first_member", cdktf.Fn_Element(granted.Members(), first))
	}

	identities := cdktf.TerraformIterator_FromComplexList(addOn.AksAssignedIdentity(), new("type"))
	membership.NewMembershipIamMember(from, new("each"), &membership.MembershipIamMemberConfig{
		ForEach: identities, MembershipId: member.MembershipId(), Role: new("roles/gkehub.viewer"), Member: identities.GetString(new("principal_id")),
	})
}
