//go:build unix

package direct

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

const objects = 40

// relay stands between the provider and the server, so that a fault can come at an exact request.
type relay struct {
	harness.Dir
	cluster *testcluster.Cluster
	url     string
	// fault, if set, is given each request with what passes it on, and the number of real writes so far.
	fault atomic.Pointer[func(w http.ResponseWriter, pass func(http.ResponseWriter), writes int64)]
	count atomic.Int64
}

func newRelay(t *testing.T, cluster *testcluster.Cluster) *relay {
	target, err := url.Parse(cluster.URL)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, proxy.ErrorHandler = cluster.Client.Transport, func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	r := &relay{Dir: harness.Dir{Path: filepath.Join(t.TempDir(), "stacks", "faults")}, cluster: cluster}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		var writes int64
		if request.Method != http.MethodGet && !request.URL.Query().Has("dryRun") {
			writes = r.count.Add(1)
		}
		if fault := r.fault.Load(); fault != nil {
			(*fault)(w, func(w http.ResponseWriter) { proxy.ServeHTTP(w, request) }, writes)
		} else {
			proxy.ServeHTTP(w, request)
		}
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func (r *relay) setFault(fault func(w http.ResponseWriter, pass func(http.ResponseWriter), writes int64)) {
	r.count.Store(0)
	r.fault.Store(&fault)
}

// synth writes ConfigMaps, named after the test, that hold the version.
func (r *relay) synth(t *testing.T, version, retryFor string) {
	out := filepath.Dir(filepath.Dir(r.Path))
	app := cdktf.NewApp(&cdktf.AppConfig{Outdir: &out})
	stack := cdktf.NewTerraformStack(app, new("faults"))
	cdktf.NewLocalBackend(stack, &cdktf.LocalBackendConfig{Path: new(filepath.Join(out, "state"))})
	provider.NewFleetcdkProvider(stack, new("fleetcdk"), &provider.FleetcdkProviderConfig{Host: &r.url, RetryFor: &retryFor})
	for i := range objects {
		manifest.NewManifest(stack, new(fmt.Sprint("object", i)), &manifest.ManifestConfig{Manifest: map[string]any{"apiVersion": "v1", "kind": "ConfigMap",
			"metadata": map[string]any{"name": fmt.Sprint("object-", i), "namespace": "default", "labels": map[string]any{"version": version}}, "data": map[string]any{version: "set"}}})
	}
	app.Synth()
	r.Run(t, "terraform", "init", "-no-color")
}

// converges applies with no fault. Then the state and the cluster must have each object once, and those that existed their uids.
func (r *relay) converges(t *testing.T, version string) {
	t.Helper()
	r.fault.Store(nil)
	before := uids(t, r.cluster, "configmaps")
	says(t, r.Run(t, "terraform", "apply", "-no-color", "-auto-approve"), "0 destroyed")
	r.Run(t, "terraform", "plan", "-detailed-exitcode")
	after := uids(t, r.cluster, "configmaps")
	maps.DeleteFunc(after, func(name, _ string) bool { return before[name] == "" })
	data := kubectl(t, r.cluster, "get", "configmaps", "-l", "version="+version, "-o", "jsonpath={.items[*].data}")
	if want := strings.Repeat(`{"`+version+`":"set"} `, objects); data+" " != want || !maps.Equal(before, after) {
		t.Errorf("the cluster has %s, and the uids %v for %v", data, after, before)
	}
	if state := r.Run(t, "terraform", "state", "list"); strings.Count(state, "\n") != objects {
		t.Errorf("the state has:\n%s", state)
	}
}

// isGone fails the test unless a destroy leaves nothing.
func (r *relay) isGone(t *testing.T) {
	t.Helper()
	r.fault.Store(nil)
	r.Run(t, "terraform", "destroy", "-no-color", "-auto-approve")
	if left := kubectl(t, r.cluster, "get", "configmaps", "-l", "version", "-o", "name"); left != "" {
		t.Errorf("the destroy has left:\n%s", left)
	}
}

// kill runs Terraform, and ends it and its provider once the server has done writes that they have not heard of.
// Terraform is given time to fall idle, as one that is killed while it rewrites a local state leaves that empty.
func (r *relay) kill(t *testing.T, command string) {
	cmd := exec.Command("terraform", command, "-auto-approve")
	cmd.Dir, cmd.SysProcAttr = r.Path, &syscall.SysProcAttr{Setpgid: true}
	started, ended := make(chan struct{}), make(chan struct{})
	defer close(ended)
	r.setFault(func(w http.ResponseWriter, pass func(http.ResponseWriter), writes int64) {
		if writes < objects/2 {
			pass(w)
			return
		}
		pass(httptest.NewRecorder())
		if <-started; writes == objects/2 {
			time.Sleep(2 * time.Second)
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // The exit status tells whether it worked.
		}
		<-ended
	})
	must(t, cmd.Start())
	close(started)
	if err := cmd.Wait(); err == nil || cmd.ProcessState.Exited() {
		t.Fatalf("Terraform was not killed: %v", err)
	}
}

func TestFaults(t *testing.T) {
	cluster := harness.Cluster(t)

	t.Run("Terraform is killed", func(t *testing.T) {
		r := newRelay(t, cluster)
		for _, version := range []string{"created", "updated"} {
			r.synth(t, version, "30s")
			r.kill(t, "apply")
			r.converges(t, version)
		}
		r.kill(t, "destroy")
		r.isGone(t)
	})

	t.Run("the server restarts", func(t *testing.T) {
		r := newRelay(t, cluster)
		stopHalfway := func(then func()) {
			r.setFault(func(w http.ResponseWriter, pass func(http.ResponseWriter), writes int64) {
				if writes != objects/2 {
					pass(w)
					return
				}
				pass(httptest.NewRecorder())
				cluster.StopServer()
				then()
				panic(http.ErrAbortHandler)
			})
		}
		// It stays down for longer than the provider waits.
		r.synth(t, "created", "1s")
		stopHalfway(func() {})
		if out, err := r.Try("terraform", "apply", "-no-color", "-auto-approve"); err == nil || !strings.Contains(out, "Cannot apply the object") {
			t.Fatalf("want the apply to fail: %v\n%s", err, out)
		}
		// A plan must not take an object that it cannot read for deleted.
		if out, err := r.Try("terraform", "plan", "-no-color"); err == nil || !strings.Contains(out, "Cannot read the object") {
			t.Errorf("want the plan to fail: %v\n%s", err, out)
		}
		must(t, cluster.StartServer())
		r.converges(t, "created")

		// It comes back in time, and the same apply goes on.
		r.synth(t, "updated", "3m")
		restarted := make(chan error, 1)
		stopHalfway(func() { restarted <- cluster.StartServer() })
		r.Run(t, "terraform", "apply", "-no-color", "-auto-approve")
		must(t, <-restarted)
		r.converges(t, "updated")
		r.isGone(t)
	})

	t.Run("the server is busy", func(t *testing.T) {
		r := newRelay(t, cluster)
		var requests atomic.Int64
		r.setFault(func(w http.ResponseWriter, pass func(http.ResponseWriter), _ int64) {
			switch n := requests.Add(1); n % 16 {
			case 1, 4, 7:
				w.WriteHeader([]int{http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusServiceUnavailable}[n%16/3])
			case 10: // The work is done, and the answer lost.
				pass(httptest.NewRecorder())
				w.WriteHeader(http.StatusGatewayTimeout)
			default:
				pass(w)
			}
		})
		r.synth(t, "created", "1m")
		r.Run(t, "terraform", "apply", "-no-color", "-auto-approve")
		r.converges(t, "created")

		// Something else answers at the address.
		r.setFault(func(w http.ResponseWriter, _ func(http.ResponseWriter), _ int64) { w.WriteHeader(http.StatusNotFound) })
		out, err := r.Try("terraform", "plan", "-no-color")
		if says(t, out, "does not answer as a Kubernetes API server does"); err == nil {
			t.Error("the plan did not fail")
		}
		r.isGone(t)
	})
}
