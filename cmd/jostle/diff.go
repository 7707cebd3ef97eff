package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds/record"
)

func diffCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "diff A B",
		Short:   "Name the first tick, group, entity and field at which two recordings differ",
		Example: `  jostle diff server.jrec client.jrec`,
		Args:    takes(cobra.ExactArgs(2)),
		RunE:    diff,
	}
}

func diff(cmd *cobra.Command, names []string) error {
	var both [2]*record.Recording
	for i, name := range names {
		file, err := openRecording(cmd, name)
		if err != nil {
			return err
		}
		defer file.Close()
		both[i] = file.Recording
	}
	difference, err := record.Diff(both[0], both[1])
	if err != nil {
		return err
	}
	if difference == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), "the recordings agree, up to their end at tick", both[0].Tick(both[0].Frames()-1))
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), difference)
	return failure{errors.Join(err, errors.New("the recordings differ"))}
}
