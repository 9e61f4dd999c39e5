//go:build jsii

package flowschema_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/fleetcdk/fleetcdk/flowschema"
)

// The kernel logs each call where JSII_DEBUG is set as it starts, so the test runs itself again.
func TestAFlowSchemaCostsAtMostOneKernelCall(t *testing.T) {
	if n, err := strconv.Atoi(os.Getenv("FLOWSCHEMAS")); err == nil {
		app, stack := newStack(t)
		for i := range n {
			name := fmt.Sprint("user-", i)
			flowschema.NewFlowSchema(stack, &name, flowschema.Route(name, "workload-low", 700+i, flowschema.AllRequests(flowschema.User(name))))
		}
		app.Synth()
		return
	}
	call := regexp.MustCompile(`(?m)^\[@jsii/kernel\] (create|s?invoke|s?get|s?set|complete|begin) `)
	calls := func(n int) int {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(cmd.Environ(), "JSII_DEBUG=1", fmt.Sprint("FLOWSCHEMAS=", n))
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return len(call.FindAll(out, -1))
	}
	if one, eleven := calls(1), calls(11); one == 0 || eleven-one > 10 {
		t.Errorf("one schema took %d calls, and eleven took %d", one, eleven)
	}
}
