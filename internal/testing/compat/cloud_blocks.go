package compat

import (
	"github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/membership"
	"github.com/fleetcdk/fleetcdk/provider"
)

// cloudBlocks has the struct of each repeated block, which reflection cannot learn from an interface{} field.
var cloudBlocks = []any{
	fluxconfiguration.ArcFluxConfigurationKustomizations{},
	fluxconfiguration.FluxConfigurationKustomizations{},
	fluxconfiguration.FluxConfigurationKustomizationsPostBuildSubstituteFrom{},
	membership.FeatureFleetDefaultMemberConfigPolicycontrollerPolicyControllerHubConfigDeploymentConfigsPodToleration{},
	membership.FeatureFleetDefaultMemberConfigPolicycontrollerPolicyControllerHubConfigPolicyContentBundles{},
	membership.FeatureFleetDefaultMemberConfigPolicycontrollerPolicyControllerHubConfigDeploymentConfigs{},
	membership.FeatureSpecClusterupgradeGkeUpgradeOverrides{},
	membership.FeatureMembershipConfigmanagementConfigSyncDeploymentOverridesContainers{},
	membership.FeatureMembershipConfigmanagementConfigSyncDeploymentOverrides{},
	membership.FeatureMembershipPolicycontrollerPolicyControllerHubConfigDeploymentConfigsPodTolerations{},
	membership.FeatureMembershipPolicycontrollerPolicyControllerHubConfigPolicyContentBundles{},
	membership.FeatureMembershipPolicycontrollerPolicyControllerHubConfigDeploymentConfigs{},
	provider.AzurermProviderEnhancedValidation{},
	provider.AzurermProviderFeatures{},
	provider.AzurermProviderFeaturesApiManagement{},
	provider.AzurermProviderFeaturesAppConfiguration{},
	provider.AzurermProviderFeaturesApplicationInsights{},
	provider.AzurermProviderFeaturesCognitiveAccount{},
	provider.AzurermProviderFeaturesDatabricksWorkspace{},
	provider.AzurermProviderFeaturesKeyVault{},
	provider.AzurermProviderFeaturesLogAnalyticsWorkspace{},
	provider.AzurermProviderFeaturesMachineLearning{},
	provider.AzurermProviderFeaturesManagedDisk{},
	provider.AzurermProviderFeaturesNetapp{},
	provider.AzurermProviderFeaturesPostgresqlFlexibleServer{},
	provider.AzurermProviderFeaturesRecoveryService{},
	provider.AzurermProviderFeaturesRecoveryServicesVaults{},
	provider.AzurermProviderFeaturesResourceGroup{},
	provider.AzurermProviderFeaturesStorage{},
	provider.AzurermProviderFeaturesSubscription{},
	provider.AzurermProviderFeaturesTemplateDeployment{},
	provider.AzurermProviderFeaturesVirtualMachine{},
	provider.AzurermProviderFeaturesVirtualMachineScaleSet{},
	provider.GoogleProviderBatching{},
	provider.GoogleProviderExternalCredentials{},
}
