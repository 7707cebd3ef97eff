package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds"
)

// playFlags are those that run and replay share.
type playFlags struct {
	outputs, only []string
	fields        []string
	every         int64
	threads       int
	rollback      int
	json          bool
}

// maxRollback bounds how many snapshots are kept.
const maxRollback = 1000

// addOutputs adds the flags that say what is written.
func (f *playFlags) addOutputs(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write a `FILE`: "+strings.Join(extensions(), ", ")+"; may be repeated")
	flags.Int64Var(&f.every, "every", 0, "write every `N`th tick (default: each, but 15 a second to a GIF)")
	flags.StringSliceVar(&f.only, "only", nil, "write only these `GROUPS`")
	flags.StringArrayVar(&f.fields, "fields", nil, "add these `NAMES` of expressions as columns of the CSV")
}

func (f *playFlags) add(cmd *cobra.Command) {
	f.addOutputs(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.threads, "threads", 0, "use `N` threads, which never changes the result (default: all cores)")
	flags.IntVar(&f.rollback, "rollback", 0, "at every tick, go back `N` in a second world, simulate forward and compare")
	flags.BoolVar(&f.json, "json", false, "print only a summary of the last tick, as JSON")
}

func (f *playFlags) check(cmd *cobra.Command) error {
	switch {
	case cmd.Flags().Changed("every") && f.every < 1:
		return fmt.Errorf("--every must be at least 1, not %d", f.every)
	case f.rollback < 0 || f.rollback > maxRollback:
		return fmt.Errorf("--rollback must be from 0 to %d, not %d", maxRollback, f.rollback)
	}
	return cmp.Or(checkThreads(cmd, f.threads), checkExtensions(f.outputs))
}

func checkThreads(cmd *cobra.Command, threads int) error {
	if cmd.Flags().Changed("threads") && (threads < 1 || threads > worlds.MaxThreads) {
		return fmt.Errorf("--threads must be from 1 to %d, not %d", worlds.MaxThreads, threads)
	}
	return nil
}

// show is a world and what steps it.
type show struct {
	world  *worlds.World
	ticks  int64
	step   func() error
	inputs []string // the files that no output may replace
}

// play steps a world, writes its outputs and prints its summary.
func (f *playFlags) play(cmd *cobra.Command, s show) error {
	summary, err := f.perform(cmd.Context(), s, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if err := summary.print(cmd.OutOrStdout(), f.json, f.outputs); err != nil {
		return failure{err}
	}
	return nil
}

// perform steps a world and writes its outputs. It shows its progress on a terminal, if it is given one.
func (f *playFlags) perform(ctx context.Context, s show, progress io.Writer) (*summary, error) {
	if ctx.Err() != nil {
		return nil, failure{errors.New("interrupted before the first tick")}
	}
	watchers := new(watchers)
	if f.rollback > 0 {
		twin, err := s.world.Source().Load(worlds.Threads(f.threads))
		if err != nil {
			return nil, err
		}
		defer twin.Close()
		watchers.all = append(watchers.all, &rollback{twin: twin, depth: f.rollback})
	}
	outputs, err := f.openOutputs(s.world, s.ticks, s.inputs, progress)
	if err != nil {
		return nil, err
	}
	for _, o := range outputs {
		watchers.all = append(watchers.all, o)
	}

	times, err := s.run(ctx, progress, watchers)
	if err := closeOutputs(outputs, err); err != nil {
		return nil, failure{err}
	}
	return summarise(s.world, times), nil
}

// run steps the world to the end, an error or an interrupt.
func (s show) run(ctx context.Context, progress io.Writer, watchers *watchers) (*tickTimes, error) {
	times, bar := new(tickTimes), newProgress(progress, s.ticks, "ticks")
	defer bar.clear()
	if err := s.world.Watch(watchers); err != nil {
		return nil, err
	}
	for range s.ticks {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("interrupted after tick %d; the outputs are whole up to there", s.world.Tick())
		}
		start := time.Now()
		if err := s.step(); err != nil {
			return nil, err
		}
		times.add(time.Since(start) - watchers.took)
		bar.step()
	}
	return times, nil
}

// watchers calls observers, and times them so that a tick's time can leave them out.
type watchers struct {
	all  []worlds.Observer
	took time.Duration
}

func (ws *watchers) Observe(w *worlds.World) (err error) {
	start := time.Now()
	for _, o := range ws.all {
		err = errors.Join(err, o.Observe(w))
	}
	ws.took = time.Since(start)
	return err
}
