// Command demo deploys examples/tenants and the local part of examples/fleet through the library's provider, and examples/rbac
// through the kubernetes provider, to throwaway API servers on loopback. It shows what arrived, and removes it all.
// `make demo` runs it, from the top of the checkout, with the pinned tools.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
)

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx); err != nil {
		log.Fatal("demo: ", err)
	}
	fmt.Println("\nThe servers, the state and all that was deployed are gone.")
}

func run(ctx context.Context) error {
	if os.Getenv("FLEETCDK_TOOLS") == "" {
		return errors.New("run this as `make demo`, which provides the tools")
	}
	dir, err := os.MkdirTemp("", "fleetcdk-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	heading("Starting three API servers on loopback: canary, onprem and hub")
	servers, err := testcluster.StartFleet()
	if err != nil {
		return err
	}
	defer servers.Stop()
	if err := servers.Canary.StartAggregation(); err != nil {
		return err
	}

	d := &demo{ctx: ctx, dir: dir, kubeconfig: servers.Kubeconfig}
	d.deploy("tenants", []string{"KUBE_CTX=onprem"})
	d.deploy("rbac", []string{"KUBE_CTX=canary"})

	stacks, crds := []string{"shop-canary", "shop-onprem"}, os.Getenv("HIVE_CRDS")
	_, noHive := os.Stat(crds)
	if noHive != nil {
		heading("Leaving the Hive-managed cluster out: HIVE_CRDS names no folder of Hive's CRDs")
	} else if stacks = append(stacks, "shop-openshift"); d.err == nil {
		d.err = servers.InstallHive(crds)
	}
	d.deploy("fleet", []string{"FLEET_DIRECT=true"}, stacks...)

	d.kubectl("canary", "get clusterrolebindings web-read web-edit storage-read storage-edit observability-read observability-edit on-call -o custom-columns=ROLE:roleRef.name,GROUP:subjects[*].name")
	d.kubectl("canary", "describe clusterrole on-call")
	d.kubectl("canary", "get clusterrole/auditor clusterrolebinding/auditors configmap/cluster-labels -o name")
	d.kubectl("onprem", "get clusterrole/auditor clusterrolebinding/auditors configmap/cluster-labels prioritylevelconfiguration/audits flowschema/audits -o name")
	d.kubectl("onprem", "get resourcequotas,limitranges,networkpolicies,rolebindings,budgets --namespace web")
	d.kubectl("hub", "get secrets -o name")
	if noHive == nil {
		d.kubectl("hub", "get selectorsyncsets -o custom-columns=NAME:metadata.name,HOLDS:spec.resources[*].kind")
	}
	return d.err
}

// demo runs commands until one fails.
type demo struct {
	ctx             context.Context
	dir, kubeconfig string
	err             error
}

func heading(text string) { fmt.Printf("\n=== %s\n", text) }

func (d *demo) command(dir string, env []string, name string, args ...string) {
	if d.err != nil {
		return
	}
	cmd := exec.CommandContext(d.ctx, name, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), env...), os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		d.err = fmt.Errorf("%s %s: %w", name, strings.Join(args, " "), err)
	}
}

// deploy runs an example from a folder of its own, so that no state or output is left in the checkout.
func (d *demo) deploy(example string, env []string, stacks ...string) {
	if d.err != nil {
		return
	}
	heading(strings.Join(append([]string{"examples/" + example + ": cdktf deploy"}, stacks...), " "))
	source, project := filepath.Join("examples", example), filepath.Join(d.dir, example)
	d.command(source, nil, "go", "build", "-o", filepath.Join(project, "app"), ".")
	d.command(source, nil, "cp", "cdktf.json", project)
	// Locking providers would pass over the local mirror and call the public registry.
	d.command(project, append(env, "KUBE_CONFIG_PATH="+d.kubeconfig, "CI=true"),
		"cdktf", append([]string{"deploy", "--app=./app", "--auto-approve", "--skip-provider-lock"}, stacks...)...)
}

func (d *demo) kubectl(cluster, args string) {
	if d.err == nil {
		heading(cluster + ": kubectl " + args)
	}
	d.command(d.dir, nil, "kubectl", append([]string{"--kubeconfig", d.kubeconfig, "--cache-dir", "cache", "--context", cluster}, strings.Fields(args)...)...)
}
