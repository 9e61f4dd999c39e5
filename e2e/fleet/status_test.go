package fleet

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/e2e/harness"
)

// statusCommand runs `fleetcdk status` in a project.
type statusCommand struct {
	harness.Dir
	program string
}

func newStatus(t *testing.T, project harness.Dir) statusCommand {
	return statusCommand{project, harness.Build(t, "cmd/fleetcdk")}
}

// says asserts the exit status, and parts of what is printed.
func (s statusCommand) says(t *testing.T, want int, args []string, parts ...string) string {
	t.Helper()
	out, err := s.Try(s.program, append([]string{"status"}, args...)...)
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		must(t, err)
	}
	if status != want {
		t.Errorf("status %v exited with %d, want %d:\n%s", args, status, want, out)
	}
	contains(t, out, parts...)
	return out
}

// contains takes any run of white space for any other, since tables and Terraform's messages are laid out by width.
func contains(t *testing.T, out string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(out), " "), part) {
			t.Errorf("want %q in:\n%s", part, out)
		}
	}
}
