package arm_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/extension"
	flux "github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/keyvault"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
	"github.com/fleetcdk/fleetcdk/sourcecontrol"
)

func newStack(app cdktf.App, name string) cdktf.TerraformStack {
	stack := cdktf.NewTerraformStack(app, &name)
	provider.NewAzurermProvider(stack, new("azurerm"), &provider.AzurermProviderConfig{Features: []*provider.AzurermProviderFeatures{{}}})
	return stack
}

func newApp(t *testing.T) cdktf.App { return cdktf.NewApp(&cdktf.AppConfig{Outdir: new(t.TempDir())}) }

type deployment struct {
	Name       string
	Template   string `json:"template_content"`
	Parameters string `json:"parameters_content"`
}

func deployments(t *testing.T, stack cdktf.TerraformStack) map[string]deployment {
	t.Helper()
	var file struct {
		Resource struct {
			Deployments map[string]deployment `json:"azurerm_resource_group_template_deployment"`
		}
	}
	if err := json.Unmarshal([]byte(*cdktf.Testing_Synth(stack, new(true))), &file); err != nil {
		t.Fatal(err)
	}
	return file.Resource.Deployments
}

func valid() *flux.ArmFluxConfigurationConfig {
	return &flux.ArmFluxConfigurationConfig{
		ResourceGroupName: new("fleet"), ClusterResourceName: new("managedClusters"), ClusterName: new("aks"), Name: new("apps"),
		AzureBlob: &flux.ArmFluxConfigurationAzureBlob{Url: new("https://example.com"), ContainerName: new("c")},
	}
}

func TestBadInputStopsTheSynth(t *testing.T) {
	type config = flux.ArmFluxConfigurationConfig
	secret := &keyvault.Secret{VaultId: new("vault"), Name: new("name")}
	for want, spoil := range map[string]func(*config){
		"forceDelete: needs the fleetcdk":       func(c *config) { c.ForceDelete = true },
		"timeouts: needs the fleetcdk":          func(c *config) { c.Timeouts = &manifest.Timeouts{Create: new("1h")} },
		"clusterName: required":                 func(c *config) { c.ClusterName = nil },
		`clusterName: "a/b" must match`:         func(c *config) { c.ClusterName = new("a/b") },
		`did you mean "managedClusters"`:        func(c *config) { c.ClusterResourceName = new("managedCluster") },
		"clusterRp: managedClusters belong":     func(c *config) { c.ClusterRp = new(flux.ClusterRpMicrosoftKubernetes) },
		"clusterRp: is required when":           func(c *config) { c.ClusterResourceName = new("${var.kind}") },
		"azureBlob.url: required":               func(c *config) { c.AzureBlob.Url = nil },
		"timeoutInSeconds: 0 must be at least":  func(c *config) { c.AzureBlob.TimeoutInSeconds = new(0.0) },
		"timeoutInSeconds: expected an integer": func(c *config) { c.AzureBlob.TimeoutInSeconds = new(1.5) },
		"azureBlob: a configuration has one":    func(c *config) { c.SourceKind = new(flux.SourceKindBucket) },
		"gitRepository: a configuration has":    func(c *config) { c.GitRepository = &flux.ArmFluxConfigurationGitRepository{Url: new("u")} },
		"suspend: got a value of type string":   func(c *config) { c.Suspend = "hush" },
		"kustomizations.a: the element is nil": func(c *config) {
			c.Kustomizations = map[string]*flux.ArmFluxConfigurationKustomizations{"a": nil}
		},
		"sasTokenFromKeyVault.vaultId: required":   func(c *config) { c.AzureBlob.SasTokenFromKeyVault = &keyvault.Secret{Name: new("n")} },
		"sasTokenFromKeyVault: the secret is also": func(c *config) { c.AzureBlob.SasToken, c.AzureBlob.SasTokenFromKeyVault = new("hush"), secret },
		"FromKeyVault.k: the secret is also": func(c *config) {
			c.ConfigurationProtectedSettings = &map[string]*string{"k": new("hush")}
			c.ConfigurationProtectedSettingsFromKeyVault = map[string]*keyvault.Secret{"k": secret}
		},
		"servicePrincipal.clientSecretFromKeyVault: the secret is also": func(c *config) {
			c.AzureBlob.ServicePrincipal = &flux.ArmFluxConfigurationAzureBlobServicePrincipal{ClientSecret: new("hush"), ClientSecretFromKeyVault: secret}
		},
		"FromKeyVault: each key must be known": func(c *config) {
			c.ConfigurationProtectedSettingsFromKeyVault = map[string]*keyvault.Secret{"${var.key}": secret}
		},
	} {
		t.Run(want, func(t *testing.T) {
			stack, c := newStack(newApp(t), "s"), valid()
			spoil(c)
			flux.NewArmFluxConfiguration(stack, new("flux"), c)
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) || !strings.Contains(got, "arm_test.go:") || strings.Contains(got, "hush") {
					t.Errorf("got %s", got)
				}
			}()
			deployments(t, stack)
		})
	}
}

