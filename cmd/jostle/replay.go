package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

func replayCommand() *cobra.Command {
	var f excerptFlags
	cmd := &cobra.Command{
		Use:   "replay RECORDING",
		Short: "Simulate a recording again, and verify every tick's hash",
		Example: `  jostle replay town.jrec
  jostle replay town.jrec --from 600 -o ending.gif`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return f.replay(cmd, args[0]) },
	}
	f.add(cmd)
	cmd.Flags().Int64Var(&f.from, "from", 0, "start at this `TICK`, by way of the last snapshot before it")
	return cmd
}

func (f *excerptFlags) replay(cmd *cobra.Command, name string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	file, err := f.open(cmd, name)
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := file.Replay(worlds.Threads(f.threads))
	if err == nil {
		defer r.World.Close()
		if file.first > 0 {
			err = r.Goto(file.first)
		}
	}
	if errors.Is(err, record.ErrDiverged) {
		return failure{fmt.Errorf("%s: %w", name, err)}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return f.play(cmd, show{world: r.World, ticks: file.ticks(), step: r.Step, inputs: []string{name}})
}
