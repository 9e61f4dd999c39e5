package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/fleetcdk/fleetcdk/check"
)

func canICommand() *cobra.Command {
	var flags requestFlags
	cmd := &cobra.Command{
		Use:     "can-i VERB RESOURCE PATH...",
		Short:   "Say whether RBAC allows a request, and which binding, role and rule do",
		Long:    "Say whether RBAC allows a request. Exits with 0 for yes, 1 for no, and 3 where it depends on an unknown value." + requestHelp + pathsHelp,
		Example: "  fleetcdk can-i list secrets cdktf.out --as jane --as-group dev -n web",
	}
	flags.add(cmd)
	flags.addUser(cmd)
	format := addFormat(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		cluster, request, err := flags.parse(cmd, args)
		if err != nil {
			return err
		}
		decision := cluster.Can(request)
		err = format.print(cmd, decision, func(w io.Writer) {
			fmt.Fprintln(w, decision.Answer)
			for _, grant := range decision.Grants {
				fmt.Fprintln(w, " ", grant)
			}
		})
		if err != nil {
			return err
		}
		return map[check.Answer]exitStatus{check.Yes: 0, check.No: 1, check.Maybe: 3}[decision.Answer]
	}
	return cmd
}