func TestSettersReachTheTemplateAndMendErrors(t *testing.T) {
	stack, c := newStack(newApp(t), "s"), valid()
	c.Name, c.AzureBlob.AccountKey = nil, new("hush")
	made := flux.NewArmFluxConfiguration(stack, new("flux"), c)
	made.SetName(new("later"))
	made.AzureBlob().ResetAccountKey()
	made.AzureBlob().SetLocalAuthRef(new("[local]"))

	got := deployments(t, stack)["flux"]
	for _, want := range []string{`"name":"later"`, `"localAuthRef":"[[local]"`, `"parameters":{}`, `"sourceKind":"AzureBlob"`} {
		if !strings.Contains(got.Template, want) {
			t.Errorf("the template lacks %s:\n%s", want, got.Template)
		}
	}
	if got.Parameters != "{}" {
		t.Errorf("the parameters are %s", got.Parameters)
	}
}

func TestKeyVaultVersionIsPassed(t *testing.T) {
	stack, c := newStack(newApp(t), "s"), valid()
	c.AzureBlob.SasTokenFromKeyVault = &keyvault.Secret{VaultId: new("vault"), Name: new("sas"), Version: new("7")}
	flux.NewArmFluxConfiguration(stack, new("flux"), c)
	const want = `{"keyVault1":{"reference":{"keyVault":{"id":"vault"},"secretName":"sas","secretVersion":"7"}}}`
	if got := deployments(t, stack)["flux"].Parameters; got != want {
		t.Errorf("got %s", got)
	}
}

// A deployment's name is promised: under another one, Terraform would delete the resource and make it again.
func TestDeploymentNames(t *testing.T) {
	stack := newStack(newApp(t), "s")
	flux.NewArmFluxConfiguration(stack, new("flux"), valid())
	for _, id := range []string{"one", "two"} {
		flux.LookupArmFluxConfiguration(stack, &id, &flux.LookupArmFluxConfigurationConfig{
			ResourceGroupName: new("fleet"), ClusterResourceName: new("managedClusters"), ClusterName: new("aks"), Name: new("apps"),
		})
	}
	const format = `${format("fleetcdk-%sfluxConfigurations-%%.16s", sha256(lower(join("/", ["Microsoft.ContainerService", "managedClusters", "aks", "apps"%s]))))}`
	got := deployments(t, stack)
	for id, want := range map[string]string{
		"flux": fmt.Sprintf(format, "", ""), "one": fmt.Sprintf(format, "lookup-", `, "s/one"`), "two": fmt.Sprintf(format, "lookup-", `, "s/two"`),
	} {
		if got[id].Name != want {
			t.Errorf("%s is named %s, want %s", id, got[id].Name, want)
		}
	}
}

func TestOutputsCrossStacks(t *testing.T) {
	app := newApp(t)
	first, second := newStack(app, "first"), newStack(app, "second")
	made := flux.NewArmFluxConfiguration(first, new("flux"), valid())
	extension.NewArmExtension(second, new("user"), &extension.ArmExtensionConfig{
		ResourceGroupName: new("fleet"), ClusterResourceName: new("managedClusters"), ClusterName: new("aks"), Name: new("e"), ExtensionType: new("t"),
		ConfigurationSettings: &map[string]*string{"id": made.Id(), "key": made.RepositoryPublicKey()},
	})
	app.Synth()
	got := deployments(t, second)["user"].Parameters
	// The ID needs the deployment's own and four tags; the key needs the outputs.
	if strings.Count(got, "data.terraform_remote_state.") != 6 || strings.Contains(got, "azurerm_resource_group_template_deployment.flux") {
		t.Errorf("got %s", got)
	}
}

func TestAnOutputUnderForEachIsNotSilentlyNull(t *testing.T) {
	stack, c := newStack(newApp(t), "s"), valid()
	c.ForEach = cdktf.TerraformIterator_FromList(&[]*string{new("a")})
	made := flux.NewArmFluxConfiguration(stack, new("flux"), c)
	cdktf.NewTerraformOutput(stack, new("key"), &cdktf.TerraformOutputConfig{Value: made.RepositoryPublicKey()})
	if got := *cdktf.Testing_Synth(stack, nil); !strings.Contains(got, `"${jsondecode(azurerm_resource_group_template_deployment.flux.*.output_content)`) {
		t.Errorf("got %s", got)
	}
}

func TestSourceControlWarnsThatItIsRetired(t *testing.T) {
	stack := newStack(newApp(t), "s")
	made := sourcecontrol.NewSourceControlConfiguration(stack, new("v1"), &sourcecontrol.SourceControlConfigurationConfig{ //nolint:staticcheck // The warning is the point.
		ResourceGroupName: new("fleet"), ClusterResourceName: new("managedClusters"), ClusterName: new("aks"), Name: new("v1"), RepositoryUrl: new("https://example.com"),
	})
	deployments(t, stack)
	var notes []any
	for _, entry := range *made.Node().Metadata() {
		notes = append(notes, entry.Data)
	}
	if got := fmt.Sprint(notes); !strings.Contains(got, "warning") || !strings.Contains(got, "[azure/retired]") {
		t.Errorf("the annotations are %s", got)
	}
}
