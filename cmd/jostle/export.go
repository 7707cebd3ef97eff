package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds/record"
)

func exportCommand() *cobra.Command {
	var f excerptFlags
	cmd := &cobra.Command{
		Use:   "export RECORDING -o FILE",
		Short: "Write outputs from what was recorded, without simulating",
		Example: `  jostle export town.jrec -o town.gif -o town.glb
  jostle export town.jrec --every 30 --only people --fields speed -o tracks.csv`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return f.export(cmd, args[0]) },
	}
	f.addOutputs(cmd)
	cmd.Flags().Int64Var(&f.from, "from", 0, "start at this `TICK`")
	return cmd
}

func (f *excerptFlags) export(cmd *cobra.Command, name string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	if len(f.outputs) == 0 {
		return usageError(cmd, errors.New("give an output with -o"))
	}
	if slices.ContainsFunc(f.outputs, func(output string) bool { return extension(output) == recordingExtension }) {
		return errors.New("only a simulation can be recorded; \"jostle replay\" takes -o FILE.jrec")
	}
	file, err := f.open(cmd, name)
	if err != nil {
		return err
	}
	defer file.Close()
	player, err := file.Play()
	if err == nil {
		err = player.Goto(file.first)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	outputs, err := f.openOutputs(player, file.ticks(), []string{name}, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if err := closeOutputs(outputs, pour(cmd, player, file.Frames(), outputs)); err != nil {
		return failure{err}
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), "wrote", strings.Join(f.outputs, ", "))
	return err
}

// pour shows the outputs each frame, from the present one on.
func pour(cmd *cobra.Command, player *record.Player, frames int64, outputs []*output) error {
	bar := newProgress(cmd.ErrOrStderr(), frames-player.At(), "ticks")
	defer bar.clear()
	for frame := player.At(); frame < frames; frame++ {
		if err := player.Goto(frame); err != nil {
			return err
		}
		for _, o := range outputs {
			if err := o.Observe(nil); err != nil { // each reads the view that it was made with
				return err
			}
		}
		if cmd.Context().Err() != nil {
			return fmt.Errorf("interrupted after tick %d; the outputs are whole up to there", player.Tick())
		}
		bar.step()
	}
	return nil
}
