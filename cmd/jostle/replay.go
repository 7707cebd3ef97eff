package main

import (
	"context"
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
	if f.from < 0 {
		return fmt.Errorf("--from must be at least 0, not %d", f.from)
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
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer r.World.Close()
	if r.CutShort {
		cmd.PrintErrf("%s: warning: the recording was cut short; playing the %d ticks that are whole\n", name, r.Ticks)
	}
	left := r.Ticks
	if cmd.Flags().Changed("from") {
		left, err = f.windForward(cmd.Context(), r)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return f.play(cmd, show{world: r.World, ticks: left, step: r.Step, inputs: []string{name}})
}

// windForward plays up to the tick of --from, and returns how many are left.
// Only playing tells whether there is one, since a restored snapshot may jump either way.
func (f *replayFlags) windForward(ctx context.Context, r *record.Replay) (left int64, err error) {
	first := r.World.Tick()
	for left = r.Ticks; r.World.Tick() != f.from && ctx.Err() == nil; left-- {
		if left == 0 {
			return 0, fmt.Errorf("--from %d is no tick of the recording, which starts at %d and ends at %d",
				f.from, first, r.World.Tick())
		}
		if err := r.Step(); err != nil {
			return 0, failure{err}
		}
	}
	return left, nil
}
