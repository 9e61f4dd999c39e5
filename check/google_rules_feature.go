package check

import (
	"path"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/tf"
)

var (
	ruleFeatureLocation = define("google/feature-location", Warning, "A feature is not `global`, or looks for a membership in the wrong location.")
	ruleFeatureValue    = define("google/feature-value", Warning, "A feature's setting is not among the choices that Google lists.")
	ruleFeatureSetting  = define("google/feature-setting", Warning, "A feature lacks a setting that it needs, has two sources, or has the settings of another feature.")
	ruleFeatureRetired  = define("google/feature-retired", Warning, "Config Management is asked for Policy Controller, Hierarchy Controller or automatic upgrades.")
	ruleSyncDisabled    = define("google/sync-disabled", Warning, "A membership's Config Sync has a source, but is not enabled.")
)

// featureBlocks gives the block that holds each feature's settings for a membership.
var featureBlocks = map[string]string{"configmanagement": "configmanagement", "servicemesh": "mesh", "policycontroller": "policycontroller"}

// checkFeature checks a feature's settings for one membership, or its defaults for all.
func (o *Object) checkFeature() {
	settings, name, single := o.root, o.part("feature", "feature"), o.hubKind() == hubFeatureMembership
	if !single {
		settings, name = o.root.member("fleet_default_member_config"), o.root.member("name")
	}
	if feature, _ := name.given(); feature != "" {
		o.checkFeatureBlocks(path.Base(feature), settings)
	}
	if single {
		o.checkImpliedLocation()
	}
	o.checkConfigManagement(settings.member("configmanagement"))
	mesh := settings.member("mesh")
	checkChoice(mesh.member("management"), "MANAGEMENT_UNSPECIFIED", "MANAGEMENT_AUTOMATIC", "MANAGEMENT_MANUAL", "MANAGEMENT_NOT_INSTALLED")
	checkChoice(mesh.member("control_plane"), "CONTROL_PLANE_MANAGEMENT_UNSPECIFIED", "AUTOMATIC", "MANUAL")
	checkPolicyController(settings.member("policycontroller").member("policy_controller_hub_config"))
}

func (o *Object) checkFeatureBlocks(feature string, settings value) {
	own, stray := featureBlocks[feature], false
	for other, block := range featureBlocks {
		if v := settings.member(block); block != own && v.filled() {
			v.report(ruleFeatureSetting, "these are settings of the feature %q, not of %q; name that feature, or remove them", other, feature)
			stray = true
		}
	}
	if own == "" {
		return
	}
	if v := settings.member(own); o.hubKind() == hubFeatureMembership && !stray && v.empty() {
		v.report(ruleFeatureSetting, "without this, the membership gets nothing of the feature %q; set it", feature)
	}
	v := o.part("location", "location")
	if location, _ := v.given(); location != "" && location != global {
		v.report(ruleFeatureLocation, "this is the feature's location, which is %q wherever its memberships are", global)
	}
}

// checkImpliedLocation finds a membership that is looked for in global, where the way it is named says otherwise.
func (o *Object) checkImpliedLocation() {
	id, location := o.membershipFields()
	if !location.absent() {
		return
	}
	t := id.term()
	if region := o.namedRegion(); region != "" && o.native {
		location.report(ruleFeatureLocation, "the google provider reads only the ID in the membership's name, and looks for it in %q; set this to %q", global, region)
	}
	reference, _ := tf.Lone(t.text)
	if steps, _ := tf.Traversal(reference); !t.known && len(steps) > 3 && steps[0] == "google_container_cluster" && steps[2] == "fleet" && steps[len(steps)-1] == "membership_id" {
		location.report(ruleFeatureLocation, "this looks for the membership in %q, but a cluster's fleet block registers it in a region; set this to that block's membership_location", global)
	}
}

func checkChoice(v value, choices ...string) {
	if v.filled() {
		v.oneOf(ruleFeatureValue, choices...)
	}
}

