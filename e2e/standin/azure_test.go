package standin

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"github.com/Azure/azure-sdk-for-go/sdk/security/keyvault/azsecrets"
)

const (
	group       = "/subscriptions/" + Subscription + "/resourceGroups/rg"
	onAks       = group + "/providers/Microsoft.ContainerService/managedClusters/c/providers/" + namespace
	onArc       = group + "/providers/Microsoft.Kubernetes/connectedClusters/c/providers/" + namespace
	anExtension = onAks + "/extensions/e?api-version=2023-05-01"
	aFlux       = onAks + "/fluxConfigurations/f?api-version="
	aScope      = group + "/providers/" + namespace + "/privateLinkScopes/s?api-version=2022-04-02-preview"
	aDeployment = group + "/providers/Microsoft.Resources/deployments/d?api-version=2020-06-01"
)

func deploymentOf(mode, properties string) string {
	return fmt.Sprintf(`{"properties":{"mode":%q,"template":{
		"$schema":"https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#","contentVersion":"1.0.0.0",
		"resources":[{"type":"%s/extensions","apiVersion":"2023-05-01","name":"e","scope":"Microsoft.ContainerService/managedClusters/c","properties":%s}]}}}`,
		mode, namespace, properties)
}

func TestAzureRefusesWhatTheSpecsLack(t *testing.T) {
	const arcExtension = onArc + "/extensions/e?api-version=2024-11-01"
	assertRefusals(t, Start(t), []attempt{
		{"PUT", anExtension, `{"properties":{"version":"1","autoUpgradeMinorVersion":false}}`, ""},
		{"PUT", anExtension, "", "properties is required"},
		{"PUT", anExtension, `{"properties":{"version":"1"}}`, "needs autoUpgradeMinorVersion"},
		{"PUT", anExtension, `{"properties":{"versions":"1"}}`, `no field "versions"`},
		{"PUT", anExtension, `{"properties":{"version":1}}`, "must be a string"},
		{"PUT", anExtension, `{"properties":{},"plan":{"name":"n","product":"p"}}`, "publisher is required"},
		{"PUT", anExtension, `{"properties":{},"plan":{"name":"n","product":"p","publisher":"p"}}`, "plan cannot change"},
		{"PUT", anExtension, `{"properties":{},"identity":{"type":"SystemAssigned"}}`, "identity.type cannot change"},
		{"PUT", anExtension, `{"properties":{"extensionType":"x"}}`, "extensionType cannot change"},
		{"PUT", anExtension, `{"properties":{"scope":{"namespace":{}}}}`, "scope cannot change"},
		{"PATCH", anExtension, `{"properties":{"extensionType":"x"}}`, `no field "extensionType"`},
		{"PUT", arcExtension, `{"properties":{},"identity":{"type":"SystemAssigned"}}`, ""},
		{"PUT", aFlux + "2025-04-01", `{"properties":{"gitRepository":{"provider":"Azure"}}}`, ""},
		{"PUT", aFlux + "2023-05-01", `{"properties":{"gitRepository":{"provider":"Azure"}}}`, `no field "provider"`},
		{"PUT", aFlux + "2023-05-01", `{"properties":{"ociRepository":{}}}`, `no field "ociRepository"`},
		{"PUT", aFlux + "2023-05-01", `{"properties":{"namespace":"other"}}`, "cannot change"},
		{"PATCH", aFlux + "2023-05-01", `{"properties":{"scope":"cluster"}}`, `no field "scope"`},
		{"PUT", aFlux + "2019-01-01", `{"properties":{}}`, "no API version"},
		{"PATCH", aScope, `{"location":"x"}`, `no field "location"`},
		{"DELETE", aScope + "&forceDelete=true", "", "no query parameter"},
		{"GET", onAks + "/widgets/w?api-version=2023-05-01", "", "no such route"},
		{"PUT", aDeployment, deploymentOf("Incremental", `{"releaseTrain":"[[1]"}`), ""},
		{"PUT", aDeployment, deploymentOf("Incremental", `{"releaseTrain":"[1]"}`), "in the expression"},
		{"PUT", aDeployment, deploymentOf("Incremental", `{"release":"x"}`), `no field "release"`},
		{"PUT", aDeployment, deploymentOf("Incremental", `{"configurationSettings":{"copy":"x"}}`), "starts a loop"},
		{"PUT", aDeployment, deploymentOf("Complete", `{}`), "mode must be"},
	})
}

