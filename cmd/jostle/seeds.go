package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/worlds"
)

const (
	maxSeeds = 10_000
	seedMark = "{seed}"
)

// seeds is the value of --seed: one, or a range with both its ends.
type seeds struct {
	first  int64
	count  int
	ranged bool
}

func (*seeds) Type() string   { return "seeds" }
func (*seeds) String() string { return "" }

func (s *seeds) Set(text string) error {
	from, to, ranged := strings.Cut(text, "..")
	if !ranged {
		to = from
	}
	first, badFirst := strconv.ParseInt(from, 10, 64)
	last, badLast := strconv.ParseInt(to, 10, 64)
	switch {
	case badFirst != nil || badLast != nil:
		return errors.New("give a whole number, or a range such as 1..20")
	case last < first:
		return errors.New("a range runs upward")
	case uint64(last-first) >= maxSeeds:
		return fmt.Errorf("that is over the limit of %d seeds", maxSeeds)
	}
	*s = seeds{first, int(last-first) + 1, ranged}
	return nil
}

func withSeed(names []string, seed int64) (filled []string) {
	for _, name := range names {
		filled = append(filled, strings.ReplaceAll(name, seedMark, fmt.Sprint(seed)))
	}
	return filled
}

// batch is the runs of one scene with a range of seeds.
type batch struct {
	playFlags
	seeds
	load   func(seed int64) (*worlds.World, error)
	length func(*worlds.World) int64
}

// runSeeds shares the threads out among the seeds, and prints how their results spread.
func (f *runFlags) runSeeds(cmd *cobra.Command, scene string, options []worlds.Option, length func(*worlds.World) int64) error {
	for _, name := range f.outputs {
		if !strings.Contains(name, seedMark) && f.seeds.count > 1 {
			return fmt.Errorf("-o %s: with a range of seeds, an output's name needs %s in it", name, seedMark)
		}
	}
	threads := cmp.Or(f.threads, runtime.GOMAXPROCS(0))
	b, atOnce := batch{playFlags: f.playFlags, seeds: f.seeds, length: length}, min(threads, f.seeds.count)
	b.threads = threads / atOnce
	b.load = func(seed int64) (*worlds.World, error) {
		return worlds.Load(scene, slices.Concat(options, []worlds.Option{worlds.Threads(b.threads), worlds.Seed(seed)})...)
	}
	// What is wrong with the scene is said once, and before anything is written.
	w, err := b.load(b.first)
	if err != nil {
		return err
	}
	for _, warning := range w.Warnings() {
		cmd.PrintErrln(warning)
	}
	w.Close()

	runs, err := b.runAll(cmd, atOnce)
	if err != nil {
		return err
	}
	if err := compare(runs).print(cmd.OutOrStdout(), f.json, f.outputs); err != nil {
		return failure{err}
	}
	return nil
}

// runAll runs the seeds in order, some at once. After an error it begins no more.
func (b batch) runAll(cmd *cobra.Command, atOnce int) ([]seedRun, error) {
	runs, errs := make([]seedRun, b.count), make([]error, b.count)
	bar := newProgress(cmd.ErrOrStderr(), int64(b.count), "seeds")
	defer bar.clear()
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range atOnce {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(b.count); i = taken.Add(1) - 1 {
				if runs[i], errs[i] = b.runOne(cmd.Context(), b.first+i); errs[i] != nil {
					taken.Store(int64(b.count))
				} else {
					bar.step()
				}
			}
		})
	}
	workers.Wait()
	err := cmp.Or(errs...)
	if err != nil && slices.ContainsFunc(runs, func(r seedRun) bool { return r.summary != nil }) {
		err = failure{err} // outputs have been written, so it is no refusal
	}
	return runs, err
}

func (b batch) runOne(ctx context.Context, seed int64) (seedRun, error) {
	run := seedRun{Seed: seed}
	w, err := b.load(seed)
	if err == nil {
		defer w.Close()
		b.outputs = withSeed(b.outputs, seed)
		run.summary, err = b.perform(ctx, showOf(w, b.length(w)), nil)
	}
	if err != nil {
		return run, fmt.Errorf("seed %d: %w", seed, err)
	}
	return run, nil
}
