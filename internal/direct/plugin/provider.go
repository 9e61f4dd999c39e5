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
	"github.com/fleetcdk/fleetcdk/internal/direct/cluster"
)

const defaultPatience = 30 * time.Second

// session is one provider block, for one plan or one apply. Terraform starts a process for each.
type session struct {
	client *cluster.Client
	// refreshed holds, by cluster.Ref, the live objects that this process has refreshed. An apply refreshes none.
	refreshed sync.Map
	// changing holds, as Kind.group, the kinds whose CRDs this run changes.
	changing sync.Map
	// creating holds a *sync.Mutex for each cluster.Ref.
	creating sync.Map
	// applying is set once an object is being created. Terraform then plans each new one only to create it next.
	applying atomic.Bool
}

// New gives the provider.
func New() provider.Provider { return &session{client: cluster.New(nil, defaultPatience)} }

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
	}
}

func (s *session) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	if !req.Config.Raw.IsFullyKnown() {
		s.client = cluster.New(nil, defaultPatience)
		return
	}
	var settings struct {
		cluster.Settings
		RetryFor string `json:"retry_for"`
	}
	decode(plain(req.Config.Raw), &settings)
	patience, err := duration(settings.RetryFor, defaultPatience)
	if err != nil {
		resp.Diagnostics.AddError("Bad retry_for", err.Error())
	}
	s.client = cluster.New(&settings.Settings, patience)
}

func (s *session) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return &held{session: s} },
		func() resource.Resource { return &held{session: s, patch: true} },
	}
}

func (s *session) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{
		func() datasource.DataSource { return lookup{session: s} },
		func() datasource.DataSource { return lookup{session: s, many: true} },
	}
}
