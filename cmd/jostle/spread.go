package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// seedRun is one run of a range of seeds.
type seedRun struct {
	Seed int64 `json:"seed"`
	*summary
}

// comparison is what --json prints for a range of seeds.
type comparison struct {
	Runs     []seedRun                     `json:"runs"`
	Groups   map[string]map[string]*spread `json:"groups"`
	Measures map[string]map[string]*spread `json:"measures"`

	all []*spread // in the scene's order
}

// spread is one figure, over the runs that have it. That of one run has no deviation.
type spread struct {
	N    int      `json:"n"`
	Mean float64  `json:"mean"`
	SD   *float64 `json:"sd"`
	CI95 *float64 `json:"ci95"` // half the width of the mean's confidence interval, by Student's t
	Min  float64  `json:"min"`
	Max  float64  `json:"max"`

	label  string
	values []float64
}

func compare(runs []seedRun) *comparison {
	c := &comparison{Runs: runs, Groups: map[string]map[string]*spread{}, Measures: map[string]map[string]*spread{}}
	for i, g := range runs[0].groups {
		for _, run := range runs {
			c.note(c.Groups, g.Name, "count", float64(run.groups[i].Count))
		}
	}
	for i, m := range runs[0].measures {
		for _, run := range runs {
			for _, figure := range run.measures[i].Statistics() {
				c.note(c.Measures, m.Name, figure.Name, figure.Value)
			}
		}
	}
	for _, s := range c.all {
		mean, sd := stat.MeanStdDev(s.values, nil)
		s.N, s.Mean, s.Min, s.Max = len(s.values), mean, slices.Min(s.values), slices.Max(s.values)
		if n := float64(s.N); n > 1 {
			s.SD, s.CI95 = &sd, new(distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)*sd/math.Sqrt(n))
		}
	}
	return c
}

func (c *comparison) note(in map[string]map[string]*spread, name, figure string, value float64) {
	if in[name] == nil {
		in[name] = map[string]*spread{}
	}
	if in[name][figure] == nil {
		in[name][figure] = &spread{label: name + " " + figure}
		c.all = append(c.all, in[name][figure])
	}
	in[name][figure].values = append(in[name][figure].values, value)
}

func (c *comparison) print(out io.Writer, asJSON bool, written []string) error {
	if asJSON {
		return json.NewEncoder(out).Encode(c)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "seeds %d..%d\tmean\t± 95%%\tsd\tmin\tmax\truns\n", c.Runs[0].Seed, c.Runs[len(c.Runs)-1].Seed)
	for _, s := range c.all {
		interval, sd := "-", "-"
		if s.SD != nil {
			interval, sd = rounded(*s.CI95), rounded(*s.SD)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%d\n", s.label, rounded(s.Mean), interval, sd, rounded(s.Min), rounded(s.Max), s.N)
	}
	if len(written) > 0 {
		fmt.Fprintln(table, "wrote", strings.Join(written, ", "))
	}
	return table.Flush()
}
