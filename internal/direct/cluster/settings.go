package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/mitchellh/go-homedir"
	"k8s.io/apimachinery/pkg/runtime/schema"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // A kubeconfig may name it.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// Settings say where a cluster is, and who signs in. They are the kubernetes provider's.
type Settings struct {
	ConfigPath            string   `json:"config_path"`
	ConfigPaths           []string `json:"config_paths"`
	ConfigContext         string   `json:"config_context"`
	ConfigContextAuthInfo string   `json:"config_context_auth_info"`
	ConfigContextCluster  string   `json:"config_context_cluster"`

	Host                 string `json:"host"`
	Insecure             *bool  `json:"insecure"`
	TLSServerName        string `json:"tls_server_name"`
	ClusterCACertificate string `json:"cluster_ca_certificate"`
	ProxyURL             string `json:"proxy_url"`

	ClientCertificate string `json:"client_certificate"`
	ClientKey         string `json:"client_key"`
	Token             string `json:"token"`
	Username          string `json:"username"`
	Password          string `json:"password"`
	Exec              *Exec  `json:"exec"`
}

// Exec is a program that prints credentials.
type Exec struct {
	APIVersion string            `json:"api_version"`
	Command    string            `json:"command"`
	Args       []string          `json:"args"`
	Env        map[string]string `json:"env"`
}

// withEnvironment fills what is unset from the kubernetes provider's variables.
func (s Settings) withEnvironment() (Settings, error) {
	for variable, setting := range map[string]*string{
		"KUBE_CTX": &s.ConfigContext, "KUBE_CTX_AUTH_INFO": &s.ConfigContextAuthInfo, "KUBE_CTX_CLUSTER": &s.ConfigContextCluster,
		"KUBE_HOST": &s.Host, "KUBE_TLS_SERVER_NAME": &s.TLSServerName, "KUBE_CLUSTER_CA_CERT_DATA": &s.ClusterCACertificate,
		"KUBE_PROXY_URL": &s.ProxyURL, "KUBE_CLIENT_CERT_DATA": &s.ClientCertificate, "KUBE_CLIENT_KEY_DATA": &s.ClientKey,
		"KUBE_TOKEN": &s.Token, "KUBE_USER": &s.Username, "KUBE_PASSWORD": &s.Password,
	} {
		*setting = cmp.Or(*setting, os.Getenv(variable))
	}
	if s.ConfigPath == "" && len(s.ConfigPaths) == 0 {
		s.ConfigPath, s.ConfigPaths = os.Getenv("KUBE_CONFIG_PATH"), filepath.SplitList(os.Getenv("KUBE_CONFIG_PATHS"))
	}
	if text := os.Getenv("KUBE_INSECURE"); s.Insecure == nil && text != "" {
		insecure, err := strconv.ParseBool(text)
		if err != nil {
			return s, errors.New("KUBE_INSECURE must be true or false")
		}
		s.Insecure = &insecure
	}
	return s, nil
}

// restConfig never guesses a cluster. Only where the settings name nothing does it take the one that the process runs in.
func (s Settings) restConfig() (*rest.Config, error) {
	s, err := s.withEnvironment()
	if err != nil {
		return nil, err
	}
	files := &clientcmd.ClientConfigLoadingRules{}
	files.ExplicitPath, err = homedir.Expand(s.ConfigPath)
	for _, path := range s.ConfigPaths {
		expanded, failure := homedir.Expand(path)
		files.Precedence, err = append(files.Precedence, expanded), errors.Join(err, failure)
	}
	if err != nil {
		return nil, err
	}
	if s.ConfigPath == "" && len(s.ConfigPaths) == 0 && s.Host == "" {
		if config, err := rest.InClusterConfig(); err == nil && s.ConfigContext+s.ConfigContextCluster+s.Token+s.ClientKey+s.Username == "" && s.Exec == nil {
			return config, nil
		}
		return nil, errors.New("the provider's settings name no cluster; set ConfigPath or Host, or KUBE_CONFIG_PATH")
	}
	loaded, err := files.Load()
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	overrides, err := s.overrides()
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*loaded, s.ConfigContext, overrides, files).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("the kubeconfig is missing or has no current context; check its path, or set ConfigContext")
	}
	return config, err
}

func (s Settings) overrides() (*clientcmd.ConfigOverrides, error) {
	o := &clientcmd.ConfigOverrides{
		CurrentContext: s.ConfigContext,
		Context:        api.Context{AuthInfo: s.ConfigContextAuthInfo, Cluster: s.ConfigContextCluster},
		ClusterInfo: api.Cluster{
			InsecureSkipTLSVerify: s.Insecure != nil && *s.Insecure, TLSServerName: s.TLSServerName,
			CertificateAuthorityData: []byte(s.ClusterCACertificate), ProxyURL: s.ProxyURL,
		},
		AuthInfo: api.AuthInfo{
			ClientCertificateData: []byte(s.ClientCertificate), ClientKeyData: []byte(s.ClientKey),
			Token: s.Token, Username: s.Username, Password: s.Password,
		},
	}
	if s.Host != "" { // GKE gives its endpoint with no scheme.
		host, _, err := rest.DefaultServerURL(s.Host, "", schema.GroupVersion{}, true)
		if err != nil {
			return nil, err
		}
		o.ClusterInfo.Server = host.String()
	}
	if e := s.Exec; e != nil {
		o.AuthInfo.Exec = &api.ExecConfig{APIVersion: e.APIVersion, Command: e.Command, Args: e.Args, InteractiveMode: api.NeverExecInteractiveMode}
		for _, name := range slices.Sorted(maps.Keys(e.Env)) {
			o.AuthInfo.Exec.Env = append(o.AuthInfo.Exec.Env, api.ExecEnvVar{Name: name, Value: e.Env[name]})
		}
	}
	return o, nil
}

// requestTimeout is above the minute after which the server itself gives a request up.
const requestTimeout = 70 * time.Second
