package fleet

import (
	"maps"
	"slices"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/fleetcdk/fleetcdk/jsii"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// KubernetesBackendConfig holds the inputs of [NewKubernetesBackend].
type KubernetesBackendConfig struct {
	// Name, of up to 57 characters, tells this state from others in the namespace.
	// The Secret is "tfstate-default-<Name>-state", because Terraform refuses a name that ends in a number.
	Name string
	// Namespace is "default" unless set.
	Namespace string
	// ConfigPath and ConfigContext name the cluster that keeps the state. Unless set, they are left to KUBE_CONFIG_PATH and KUBE_CTX.
	ConfigPath, ConfigContext string
}

// NewKubernetesBackend keeps a stack's state in a Secret. It is Terraform's backend "kubernetes", for which cdktf has no construct.
func NewKubernetesBackend(stack cdktf.TerraformStack, config KubernetesBackendConfig) cdktf.TerraformBackend {
	b := &kubernetesBackend{settings: map[string]string{"secret_suffix": config.Name + "-state"}}
	for name, value := range map[string]string{"namespace": config.Namespace, "config_path": config.ConfigPath, "config_context": config.ConfigContext} {
		if value != "" {
			b.settings[name] = value
		}
	}
	jsii.Exclusive(func() {
		cdktf.NewTerraformBackend_Override(b, stack, new("backend"), new("kubernetes"))
		for _, name := range slices.Sorted(maps.Keys(b.settings)) {
			b.AddOverride(&name, b.settings[name])
		}
	})
	return b
}

type kubernetesBackend struct {
	cdktf.TerraformBackend
	settings map[string]string
}

// jsii accepts a subclass that overrides nothing only under this prefix.
type jsiiProxy_remoteState struct{ cdktf.TerraformRemoteState }

// GetRemoteStateDataSource serves references from other stacks.
func (b *kubernetesBackend) GetRemoteStateDataSource(scope constructs.Construct, name, _ *string) cdktf.TerraformRemoteState {
	state := &jsiiProxy_remoteState{}
	cdktf.NewTerraformRemoteState_Override(state, scope, name, new("kubernetes"), &cdktf.DataTerraformRemoteStateConfig{})
	state.AddOverride(new("config"), b.settings)
	return state
}
