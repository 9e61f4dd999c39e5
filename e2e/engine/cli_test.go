//go:build !jsii

package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

func TestTheCLIAsksForHCLInAFolderOfItsChoice(t *testing.T) {
	project := harness.NewProject(t, "examples/rbac")
	project.Run(t, "cdktf", "synth", "--hcl", "--output", "elsewhere")
	stack := harness.Dir{Path: filepath.Join(project.Path, "elsewhere", "stacks", "rbac")}
	text, err := os.ReadFile(filepath.Join(stack.Path, "cdk.tf"))
	if must(t, err); !strings.Contains(string(text), "cluster_role_selectors {") {
		t.Errorf("the aggregated role is missing from:\n%s", text)
	}
	stack.Run(t, "terraform", "init", "-no-color")
	stack.Run(t, "terraform", "validate", "-no-color")
}
