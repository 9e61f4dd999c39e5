package cloud

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/standin"
	"github.com/fleetcdk/fleetcdk/extension"
	flux "github.com/fleetcdk/fleetcdk/fluxconfiguration"
	"github.com/fleetcdk/fleetcdk/keyvault"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

const addOn = arc + extensions + "dapr"

// withAddOn writes a stack of one extension on Arc.
func (w *workspace) withAddOn(change func(*extension.ArmExtensionConfig), then ...func(extension.ArmExtension)) {
	w.synth(func(stack cdktf.TerraformStack) {
		addFleetcdk(stack)
		config := &extension.ArmExtensionConfig{
			ResourceGroupName: new("fleet"), ClusterResourceName: new(extension.ClusterResourceNameConnectedClusters), ClusterName: new("arc"),
			Name: new("dapr"), ExtensionType: new("microsoft.dapr"),
			ConfigurationProtectedSettings: &map[string]*string{"key": variable(stack, "secret", cdktf.TerraformVariableConfig{}).StringValue()},
		}
		change(config)
		made := extension.NewArmExtension(stack, new("dapr"), config)
		for _, f := range then {
			f(made)
		}
	})
}

func train(name string) func(*extension.ArmExtensionConfig) {
	return func(c *extension.ArmExtensionConfig) { c.ReleaseTrain = &name }
}

// assertFails runs a command that must fail with some words, and leave a number of resources in the state.
func (w *workspace) assertFails(command, want string, inState int) {
	w.Helper()
	assertCommandFails(w, []string{command, "-auto-approve"}, want)
	if got, _ := w.dir.Try("terraform", "state", "list"); strings.Count(got, "fleetcdk_") != inState {
		w.Fatalf("the state does not have %d resources:\n%s", inState, got)
	}
}

func TestAzureFaults(t *testing.T) {
	t.Parallel()
	w := newArmWorkspace(t)
	inject := func(method string, f standin.Fault) {
		f.Method, f.IDSuffix = method, addOn
		w.cloud.Inject(f)
	}
	w.withAddOn(train("Stable"))
	w.terraform("init")

	inject("PUT", standin.Fault{Status: http.StatusBadRequest, Code: "BadSetting", Message: "no use for " + hush + "token"})
	w.assertFails("apply", "status 400 BadSetting: the service's own words are left out", 0)
	inject("PUT", standin.Fault{Fails: true, Polls: 2, Code: "HelmFailed", Message: "the chart did not install"})
	w.assertFails("apply", "HelmFailed: the chart did not install", 1)
	for _, method := range []string{"GET", "PUT", "DELETE"} {
		for _, status := range []int{http.StatusConflict, http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusServiceUnavailable} {
			inject(method, standin.Fault{Status: status})
		}
	}
	inject("PUT", standin.Fault{Polls: 5})
	inject("DELETE", standin.Fault{Polls: 5})
	if out := w.apply(); !strings.Contains(out, "1 added, 0 changed, 1 destroyed") || !strings.Contains(out, "provisioningState is Failed") {
		t.Errorf("the failed extension was not replaced:\n%s", out)
	}
	assertSent(t, w.cloud, "PUT", addOn, "identity", `{"type":"SystemAssigned"}`)
	w.assertPlan("No changes.")

	// Azure keeps the values of an update that failed, and yet it is sent again.
	w.withAddOn(train("Preview"))
	inject("PUT", standin.Fault{Fails: true, Message: "the upgrade was rolled back"})
	w.assertFails("apply", "the upgrade was rolled back", 1)
	w.assertPlan("0 to add, 1 to change, 0 to destroy")
	inject("PUT", standin.Fault{Status: http.StatusServiceUnavailable, Times: 100, Message: "come back later"})
	w.assertFails("apply", "come back later", 1)
	w.cloud.ClearFaults()
	w.apply()
	w.assertPlan("No changes.")

	// Only the resource's own absence takes it out of the state.
	inject("GET", standin.Fault{Status: http.StatusNotFound, Code: "SubscriptionNotFound"})
	w.assertFails("apply", "SubscriptionNotFound", 1)
	inject("DELETE", standin.Fault{Fails: true, Message: "the cluster is offline"})
	w.assertFails("destroy", "the cluster is offline", 1)

	// Another subscription in the settings moves nothing, and the destroy below still finds the extension.
	w.dir.Env = append(w.dir.Env, "ARM_SUBSCRIPTION_ID=00000000-0000-0000-0000-000000000009")
	w.assertPlan("The provider's settings have changed")
	w.assertPlan("No changes.")

	// An option alone sends nothing.
	before := len(w.cloud.Requests())
	w.withAddOn(func(c *extension.ArmExtensionConfig) { c.ReleaseTrain, c.ForceDelete = new("Preview"), true })
	w.apply()
	w.destroy()
	if sent := w.cloud.Requests()[before:]; len(sent) != 1 || sent[0].Query.Get("forceDelete") != "true" {
		t.Errorf("want one forced delete, got %+v", sent)
	}

	w.dir.Env = w.dir.Env[:len(w.dir.Env)-1]
	w.withAddOn(func(c *extension.ArmExtensionConfig) { c.Timeouts = &manifest.Timeouts{Create: new("3s")} })
	inject("PUT", standin.Fault{Polls: 1 << 30})
	w.assertFails("apply", "the timeout of 3s has passed", 1)
}

