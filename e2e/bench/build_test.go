package bench

import (
	"fmt"
	"path"
	"path/filepath"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// BenchmarkColdBuild builds, with an empty build cache, a cdktf program that imports no package of ours, or one.
func BenchmarkColdBuild(b *testing.B) {
	module, cache := harness.Dir{Path: b.TempDir()}, filepath.Join(b.TempDir(), "cache")
	module.StartModule(b, "cold")

	var all []program
	for _, pkg := range []string{"bare", "clusterrole", "flowschema", "provider", "hive/clusterdeployment", "fleet"} {
		name, ours := path.Base(pkg), ""
		if pkg != "bare" {
			ours = fmt.Sprintf("import _ %q", harness.Module+"/"+pkg)
		}
		module.Write(b, name+"/main.go", "package main\n"+ours+`
import "github.com/hashicorp/terraform-cdk-go/cdktf"
func main() { cdktf.NewApp(nil).Synth() }`)
		all = append(all, program{
			name: name, args: []string{"go", "build", "-o", "program", "./" + name}, dir: module.Path, env: []string{"GOCACHE=" + cache},
			before: func() { module.Run(b, "rm", "-rf", cache, "program") },
		})
	}
	module.Run(b, "go", "list", "-mod=mod", "-deps", "./...") // It completes go.mod.
	costs := compare(b, 3, all...)
	for _, p := range all[1:] {
		ratio(b, costs, p.name, "bare")
	}
}
