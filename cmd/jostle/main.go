// Jostle runs, records, replays and draws scenes, and checks their files.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for the outputs to be finished. A second ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// failure is an error of a run that began. Any other is of bad input or usage.
type failure struct{ error }

// execute runs a command line, and returns its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "jostle",
		Short: "Simulate crowds, destruction, cloth and more from scene files, with replay that is exact to the bit",
		Example: `  jostle run plaza -o plaza.gif    draw a built-in scene
  jostle new plaza mine            copy it out to edit
  jostle check mine/*.yaml         find its mistakes`,
		SilenceUsage: true, SilenceErrors: true,
	}
	root.AddCommand(runCommand(), viewCommand(), replayCommand(), exportCommand(), diffCommand(), checkCommand(), graphCommand(), listCommand(), newCommand())
	root.SetFlagErrorFunc(usageError)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, err)
	if _, failed := errors.AsType[failure](err); failed {
		return 1
	}
	return 2
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nfor more: %s --help", err, cmd.UseLine(), cmd.CommandPath())
}

// takes checks the number of arguments.
func takes(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}
