package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fleetcdk/fleetcdk/internal/inputs/status"
)

// manifestOf takes each stack as its name and the names of those that it depends on.
func manifestOf(stacks ...string) string {
	for i, words := range stacks {
		names := strings.Fields(words)
		stacks[i] = fmt.Sprintf(`%q: {"workingDirectory": "stacks/%[1]s", "dependencies": %s}`, names[0], strings.ReplaceAll(fmt.Sprintf("%q", names[1:]), " ", ","))
	}
	return `{"stacks": {` + strings.Join(stacks, ",") + `}}`
}

// Package e2e/fleet runs the command with Terraform.
func TestStatusWithoutAPlan(t *testing.T) {
	t.Setenv("TERRAFORM_BINARY_NAME", "no-such-terraform")
	inFolder(t, map[string]string{
		"cdktf.out/manifest.json": manifestOf("a-last z-first middle", "middle z-first", "z-first", "alone"),
		"circle/manifest.json":    manifestOf("a b", "b a"), "lost/manifest.json": manifestOf("a b"), "empty/manifest.json": "{}", "broken/manifest.json": "{",
	})
	for args, want := range map[string]string{
		"status --list": `{"waves":[["alone","z-first"],["middle"],["a-last"]]}`, "status --list --stack a*": `{"waves":[["alone"],["a-last"]]}`,
	} {
		if got := strings.TrimSpace(invocation{args, 0, ""}.try(t, "")); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
	for _, c := range []invocation{
		{"status", 2, "install Terraform"}, {"status none", 2, "run `cdktf synth` first"}, {"status circle", 2, "depends on itself"},
		{"status lost", 2, "which is not listed"}, {"status empty", 2, "lists no stack"}, {"status broken", 2, "is not a manifest"},
		{"status --stack a* --stack b", 2, `"b" matches no stack`}, {"status --list -o markdown", 2, "only JSON"}, {"status --parallelism 0", 2, "above 0"},
	} {
		c.try(t, "")
	}
}

func TestStatusExitsForTheWorst(t *testing.T) {
	var reports []status.Report
	for _, c := range []struct {
		state status.State
		want  error
	}{{status.InStep, nil}, {status.Pending, exitStatus(4)}, {status.NoState, exitStatus(3)}, {status.Unknown, exitStatus(3)}, {status.Unreachable, exitStatus(3)}, {status.Drifted, exitStatus(1)}} {
		if reports = append(reports, status.Report{State: c.state}); fmt.Sprint(summarize(reports).exit()) != fmt.Sprint(c.want) {
			t.Errorf("with one that is %s, got %v, want %v", c.state, summarize(reports).exit(), c.want)
		}
	}
}

func TestStatusKeepsTextAsTextAndStaysShort(t *testing.T) {
	reports := make([]status.Report, 5000)
	for i := range reports {
		reports[i] = status.Report{Stack: fmt.Sprint("s", i), State: status.Pending, Pending: make([]status.Change, 20), Warnings: []string{"it deletes"}}
	}
	reports[4999] = status.Report{Stack: "last", State: status.Drifted, Drift: []status.Change{{Object: "A/x|`<b>\n\x1b", Action: "deleted"}}}
	var table strings.Builder
	summarize(reports).writeTable(&table)
	markdown := summarize(reports).markdown()
	if first := strings.Split(markdown, "\n")[4]; first != "| 0 | `last` | drifted | `\"A/x\\|\\x60<b>\\n\\x1b was deleted\"` |" {
		t.Errorf("the first row is %s", first)
	}
	if len(markdown) > commentBytes+100 || !strings.Contains(markdown, "`and 13 more, which -o json has`<br>`warning: it deletes`") || !strings.Contains(markdown, "Left out: ") {
		t.Errorf("got %d bytes that end in %s", len(markdown), markdown[len(markdown)-300:])
	}
	if text := table.String(); strings.Contains(text, "\x1b") || !strings.HasSuffix(text, "5000 stacks: 1 drifted, 4999 with changes pending\n") {
		t.Errorf("the table ends in %s", text[len(text)-300:])
	}
}
