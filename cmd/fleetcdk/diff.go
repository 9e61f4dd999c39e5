package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/fleetcdk/fleetcdk/check"
)

func diffCommand() *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:     "diff OLD NEW",
		Short:   "List the permissions gained and lost between two versions",
		Long:    "List the permissions gained (+) and lost (-). Exits with 0 when there are none, and 1 when there are." + pathsHelp,
		Example: "  fleetcdk diff main/cdktf.out cdktf.out",
		Args:    cobra.ExactArgs(2),
	}
	input.addCluster(cmd)
	format := addFormat(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if paths[0] == "-" && paths[1] == "-" {
			return errors.New("only one version can come from standard input")
		}
		before, errBefore := input.readCluster(cmd, paths[:1])
		after, errAfter := input.readCluster(cmd, paths[1:])
		if err := errors.Join(errBefore, errAfter); err != nil {
			return err
		}
		changes := check.Diff(before, after)
		err := format.print(cmd, changes, func(w io.Writer) {
			for _, p := range changes.Gained {
				fmt.Fprintln(w, "+", p)
			}
			for _, p := range changes.Lost {
				fmt.Fprintln(w, "-", p)
			}
		})
		if err == nil && len(changes.Gained)+len(changes.Lost) > 0 {
			return exitStatus(1)
		}
		return err
	}
	return cmd
}
