package fleet

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/everyday/namespace"
	"github.com/fleetcdk/fleetcdk/fleet"
)

// synth writes a fleet of the id "f" into a project, and gives the folder of its first stack.
func synth(t *testing.T, project harness.Dir, config fleet.Config) harness.Dir {
	t.Helper()
	config.Backend = func(m *fleet.Member) {
		cdktf.NewLocalBackend(m.Stack, &cdktf.LocalBackendConfig{Path: new(filepath.Join(project.Path, m.Name+".tfstate"))})
	}
	app := cdktf.NewApp(&cdktf.AppConfig{Outdir: new(filepath.Join(project.Path, "cdktf.out"))})
	f, err := fleet.New(app, "f", &config)
	must(t, err)
	app.Synth()
	stack := harness.Dir{Path: filepath.Join(*app.Outdir(), "stacks", f.Members()[0].StackName), Env: project.Env}
	stack.Run(t, "terraform", "init")
	return stack
}

// signIns stands in for the three clouds' programs. Each notes its arguments, and prints the token.
func signIns(t *testing.T, token string) (bin harness.Dir) {
	bin.Path = t.TempDir()
	for _, name := range []string{"aws", "kubelogin", "gke-gcloud-auth-plugin"} {
		bin.Write(t, name, `#!/bin/sh
echo "$(basename "$0") $*" >>"$(dirname "$0")/calls"
echo '{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", "status": {"token": "`+token+`"}}'
`)
		must(t, os.Chmod(filepath.Join(bin.Path, name), 0o755))
	}
	return bin
}

func TestSignInGitOpsAndRetirement(t *testing.T) {
	const key = "the-private-key"
	flux, cluster := harness.Flux(t), harness.Cluster(t)
	must(t, cluster.Install(flux))
	certificate, admin, err := cluster.Credentials()
	must(t, err)
	bin := signIns(t, admin)
	project := harness.Dir{Path: t.TempDir(), Env: []string{
		"PATH=" + bin.Path + ":" + os.Getenv("PATH"), "TF_VAR_git_key=" + key, "TF_VAR_git_token=" + token, "TF_CLI_ARGS=-no-color"}}
	clusters, err := fleet.ReadClusters("clusters.yaml", fmt.Appendf(nil, `
- name: eks
  values: {motto: "${stays} %%{too}"}
  eks: {name: shop, region: eu-west-1, profile: ops}
  server: {url: %q, certificateAuthorityData: %s}
`, cluster.URL, base64.StdEncoding.EncodeToString([]byte(certificate))))
	must(t, err)

	t.Run("each helper signs in through both providers", func(t *testing.T) {
		server := fleet.Server{URL: cluster.URL, CACertificate: certificate}
		for name, c := range map[string]fleet.Cluster{
			"eks": clusters[0], "aks": {Kubernetes: fleet.AKS{}.SignIn(server)}, "gke": {Kubernetes: fleet.GKE{}.SignIn(server)},
		} {
			for _, direct := range []bool{false, true} {
				c.Name = fmt.Sprint(name, "-", direct)
				synth(t, harness.Dir{Path: t.TempDir(), Env: project.Env}, fleet.Config{Direct: direct, Clusters: []fleet.Cluster{c},
					Baselines: []*fleet.Baseline{fleet.NewBaseline("b", "").Objects(namespace.Named(c.Name))}}).Run(t, "terraform", "apply", "-auto-approve")
				kubectl(t, cluster, "get", "namespace", c.Name)
			}
		}
		contains(t, bin.Run(t, "cat", "calls"), "aws eks get-token --output json --cluster-name=shop --region=eu-west-1 --profile=ops",
			"kubelogin get-token --login azurecli --server-id 6dae42f8-", "gke-gcloud-auth-plugin")
	})

	config := func(folder string, noPrune bool) fleet.Config {
		c := clusters[0]
		c.NoPrune = noPrune
		return fleet.Config{Direct: true, Clusters: []fleet.Cluster{c}, Baselines: []*fleet.Baseline{fleet.NewBaseline("b", "").
			Objects(namespace.Named("web")).
			GitOps(fleet.GitSource{
				Name: "ssh", URL: "ssh://git@git.example.com/a.git", Commit: strings.Repeat("a", 40), SSHKeyVariable: "git_key", KnownHosts: "git.example.com ssh-ed25519 AAAA",
				Kustomizations: []fleet.Kustomization{{Name: folder}}, Substitute: func(c fleet.Cluster) map[string]string { return c.Values },
			}).
			GitOps(fleet.GitSource{Name: "https", URL: "https://git.example.com/b.git", Tag: "1.0", User: "flux", TokenVariable: "git_token",
				Kustomizations: []fleet.Kustomization{{Name: "all", Path: "./all", NoPrune: true}}}),
		}}
	}
	printed := synth(t, project, config("all", false)).Run(t, "terraform", "apply", "-auto-approve")
	read := func(object, path string) string {
		return kubectl(t, cluster, "get", "--namespace=flux-system", object, "--output=jsonpath={"+path+"}")
	}
	encoded := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for got, want := range map[string]string{
		read("secret/ssh-auth", ".data.identity"):                           encoded(key),
		read("secret/https-auth", ".data.password"):                         encoded(token),
		read("gitrepository/https", ".spec.ref.tag} {.spec.secretRef.name"): "1.0 https-auth",
		read("kustomization/ssh-all", ".spec.postBuild.substitute.motto"):   "${stays} %{too}",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	// A rename is warned of by the plan, by the status and by the checks.
	const loss = `deleting the Kustomization "flux-system/ssh-all" has Flux delete all that it has applied`
	kubectl(t, cluster, "patch", "--namespace=flux-system", "secret/ssh-auth", `--patch={"stringData": {"identity": "another-key"}}`)
	stack, status := synth(t, project, config("renamed", false)), newStatus(t, project)
	plan := stack.Run(t, "terraform", "plan", "-out=plan")
	stack.Write(t, "plan.json", stack.Run(t, "terraform", "show", "-json", "plan"))
	findings := stack.Run(t, status.program, "check", "plan.json")
	contains(t, plan, "This plan deletes workloads", loss)
	contains(t, findings, loss, "[plan/deletes-workloads]")
	printed += plan + findings + status.says(t, 1, nil, "Secret/flux-system/ssh-auth was changed: data.identity to delete", "to create Kustomization/flux-system/ssh-renamed", "warning: "+loss)
	for _, secret := range []string{key, token, "another-key", admin} {
		if strings.Contains(printed, secret) || strings.Contains(printed, encoded(secret)) {
			t.Errorf("%q is in the output:\n%s", secret, printed)
		}
	}
	status.Env = []string{project.Env[0]}
	status.says(t, 3, nil, "f-eks unknown No value for required variable")

	// Retiring the cluster as the manual tells it leaves its workloads.
	stack = synth(t, project, config("all", true))
	if stack.Run(t, "terraform", "apply", "-auto-approve"); read("kustomization/ssh-all", ".spec.prune") != "false" {
		t.Error("the Kustomization still prunes")
	}
	if out := stack.Run(t, "terraform", "destroy", "-auto-approve"); strings.Contains(out, "deletes workloads") {
		t.Errorf("the destroy warns:\n%s", out)
	}
	if left := get(t, cluster, "kustomizations,gitrepositories,secrets", "--namespace=flux-system"); left != "" || read("namespace/web", ".status.phase") != "Active" {
		t.Errorf("want only the namespace to stay; the cluster has %s", left)
	}
}
