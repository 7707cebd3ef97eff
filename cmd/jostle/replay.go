package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

type replayFlags struct {
	playFlags
	from int64
}

func replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay RECORDING",
		Short: "Simulate a recording again, and verify every tick's hash",
		Example: `  jostle replay town.jrec
  jostle replay town.jrec --from 600 -o ending.gif`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return f.replay(cmd, args[0]) },
	}
	f.add(cmd)
	cmd.Flags().Int64Var(&f.from, "from", 0, "start the outputs at this `TICK`")
	return cmd
}

func (f *replayFlags) replay(cmd *cobra.Command, name string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	r, err := record.Open(file, info.Size(), worlds.Threads(f.threads))
	if errors.Is(err, record.ErrDiverged) {
		return failure{fmt.Errorf("%s: %w", name, err)}
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer r.World.Close()
	if r.CutShort {
		cmd.PrintErrf("%s: warning: the recording was cut short; playing the %d ticks that are whole\n", name, r.Ticks)
	}
	first, left := r.World.Tick(), r.Ticks
	if cmd.Flags().Changed("from") && (f.from < first || f.from > first+left) {
		return fmt.Errorf("--from must be a tick of the recording, from %d to %d, not %d", first, first+left, f.from)
	}
	for ; left > 0 && r.World.Tick() < f.from && cmd.Context().Err() == nil; left-- {
		if err := r.Step(); err != nil {
			return failure{fmt.Errorf("%s: %w", name, err)}
		}
	}
	return f.play(cmd, show{world: r.World, ticks: left, step: r.Step, inputs: []string{name}})
}
