package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/inputs/status"
)

// states has what needs attention first.
var states = []status.State{status.Drifted, status.Unreachable, status.Unknown, status.NoState, status.Pending, status.InStep}

var stateWords = map[status.State]string{
	status.InStep: "in step", status.Pending: "changes pending", status.Drifted: "drifted", status.Unreachable: "unreachable", status.Unknown: "unknown",
	status.NoState: "without state",
}

var driftWords = map[string]string{"changed": " was changed", "deleted": " was deleted", "deleting": " is being deleted"}

// fleetStatus is the answer of the command.
type fleetStatus struct {
	Counts map[status.State]int `json:"counts"`
	Stacks []status.Report      `json:"stacks"`
}

func summarize(reports []status.Report) fleetStatus {
	s := fleetStatus{Counts: map[status.State]int{}, Stacks: reports}
	for _, state := range states {
		s.Counts[state] = 0
	}
	for _, r := range reports {
		s.Counts[r.State]++
	}
	return s
}

func (s fleetStatus) exit() error {
	switch {
	case s.Counts[status.Drifted] > 0:
		return exitStatus(1)
	case s.Counts[status.Unreachable]+s.Counts[status.Unknown]+s.Counts[status.NoState] > 0:
		return exitStatus(3)
	case s.Counts[status.Pending] > 0:
		return exitStatus(4)
	}
	return nil
}

func (s fleetStatus) totals() string {
	var parts []string
	for _, state := range states {
		if s.Counts[state] > 0 {
			parts = append(parts, fmt.Sprint(s.Counts[state], " ", strings.Replace(stateWords[state], "changes", "with changes", 1)))
		}
	}
	return counted(len(s.Stacks), "stack") + ": " + strings.Join(parts, ", ")
}

// What a table shows of one stack. JSON has all.
const (
	linesPerStack = 8
	fieldsPerLine = 6
)

// details gives a stack's lines. No warning is left out.
func details(r status.Report) (lines []string) {
	fields := func(c status.Change) string {
		if len(c.Fields) > fieldsPerLine {
			return fmt.Sprintf("%s and %d more", strings.Join(c.Fields[:fieldsPerLine], ", "), len(c.Fields)-fieldsPerLine)
		}
		return strings.Join(c.Fields, ", ")
	}
	if r.Reason != "" {
		lines = append(lines, r.Reason)
	}
	for _, c := range r.Drift {
		lines = append(lines, strings.TrimSuffix(c.Object+driftWords[c.Action]+": "+fields(c), ": "))
	}
	for _, c := range r.Pending {
		lines = append(lines, strings.TrimSuffix("to "+c.Action+" "+c.Object+": "+fields(c), ": "))
	}
	if len(lines) > linesPerStack {
		lines = append(lines[:linesPerStack-1], fmt.Sprintf("and %d more, which -o json has", len(lines)-linesPerStack+1))
	}
	for _, warning := range r.Warnings {
		lines = append(lines, "warning: "+warning)
	}
	for i, line := range lines {
		lines[i] = shortened(check.Quoted(line))
	}
	return lines
}

func (s fleetStatus) writeTable(w io.Writer) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "WAVE\tSTACK\tSTATE\tDETAIL")
	for _, r := range s.Stacks {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", r.Wave, check.Quoted(r.Stack), stateWords[r.State], strings.Join(details(r), "\n\t\t\t"))
	}
	_ = table.Flush() // A Builder takes any text.
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
	fmt.Fprintln(w, s.totals())
}

// markdown has a row for each stack that is not in step, and stays as short as a comment must.
func (s fleetStatus) markdown() string {
	rows := slices.DeleteFunc(slices.Clone(s.Stacks), func(r status.Report) bool { return r.State == status.InStep })
	slices.SortStableFunc(rows, func(a, b status.Report) int { return slices.Index(states, a.State) - slices.Index(states, b.State) })
	text := "### fleetcdk status of " + s.totals() + "\n"
	if len(rows) > 0 {
		text += "\n| Wave | Stack | State | Detail |\n|--:|---|---|---|\n"
	}
	// Users' text stands only in code spans, and a table needs its bars escaped even there.
	cell := func(text string) string { return strings.ReplaceAll(codeSpan(text), "|", `\|`) }
	for i, r := range rows {
		lines := details(r)
		for j, line := range lines {
			lines[j] = cell(line)
		}
		row := fmt.Sprintf("| %d | %s | %s | %s |\n", r.Wave, cell(r.Stack), stateWords[r.State], strings.Join(lines, "<br>"))
		if i > 0 && len(text)+len(row) > commentBytes {
			return text + fmt.Sprintf("\nLeft out: %s. `fleetcdk status -o json` has all.\n", counted(len(rows)-i, "more stack"))
		}
		text += row
	}
	return text
}
