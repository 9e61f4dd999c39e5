package direct

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// bundle is as an operator's release is: its objects come before what they need.
const bundle = `
apiVersion: example.com/v1
kind: Gadget
metadata: {name: first, namespace: gadgets}
spec: {size: 3}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: operator, namespace: gadgets}
roleRef: {kind: Role, name: operator}
subjects: [{kind: ServiceAccount, name: operator, namespace: gadgets}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: operator, namespace: gadgets}
rules: [{apiGroups: [example.com], resources: [gadgets], verbs: [get, list, watch]}]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: operator, namespace: gadgets}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: gadgets}, spec: {hard: {requests.cpu: 0.5, limits.memory: 4096Mi, pods: 10}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: team, namespace: gadgets}, spec: {limits: [{type: Container, default: {cpu: 1000m}}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: open, namespace: gadgets}, spec: {podSelector: {}, ingress: [{}, {from: [{namespaceSelector: {}}]}]}}
---
{apiVersion: v1, kind: Secret, metadata: {name: key, namespace: gadgets}, stringData: {value: elsewhere}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "gadgets:a,b=c"}
rules: [{apiGroups: [example.com], resources: [gadgets], verbs: [get]}]
---
{apiVersion: v1, kind: Namespace, metadata: {name: gadgets, labels: {team: gadgets}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}
`

