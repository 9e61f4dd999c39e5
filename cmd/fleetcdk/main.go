// Command fleetcdk checks and questions Kubernetes objects and Terraform stacks.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fleetcdk/fleetcdk/check"
)

// commands makes each subcommand.
var commands = []func() *cobra.Command{
	canICommand, checkCommand, classifyCommand, diffCommand, escalationsCommand, generateCommand, graphCommand,
	importCommand, initCommand, providerCommand, statusCommand, whoCanCommand,
}

// exitStatus is returned by a command that has printed its answer, and whose answer is not 0.
// Any other error is printed, and exits with 2.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// softMemoryLimit has garbage collected early enough that the largest file that the reader takes fits in 2 GB.
const softMemoryLimit = 1600 << 20

func main() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "fleetcdk",
		Short:         "Work with a fleet's Kubernetes objects and Terraform stacks",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra reads os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.Execute()
	var status exitStatus
	if err == nil || errors.As(err, &status) {
		return int(status)
	}
	// An error may hold a file's name as it is.
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		if plain := strings.ReplaceAll(line, "\t", ""); check.Quoted(plain) != plain {
			lines[i] = check.Quoted(line)
		}
	}
	fmt.Fprintln(stderr, "fleetcdk:", strings.Join(lines, "\n"))
	return 2
}
