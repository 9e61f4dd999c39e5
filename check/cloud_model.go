package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct"
)

// directClouds gives the block of the provider's settings behind each of its types that calls a cloud.
var directClouds = map[string]string{
	direct.AzureResource: "azure", direct.AzureLookup: "azure",
	direct.HubMembership: "google", direct.HubIamPolicy: "google", direct.HubFeature: "google",
}

// isDirectCloud reports whether the library's own provider takes the block to a cloud. Such a block has an address and a body.
func (o *Object) isDirectCloud() bool { return directClouds[o.Type()] != "" }

// readDirectCloud makes the body the object's root or, for Azure, the properties in it.
func (o *Object) readDirectCloud() {
	body := o.block.Body["body"]
	o.native, o.prefix = false, []string{"body"}
	if o.block.Type != direct.AzureResource {
		o.root = o.top(body)
		return
	}
	if _, isObject := body.(map[string]any); isObject {
		body = merged(merged(body, o.apart(direct.SecretValues)), o.apart(direct.KeyVaultValues))
	}
	o.prefix, o.root = []string{"body", "properties"}, o.top(o.top(body).member("properties").raw)
	resourceType, _ := o.body().member("type").given()
	if kind, ours := strings.CutPrefix(resourceType, armNamespace); ours {
		o.arm = kind
	}
}

// apart gives the secrets that an attribute holds by JSON pointer, each in its place in the body.
func (o *Object) apart(attribute string) any {
	var tree any = map[string]any{}
	objects, _ := o.block.Body[attribute].(map[string]any)
	for _, pointer := range slices.Sorted(maps.Keys(objects)) {
		part := objects[pointer]
		if part == nil {
			continue
		}
		if references, ok := part.(map[string]any); ok && attribute == direct.KeyVaultValues {
			secrets := map[string]any{}
			for key := range references {
				secrets[key] = Unknown{}
			}
			part = secrets
		}
		for _, key := range slices.Backward(direct.Steps("/" + strings.TrimPrefix(pointer, "/"))) {
			part = map[string]any{key: part}
		}
		tree = merged(tree, part)
	}
	return tree
}

// spelt gives a field by the name that azurerm or google has for it, or else by the REST API's.
func (v value) spelt(terraform, rest string) value {
	if v.o.native {
		return v.member(terraform)
	}
	return v.member(rest)
}

// part gives a part of a cloud resource's address, by the name that azurerm or google has for it, or else by ours.
func (o *Object) part(terraform, ours string) value {
	if o.isDirectCloud() {
		return o.body().member("address").member(ours)
	}
	return o.body().member(terraform)
}

// providerName is that of the block's provider, with any alias.
func (o *Object) providerName() string {
	named, _ := o.block.Body["provider"].(string)
	implied, _, _ := strings.Cut(o.block.Type, "_")
	return cmp.Or(named, implied)
}

// providerSetting gives a setting of the cloud that the block's provider calls. It is absent if we lack that provider.
func (o *Object) providerSetting(key string) term {
	settings := (&Object{}).top(o.block.Provider)
	if provider := o.stack.find("provider." + o.providerName()); provider != nil {
		settings = provider.body()
	}
	if cloud := directClouds[o.block.Type]; cloud != "" {
		settings = settings.member(cloud)
	}
	return settings.member(key).term()
}

// account identifies the subscription or the project that the block's provider works in.
// It is empty where a default provider leaves that to the environment, which all of them share.
func (o *Object) account(key string) string {
	setting, name := o.providerSetting(key), o.providerName()
	if id, _ := o.identity(setting); id != "" || setting.known && slices.Contains([]string{"azurerm", "google", direct.Name}, name) {
		return id
	}
	return "\x00" + name
}
