package status

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
)

// Planner runs Terraform. It takes no lock and saves no state, so a deploy may run beside it.
type Planner struct {
	// Binary is the path of Terraform or OpenTofu.
	Binary string
	// Timeout limits each stack, but for the time that it waits for others.
	Timeout time.Duration

	// installing is held while providers are installed, as Terraform's plugin cache is not safe for two at once.
	installing sync.Mutex
}

// Report plans a stack. It may be called for many at once.
func (p *Planner) Report(ctx context.Context, stack Stack) Report {
	r := Report{Stack: stack.Name, Wave: stack.Wave}
	plan, said, err := p.plan(ctx, stack.Dir)
	if err != nil {
		r.fail(said, err)
		return r
	}
	r.read(plan, said)
	return r
}

// exitDelay is how long Terraform has to end by itself once it is interrupted.
const exitDelay = 10 * time.Second

func (p *Planner) plan(ctx context.Context, dir string) (plan *tfjson.Plan, said []tfjson.Diagnostic, err error) {
	tf, err := tfexec.NewTerraform(dir, p.Binary)
	if err != nil {
		return nil, nil, err
	}
	_ = tf.SetWaitDelay(exitDelay) // Windows has no interrupt to wait after.
	// A saved plan holds secrets, and only this user can enter the folder.
	private, err := os.MkdirTemp("", "fleetcdk-status-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(private)
	file, err := filepath.Abs(filepath.Join(private, "plan"))
	if err != nil {
		return nil, nil, err
	}

	left := p.Timeout
	step := func(run func(context.Context) error) error {
		limited, cancel := context.WithTimeout(ctx, left)
		defer cancel()
		start := time.Now()
		err := run(limited)
		if left -= time.Since(start); err != nil && errors.Is(limited.Err(), context.DeadlineExceeded) {
			said, err = nil, fmt.Errorf("there is no plan after %v, which is the limit of --timeout", p.Timeout)
		}
		return err
	}
	tryPlan := func(ctx context.Context) error {
		var log bytes.Buffer
		_, err := tf.PlanJSON(ctx, &log, tfexec.Out(file), tfexec.Lock(false))
		tf.SetStdout(io.Discard)
		said = diagnosticsIn(&log)
		return err
	}
	// Without -force-copy and -reconfigure, init refuses a backend that has changed, and so moves no state.
	initialize := func(backend bool) func(context.Context) error {
		return func(ctx context.Context) error { return tf.Init(ctx, tfexec.Backend(backend)) }
	}
	if err = step(tryPlan); err != nil && slices.ContainsFunc(append(said, diagnosticsOf(err)...), asksForInit) {
		said = nil
		p.installing.Lock()
		err = step(initialize(false))
		p.installing.Unlock()
		if err == nil {
			err = step(initialize(true))
		}
		if err == nil {
			err = step(tryPlan)
		}
	}
	if err == nil {
		err = step(func(ctx context.Context) (err error) {
			plan, err = tf.ShowPlanFile(ctx, file)
			return err
		})
	}
	return plan, said, err
}
