package main

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/worlds"
)

type runFlags struct {
	playFlags
	ticks    int64
	seeds    seeds
	duration string
	set      []string
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run SCENE",
		Short: "Run a scene file, or a built-in scene by name",
		Example: `  jostle run plaza -o plaza.gif
  jostle run town.yaml --duration 60s -o town.jrec -o town.png
  jostle run plaza --set agents.people.spawn.count=500 --every 15 --fields speed -o tracks.csv
  jostle run station --seed 1..20 -o run{seed}.measures.csv`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.Int64Var(&f.ticks, "ticks", 0, "run `N` ticks, and not the scene's duration")
	flags.StringVar(&f.duration, "duration", "", "run for this `TIME`, such as 20s, and not the scene's")
	flags.Var(&f.seeds, "seed", "use the seed `N`, and not the scene's; or run each of a range such as 1..20")
	flags.StringArrayVar(&f.set, "set", nil, "override a value of the scene by its `PATH=VALUE`; may be repeated")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, scene string) error {
	options, err := f.options(cmd)
	if err != nil {
		return err
	}
	length, err := f.length(cmd)
	if err != nil {
		return err
	}
	if f.seeds.ranged {
		return f.runSeeds(cmd, scene, options, length)
	}
	w, err := worlds.Load(scene, options...)
	if err != nil {
		return err
	}
	defer w.Close()
	said := 0
	warn := func() {
		for _, warning := range w.Warnings()[said:] {
			cmd.PrintErrln(warning)
			said++
		}
	}
	warn()
	defer warn() // of those who end with no way
	if cmd.Flags().Changed("seed") {
		f.outputs = withSeed(f.outputs, f.seeds.first)
	}
	return f.play(cmd, showOf(w, length(w)))
}

func showOf(w *worlds.World, ticks int64) show {
	var inputs []string
	for name := range w.Source().Files {
		inputs = append(inputs, name)
	}
	return show{world: w, ticks: ticks, step: w.Step, inputs: inputs}
}

// overrides returns the options of the flags --set.
func overrides(set []string) (options []worlds.Option, err error) {
	for _, setting := range set {
		path, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, fmt.Errorf("--set takes PATH=VALUE, as in agents.people.radius=0.3, not %q", setting)
		}
		options = append(options, worlds.Set(path, value))
	}
	return options, nil
}

func (f *runFlags) options(cmd *cobra.Command) ([]worlds.Option, error) {
	options, err := overrides(f.set)
	if err != nil {
		return nil, err
	}
	options = append(options, worlds.Threads(f.threads))
	if cmd.Flags().Changed("seed") && !f.seeds.ranged {
		options = append(options, worlds.Seed(f.seeds.first))
	}
	return options, f.check(cmd)
}

// length returns what tells how many ticks to run a world for.
func (f *runFlags) length(cmd *cobra.Command) (func(*worlds.World) int64, error) {
	byTicks, byTime := cmd.Flags().Changed("ticks"), cmd.Flags().Changed("duration")
	switch {
	case byTicks && byTime:
		return nil, errors.New("give --ticks or --duration, not both")
	case f.ticks < 0:
		return nil, fmt.Errorf("--ticks must be at least 0, not %d", f.ticks)
	case byTicks:
		return func(*worlds.World) int64 { return f.ticks }, nil
	case byTime:
		seconds, err := doc.ParseSeconds(f.duration)
		if err != nil {
			return nil, fmt.Errorf("--duration: %w", err)
		}
		return func(w *worlds.World) int64 { return int64(math.Round(float64(seconds) * w.TickRate())) }, nil
	}
	return (*worlds.World).Duration, nil
}