func TestAzureAnswers(t *testing.T) {
	s := Start(t)
	expect(t, s, "PUT", anExtension, `{"properties":{"configurationSettings":{"a":"1","b":"2"},"configurationProtectedSettings":{"k":"v"}}}`)
	if got := At(s.Requests()[0].Body, "properties", "configurationProtectedSettings", "k"); got != "v" {
		t.Errorf("the recorded request holds %v", got)
	}
	expect(t, s, "PATCH", anExtension, `{"properties":{"configurationSettings":{"a":null}}}`)
	expect(t, s, "GET", anExtension, "", "properties.configurationSettings", `{"b":"2"}`, "properties.configurationProtectedSettings", "null",
		"properties.releaseTrain", `"Stable"`, "properties.scope.cluster.releaseNamespace", `"e-system"`, "systemData.createdByType", `"Application"`)

	expect(t, s, "PUT", aFlux+"2025-04-01", `{"properties":{"sourceKind":"OCIRepository","ociRepository":{"tlsConfig":{"privateKey":"k"}},"kustomizations":{"k":{}}}}`)
	expect(t, s, "GET", aFlux+"2025-04-01", "", "properties.ociRepository.tlsConfig", "{}", "properties.ociRepository.timeoutInSeconds", "600",
		"properties.kustomizations.k.name", `"k"`)
	expect(t, s, "GET", aFlux+"2023-05-01", "", "properties.ociRepository", "null", "properties.namespace", `"default"`)

	expect(t, s, "PUT", aScope, `{"location":"l","tags":{"a":"1"},"properties":{"clusterResourceId":"c"}}`, "properties.provisioningState", `"Succeeded"`)
	expect(t, s, "PATCH", aScope, `{"tags":{"b":"2"}}`, "tags", `{"b":"2"}`)
	expect(t, s, "GET", group+"?api-version=2021-04-01", "", "location", strconv.Quote(Location))
}

func TestAzureOperations(t *testing.T) {
	s := Start(t)
	const state, failed = "properties.provisioningState", `{"code":"Broken","message":"no"}`
	s.Inject(Fault{Method: "PUT", Polls: 1, Fails: true, Code: "Broken", Message: "no"})
	poll := textAt(expect(t, s, "PUT", anExtension, `{"properties":{}}`, "body."+state, `"Creating"`), "poll")
	s.Inject(Fault{IDSuffix: "/operations/", Status: 503})
	expect(t, s, "GET", poll, "", "error.code", `"ServiceUnavailable"`)
	expect(t, s, "GET", poll, "", "status", `"InProgress"`)
	expect(t, s, "GET", poll, "", "status", `"Failed"`, "error", failed)
	expect(t, s, "GET", anExtension, "", state, `"Failed"`, "properties.errorInfo", failed)

	poll = textAt(expect(t, s, "PUT", anExtension, `{"properties":{}}`), "poll")
	expect(t, s, "GET", poll, "", "status", `"Succeeded"`)
	expect(t, s, "GET", anExtension, "", state, `"Succeeded"`, "properties.errorInfo", "null")

	s.Inject(Fault{Method: "DELETE", Polls: 100, Times: 2})
	expect(t, s, "DELETE", anExtension, "")
	expect(t, s, "GET", anExtension, "", state, `"Deleting"`)
	expect(t, s, "DELETE", anExtension+"&forceDelete=true", "", "poll", "null")
	expect(t, s, "GET", anExtension, "", "error.code", `"NotFound"`)
}

func TestFailedDeploymentsStay(t *testing.T) {
	for _, c := range []struct {
		Fault
		code, resourceState string
	}{
		{Fault{IDSuffix: "/deployments/d", Fails: true, Code: "Broken"}, `"Broken"`, "null"},
		{Fault{IDSuffix: "/extensions/e", Status: 409}, `"DeploymentFailed"`, "null"},
		{Fault{IDSuffix: "/extensions/e", Fails: true}, `"DeploymentFailed"`, `"Failed"`},
	} {
		s := Start(t)
		s.Inject(c.Fault)
		poll := textAt(expect(t, s, "PUT", aDeployment, deploymentOf("Incremental", "{}")), "poll")
		expect(t, s, "GET", poll, "", "status", `"Failed"`, "error.code", c.code)
		expect(t, s, "GET", aDeployment, "", "properties.provisioningState", `"Failed"`, "properties.error.code", c.code, "properties.outputResources", "null")
		expect(t, s, "GET", anExtension, "", "properties.provisioningState", c.resourceState)
	}
}

func TestKeyVaultThroughAzuresClients(t *testing.T) {
	s := Start(t)
	const vault = group + "/providers/Microsoft.KeyVault/vaults/v"
	s.SetSecret(vault, "key/1", "old")
	s.SetSecret(vault, "key/2", "new")
	s.SetSecret(vault+"2", "other", "x")
	expect(t, s, "GET", vault+"3?api-version=2023-07-01", "", "error.code", `"NotFound"`)
	uri := textAt(expect(t, s, "GET", vault+"?api-version=2023-07-01", ""), "properties", "vaultUri")

	options := azcore.ClientOptions{Transport: s.azure.Client(), Cloud: cloud.Configuration{ActiveDirectoryAuthorityHost: s.azure.URL}}
	for _, c := range []struct{ password, name, version, want string }{
		{clientSecret, "key", "", "new"},
		{clientSecret, "key", "1", "old"},
		{clientSecret, "other", "", "SecretNotFound"},
		{"wrong", "key", "", "invalid_client"},
	} {
		credential, err := azidentity.NewClientSecretCredential(tenant, client, c.password,
			&azidentity.ClientSecretCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
		if err != nil {
			t.Fatal(err)
		}
		secrets, err := azsecrets.NewClient(uri, credential, &azsecrets.ClientOptions{ClientOptions: options, DisableChallengeResourceVerification: true})
		if err != nil {
			t.Fatal(err)
		}
		secret, err := secrets.GetSecret(t.Context(), c.name, c.version, nil)
		if err == nil && *secret.Value != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gives %+v, %v", c, secret, err)
		}
	}
}
