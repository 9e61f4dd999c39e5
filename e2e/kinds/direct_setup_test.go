package kinds

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/fleetcdk/fleetcdk/internal/testing/testcluster"
	"github.com/fleetcdk/fleetcdk/manifest"
	"github.com/fleetcdk/fleetcdk/provider"
)

var startControllers = sync.OnceValue(func() error { return cluster.StartControllers(testcluster.Aggregation, testcluster.Namespaces) })

// newDirect gives a project on the library's provider.
func newDirect(t *testing.T) *project {
	t.Helper()
	needCluster(t)
	must(t, startControllers())
	p := newProject(t)
	p.direct = &provider.FleetcdkProviderConfig{ConfigPath: &cluster.Kubeconfig, RetryFor: new("3s")}
	return p
}

// onBothTools runs a test on the library's provider, under Terraform and then under OpenTofu, and destroys what each has made.
func onBothTools(t *testing.T, test func(*testing.T, *project)) {
	for _, binary := range []string{"terraform", "tofu"} {
		t.Run(binary, func(t *testing.T) {
			p := newDirect(t)
			p.binary = binary
			defer p.terraform(t, "destroy", "-auto-approve", "-refresh=false") // So that it works after a plan that fails.
			test(t, p)
		})
	}
}

// onEveryRoute goes on to run it on the kubernetes provider.
func onEveryRoute(t *testing.T, test func(*testing.T, *project)) {
	onBothTools(t, test)
	t.Run("kubernetes", func(t *testing.T) { test(t, newProject(t)) })
}

// yamlStack gives what adds each document, with its kind and name in lower case for an id.
func yamlStack(t *testing.T, text string, adjust ...func(*manifest.ManifestConfig)) func(cdktf.TerraformStack) {
	return func(stack cdktf.TerraformStack) {
		configs, err := manifest.ReadYAML("objects.yaml", []byte(text))
		must(t, err)
		for _, config := range configs {
			for _, f := range adjust {
				f(config)
			}
			id := strings.ToLower(fmt.Sprint(at(config.Manifest, "kind"), "_", at(config.Manifest, "metadata", "name")))
			manifest.NewManifest(stack, &id, config).OverrideLogicalId(new(strings.ReplaceAll(id, ".", "_")))
		}
	}
}

// says fails the test unless the output, whatever its line breaks, holds each text.
func says(t *testing.T, out string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(out), " "), text) {
			t.Errorf("the output lacks %q:\n%s", text, out)
		}
	}
}

// fails runs a command that must fail, and say each text.
func (p *project) fails(t *testing.T, command string, texts ...string) string {
	t.Helper()
	p.init(t)
	words := strings.Fields(command)
	out, err := p.Try(p.binary, slices.Insert(words, 1, "-no-color")...)
	if err == nil {
		t.Fatalf("%s did not fail:\n%s", command, out)
	}
	says(t, out, texts...)
	return out
}

// change is what a plan does to one resource.
type change struct {
	Actions       []string
	Before, After object
}

// fields lists the paths in the manifest that the plan shows as changed.
func (c change) fields() (paths []string) {
	var walk func(before, after any, path string)
	walk = func(before, after any, path string) {
		was, wasMap := before.(object)
		is, isMap := after.(object)
		wasList, _ := before.([]any)
		isList, _ := after.([]any)
		switch {
		case wasMap && isMap:
			for key := range was {
				walk(was[key], is[key], path+"."+key)
			}
			for key := range is {
				if _, had := was[key]; !had {
					paths = append(paths, path+"."+key)
				}
			}
		case len(wasList) > 0 && len(wasList) == len(isList):
			for i := range wasList {
				walk(wasList[i], isList[i], fmt.Sprint(path, ".", i))
			}
		case fmt.Sprintf("%#v", before) != fmt.Sprintf("%#v", after):
			paths = append(paths, path)
		}
	}
	walk(c.Before["manifest"], c.After["manifest"], "")
	slices.Sort(paths)
	return paths
}

// changes saves a plan as "plan", and gives what it would do by the names of the resources.
func (p *project) changes(t *testing.T) map[string]change {
	t.Helper()
	p.terraform(t, "plan", "-out=plan")
	var plan struct {
		Changes []struct {
			Mode, Name string
			Change     change
		} `json:"resource_changes"`
	}
	must(t, json.Unmarshal([]byte(p.terraform(t, "show", "-json", "plan")), &plan))
	all := map[string]change{}
	for _, r := range plan.Changes {
		if r.Mode == "managed" && r.Change.Actions[0] != "no-op" {
			all[r.Name] = r.Change
		}
	}
	return all
}

func uid(t *testing.T, path string) any {
	t.Helper()
	return at(get(t, path), "metadata", "uid")
}

func merge(t *testing.T, path string, patch object) {
	t.Helper()
	response, err := cluster.Do("PATCH", path+"?fieldManager=someone", map[string][]string{"Content-Type": {"application/merge-patch+json"}}, patch)
	must(t, err)
	if response.Status != 200 {
		t.Fatalf("PATCH %s: %s", path, response.Body)
	}
}
