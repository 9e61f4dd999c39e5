package cloud

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/e2e/standin"
)

// deployExample takes an example through the cdktf CLI: deploy, an empty diff, a change of branch, and destroy.
func deployExample(t *testing.T, dir string, env []string, assertBranch func(cloud *standin.Server, branch string)) {
	t.Parallel()
	cloud := standin.Start(t)
	project := harness.NewProject(t, dir, append(cloud.Env(), env...)...)
	assertNoSecret(t, "cdktf deploy", project.Cdktf(t, "deploy"))
	assertBranch(cloud, "main")
	assertNoWarnings(t, project)
	project.AssertNoDiff(t)

	project.Env = append(project.Env, "TF_VAR_branch=next")
	assertNoSecret(t, "cdktf deploy", project.Cdktf(t, "deploy"))
	assertBranch(cloud, "next")
	assertNoSecret(t, "cdktf destroy", project.Cdktf(t, "destroy"))
	assertEmpty(t, cloud)
}

func assertNoWarnings(t *testing.T, project *harness.Project) {
	manifest, err := os.ReadFile(filepath.Join(project.Path, "cdktf.out", "manifest.json"))
	if err != nil {
		t.Fatal(err)
	}
	for name, stack := range standin.At(parse(t, string(manifest)), "stacks").(standin.Object) {
		assertJSON(t, "the annotations of "+name, standin.At(stack, "annotations"), "[]")
	}
}

func TestGitopsExample(t *testing.T) {
	env := []string{"TF_VAR_aks_cluster_id=" + aks, "TF_VAR_arc_cluster_id=" + arc, "TF_VAR_git_token=" + hush + "token"}
	deployExample(t, "examples/gitops", env, func(cloud *standin.Server, branch string) {
		for _, cluster := range []string{aks, arc} {
			id := cluster + fluxes + "platform"
			installed, _ := latest(t, cloud, "PUT", cluster+extensions+"flux")
			if configured, _ := latest(t, cloud, "PUT", id); configured < installed {
				t.Errorf("%s was made before its extension", id)
			}
			assertSent(t, cloud, "PUT", id, "properties.gitRepository.repositoryRef.branch", quote(branch))
			assertSent(t, cloud, "PUT", id, "properties.configurationProtectedSettings", `{"httpsKey":"aHVzaC10b2tlbg=="}`)
			assertSent(t, cloud, "PUT", id, "properties.kustomizations.apps.dependsOn", `["infrastructure"]`)
		}
		assertSent(t, cloud, "PUT", aks+fluxes+"platform", "properties.kustomizations.apps.postBuild.substitute.log_prefix", `"${HOSTNAME}: "`)
	})
}

func TestGkeFleetExample(t *testing.T) {
	deployExample(t, "examples/gkefleet", nil, func(cloud *standin.Server, branch string) {
		const us = hub + "global/memberships/shop-us"
		assertSent(t, cloud, "POST", us, "authority.issuer", `"https://container.googleapis.com/v1/projects/shop-prod/locations/us-central1-a/clusters/shop-us"`)
		assertSent(t, cloud, "POST", us+":setIamPolicy", "policy.bindings", `[
			{"role":"roles/gkehub.gatewayReader","members":["group:operators@example.com"]},
			{"role":"roles/gkehub.gatewayAdmin","members":["group:on-call@example.com"]}]`)
		branches := standin.Object{}
		for _, r := range cloud.Requests() {
			specs, _ := r.Body["membershipSpecs"].(standin.Object)
			for member, spec := range specs {
				// The provider writes back the other membership's spec, under the key that Google gave it.
				branches[strings.Replace(member, standin.ProjectNumber, standin.Project, 1)] = standin.At(spec, "configmanagement", "configSync", "git", "syncBranch")
			}
		}
		assertJSON(t, "the branches", branches, quote(standin.Object{us: branch, hub + "global/memberships/shop-eu": branch}))
	})
}
