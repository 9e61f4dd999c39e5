package check_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/Masterminds/semver/v3"

	"github.com/fleetcdk/fleetcdk/check"
)

const (
	mainBranch = "git_repository: {url: 'https://example.com/r', reference_type: branch, reference_value: main}"
	aks        = "/subscriptions/s/resourceGroups/g/providers/Microsoft.ContainerService/managedClusters/c"
)

func flux(rest string) string { return kustomized(rest, "{name: a}") }

func kustomized(rest, kustomizations string) string {
	return "azurerm_kubernetes_flux_configuration: {f: {name: f, namespace: flux, cluster_id: " + aks + ", " + rest + ", kustomizations: [" + kustomizations + "]}}"
}

func git(url, rest string) string {
	return blocks(flux("git_repository: {url: '" + url + "', reference_type: semver, reference_value: 1.x, " + rest + "}"))
}

func semverRange(text string) string {
	return blocks(flux("git_repository: {url: 'https://example.com/r', reference_type: semver, reference_value: '" + text + "'}"))
}

func extension(rest string) string {
	return "azurerm_kubernetes_cluster_extension: {e: {name: e, extension_type: microsoft.flux, cluster_id: " + aks + ", " + rest + "}}"
}

func deployment(resourceType, properties string) string {
	return `azurerm_resource_group_template_deployment: {d: {resource_group_name: g, tags: {clusterResourceName: managedClusters, clusterName: c, name: d},
		template_content: '{"resources": [{"type": "Microsoft.KubernetesConfiguration/` + resourceType + `", "properties": {` + properties + `}}]}'}}`
}

func withParameters(members string) string {
	content := strconv.Quote("${sensitive(jsonencode({ " + members + " }))}")
	return blocks(strings.Replace(deployment("extensions", ""), "template_content", "parameters_content: "+content+", template_content", 1))
}