func TestAzureReplacesOnlyForCreateOnlyFields(t *testing.T) {
	t.Parallel()
	w := newArmWorkspace(t)
	const (
		update  = "0 to add, 1 to change, 0 to destroy"
		replace = "1 to add, 0 to change, 1 to destroy"
	)
	inNamespace := func(name string) func(*extension.ArmExtensionConfig) {
		return func(c *extension.ArmExtensionConfig) {
			c.Scope = &extension.ArmExtensionScope{Cluster: &extension.ArmExtensionScopeCluster{ReleaseNamespace: &name}}
		}
	}
	// This one exists already, and has no identity.
	w.cloud.Put(addOn, standin.Object{"properties": standin.Object{
		"extensionType": "Microsoft.Dapr", "scope": standin.Object{"cluster": standin.Object{"releaseNamespace": "dapr"}},
	}})
	w.withAddOn(train("Stable"))
	w.terraform("init")
	w.assertFails("apply", "it exists already. To take it over, give that ID to the construct's ImportFrom", 0)
	w.withAddOn(train("Stable"), func(e extension.ArmExtension) { e.ImportFrom(new(strings.ToLower(addOn)), nil) })
	w.assertApply("1 imported, 0 added, 1 changed, 0 destroyed")
	w.assertPlan("No changes.")

	w.withAddOn(inNamespace("other"))
	w.assertPlan(replace)
	w.withAddOn(func(c *extension.ArmExtensionConfig) { c.ExtensionType = new("microsoft.other") })
	w.assertPlan("only a create can set properties.extensionType")
	w.withAddOn(inNamespace("dapr"))
	w.assertApply(update)
	w.withAddOn(train("Stable"))
	w.assertPlan(replace)
	w.withAddOn(train("Stable"), func(e extension.ArmExtension) { manifest.KeepOnDestroy(e) })
	w.apply()
	w.terraform("destroy", "-auto-approve")
	if w.cloud.Get(addOn) == nil {
		t.Error("KeepOnDestroy did not keep the extension")
	}

	// The provider's settings come from a resource, and so does the namespace.
	withFlux := func(namespace string) {
		w.synth(func(stack cdktf.TerraformStack) {
			late := func(id, text string) *string {
				return cdktf.NewDataResource(stack, &id, &cdktf.DataConfig{TriggersReplace: &map[string]any{"text": text}, Input: &map[string]any{"text": text}}).
					GetStringAttribute(new("output.text"))
			}
			provider.NewFleetcdkProvider(stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{
				Azure: &provider.FleetcdkProviderAzure{SubscriptionId: late("subscription", standin.Subscription)},
			})
			config := &flux.ArmFluxConfigurationConfig{
				ResourceGroupName: new("fleet"), ClusterResourceName: new(flux.ClusterResourceNameManagedClusters), ClusterName: new("aks"), Name: new("apps"),
				Bucket: &flux.ArmFluxConfigurationBucket{Url: new("https://s3.example.com"), BucketName: new("public")},
			}
			if text, isLate := strings.CutPrefix(namespace, "late "); isLate {
				config.Namespace = late("namespace", text)
			} else if text != "" {
				config.Namespace = &text
			}
			flux.NewArmFluxConfiguration(stack, config.Name, config)
		})
	}
	withFlux("default")
	w.assertApply("2 added")
	withFlux("")
	w.assertApply(update)
	withFlux("late apps")
	if out := w.apply(); !strings.Contains(out, "2 added, 0 changed, 1 destroyed") {
		t.Errorf("an unknown namespace did not replace the configuration:\n%s", out)
	}
	w.assertPlan("No changes.")
}

func TestAzureSignsInAndReadsKeyVault(t *testing.T) {
	t.Parallel()
	key, _ := rsa.GenerateKey(rand.Reader, 2048)
	certificate, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	bundle := slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))

	w := newArmWorkspace(t)
	fromVault := func(version string) func(*extension.ArmExtensionConfig) {
		return func(c *extension.ArmExtensionConfig) {
			c.ConfigurationProtectedSettingsFromKeyVault = map[string]*keyvault.Secret{"licence": {VaultId: new(vault), Name: new("key"), Version: &version}}
		}
	}
	w.withAddOn(fromVault("v2"))
	w.terraform("init")
	w.dir.Env = append(w.dir.Env, "ARM_CLIENT_SECRET="+hush+"wrong")
	w.assertFails("apply", "the client or its secret is wrong", 0)
	w.dir.Env = append(w.dir.Env, "ARM_CLIENT_CERTIFICATE="+base64.StdEncoding.EncodeToString(bundle))
	w.assertFails("apply", `reading the secret "key" of `+vault+": status 404", 0)

	w.cloud.SetSecret(vault, "key/v2", hush+"second")
	w.cloud.Inject(standin.Fault{Method: "PUT", Fails: true, Code: "BadLicence", Message: "no use for " + hush + "second"})
	w.assertFails("apply", "BadLicence: the service's own words are left out", 1)
	w.terraform("show")
	w.apply()
	assertSent(t, w.cloud, "PUT", addOn, "properties.configurationProtectedSettings", `{"key":"hush-token","licence":"hush-second"}`)

	w.withAddOn(fromVault("v2"), func(e extension.ArmExtension) {
		extension.LookupArmExtension(e.CdktfStack(), new("absent"), &extension.LookupArmExtensionConfig{
			ResourceGroupName: new("fleet"), ClusterResourceName: e.ClusterResourceName(), ClusterRp: e.ClusterRp(), ClusterName: new("arc"), Name: new("absent"),
		})
	})
	w.assertFails("apply", "/extensions/absent: it does not exist", 1)
}
