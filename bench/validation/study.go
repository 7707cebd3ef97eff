package main

import (
	"embed"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"

	"github.com/jostle/jostle/worlds"
)

//go:embed scenes
var scenes embed.FS

const seeds = 5

// study runs scenes. It keeps its first error, and what it is to draw.
type study struct {
	err error

	oneWay, twoWay   plotter.XYs // speed by density
	measured, passed plotter.XYs // flow by width
}

// trial is a scene and what is changed in it.
type trial struct {
	scene string
	set   map[string]any
	watch func(*worlds.World) // is called after each tick, unless it is nil
}

// outcome is the figures of a run's measures, named as in "door.count".
type outcome map[string]float64

// run runs a trial with each seed, until its time is up or everyone has left.
func (s *study) run(t trial) (all []outcome) {
	for seed := int64(1); seed <= seeds && s.err == nil; seed++ {
		var o outcome
		o, s.err = t.run(seed)
		all = append(all, o)
	}
	return all
}

func (t trial) run(seed int64) (outcome, error) {
	options := []worlds.Option{worlds.FS(scenes), worlds.Seed(seed), worlds.Threads(1)}
	for path, value := range t.set {
		options = append(options, worlds.Set(path, fmt.Sprint(value)))
	}
	w, err := worlds.Load("scenes/"+t.scene+".yaml", options...)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	for w.Tick() < w.Duration() && w.Groups()[0].Count > 0 {
		if err := w.Step(); err != nil {
			return nil, err
		}
		if t.watch != nil {
			t.watch(w)
		}
	}
	o := outcome{"left": float64(w.Groups()[0].Count)}
	for _, m := range w.Measures() {
		for _, figure := range m.Statistics() {
			o[m.Name+"."+figure.Name] = figure.Value
		}
		o[m.Name+".rate"] = m.Sum / m.Weight
	}
	return o, nil
}

// spread is a mean over the seeds, and the standard deviation. It prints to the precision of its verb.
type spread struct{ mean, sd float64 }

func (s spread) Format(out fmt.State, _ rune) {
	digits, _ := out.Precision()
	fmt.Fprintf(out, "%.*f ± %.*f", digits, s.mean, digits, s.sd)
}

func over(runs []outcome, figure func(outcome) float64) spread {
	var values []float64
	for _, o := range runs {
		values = append(values, figure(o))
	}
	mean, sd := stat.MeanStdDev(values, nil)
	return spread{mean, sd}
}

func of(runs []outcome, name string) spread {
	return over(runs, func(o outcome) float64 { return o[name] })
}

func allLeft(runs []outcome) bool {
	return !slices.ContainsFunc(runs, func(o outcome) bool { return o["left"] > 0 })
}

// miss writes how far ours is from theirs.
func miss(ours, theirs float64) string {
	return fmt.Sprintf("%+d%%", int(math.Round(100*(ours/theirs-1))))
}

func list(x, y, z float64) string { return fmt.Sprintf("[%g, %g, %g]", x, y, z) }
