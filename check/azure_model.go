package check

import (
	"encoding/json"
	"strings"
)

const (
	armDeployment = "azurerm_resource_group_template_deployment"
	armNamespace  = "Microsoft.KubernetesConfiguration/"
	azureFlux     = "fluxConfigurations"
	azureAddOn    = "extensions"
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

// readARM makes the properties of a deployment's one resource the object's root.
func (o *Object) readARM() {
	var template struct {
		Resources []struct {
			Type       string
			Properties map[string]any
		}
	}
	content, _ := o.root.member("template_content").given()
	if json.Unmarshal([]byte(content), &template) != nil || len(template.Resources) != 1 {
		return
	}
	if kind, ours := strings.CutPrefix(template.Resources[0].Type, armNamespace); ours && kind != "" {
		o.arm, o.native, o.templates, o.prefix = kind, false, false, []string{"template_content"}
		o.root = o.top(template.Resources[0].Properties)
	}
}

// armText reads a string of an ARM template, where brackets hold an expression.
func armText(s string) any {
	switch {
	case !strings.HasPrefix(s, "[") || !strings.HasSuffix(s, "]"):
		return s
	case strings.HasPrefix(s, "[["):
		return s[1:]
	}
	return expression("")
}

// azure gives a field by azurerm's name for it, or ARM's.
func (v value) azure(terraform, arm string) value {
	if v.o.native {
		return v.member(terraform)
	}
	return v.member(arm)
}

// azureCluster identifies the cluster of an extension or a Flux configuration, less its subscription.
func (o *Object) azureCluster() (string, bool) {
	if o.native {
		id := o.root.member("cluster_id").term()
		if parts := strings.Split(strings.ToLower(id.text), "/"); id.known && len(parts) == 9 {
			return parts[4] + "/" + parts[7] + "/" + parts[8], true
		}
		key, ok := o.identity(id)
		return key, ok && key != ""
	}
	body := o.body()
	var parts []string
	for _, v := range []value{body.member("resource_group_name"), body.member("tags").member("clusterResourceName"), body.member("tags").member("clusterName")} {
		part, ok := o.identity(v.term())
		if !ok || part == "" {
			return "", false
		}
		parts = append(parts, strings.ToLower(part))
	}
	return strings.Join(parts, "/"), true
}

func (o *Object) azureName() term {
	if o.native {
		return o.root.member("name").term()
	}
	return o.body().member("tags").member("name").term()
}

func (o *Object) azureKey() (key [4]string, ok bool) {
	kind := o.azureKind()
	if kind == "" {
		return key, false
	}
	cluster, clusterOK := o.azureCluster()
	name, nameOK := o.identity(o.azureName())
	// An ID holds the subscription. A deployment is in that of its provider.
	subscription, _ := o.identity(o.body().member("cluster_id").term())
	provider, _ := o.block.Body["provider"].(string)
	if o.native {
		provider = ""
	}
	return [4]string{kind, strings.ToLower(subscription) + provider, cluster, name}, clusterOK && nameOK && name != ""
}
