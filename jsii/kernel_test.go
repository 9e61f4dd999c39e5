//go:build jsii

package jsii_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestMissingNodeIsNamed(t *testing.T) {
	for path, told := range map[string]bool{t.TempDir(): true, os.Getenv("PATH"): false} {
		cmd := exec.Command(os.Args[0], "-test.run=^$")
		cmd.Env = append(cmd.Environ(), "PATH="+path)
		out, err := cmd.CombinedOutput()
		if err != nil || strings.Contains(string(out), "Node.js is missing") != told {
			t.Errorf("with PATH=%s: %v: %s", path, err, out)
		}
	}
}
