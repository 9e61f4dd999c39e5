//go:build !jsii

package fleet_test

import (
	"bytes"
	"runtime/debug"
	"testing"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/fleet"
	"github.com/fleetcdk/fleetcdk/internal/testing/synthtest"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// probe stands for objects of the jsii kernel, and counts the calls to them that are made without its lock.
type probe struct {
	cdktf.App
	calls, unlocked int
}

func locked() bool { return bytes.Contains(debug.Stack(), []byte("jsii.holding(")) }

func (p *probe) called() {
	if p.calls++; !locked() {
		p.unlocked++
	}
}

func (p *probe) Node() constructs.Node {
	p.called()
	return p.App.Node()
}

func (p *probe) Fqn() *string {
	p.called()
	return new("${a_b.c}")
}

func TestTheKernelIsCalledOnlyUnderItsLock(t *testing.T) {
	config := func(p *probe) *manifest.ManifestConfig {
		return &manifest.ManifestConfig{Manifest: map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": p}}}
	}
	for name, use := range map[string]func(*probe){
		"a constructor":  func(p *probe) { manifest.NewManifest(synthtest.Stack(t), new("it"), config(p)) },
		"binding.Values": func(p *probe) { binding.Values(config(p)) },
		"YAMLToken":      func(p *probe) { _, _ = manifest.YAMLToken(config(p)) },
		"fleet.New": func(p *probe) {
			own := func(*fleet.Member) {
				if locked() {
					t.Error("the program's own function runs under the lock, and so cannot wait for a goroutine that makes constructs")
				}
			}
			if _, err := fleet.New(p, "f", &fleet.Config{
				Clusters: []fleet.Cluster{{Name: "a", Kubernetes: fleet.Kubeconfig("", "a")}}, Backend: own, Baselines: []*fleet.Baseline{fleet.NewBaseline("b", "").Build(own)},
			}); err != nil {
				t.Error(err)
			}
		},
	} {
		p := &probe{App: synthtest.App(t)}
		if use(p); p.calls == 0 || p.unlocked > 0 {
			t.Errorf("%s made %d of %d calls without the lock", name, p.unlocked, p.calls)
		}
	}
}
