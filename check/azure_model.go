package check

import (
	"encoding/json"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/kube"
)

const (
	armDeployment = "azurerm_resource_group_template_deployment"
	armNamespace  = "Microsoft.KubernetesConfiguration/"
	azureFlux     = "fluxConfigurations"
	azureAddOn    = "extensions"
	aksClusters   = "managedClusters"
	arcClusters   = "connectedClusters"
)

// azureKinds gives the ARM type that a resource of azurerm makes.
var azureKinds = map[string]string{
	"azurerm_kubernetes_flux_configuration": azureFlux, "azurerm_arc_kubernetes_flux_configuration": azureFlux,
	"azurerm_kubernetes_cluster_extension": azureAddOn, "azurerm_arc_kubernetes_cluster_extension": azureAddOn,
}

func (o *Object) azureKind() string {
	if o.arm != "" || !o.isResource() {
		return o.arm
	}
	return azureKinds[o.block.Type]
}

// armTemplate is what a deployment sends for its one resource.
type armTemplate struct {
	resource map[string]any
	// values is the parameter in which package arm passes tokens. Only a plan has it.
	values map[string]any
}

// readARM makes the properties of a deployment's one resource the object's root.
func (o *Object) readARM() {
	var template struct{ Resources []map[string]any }
	content, _ := o.root.member("template_content").given()
	if json.Unmarshal([]byte(content), &template) != nil || len(template.Resources) != 1 {
		return
	}
	resource := template.Resources[0]
	kind, ours := strings.CutPrefix(termOf(resource["type"]).text, armNamespace)
	if !ours || kind == "" {
		return
	}
	o.template = &armTemplate{resource: resource}
	var parameters struct {
		Values struct{ Value map[string]any }
	}
	if content, _ := o.block.Body["parameters_content"].(string); o.block.Planned && json.Unmarshal([]byte(content), &parameters) == nil {
		o.template.values = parameters.Values.Value
	}
	o.arm, o.native, o.templates, o.prefix = kind, false, false, []string{"template_content"}
	o.root = o.top(resource["properties"])
}

// text reads a string of the template, where brackets hold an expression.
func (t *armTemplate) text(s string) any {
	switch {
	case !strings.HasPrefix(s, "[") || !strings.HasSuffix(s, "]"):
		return s
	case strings.HasPrefix(s, "[["):
		return s[1:]
	}
	if text, ok := t.values[strings.TrimPrefix(s[:len(s)-1], "[parameters('values').")].(string); ok {
		return text
	}
	return expression("")
}

// armPart gives a part of the address of what is not one of azurerm's own resources. A deployment has most among its tags.
func (o *Object) armPart(key string) term {
	if o.template != nil && key != "resourceGroupName" {
		return o.body().member("tags").member(key).term()
	}
	return o.part("resource_group_name", key).term()
}

// armPath identifies what some parts of the address lead to.
func (o *Object) armPath(keys ...string) (string, bool) {
	var parts []string
	for _, key := range keys {
		part, ok := o.identity(o.armPart(key))
		if !ok || part == "" {
			return "", false
		}
		parts = append(parts, strings.ToLower(part))
	}
	return strings.Join(parts, "/"), true
}

// isOn reports whether the resource's cluster is certainly of a type.
func (o *Object) isOn(clusters string) bool {
	if o.native {
		return strings.HasPrefix(o.block.Type, "azurerm_arc_") == (clusters == arcClusters)
	}
	return strings.EqualFold(o.armPart("clusterResourceName").text, clusters)
}

// azureCluster identifies the cluster of an extension or a Flux configuration, less its subscription.
func (o *Object) azureCluster() (string, bool) {
	if !o.native {
		return o.armPath("resourceGroupName", "clusterResourceName", "clusterName")
	}
	id := o.root.member("cluster_id").term()
	if parts := strings.Split(strings.ToLower(strings.Trim(id.text, "/")), "/"); id.known && len(parts) == 8 {
		return parts[3] + "/" + parts[6] + "/" + parts[7], true
	}
	key, ok := o.identity(id)
	return key, ok && key != ""
}

// clusterSubscription gives the subscription that cluster_id spells out, or "".
func (o *Object) clusterSubscription() string {
	if match := kube.Pattern(`(?i)^/?subscriptions/([\w-]+)/`).FindStringSubmatch(o.root.member("cluster_id").term().text); match != nil {
		return match[1]
	}
	return ""
}

func (o *Object) azureName() term {
	if o.native {
		return o.root.member("name").term()
	}
	return o.armPart("name")
}

func (o *Object) azureKey() (key [4]string, ok bool) {
	kind := o.azureKind()
	var parent string
	switch kind {
	case "":
		return key, false
	case "privateLinkScopes":
		parent, ok = o.armPath("resourceGroupName")
	case "privateLinkScopes/privateEndpointConnections":
		parent, ok = o.armPath("resourceGroupName", "scopeName")
	default:
		parent, ok = o.azureCluster()
	}
	// Only azurerm's resources for AKS take the subscription from the cluster's ID.
	subscription := o.account("subscription_id")
	if o.native && o.isOn(aksClusters) {
		subscription = o.clusterSubscription()
	}
	name, nameOK := o.identity(o.azureName())
	return [4]string{kind, strings.ToLower(subscription), parent, name}, ok && nameOK && name != ""
}
