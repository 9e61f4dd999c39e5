// Command demo rolls examples/baseline out to throwaway API servers on loopback, shows what arrived, finds and mends a drift,
// and removes it all. `make demo` runs it, from the top of the checkout, with the pinned tools.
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
	fmt.Println("\nNeither Hive nor Flux ran here, so their objects were stored and not acted on.")
	fmt.Println("The servers, the state and all that was deployed are gone.")
}

func run(ctx context.Context) error {
	if os.Getenv("FLEETCDK_TOOLS") == "" {
		return errors.New("run this as `make demo`, which provides the tools")
	}
	// The example runs in a folder of its own, so that no state or output is left in the checkout.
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
	flux := filepath.Join(dir, "flux.yaml")
	if err := errors.Join(servers.InstallHiveFrom(crds("Hive", "HIVE_CRDS", testcluster.HiveKinds)),
		os.WriteFile(flux, []byte(testcluster.FluxNamespace+crds("Flux", "FLUX_CRDS", testcluster.FluxKinds)), 0o644)); err != nil {
		return err
	}

	heading("Building examples/baseline and the command")
	d := &demo{ctx: ctx, env: []string{"KUBE_CONFIG_PATH=" + servers.Kubeconfig, "KUBECONFIG=" + servers.Kubeconfig, "KUBECACHEDIR=cache", "FLUX_INSTALL=" + flux, "CI=true"}}
	d.command(0, "go", "build", "-o", dir, "./examples/baseline", "./cmd/fleetcdk")
	d.command(0, "cp", "examples/baseline/cdktf.json", dir)
	d.dir = dir

	// Locking providers would pass over the local mirror and call the public registry. A whole plan is thousands of lines.
	const deploy = "cdktf deploy --app=./baseline --auto-approve --skip-provider-lock "
	d.quietly(deploy + "*")
	d.show(0, "kubectl --context onprem get resourcequotas,networkpolicies,rolebindings,budgets --namespace web")
	d.show(0, "kubectl --context canary get gitrepositories,kustomizations,helmreleases --all-namespaces -o name")
	d.show(0, "kubectl --context hub get syncsets --all-namespaces -o custom-columns=NAME:metadata.name,HOLDS:spec.resources[*].kind")
	d.show(0, "./fleetcdk can-i list nodes cdktf.out --as someone --as-group auditors")
	d.show(0, `kubectl --context onprem patch resourcequota team --namespace web --patch {"spec":{"hard":{"requests.cpu":"400"}}}`)
	d.show(1, "./fleetcdk status")
	d.quietly(deploy + "shop-onprem --ignore-missing-stack-dependencies")
	d.show(0, "./fleetcdk status")
	return d.err
}

// crds gives those in the folder that a variable names, or else open ones.
func crds(project, variable string, kinds []testcluster.Kind) string {
	text, err := testcluster.ReadCRDs(os.Getenv(variable))
	if err != nil {
		fmt.Printf("%s names no folder of %s's CRDs, so the servers take its kinds without checking their fields.\n", variable, project)
		return testcluster.OpenCRDs(kinds...)
	}
	return text
}

// demo runs commands until one fails.
type demo struct {
	ctx context.Context
	dir string
	env []string
	err error
}

func heading(text string) { fmt.Printf("\n=== %s\n", text) }

// command gives what was printed. Any exit status but the one that is wanted is a failure.
func (d *demo) command(want int, words ...string) string {
	if d.err != nil {
		return ""
	}
	cmd := exec.CommandContext(d.ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), d.env...)
	out, err := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != want {
		d.err = errors.Join(fmt.Errorf("%s exited with %d:\n%s", strings.Join(words, " "), status, out), err)
		return ""
	}
	return string(out)
}

func (d *demo) announced(want int, line string) string {
	if d.err == nil {
		heading(line)
	}
	return d.command(want, strings.Fields(line)...)
}

func (d *demo) show(want int, line string) { fmt.Print(d.announced(want, line)) }

// quietly prints only the totals of a deploy.
func (d *demo) quietly(line string) {
	for printed := range strings.Lines(d.announced(0, line)) {
		if _, totals, found := strings.Cut(printed, "Apply complete! "); found {
			fmt.Print(totals)
		}
	}
}
