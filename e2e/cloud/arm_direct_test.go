package cloud

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/standin"
	flux "github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/manifest"
)

func newArmWorkspace(t *testing.T) *workspace {
	w := newWorkspace(t, "TF_VAR_awkward="+awkward, "TF_VAR_secret="+hush+"token", `TF_VAR_secrets={password="`+hush+`map"}`)
	w.cloud.SetSecret(vault, "key", hush+"vault")
	return w
}

// laterSources adds the fields that need Flux's later API.
func (s armStack) laterSources() {
	config := func(name string) *flux.ArmFluxConfigurationConfig {
		return &flux.ArmFluxConfigurationConfig{
			ResourceGroupName: s.group, ClusterResourceName: new(flux.ClusterResourceNameManagedClusters), ClusterName: new("aks"), Name: &name,
			Kustomizations: map[string]*flux.ArmFluxConfigurationKustomizations{"apps": {}},
		}
	}
	oci, devops := config("oci"), config("devops")
	oci.OciRepository = &flux.ArmFluxConfigurationOciRepository{
		Url: new("oci://registry.example.com/fleet"), Insecure: false, UseWorkloadIdentity: true, ServiceAccountName: new("puller"),
		RepositoryRef: &flux.ArmFluxConfigurationOciRepositoryRepositoryRef{Semver: new(">=1.0.0")},
		LayerSelector: &flux.ArmFluxConfigurationOciRepositoryLayerSelector{MediaType: new("application/x-tar"), Operation: new(flux.LayerOperationCopy)},
		Verify: &flux.ArmFluxConfigurationOciRepositoryVerify{
			Provider: new("cosign"), VerificationConfig: &map[string]*string{"a.pub": new("a2V5")},
			MatchOidcIdentity: []*flux.ArmFluxConfigurationOciRepositoryVerifyMatchOidcIdentity{{Issuer: new("^i$"), Subject: new("^s$")}},
		},
		TlsConfig: &flux.ArmFluxConfigurationOciRepositoryTlsConfig{ClientCertificate: s.secret, PrivateKeyFromKeyVault: s.fromVault()},
	}
	devops.GitRepository = &flux.ArmFluxConfigurationGitRepository{
		Url: new("https://example.com/fleet"), Provider: new(flux.GitProviderAzure),
		RepositoryRef: &flux.ArmFluxConfigurationGitRepositoryRepositoryRef{Branch: new("main")},
	}
	flux.NewArmFluxConfiguration(s.TerraformStack, oci.Name, oci)
	flux.NewArmFluxConfiguration(s.TerraformStack, devops.Name, devops)
}

// written gives the last body that each resource was sent since a number of requests.
func written(cloud *standin.Server, since int) map[string]standin.Object {
	bodies := map[string]standin.Object{}
	for _, r := range cloud.Requests()[since:] {
		if r.Method == "PUT" && strings.Contains(r.ID, configuration) {
			bodies[r.ID] = r.Body
		}
	}
	return bodies
}

func (w *workspace) assertApply(want string) string {
	w.Helper()
	out := w.apply()
	if !strings.Contains(out, want) || strings.Contains(out, "Warning:") {
		w.Fatalf("the apply lacks %q, or warns:\n%s", want, out)
	}
	return out
}

func setProperty(name string, value any) func(map[string]any) {
	return func(resource map[string]any) { resource["properties"].(standin.Object)[name] = value }
}

