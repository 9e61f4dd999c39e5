package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
)

func whoCanCommand() *cobra.Command {
	var flags requestFlags
	cmd := &cobra.Command{
		Use:     "who-can VERB RESOURCE PATH...",
		Short:   "List the subjects that RBAC allows a request",
		Long:    "List the subjects that RBAC allows a request, the server's built-in ones included." + requestHelp + pathsHelp,
		Example: "  fleetcdk who-can create pods --subresource exec -n web cdktf.out",
	}
	flags.add(cmd)
	format := addFormat(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		cluster, request, err := flags.parse(cmd, args)
		if err != nil {
			return err
		}
		grants := cluster.WhoCan(request)
		return format.print(cmd, grants, func(w io.Writer) {
			for _, grant := range grants {
				fmt.Fprintln(w, grant)
			}
		})
	}
	return cmd
}
