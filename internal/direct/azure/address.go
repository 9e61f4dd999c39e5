package azure

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

const (
	subscription  = "subscriptionId"
	resourceGroup = "resourceGroupName"
)

// form gives the segments of an ID. A part of the address stands in braces.
func (k *kind) form() []string {
	form := "/subscriptions/{" + subscription + "}/resourceGroups/{" + resourceGroup + "}"
	if k.onCluster {
		form += "/providers/{clusterRp}/{clusterResourceName}/{clusterName}"
	}
	return strings.Split(form+"/providers/"+namespace+"/"+strings.Replace(k.name, "/", "/{scopeName}/", 1)+"/{name}", "/")
}

func partIn(segment string) (key string, isPart bool) {
	return strings.Trim(segment, "{}"), strings.HasPrefix(segment, "{")
}

// id checks that each part stays one segment, so that no name can lead to another resource.
func (k *kind) id(parts map[string]string) (string, error) {
	segments, unused := k.form(), maps.Clone(parts)
	for i, segment := range segments {
		if key, ok := partIn(segment); ok {
			if segments[i] = parts[key]; strings.Trim(parts[key], ".") == "" || strings.Contains(parts[key], "/") {
				return "", fmt.Errorf("%s must be a name with no slash, and is %q", key, parts[key])
			}
			delete(unused, key)
		}
	}
	if len(unused) > 0 {
		return "", fmt.Errorf("the address of this type has no %s", strings.Join(slices.Sorted(maps.Keys(unused)), ", "))
	}
	return strings.Join(segments, "/"), nil
}

// parts gives nil for the ID of another type.
func (k *kind) parts(id string) map[string]string {
	parts := map[string]string{}
	if !slices.EqualFunc(k.form(), strings.Split(id, "/"), func(segment, given string) bool {
		key, ok := partIn(segment)
		if ok {
			parts[key] = given
		}
		return ok || strings.EqualFold(segment, given)
	}) {
		return nil
	}
	return parts
}

func (s resources) Locate(r cloud.Resource) (id string, parts map[string]string, err error) {
	k := kindOf(fields.Text(r.Options, "type"))
	switch {
	case k == nil:
		return "", nil, fmt.Errorf("%q is none of the types of %s that the provider knows", r.Options["type"], namespace)
	case r.Address[subscription] != "":
		parts = r.Address
	case s.settings == nil:
		return "", nil, cloud.ErrUnknown
	case s.settings.SubscriptionID == "":
		return "", nil, errors.New("the provider's settings name no subscription; set Azure.SubscriptionId, or ARM_SUBSCRIPTION_ID")
	default:
		parts = map[string]string{}
		maps.Copy(parts, r.Address)
		parts[subscription] = s.settings.SubscriptionID
	}
	id, err = k.id(parts)
	return id, parts, err
}

func (resources) Parse(id string) (r cloud.Resource, err error) {
	for _, k := range kinds {
		if r.Address = k.parts(id); r.Address != nil {
			r.Options = cloud.Object{"type": namespace + "/" + k.name}
			r.ID, err = k.id(r.Address)
			return r, err
		}
	}
	return r, fmt.Errorf("%q is not the ID of a resource of %s, such as %s", id, namespace, strings.Join(kinds[0].form(), "/"))
}

// Moved reads a deployment as package arm writes it: the address is in its tags, and the type in its outputs.
func (s resources) Moved(terraformType string, state cloud.Object) string {
	outputs, _ := cloud.Decode([]byte(cmp.Or(fields.Text(state, "output_content"), "{}")))
	k, deployment := kindOf(fields.Text(outputs, "type", "value")), strings.Split(fields.Text(state, "id"), "/")
	if terraformType != "azurerm_resource_group_template_deployment" || k == nil || len(deployment) < 3 {
		return ""
	}
	parts := map[string]string{subscription: deployment[2], resourceGroup: fields.Text(state, "resource_group_name")}
	for _, segment := range k.form() {
		if key, ok := partIn(segment); ok && parts[key] == "" {
			parts[key] = fields.Text(state, "tags", key)
		}
	}
	id, _ := k.id(parts)
	return id
}
