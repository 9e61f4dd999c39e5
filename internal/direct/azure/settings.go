// Package azure is the provider's client of Microsoft.KubernetesConfiguration. Azure's own libraries sign in, retry and poll.
package azure

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	clouds "github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

// Settings are the provider's attribute azure.
type Settings struct {
	SubscriptionID            string `json:"subscription_id"`
	TenantID                  string `json:"tenant_id"`
	ClientID                  string `json:"client_id"`
	ClientSecret              string `json:"client_secret"`
	ClientCertificate         string `json:"client_certificate"`
	ClientCertificatePassword string `json:"client_certificate_password"`
	Environment               string `json:"environment"`
	Endpoint                  string `json:"endpoint"`
}

// Client signs in when it is first used.
type Client struct {
	settings *Settings
	connect  func() (*connection, error)
}

// New takes nil for settings that are not known yet.
func New(settings *Settings) *Client {
	if settings == nil {
		return &Client{connect: func() (*connection, error) { return nil, cloud.ErrUnknown }}
	}
	s := settings.withEnvironment()
	return &Client{&s, sync.OnceValues(func() (*connection, error) {
		if settings.ClientID != "" && s.ClientSecret+s.ClientCertificate == "" {
			return nil, errors.New("ClientId needs a ClientSecret or a ClientCertificate; for a managed or workload identity, set AZURE_CLIENT_ID instead")
		}
		return s.connection()
	})}
}

// withEnvironment fills what is unset from azurerm's variables. A secret or a certificate that is set rules the other's variable out.
func (s Settings) withEnvironment() Settings {
	variables := map[string]*string{
		"ARM_SUBSCRIPTION_ID": &s.SubscriptionID, "ARM_TENANT_ID": &s.TenantID, "ARM_CLIENT_ID": &s.ClientID, "ARM_ENVIRONMENT": &s.Environment,
		"ARM_CLIENT_CERTIFICATE_PASSWORD": &s.ClientCertificatePassword, "FLEETCDK_AZURE_ENDPOINT": &s.Endpoint,
	}
	if s.ClientSecret+s.ClientCertificate == "" {
		variables["ARM_CLIENT_SECRET"], variables["ARM_CLIENT_CERTIFICATE"] = &s.ClientSecret, &s.ClientCertificate
	}
	for variable, setting := range variables {
		*setting = cmp.Or(*setting, os.Getenv(variable))
	}
	return s
}

var environments = map[string]*clouds.Configuration{"public": &clouds.AzurePublic, "usgovernment": &clouds.AzureGovernment, "china": &clouds.AzureChina}

func (s Settings) connection() (*connection, error) {
	environment := environments[strings.ToLower(cmp.Or(s.Environment, "public"))]
	if environment == nil {
		return nil, fmt.Errorf(`the environment %q is none of "public", "usgovernment" and "china"`, s.Environment)
	}
	c := &connection{options: azcore.ClientOptions{Cloud: *environment}, isCustom: s.Endpoint != ""}
	if c.isCustom {
		authority := os.Getenv("AZURE_AUTHORITY_HOST")
		if authority == "" {
			return nil, errors.New("an Endpoint needs the variable AZURE_AUTHORITY_HOST, the URL at which its cloud signs in")
		}
		c.options.Cloud = clouds.Configuration{ActiveDirectoryAuthorityHost: authority, Services: map[clouds.ServiceName]clouds.ServiceConfiguration{
			clouds.ResourceManager: {Endpoint: s.Endpoint, Audience: s.Endpoint},
		}}
	}
	var err error
	if c.credential, err = s.credential(c); err != nil {
		return nil, err
	}
	options := &arm.ClientOptions{ClientOptions: c.options}
	// To the library's own statuses this adds the conflict that Azure answers while another operation is under way.
	options.Retry.MaxRetries, options.Retry.StatusCodes = 6, []int{
		http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests,
		http.StatusInternalServerError, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	}
	c.arm, err = arm.NewClient(direct.Name, "v1.0.0", c.credential, options)
	return c, err
}

func (s Settings) credential(c *connection) (azcore.TokenCredential, error) {
	switch {
	case s.ClientCertificate != "":
		data, err := base64.StdEncoding.DecodeString(s.ClientCertificate)
		if err != nil {
			return nil, errors.New("the client certificate is not in base64")
		}
		certificates, key, err := azidentity.ParseCertificates(data, []byte(s.ClientCertificatePassword))
		if err != nil {
			return nil, fmt.Errorf("reading the client certificate: %w", err)
		}
		return azidentity.NewClientCertificateCredential(s.TenantID, s.ClientID, certificates, key,
			&azidentity.ClientCertificateCredentialOptions{ClientOptions: c.options, DisableInstanceDiscovery: c.isCustom})
	case s.ClientSecret != "":
		return azidentity.NewClientSecretCredential(s.TenantID, s.ClientID, s.ClientSecret,
			&azidentity.ClientSecretCredentialOptions{ClientOptions: c.options, DisableInstanceDiscovery: c.isCustom})
	}
	return azidentity.NewDefaultAzureCredential(
		&azidentity.DefaultAzureCredentialOptions{ClientOptions: c.options, DisableInstanceDiscovery: c.isCustom, TenantID: s.TenantID})
}