var azureMistakes = []mistake{
	{"flux/missing-dependency", "kustomizations[1].depends_on[0]", blocks(kustomized(mainBranch, "{name: infra}, {name: apps, depends_on: [«infra¦infar»]}")), `did you mean "infra"`},
	{"flux/missing-dependency", "kustomizations[1].depends_on[0]", blocks(kustomized(mainBranch, `{name: «"${var.a}"¦a»}, {name: b, depends_on: [c]}`)), ""},
	{"flux/dependency-cycle", "kustomizations[1].depends_on[0]", blocks(kustomized(mainBranch, "{name: a}, {name: b, depends_on: [«a¦b»]}")), "itself"},
	{"flux/dependency-cycle", "kustomizations[2].depends_on[0]", blocks(kustomized(mainBranch, "{name: a, depends_on: [b, c]}, {name: b, depends_on: [c]}, {name: c, depends_on: [«¦a»]}")), "a -> b -> c -> a"},
	{"flux/dependency-cycle", "kustomizations.b.dependsOn[0]", blocks(deployment("fluxConfigurations", `"kustomizations": {"a": {"dependsOn": ["b"]}, "b": {"dependsOn": ["«[parameters(0)]¦a»"]}}`)), "a -> b -> a"},
	{"flux/duplicate-kustomization", "kustomizations[1].name", blocks(kustomized(mainBranch, "{name: a, path: x}, {name: «b¦a», path: z}")), "rename"},
	{"flux/credentials", "git_repository.ssh_private_key_base64", git("«ssh¦https»://example.com/r", `ssh_private_key_base64: "${var.key}"`), "SSH credentials"},
	{"flux/credentials", "git_repository.https_user", git("«https://¦git@»example.com/r", `https_user: u, https_key_base64: "${var.key}"`), "HTTPS credentials"},
	{"flux/credentials", "gitRepository.httpsUser", blocks(deployment("fluxConfigurations", `"gitRepository": {"url": "«https¦ssh»://example.com/r", "httpsUser": "u"}`)), ""},
	{"flux/semver", "git_repository.reference_value", semverRange(">=1.2 «<¦and <»2"), "semver range"},
	{"flux/semver", "gitRepository.repositoryRef.semver", blocks(deployment("fluxConfigurations", `"gitRepository": {"repositoryRef": {"semver": "«~1.2¦latest»"}}`)), ""},
	{"flux/interval", "git_repository.sync_interval_in_seconds", git("https://example.com/r", "sync_interval_in_seconds: «1¦0»"), "at least 1"},
	{"flux/interval", "kustomizations[0].retry_interval_in_seconds", blocks(kustomized(mainBranch, "{name: a, retry_interval_in_seconds: «1¦0»}")), ""},
	{"flux/substitution-name", "kustomizations[0].post_build.substitute.a-b", blocks(kustomized(mainBranch, "{name: a, post_build: {substitute: {«a_b¦a-b»: c}}}")), "Flux refuses"},
	{"flux/extension-order", "depends_on", blocks(extension(""), flux(mainBranch+"«, depends_on: [azurerm_kubernetes_cluster_extension.e]¦»")), "azurerm_kubernetes_cluster_extension.e"},
	{"flux/extension-order", "depends_on", blocks(extension(""), flux(mainBranch+", depends_on: [time_sleep.t]"), `time_sleep: {t: {«triggers: {a: "${azurerm_kubernetes_cluster_extension.e.id}"}¦»}}`), ""},
	{"flux/extension-order", "depends_on", blocks(deployment("extensions", `"extensionType": "microsoft.«dapr¦flux»"`), flux(mainBranch)), "deployment.d"},
	{"azure/conflict", "release_train", blocks(extension("«¦version: '1.0', »release_train: Stable")), "exclude"},
	{"azure/conflict", "target_namespace", blocks(extension("«¦release_namespace: a, »target_namespace: b")), "exclude"},
	{"azure/conflict", "scope.namespace", blocks(deployment("extensions", `"scope": {«¦"cluster": {}, »"namespace": {}}`)), "exclude"},
	{"azure/conflict", "git_repository.https_user", git("https://example.com/r", `https_user: u«, https_key_base64: "${var.key}"¦»`), "https_key_base64"},
	{"azure/ignored-setting", "configuration_protected_settings.a", blocks(extension(`configuration_settings: {«b¦a»: x}, configuration_protected_settings: {a: "${var.a}"}`)), "plain settings"},
	{"terraform/literal-secret", "parameters_content", withParameters(`"keyVault1" = { "reference" = { "secretName" = "secrets" } }, "secrets" = { "value" = { "a" = «tostring(var.a)¦"hunter2"» } }`), "literal"},
	{"terraform/literal-secret", "parameters_content", withParameters(`"secrets" = { "value" = { "a" = "}${var.a}", "b" = tostring(sensitive(«var.b¦"hunter2"»)) } }, "values" = { "secrets" = { "c" = "d" } }`), "literal"},
	{"flux/extension-order", "depends_on", blocks(extension(""), flux(mainBranch+`, bucket_note: "«${local.after}¦see local.after»"`)), "depend on"},
	{"azure/invalid-value", "git_repository.url", git("«https://¦»example.com/r", ""), "must start with"},
}

// Flux reads a range with this library, which package check does not import.
func TestSemverRangesAgreeWithFlux(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	in := read(t, semverRange("1"))
	source, valid := in.Blocks[0].Body["git_repository"].(map[string]any), 0
	const trials = 3000
	for range trials {
		text := ""
		for i := range 1 + random.IntN(3) {
			if i > 0 {
				text += pick(" ", " ", ", ", ",", " || ", "||", " - ", " && ")
			}
			text += pick("", "", "", ">=", "<", "~", "^", "!=", "=>", "~>", "> ", "==", "<>") + pick("", "", "v") + strconv.Itoa(random.IntN(3)) +
				pick("", ".2", ".x", ".2.3", ".2.3", ".2.*", ".2.3-rc.1", ".2.3+b", ".2.3-0", ".2.3.4", ".", "a")
		}
		source["reference_value"] = text
		_, err := semver.NewConstraint(text)
		if err == nil {
			valid++
		}
		// The library trips over a hyphen range after a space, which we let pass.
		if found := check.Run(in, check.Options{}); (len(found) == 0) != (err == nil) && (err == nil || !strings.Contains(text, " - ")) {
			t.Errorf("%q: Flux says %v, and we say %v", text, err, found)
		}
	}
	if valid < trials/5 || valid > trials*4/5 {
		t.Errorf("%d of %d ranges were valid", valid, trials)
	}
}