func TestARMDirect(t *testing.T) {
	t.Parallel()
	w := newArmWorkspace(t)
	revision := func(n float64) func(cdktf.TerraformStack) {
		return func(stack cdktf.TerraformStack) {
			addFleetcdk(stack)
			armConstructs(stack, n).laterSources()
		}
	}
	const scope = group + configuration + "/privateLinkScopes/private"
	stack := w.synth(revision(1))
	w.terraform("init")
	w.assertApply("19 added")
	w.assertPlan("No changes.")
	w.switchToHCL(stack)
	w.assertPlan("No changes.")

	// Only the two renamed extensions, and the lookup that has moved, are replaced. The other lookups read again. Plain secrets settle too.
	w.synth(revision(2))
	w.assertApply("3 added, 13 changed, 3 destroyed")
	w.assertPlan("No changes.")
	assertSent(t, w.cloud, "PUT", edge+extensions+"flux", "properties.configurationProtectedSettings", `{"it's":"hush-vault","password":"hush-map"}`)
	if state := w.dir.Run(w, "terraform", "state", "pull"); strings.Contains(state, hush+"vault") {
		t.Error("the state holds a secret from Key Vault")
	}

	// What Azure changes by itself is no drift.
	w.cloud.Edit(arc+fluxes+"git", setProperty("sourceSyncedCommitId", "main/later"))
	w.assertPlan("No changes.")
	w.cloud.Edit(edge+extensions+"flux", func(r map[string]any) {
		standin.At(r, "properties", "configurationSettings").(standin.Object)["stray"] = "drifted-1"
	})
	w.cloud.Edit(arc+fluxes+"git", setProperty("reconciliationWaitDuration", "drifted-2"))
	w.cloud.Edit(aks+configuration+"/sourceControlConfigurations/legacy", setProperty("repositoryUrl", "drifted-3"))
	w.cloud.Edit(scope, func(r map[string]any) { r["tags"] = standin.Object{"revision": "drifted-4"} })
	w.cloud.Edit(scope+"/privateEndpointConnections/office", setProperty("privateLinkServiceConnectionState", standin.Object{"status": "drifted-5"}))
	w.cloud.Edit(aks+fluxes+"oci", setProperty("suspend", true)) // The program leaves this one unset.
	w.cloud.Remove(edge + fluxes + "bucket")
	out := w.assertApply("1 added, 11 changed, 0 destroyed")
	for i := 1; i <= 5; i++ {
		if text := fmt.Sprint("drifted-", i); !strings.Contains(out, text) {
			t.Errorf("the plan does not show %s:\n%s", text, out)
		}
	}
	for _, id := range w.cloud.IDs() {
		if stored := quote(w.cloud.Get(id)); strings.Contains(stored, "drifted") || strings.HasSuffix(id, "/oci") && strings.Contains(stored, `"suspend":true`) {
			t.Errorf("the drift has stayed in %s", stored)
		}
	}
	w.assertPlan("No changes.")

	// Everything is imported into an empty state, and nothing is replaced.
	var blocks []standin.Object
	for _, r := range standin.At(parse(t, w.dir.Run(w, "terraform", "show", "-json")), "values", "root_module", "resources").([]any) {
		if address := standin.At(r, "address").(string); strings.HasPrefix(address, "fleetcdk_azure_") {
			blocks = append(blocks, standin.Object{"to": address, "id": standin.At(r, "values", "id")})
		}
	}
	w.terraform(slices.Concat([]string{"state", "rm", "-no-color"}, addresses(blocks))...)
	w.dir.Write(w, "imports.tf.json", quote(standin.Object{"import": blocks}))
	if out := w.assertApply("18 imported, 0 added"); !strings.Contains(out, "0 destroyed") {
		t.Errorf("the import replaced something:\n%s", out)
	}
	w.assertPlan("No changes.")
	w.destroy()
}

func addresses(blocks []standin.Object) (all []string) {
	for _, block := range blocks {
		all = append(all, block["to"].(string))
	}
	return all
}

// TestARM holds the template's requests and outputs to what they should be. This holds the provider's to those.
func TestARMMovesToTheProvider(t *testing.T) {
	t.Parallel()
	w := newArmWorkspace(t)
	w.synth(func(stack cdktf.TerraformStack) {
		azurerm(stack)
		armConstructs(stack, 2).laterSources()
	})
	w.terraform("init")
	w.apply()
	want, outputs, before := written(w.cloud, 0), w.terraform("output", "-json"), len(w.cloud.Requests())
	assertSent(t, w.cloud, "PUT", aks+fluxes+"devops", "properties.gitRepository.provider", `"Azure"`)
	assertSent(t, w.cloud, "PUT", aks+fluxes+"oci", "properties", `{"sourceKind":"OCIRepository","kustomizations":{"apps":{}},"ociRepository":{
		"url":"oci://registry.example.com/fleet","insecure":false,"useWorkloadIdentity":true,"serviceAccountName":"puller",
		"repositoryRef":{"semver":">=1.0.0"},"layerSelector":{"mediaType":"application/x-tar","operation":"copy"},
		"verify":{"provider":"cosign","verificationConfig":{"a.pub":"a2V5"},"matchOidcIdentity":[{"issuer":"^i$","subject":"^s$"}]},
		"tlsConfig":{"clientCertificate":"hush-token","privateKey":"hush-vault"}}}`)

	direct := func(stack cdktf.TerraformStack) {
		addFleetcdk(stack)
		armConstructs(stack, 2).laterSources()
		manifest.MoveOver(stack)
	}
	w.synth(direct)
	w.terraform("init")
	if out := w.assertApply("Resources: 0 added"); !strings.Contains(out, "0 destroyed") {
		t.Errorf("the move replaced something:\n%s", out)
	}
	if slices.ContainsFunc(w.cloud.Requests()[before:], func(r standin.Request) bool { return r.Method == "DELETE" }) {
		t.Error("the move deleted something")
	}
	w.assertPlan("No changes.")
	if diff := cmp.Diff(outputs, w.terraform("output", "-json")); diff != "" {
		t.Errorf("the outputs (-template +provider):\n%s", diff)
	}

	w.terraform("destroy", "-auto-approve")
	before = len(w.cloud.Requests())
	w.assertApply("19 added")
	if diff := cmp.Diff(want, written(w.cloud, before)); diff != "" {
		t.Errorf("the requests (-template +provider):\n%s", diff)
	}
}
