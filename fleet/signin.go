package fleet

import "github.com/fleetcdk/fleetcdk/provider"

// Server is an API server that is reached without a kubeconfig.
type Server struct {
	// URL starts with https://.
	URL string
	// CACertificate is PEM. Without it, the system's authorities must vouch for the server.
	CACertificate string
}

// SignIn gives the settings that reach the server with a token from `aws eks get-token`.
func (e EKS) SignIn(server Server) *provider.KubernetesProviderConfig {
	args := []string{"eks", "get-token", "--output", "json", "--cluster-name=" + e.Name}
	for _, flag := range [][2]string{{"--region=", e.Region}, {"--profile=", e.Profile}, {"--role-arn=", e.RoleARN}} {
		if flag[1] != "" {
			args = append(args, flag[0]+flag[1])
		}
	}
	return server.through("aws", args...)
}

// aksServerID is the application that stands for every AKS cluster's API server in Microsoft Entra ID.
const aksServerID = "6dae42f8-4368-4678-94ff-3960e28e3630"

// SignIn gives the settings that reach the server with a token from kubelogin, as whoever is signed in to the Azure CLI.
// The cluster must use Microsoft Entra ID.
func (AKS) SignIn(server Server) *provider.KubernetesProviderConfig {
	return server.through("kubelogin", "get-token", "--login", "azurecli", "--server-id", aksServerID)
}

// SignIn gives the settings that reach the server with a token from gke-gcloud-auth-plugin, as whoever is signed in to gcloud.
func (GKE) SignIn(server Server) *provider.KubernetesProviderConfig {
	return server.through("gke-gcloud-auth-plugin")
}

// through has a program give a fresh token wherever Terraform runs, so that none is in the output or the state.
func (s Server) through(command string, args ...string) *provider.KubernetesProviderConfig {
	return &provider.KubernetesProviderConfig{
		Host: &s.URL, ClusterCaCertificate: optional(s.CACertificate),
		Exec: []*provider.KubernetesProviderExec{{ApiVersion: new("client.authentication.k8s.io/v1beta1"), Command: &command, Args: optionalList(args)}},
	}
}