func (o *Object) checkConfigManagement(spec value) {
	management := spec.member("management")
	if checkChoice(management, "MANAGEMENT_UNSPECIFIED", "MANAGEMENT_AUTOMATIC", "MANAGEMENT_MANUAL"); management.term().is("MANAGEMENT_AUTOMATIC") {
		management.report(ruleFeatureRetired, "Config Sync has no automatic upgrades from version 1.21 on; remove this")
	}
	if v := spec.member("policy_controller"); v.member("enabled").flag() == Yes {
		v.report(ruleFeatureRetired, "Google has deprecated this, and may refuse it; use a feature membership of the feature \"policycontroller\"")
	}
	if v := spec.member("hierarchy_controller"); v.member("enabled").flag() == Yes {
		v.report(ruleFeatureRetired, "Google has deprecated this, and may refuse it; install the Hierarchical Namespace Controller yourself")
	}
	checkBackends(spec.member("policy_controller"))

	sync := spec.member("config_sync")
	git, oci, enabled := sync.member("git"), sync.member("oci"), sync.member("enabled")
	checkChoice(sync.member("source_format"), "hierarchy", "unstructured")
	// To Google, a source is enough to enable it. But the google provider sends false for what is unset.
	if (git.filled() || oci.filled()) && o.hubKind() == hubFeatureMembership && enabled.flag() == No && (o.native || enabled.set()) {
		enabled.report(ruleSyncDisabled, "Google refuses a source for a Config Sync that is not enabled; set this to true, or remove the source")
	}
	if git.filled() && oci.filled() {
		oci.report(ruleFeatureSetting, "Config Sync follows one source; remove git or oci")
	}
	checkSyncSource(git, "none", "ssh", "cookiefile", "token", "githubapp", "gcenode", "gcpserviceaccount")
	checkSyncSource(oci, "none", "gcenode", "gcpserviceaccount", "k8sserviceaccount")
	for override := range sync.member("deployment_overrides").items() {
		for _, key := range []string{"deployment_name", "deployment_namespace"} {
			if v := override.member(key); v.empty() {
				v.report(ruleFeatureSetting, "required: set it to say which deployment is meant")
			}
		}
	}
	if v := git.member("https_proxy"); strings.HasPrefix(v.term().text, "http://") {
		v.report(ruleFeatureValue, "Google takes no http:// proxy; write https://, or only the host and port")
	}
}

func checkSyncSource(source value, secretTypes ...string) {
	if !source.filled() {
		return
	}
	repository, secretType := source.member("sync_repo"), source.member("secret_type")
	if repository.empty() {
		repository.report(ruleFeatureSetting, "required: set it to the repository's URL")
	}
	// The schema of a fleet's defaults requires this itself.
	if checkChoice(secretType, secretTypes...); secretType.empty() && source.o.hubKind() == hubFeatureMembership {
		secretType.report(ruleFeatureSetting, "required: set it to %s", either(secretTypes))
	}
	if v := source.member("gcp_service_account_email"); secretType.term().is("gcpserviceaccount") && v.empty() {
		v.report(ruleFeatureSetting, "required with this secret_type: set it to the service account that reads the repository")
	}
	checkURLSecret(repository)
	checkURLSecret(source.member("https_proxy"))
}

func checkPolicyController(config value) {
	checkChoice(config.member("install_spec"),
		"INSTALL_SPEC_UNSPECIFIED", "INSTALL_SPEC_ENABLED", "INSTALL_SPEC_SUSPENDED", "INSTALL_SPEC_DETACHED", "INSTALL_SPEC_NOT_INSTALLED")
	checkChoice(config.member("policy_content").member("template_library").member("installation"), "INSTALLATION_UNSPECIFIED", "ALL", "NOT_INSTALLED")
	checkBackends(config)
	for deployment := range config.member("deployment_configs").items() {
		for _, key := range []string{"component_name", "component"} { // A membership's name for it, and a fleet's.
			checkChoice(deployment.member(key), "admission", "audit", "mutation")
		}
		checkChoice(deployment.member("pod_affinity"), "AFFINITY_UNSPECIFIED", "ANTI_AFFINITY", "NO_AFFINITY")
	}
}

func checkBackends(config value) {
	for backend := range config.member("monitoring").member("backends").items() {
		checkChoice(backend, "MONITORING_BACKEND_UNSPECIFIED", "CLOUD_MONITORING", "PROMETHEUS")
	}
}
