package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/fleetcdk/fleetcdk/check"
)

func checkCommand() *cobra.Command {
	var (
		input    inputFlags
		options  check.Options
		suppress []string
	)
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Find mistakes in stacks, plans and Kubernetes objects",
		Long:  "Find mistakes. Exits with 0 when there are no errors, 1 when there are, and 2 for unreadable input." + pathsHelp,
	}
	input.addFiles(cmd)
	input.addOneCluster(cmd)
	format := addFormat(cmd, "sarif")
	cmd.Flags().BoolVar(&options.Strict, "strict", false, "make warnings errors")
	cmd.Flags().StringSliceVar(&suppress, "suppress", nil, "drop the findings of a `RULE`, such as rbac/wildcard")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		for _, id := range suppress {
			if _, err := check.FindRule(id); err != nil {
				return fmt.Errorf("--suppress: %w", err)
			}
			options.Suppress = append(options.Suppress, check.Suppression{Rule: id})
		}
		in, recorded, err := input.read(cmd, paths)
		if err != nil {
			return err
		}
		options.Suppress = append(options.Suppress, recorded...)
		return printFindings(cmd, format, check.Run(in, options), len(in.Blocks)+len(in.Documents))
	}
	return cmd
}

func printFindings(cmd *cobra.Command, format *outputFormat, findings []check.Finding, objects int) error {
	errors := 0
	for _, f := range findings {
		if f.Severity == check.Error {
			errors++
		}
	}
	var value any = findings
	if format.name == "sarif" {
		value = sarifOf(findings)
	}
	err := format.print(cmd, value, func(w io.Writer) {
		for _, f := range findings {
			fmt.Fprintln(w, f)
		}
		fmt.Fprintf(w, "%s, %s in %s\n", counted(errors, "error"), counted(len(findings)-errors, "warning"), counted(objects, "object"))
	})
	if err == nil && errors > 0 {
		return exitStatus(1)
	}
	return err
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
