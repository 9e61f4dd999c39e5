package hub

import (
	"encoding/base64"
	"maps"
	"strings"

	gkehub "google.golang.org/api/gkehub/v1"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

// googleSets holds the fields that Google may fill in. They are ours only while the body sets them.
var googleSets = []string{"externalId", "monitoringConfig"}

// notInputs holds what an endpoint and an authority have that is only read, or only written.
var notInputs = append([]string{
	"clusterMissing", "googleManaged", "kubernetesMetadata", "membershipCrManifest",
	"identityProvider", "workloadIdentityPool", "scopeTenancyIdentityProvider", "scopeTenancyWorkloadIdentityPool",
}, manifestLists...)

// membershipOf gives what v1 takes of a body.
func membershipOf(body cloud.Object) (*gkehub.Membership, error) {
	body = maps.Clone(body)
	delete(body, infrastructureType)
	membership := &gkehub.Membership{}
	return membership, fill(membership, body)
}

// Inputs of an import, which has no body yet, lack kubernetesResource. So one that the program sets is written, which fetches the manifests.
func (memberships) Inputs(r cloud.Resource, answer cloud.Object) cloud.Object {
	inputs := without(cloud.Object{"endpoint": answer["endpoint"], "authority": answer["authority"], infrastructureType: answer[infrastructureType]}, notInputs...)
	inputs["labels"] = answer["labels"]
	for _, name := range googleSets {
		if r.Body == nil || r.Body[name] != nil {
			inputs[name] = answer[name]
		}
	}
	if endpoint, ok := inputs["endpoint"].(cloud.Object); ok && (fields.Get(r.Body, resourcePath...) == nil || isBlank(endpoint["kubernetesResource"])) {
		delete(endpoint, "kubernetesResource")
	}
	if authority, ok := inputs["authority"].(cloud.Object); ok && authority["oidcJwks"] != nil {
		authority["oidcJwks"] = standardBase64(fields.Text(authority, "oidcJwks"))
	}
	maps.DeleteFunc(inputs, func(_ string, value any) bool {
		object, isObject := value.(cloud.Object)
		return value == nil || isObject && len(object) == 0
	})
	return inputs
}

// standardBase64 spells bytes as Google gives them back. It takes either alphabet, with or without padding.
func standardBase64(text string) string {
	data, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text))
	if err != nil {
		return text
	}
	return base64.StdEncoding.EncodeToString(data)
}

func (m memberships) Expected(r cloud.Resource) cloud.Object {
	want, _ := membershipOf(r.Body) // The write has reported any error.
	object := objectOf(want, asIs)
	if given := fields.Text(r.Body, infrastructureType); given != "" {
		object[infrastructureType] = given
	}
	return m.Inputs(r, object)
}

func (memberships) CreateOnly(cloud.Resource) []cloud.Field {
	all := []cloud.Field{
		{Path: []string{"endpoint", "onPremCluster", "adminCluster"}, Default: false},
		{Path: []string{"endpoint", "onPremCluster", "clusterType"}},
	}
	for _, kind := range clusterKinds {
		all = append(all, cloud.Field{Path: []string{"endpoint", kind, "resourceLink"}})
	}
	return all
}