// withoutRegistries gives the variable that has the CLI run a tool, but never its `providers lock`, which would call them.
func withoutRegistries(t *testing.T, binary string) string {
	script := filepath.Join(t.TempDir(), binary)
	must(t, os.WriteFile(script, fmt.Appendf(nil, "#!/bin/sh\n[ \"$1\" != providers ] || { echo 'the CLI wants to lock providers' >&2; exit 1; }\nexec %s \"$@\"\n", binary), 0o755))
	return "TERRAFORM_BINARY_NAME=" + script
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func TestFromOutsideTheCheckout(t *testing.T) {
	cluster, library, command := harness.Cluster(t), harness.Publish(t), harness.Build(t, "cmd/fleetcdk")
	const kinds, building, stack = "customresourcedefinitions,gadgets,namespaces,roles,rolebindings,clusterroles,secrets,networkpolicies", "building its Terraform provider", "cdktf.out/stacks/cluster"
	cache, goCache := t.TempDir(), strings.TrimSpace(library.Run(t, "go", "env", "GOCACHE"))
	project := harness.Dir{Path: t.TempDir(), Env: []string{"CI=true", "NO_COLOR=1", "KUBE_CONFIG_PATH=" + cluster.Kubeconfig, "TF_VAR_gadgets_key_value=s3cret",
		"XDG_CACHE_HOME=" + cache, "GOCACHE=" + goCache, "TF_PLUGIN_CACHE_DIR=" + t.TempDir(), withoutRegistries(t, "terraform")}}
	deploy := func() string { return project.Run(t, "cdktf", "deploy", "--auto-approve", "--no-color") }

	project.Run(t, command, "init", "--engine", string(harness.Engine()), "--library", library.Path)
	project.Write(t, "bundle.yaml", bundle)
	project.Run(t, "sh", "-c", `"$0" import --direct bundle.yaml > main.go`, command)
	says(t, read(t, project.Path, "main.go"), `namespace.Named("gadgets").WithLabel(`, `rolebinding.Bind("gadgets", "operator", *operatorRole.Metadata().Name(),`, "resourcequota.NewResourceQuota(")
	says(t, deploy(), building, "11 added")
	says(t, kubectl(t, cluster, "get", "gadgets,networkpolicies", "-n", "gadgets", "-o", "jsonpath={.items[*].spec}"), `{"size":3}`, `"ingress":[{},{"from":[{"namespaceSelector":{}}]}]`)
	before := uids(t, cluster, kinds)

	// After an upgrade of the library, and with a provider from a registry beside ours.
	source := "internal/direct/plugin/provider.go"
	library.Write(t, source, read(t, library.Path, source)+"\n// A later release.\n")
	project.Write(t, "main.go", strings.Replace(read(t, project.Path, "main.go"), "\taddObjects(stack)",
		"\taddObjects(stack)\n\tprovider.NewGoogleProvider(stack, new(\"google\"), &provider.GoogleProviderConfig{})", 1))
	says(t, deploy(), building, "No changes.")
	lock := read(t, project.Path, stack, ".terraform.lock.hcl")
	if versions, _ := filepath.Glob(filepath.Join(project.Path, stack, "terraform.d/plugins/*/*/*/*")); len(versions) != 1 || strings.Count(lock, "h1:") != 2 {
		t.Errorf("want one version, and both providers' hashes; got %v and:\n%s", versions, lock)
	}

	// The cache is lost, and the program that is built again differs. OpenTofu takes over, and adopts the objects.
	must(t, os.RemoveAll(filepath.Join(cache, "fleetcdk")))
	says(t, deploy(), building, "No changes.")
	must(t, os.Remove(filepath.Join(project.Path, "terraform.cluster.tfstate")))
	project.Env = append(project.Env, withoutRegistries(t, "tofu"))
	project.Run(t, "sh", "-c", `"$0" import --direct --adopt bundle.yaml > main.go`, command)
	out := deploy()
	if says(t, out, "OpenTofu", "11 imported, 0 added", "0 destroyed"); strings.Contains(out, building) || strings.Contains(out, "s3cret") {
		t.Errorf("the provider is built again, or the secret shown:\n%s", out)
	}
	if after := uids(t, cluster, kinds); fmt.Sprint(after) != fmt.Sprint(before) {
		t.Errorf("the uids were %v, and are %v", before, after)
	}

	// A runner has only the stack's configuration, and a mirror.
	runner := harness.Dir{Path: t.TempDir(), Env: project.Env}
	project.Run(t, "go", "tool", "fleetcdk", "provider", "install", filepath.Join(runner.Path, "mirror"))
	runner.Write(t, "cdk.tf.json", read(t, project.Path, stack, "cdk.tf.json"))
	must(t, os.RemoveAll(filepath.Join(cache, "fleetcdk")))
	runner.Env = append(runner.Env, "TF_PLUGIN_CACHE_DIR=")
	runner.Run(t, "tofu", "init", "-plugin-dir=mirror")
	runner.Run(t, "tofu", "plan", "-detailed-exitcode")
}

// With no provider_installation block, Terraform looks in the stack's folder by itself, and asks no host for a provider that it finds there.
func TestInitNeedsNoSettings(t *testing.T) {
	harness.NeedTools(t)
	dir := harness.Dir{Path: t.TempDir()}
	dir.Run(t, harness.Build(t, "examples/tenants"))
	dir.Write(t, "empty", "disable_checkpoint = true\n")
	stack := harness.Dir{Path: filepath.Join(dir.Path, "cdktf.out/stacks/tenants"), Env: []string{"TF_CLI_CONFIG_FILE=" + filepath.Join(dir.Path, "empty")}}
	for _, binary := range []string{"terraform", "tofu"} {
		must(t, os.RemoveAll(filepath.Join(stack.Path, ".terraform")))
		stack.Run(t, binary, "init")
		says(t, stack.Run(t, binary, "plan", "-no-color"), "19 to add")
	}
}

func TestTheCommandReadsAPlan(t *testing.T) {
	harness.NeedTools(t)
	dir, command := harness.Dir{Path: t.TempDir()}, harness.Build(t, "cmd/fleetcdk")
	dir.Run(t, harness.Build(t, "examples/tenants"))
	dir.Path = filepath.Join(dir.Path, "cdktf.out/stacks/tenants")
	dir.Run(t, "sh", "-c", "terraform init && terraform plan -out=plan && terraform show -json plan > plan.json")
	says(t, dir.Run(t, command, "check", "--strict", "plan.json"), "0 errors, 0 warnings in 19 objects")
	says(t, dir.Run(t, command, "who-can", "create", "deployments.apps", "-n", "web", "plan.json"), "ServiceAccount/web/deployer -> RoleBinding/web/deployers")
}

func TestNoConstructPackageImportsAClient(t *testing.T) {
	harness.NeedTools(t)
	root, constructs := harness.Dir{Path: harness.Root()}, 0
	for line := range strings.Lines(root.Run(t, "go", "list", "-f", "{{.ImportPath}} {{.Deps}}", "./...")) {
		name, dependencies, _ := strings.Cut(strings.TrimPrefix(line, harness.Module+"/"), " ")
		if !strings.Contains(dependencies, harness.Module+"/binding") || strings.HasPrefix(name, "internal/cmd") {
			continue
		}
		if constructs++; strings.Contains(dependencies, "k8s.io/client-go") || strings.Contains(dependencies, "terraform-plugin") {
			t.Errorf("%s imports a client of Kubernetes, or Terraform's framework", name)
		}
	}
	if constructs < 30 {
		t.Errorf("found only %d packages of constructs", constructs)
	}
}
