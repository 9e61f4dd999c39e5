package check

import (
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/kube"
	"github.com/fleetcdk/fleetcdk/internal/ruleid"
)

var (
	ruleAzureConflict = define(ruleid.AzureConflict, Error,
		"Settings exclude or need each other: a version and a release train on AKS, both namespaces, two sources, half a credential.")
	ruleAzureValue   = define("azure/invalid-value", Error, "azurerm refuses a name, a cluster ID, a URL, a choice or text that is not base64.")
	ruleAzureIgnored = define("azure/ignored-setting", Warning, "A key is in both settings maps, or a release train stands beside a version in an ARM extension on AKS.")
	ruleSubscription = define("azure/subscription", Warning,
		"An Arc cluster's ID has another subscription than azurerm, which uses its own; or azurerm names a subscription and the fleetcdk provider does not.")
)

func (o *Object) checkAzure() {
	kind := o.azureKind()
	if kind != "" && o.native {
		o.checkClusterID()
	}
	if o.template != nil {
		o.checkTemplate()
	}
	if directClouds[o.Type()] == "azure" {
		o.checkOwnSubscription()
	}
	switch kind {
	case azureFlux:
		o.checkFlux()
	case azureAddOn:
		o.checkExtension()
	}
}

// checkOwnSubscription finds a resource that may have been meant for azurerm's subscription, and would take the environment's.
func (o *Object) checkOwnSubscription() {
	azurerm, ours := o.stack.find("provider.azurerm"), o.providerSetting("subscription_id")
	if azurerm == nil || o.providerName() != direct.Name || !ours.known || ours.text != "" {
		return
	}
	if theirs := azurerm.body().member("subscription_id").term(); !theirs.known || theirs.text != "" {
		o.body().member("address").report(ruleSubscription, "the fleetcdk provider deploys this in the subscription of ARM_SUBSCRIPTION_ID, "+
			"whichever azurerm's block names; set its azure.subscription_id")
	}
}

func (o *Object) checkClusterID() {
	v, want := o.root.member("cluster_id"), "Microsoft.ContainerService/"+aksClusters
	if o.isOn(arcClusters) {
		want = "Microsoft.Kubernetes/" + arcClusters
		if written, used := o.clusterSubscription(), o.providerSetting("subscription_id"); written != "" && used.known && used.text != "" && !strings.EqualFold(written, used.text) {
			v.report(ruleSubscription, "azurerm looks for this cluster in its provider's subscription, which is not the ID's; use a provider with the ID's subscription")
		}
	}
	if id, known := v.given(); known && !kube.Pattern(`(?i)^/?subscriptions/[^/]+/resourceGroups/[^/]+/providers/`+want+`/[^/]+/?$`).MatchString(id) {
		v.report(ruleAzureValue, "this resource needs an ID of the form /subscriptions/ID/resourceGroups/GROUP/providers/%s/NAME", want)
	}
}

func (o *Object) checkExtension() {
	root := o.root
	version, train := root.member("version"), root.spelt("release_train", "releaseTrain")
	if o.native {
		if o.isOn(aksClusters) {
			checkExclusive(root, "version", "release_train")
		}
		checkExclusive(root, "release_namespace", "target_namespace")
	} else {
		checkExclusive(root.member("scope"), "cluster", "namespace")
		if upgrade := root.member("autoUpgradeMinorVersion"); version.filled() && upgrade.flag() == Yes {
			upgrade.report(ruleAzureConflict, "an extension with a version cannot upgrade itself; remove one of the two")
		} else if version.filled() && train.filled() && o.isOn(aksClusters) {
			train.report(ruleAzureIgnored, "a release train steers automatic upgrades, which a version switches off; remove one of the two")
		}
	}
	plain := root.spelt("configuration_settings", "configurationSettings")
	for key, v := range root.spelt("configuration_protected_settings", "configurationProtectedSettings").entries() {
		if _, isMap := plain.fields(); isMap && key.known && !plain.member(v.key).absent() {
			v.report(ruleAzureIgnored, "this key is among the plain settings too, and only one value can win; remove it there")
		}
	}
}

// checkExclusive reports the second of the fields that is set.
func checkExclusive(parent value, keys ...string) {
	first := ""
	for _, key := range keys {
		if v := parent.member(key); v.filled() && first != "" {
			v.report(ruleAzureConflict, "%s and %s exclude each other; remove one", first, key)
			return
		} else if v.filled() {
			first = key
		}
	}
}

func checkExactlyOne(parent value, keys ...string) {
	checkExclusive(parent, keys...)
	if parent.filled() && !slices.ContainsFunc(keys, func(key string) bool { return !parent.member(key).empty() }) {
		parent.report(ruleAzureConflict, "set one of %s", joined(keys, "or"))
	}
}

func checkNeeds(parent value, key, needed string) {
	if v := parent.member(key); v.filled() && parent.member(needed).empty() {
		v.report(ruleAzureConflict, "this needs %s too", needed)
	}
}
