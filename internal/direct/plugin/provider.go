// Package plugin is the provider as Terraform sees it: its settings, resources and data sources.
//
// No diagnostic names an attribute, because Terraform would print that attribute's source, with any secret in it.
package plugin

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/fleetcdk/fleetcdk/internal/direct"
	"github.com/fleetcdk/fleetcdk/internal/direct/azure"
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
	"github.com/fleetcdk/fleetcdk/internal/direct/hub"
)

const defaultPatience = 30 * time.Second

// session is one provider block, for one plan or one apply. Terraform starts a process for each.
type session struct {
	client *cluster.Client
	azure  *azure.Client
	google *hub.Client
	// refreshed holds what this process has refreshed: live objects by cluster.Ref, and the IDs of cloud resources. An apply refreshes none.
	refreshed sync.Map
	// changing holds, as Kind.group, the kinds whose CRDs this run changes, and in lower case the IDs of the cloud resources that it writes.
	changing sync.Map
	// creating holds a *sync.Mutex for each cluster.Ref.
	creating sync.Map
	// applying is set once an object is being created. Terraform then plans each new one only to create it next.
	applying atomic.Bool
}

// New gives the provider.
func New() provider.Provider {
	return &session{client: cluster.New(nil, defaultPatience), azure: azure.New(nil), google: hub.New(nil)}
}

func (*session) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = direct.Name
}

func (*session) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	text := func(doc string) schema.Attribute { return schema.StringAttribute{Optional: true, Description: doc} }
	secret := func(doc string) schema.Attribute {
		return schema.StringAttribute{Optional: true, Sensitive: true, Description: doc}
	}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"config_path":              text("A kubeconfig file. Its variable is KUBE_CONFIG_PATH; KUBECONFIG is not read."),
		"config_paths":             schema.ListAttribute{Optional: true, ElementType: types.StringType, Description: "Kubeconfig files to merge, where no single one is set. Its variable is KUBE_CONFIG_PATHS."},
		"config_context":           text("The context, by default the file's current one. Its variable is KUBE_CTX."),
		"config_context_auth_info": text("A user in place of the context's. Its variable is KUBE_CTX_AUTH_INFO."),
		"config_context_cluster":   text("A cluster in place of the context's. Its variable is KUBE_CTX_CLUSTER."),
		"host":                     text("The API server's address, with https unless it has a scheme. Its variable is KUBE_HOST."),
		"insecure":                 schema.BoolAttribute{Optional: true, Description: "True trusts any certificate. Its variable is KUBE_INSECURE."},
		"tls_server_name":          text("The name to expect in the server's certificate. Its variable is KUBE_TLS_SERVER_NAME."),
		"cluster_ca_certificate":   text("The certificates to trust, as PEM. Its variable is KUBE_CLUSTER_CA_CERT_DATA."),
		"proxy_url":                text("An http, https or socks5 proxy. Its variable is KUBE_PROXY_URL."),
		"client_certificate":       text("The user's certificate, as PEM. Its variable is KUBE_CLIENT_CERT_DATA."),
		"client_key":               secret("The key of that certificate, as PEM. Its variable is KUBE_CLIENT_KEY_DATA."),
		"token":                    secret("A bearer token. Its variable is KUBE_TOKEN."),
		"username":                 text("For basic authentication. Its variable is KUBE_USER."),
		"password":                 secret("For basic authentication. Its variable is KUBE_PASSWORD."),
		"retry_for":                text(`How long a request is tried again, as a Go duration. It is "30s" unless set.`),
		"exec": schema.SingleNestedAttribute{Optional: true, Description: "A program that prints credentials, as in a kubeconfig.", Attributes: map[string]schema.Attribute{
			"api_version": schema.StringAttribute{Required: true, Description: `Such as "client.authentication.k8s.io/v1".`},
			"command":     schema.StringAttribute{Required: true},
			"args":        schema.ListAttribute{Optional: true, ElementType: types.StringType},
			"env":         schema.MapAttribute{Optional: true, ElementType: types.StringType},
		}},
		"azure": schema.SingleNestedAttribute{Optional: true, Description: "With no secret or certificate, Azure's own chain of credentials signs in.", Attributes: map[string]schema.Attribute{
			"subscription_id":             text("Its variable is ARM_SUBSCRIPTION_ID."),
			"tenant_id":                   text("Its variable is ARM_TENANT_ID."),
			"client_id":                   text("A service principal. Its variable is ARM_CLIENT_ID."),
			"client_secret":               secret("Its variable is ARM_CLIENT_SECRET."),
			"client_certificate":          secret("PKCS #12 or PEM, in base64. Its variable is ARM_CLIENT_CERTIFICATE."),
			"client_certificate_password": secret("Its variable is ARM_CLIENT_CERTIFICATE_PASSWORD."),
			"environment":                 text(`"public" unless it is "usgovernment" or "china". Its variable is ARM_ENVIRONMENT.`),
			"endpoint":                    text("Resource Manager's URL in any other cloud, which AZURE_AUTHORITY_HOST signs in to. Its variable is FLEETCDK_AZURE_ENDPOINT."),
		}},
		"google": schema.SingleNestedAttribute{Optional: true, Description: "With no key or token, Google's default credentials sign in.", Attributes: map[string]schema.Attribute{
			"project":                     text("For a construct that names none. Its variable is GOOGLE_PROJECT."),
			"credentials":                 secret("A key file's path, or its JSON. Its variable is GOOGLE_CREDENTIALS."),
			"access_token":                secret("Its variable is GOOGLE_OAUTH_ACCESS_TOKEN."),
			"impersonate_service_account": text("Its variable is GOOGLE_IMPERSONATE_SERVICE_ACCOUNT."),
			"billing_project":             text("The project whose quota is used. Its variable is GOOGLE_BILLING_PROJECT."),
			"endpoint":                    text("GKE Hub's URL. Its variable is GOOGLE_GKE_HUB_CUSTOM_ENDPOINT."),
		}},
	}
}

// Configure takes the cluster and each cloud by itself, so that one's settings may come from a resource of another.
func (s *session) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	config, _ := plain(req.Config.Raw).(map[string]any)
	s.azure, s.google = azure.New(ifKnown[azure.Settings](config["azure"])), hub.New(ifKnown[hub.Settings](config["google"]))
	delete(config, "azure")
	delete(config, "google")
	patience, err := duration(fields.Text(config, "retry_for"), defaultPatience)
	if err != nil {
		resp.Diagnostics.AddError("Bad retry_for", err.Error())
	}
	s.client = cluster.New(ifKnown[cluster.Settings](config), patience)
}

func ifKnown[Settings any](value any) *Settings {
	if hasUnknown(value) {
		return nil
	}
	settings := new(Settings)
	decode(value, settings)
	return settings
}

func (s *session) Resources(context.Context) []func() resource.Resource {
	all := []func() resource.Resource{
		func() resource.Resource { return &held{session: s} },
		func() resource.Resource { return &held{session: s, patch: true} },
	}
	for _, t := range cloudTypes {
		all = append(all, func() resource.Resource { return cloudResource{s, t} })
	}
	return all
}

func (s *session) DataSources(context.Context) []func() datasource.DataSource {
	all := []func() datasource.DataSource{
		func() datasource.DataSource { return lookup{session: s} },
		func() datasource.DataSource { return lookup{session: s, many: true} },
	}
	for _, t := range cloudTypes {
		if t.isDataSource {
			all = append(all, func() datasource.DataSource { return cloudLookup{cloudResource{s, t}} })
		}
	}
	return all
}
