package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/inputs/status"
)

func statusCommand() *cobra.Command {
	var (
		list        bool
		patterns    []string
		parallelism int
		planner     status.Planner
	)
	cmd := &cobra.Command{
		Use:   "status [cdktf.out]",
		Short: "Plan every stack, and say which are in step, have changes pending, have drifted or cannot be reached",
		Long: `Plan every stack of a synth with Terraform, side by side, and print one table. It deploys nothing, and takes no lock.
Exits with 0 when all are in step, with 1 when any has drifted, otherwise with 3 when any is unreachable, unknown or without state,
and otherwise with 4, for changes that are pending. TERRAFORM_BINARY_NAME=tofu selects OpenTofu.`,
		Example: "  cdktf synth && fleetcdk status\n  fleetcdk status --stack 'shop-eu-*' -o markdown\n  fleetcdk status --list",
		Args:    cobra.MaximumNArgs(1),
	}
	format := addFormat(cmd, "markdown")
	cmd.Flags().BoolVar(&list, "list", false, "plan nothing, and print the stacks by wave as JSON")
	cmd.Flags().StringArrayVar(&patterns, "stack", nil, "only the stacks whose names match a `PATTERN`, such as 'shop-*'; may be repeated")
	cmd.Flags().IntVar(&parallelism, "parallelism", min(2*runtime.GOMAXPROCS(0), 16), "how many stacks are planned at once")
	cmd.Flags().DurationVar(&planner.Timeout, "timeout", 10*time.Minute, "how long one stack may take")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case parallelism < 1 || planner.Timeout <= 0:
			return errors.New("--parallelism and --timeout must be above 0")
		case list && cmd.Flags().Changed("format") && format.name != "json":
			return errors.New("--list prints only JSON")
		}
		stacks, err := status.Stacks(append(args, "cdktf.out")[0])
		if err != nil {
			return err
		}
		if stacks, err = matchingStacks(stacks, patterns); err != nil {
			return err
		}
		if list {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(wavesOf(stacks)) // A CI system wants it on one line.
		}
		if planner.Binary, err = terraformBinary(); err != nil {
			return err
		}
		var reports []status.Report
		if err := interruptible(cmd, func(ctx context.Context) error {
			reports = planAll(ctx, cmd, &planner, stacks, parallelism)
			return ctx.Err()
		}); err != nil {
			return err
		}
		summary := summarize(reports)
		if format.name == "markdown" {
			_, err = io.WriteString(cmd.OutOrStdout(), summary.markdown())
		} else {
			err = format.print(cmd, summary, summary.writeTable)
		}
		return cmp.Or(err, summary.exit())
	}
	return cmd
}

// terraformBinary finds the program that the cdktf CLI would run.
func terraformBinary() (string, error) {
	found, err := exec.LookPath(cmp.Or(os.Getenv("TERRAFORM_BINARY_NAME"), "terraform"))
	if err != nil {
		return "", fmt.Errorf("%w; install Terraform, or set TERRAFORM_BINARY_NAME", err)
	}
	return filepath.Abs(found)
}

// matchingStacks refuses a pattern that matches none, so that a slip does not pass for a fleet in step.
func matchingStacks(stacks []status.Stack, patterns []string) ([]status.Stack, error) {
	chosen := map[string]bool{}
	for _, pattern := range patterns {
		found := false
		for _, s := range stacks {
			matches, err := path.Match(pattern, s.Name)
			if err != nil {
				return nil, fmt.Errorf("--stack %q: %w", pattern, err)
			}
			chosen[s.Name], found = chosen[s.Name] || matches, found || matches
		}
		if !found {
			return nil, fmt.Errorf("--stack %q matches no stack; --list shows them", pattern)
		}
	}
	return slices.DeleteFunc(stacks, func(s status.Stack) bool { return len(patterns) > 0 && !chosen[s.Name] }), nil
}

// waves holds the names of the stacks that can deploy at once, in the order in which they must.
type waves struct {
	Waves [][]string `json:"waves"`
}

func wavesOf(stacks []status.Stack) (w waves) {
	for i, s := range stacks {
		if i == 0 || s.Wave != stacks[i-1].Wave {
			w.Waves = append(w.Waves, nil)
		}
		w.Waves[len(w.Waves)-1] = append(w.Waves[len(w.Waves)-1], s.Name)
	}
	return w
}

// planAll prints a line to standard error as each stack ends.
func planAll(ctx context.Context, cmd *cobra.Command, planner *status.Planner, stacks []status.Stack, parallelism int) []status.Report {
	var (
		reports = make([]status.Report, len(stacks))
		group   errgroup.Group
		mu      sync.Mutex
		done    int
	)
	cmd.PrintErrf("Planning %s, %d at a time\n", counted(len(stacks), "stack"), min(parallelism, len(stacks)))
	group.SetLimit(parallelism)
	for i := 0; i < len(stacks) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			reports[i] = planner.Report(ctx, stacks[i])
			mu.Lock()
			defer mu.Unlock()
			if done++; ctx.Err() == nil {
				cmd.PrintErrf("[%d/%d] %s: %s\n", done, len(stacks), check.Quoted(stacks[i].Name), stateWords[reports[i].State])
			}
			return nil
		})
	}
	_ = group.Wait() // A stack's failure is its report.
	return reports
}
