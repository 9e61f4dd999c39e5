//go:build !jsii

package synthcheck_test

import (
	"runtime"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/fleetcdk/fleetcdk/binding"
	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/synthcheck"
	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

// Each App's rule returns only once the other's has started, so checks that took turns would never end.
func TestAppsAreCheckedSideBySide(t *testing.T) {
	var started, done sync.WaitGroup
	started.Add(2)
	for _, name := range []string{"a", "b"} {
		app := newApp(t)
		role(newStack(app, "s"), name, "get")
		var seen []string
		synthcheck.AddRule(app, check.Rule{ID: "acme/wait", Severity: check.Error, Check: func(c *check.Cluster, _ func(*check.Object, string, string)) {
			started.Done()
			started.Wait()
			for _, o := range c.Objects() {
				seen = append(seen, o.Name)
			}
		}})
		done.Go(func() {
			if app.Synth(); strings.Join(seen, "") != name {
				t.Errorf("the App of %s saw %q", name, seen)
			}
		})
	}
	done.Wait()
}

func TestSettingsStayInTheirApp(t *testing.T) {
	first, second := newApp(t), newApp(t)
	synthcheck.AddRule(first, check.Rule{ID: "acme/mine", Severity: check.Error, Check: func(*check.Cluster, func(*check.Object, string, string)) {}})
	for _, app := range []cdktf.App{first, second} {
		synthcheck.Suppress(newStack(app, "s"), "acme/mine", "reviewed")
	}
	synthcheck.Together(first, second)
	wantWarnings(t, first)
	wantFailure(t, second, 1, `there is no rule "acme/mine"`)
}

func TestAnAppIsFreed(t *testing.T) {
	element, rule := func() (weak.Pointer[binding.Element], weak.Pointer[[64]byte]) {
		app, held := newApp(t), new([64]byte)
		made := role(newStack(app, "s"), "a", "get")
		synthcheck.AddRule(app, check.Rule{ID: "acme/a", Severity: check.Error, Check: func(*check.Cluster, func(*check.Object, string, string)) { held[0]++ }})
		app.Synth()
		return weak.Make(binding.ElementOf(made)), weak.Make(held)
	}()
	runtime.GC()
	runtime.GC() // The first only empties the pools.
	if element.Value() != nil || rule.Value() != nil {
		t.Errorf("the construct is kept: %v; the setting is kept: %v", element.Value() != nil, rule.Value() != nil)
	}
}
