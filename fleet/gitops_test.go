package fleet_test

import (
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/fleet"
)

func substitute(name string) func(fleet.Cluster) map[string]string {
	return func(c fleet.Cluster) map[string]string { return map[string]string{name: c.Name} }
}

func everyPlatform() []fleet.Cluster {
	eks := fleet.EKS{Name: "c"}
	return []fleet.Cluster{
		plain("plain", "prod"), onHub("hive"), {Name: "eks", Platform: eks, Kubernetes: eks.SignIn(fleet.Server{URL: "https://eks.example.com"})},
		{Name: "aks", Platform: fleet.AKS{ID: aksID}}, {Name: "arc", Platform: fleet.Arc{ID: arcID}}, {Name: "gke", Platform: fleet.GKE{ID: gkeID}},
	}
}

func TestEveryPlatformFollowsARevision(t *testing.T) {
	hash := strings.Repeat("0f", 20)
	for sort, set := range map[string]func(*fleet.GitSource) string{
		"tag":    func(s *fleet.GitSource) string { s.Tag = "v1"; return s.Tag },
		"commit": func(s *fleet.GitSource) string { s.Commit = hash; return hash },
		"semver": func(s *fleet.GitSource) string { s.Semver = "1.x"; return s.Semver },
	} {
		s, selector := git("s"), ""
		s.Branch = ""
		value := `"` + set(&s) + `"`
		if sort == "semver" {
			selector = "fleetcdk/platform!=gke"
		}
		outputs, _ := synth(t, direct(t, everyPlatform(), fleet.NewBaseline("b", selector).GitOps(s)))
		ref := `{"` + sort + `":` + value + `}`
		equal(t, block(t, outputs["plain"], "fleetcdk_object.objects_GitRepository").At("manifest", "spec", "ref"), ref)
		equal(t, block(t, outputs["eks"], "fleetcdk_object.objects_GitRepository").At("manifest", "spec", "ref"), ref)
		equal(t, block(t, outputs["hive"], "fleetcdk_object.baseline").At("manifest", "spec", "resources", 0, "spec", "ref"), ref)
		onAzure := `{"reference_type":"` + sort + `","reference_value":` + value + `,"url":"https://git.example.com/a.git"}`
		equal(t, only(t, outputs["aks"], "azurerm_kubernetes_flux_configuration").At("git_repository"), onAzure)
		equal(t, only(t, outputs["arc"], "azurerm_arc_kubernetes_flux_configuration").At("git_repository"), onAzure)
		if sort != "semver" && !strings.Contains(outputs["gke"].String(), `"sync_rev":`+value) {
			t.Errorf("Config Sync has %s", outputs["gke"])
		}
	}
}

func TestAnSSHKeyComesFromAVariable(t *testing.T) {
	s := git("s")
	s.URL, s.SSHKeyVariable, s.KnownHosts, s.Substitute = "ssh://git@example.com/a.git", "key", "hosts", substitute("cluster")
	outputs, stacks := synth(t, direct(t, everyPlatform(), fleet.NewBaseline("b", "fleetcdk/platform notin (arc,gke)").GitOps(s)))
	aks := only(t, outputs["aks"], "azurerm_kubernetes_flux_configuration")
	equal(t, aks.At("git_repository", "ssh_private_key_base64"), `"${base64encode(var.key)}"`)
	equal(t, aks.At("git_repository", "ssh_known_hosts_base64"), `"aG9zdHM="`)
	equal(t, aks.At("kustomizations", 0, "post_build"), `{"substitute":{"cluster":"aks"}}`)
	equal(t, block(t, outputs["hive"], "fleetcdk_object.baseline").At("secret_values"), `{"/spec/resources/0/stringData":{"identity":"${var.key}","known_hosts":"hosts"}}`)
	equal(t, block(t, outputs["eks"], "fleetcdk_object.objects_Kustomization").At("manifest", "spec", "postBuild"), `{"substitute":{"cluster":"eks"}}`)
	equal(t, outputs["eks"].At("//", "fleetcdkPlatform"), `{"distribution":"eks"}`)
	for _, name := range []string{"plain", "eks", "hive", "aks"} {
		equal(t, outputs[name].At("variable"), `{"key":{"sensitive":true,"type":"string"}}`)
		equal(t, stacks.At("f-"+name, "annotations"), `[]`)
	}
}

func TestNoPruneReachesWhateverWouldDelete(t *testing.T) {
	for noPrune, want := range map[bool]struct{ prune, mode, keep string }{false: {"true", `"Sync"`, "null"}, true: {"false", `"Upsert"`, "true"}} {
		clusters := everyPlatform()
		for i := range clusters {
			clusters[i].NoPrune = noPrune
		}
		config := direct(t, clusters, fleet.NewBaseline("git", "").GitOps(git("s")),
			fleet.NewBaseline("web", "fleetcdk/name=plain").Objects(namespace.Named("web"), settings("a")))
		outputs, _ := synth(t, config)
		equal(t, block(t, outputs["plain"], "fleetcdk_object.objects_Kustomization").At("manifest", "spec", "prune"), want.prune)
		equal(t, block(t, outputs["plain"], "fleetcdk_object.objects_Namespace").At("keep_on_destroy"), want.keep)
		equal(t, block(t, outputs["plain"], "fleetcdk_object.objects_ConfigMap").At("keep_on_destroy"), "null")
		equal(t, block(t, outputs["hive"], "fleetcdk_object.baseline").At("manifest", "spec", "resourceApplyMode"), want.mode)
		equal(t, only(t, outputs["aks"], "azurerm_kubernetes_flux_configuration").At("kustomizations", 0, "garbage_collection_enabled"), want.prune)
		equal(t, only(t, outputs["arc"], "azurerm_arc_kubernetes_flux_configuration").At("kustomizations", 0, "garbage_collection_enabled"), want.prune)
		config.Direct = false
		outputs, _ = synth(t, config)
		equal(t, block(t, outputs["plain"], "kubernetes_manifest.objects_Namespace").At("lifecycle", "prevent_destroy"), want.keep)
	}
}
