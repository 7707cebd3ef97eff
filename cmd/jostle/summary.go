package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/jostle/jostle/worlds"
)

// summary is what --json prints.
type summary struct {
	Ticks  int64  `json:"ticks"`
	Hash   string `json:"hash"`
	TickMS struct {
		Mean float64 `json:"mean"`
		P50  float64 `json:"p50"`
		P99  float64 `json:"p99"`
	} `json:"tick_ms"`
	Groups   map[string]groupSummary       `json:"groups"`
	Measures map[string]map[string]float64 `json:"measures"`

	groups   []worlds.Group
	measures []worlds.Measure
}

type groupSummary struct {
	Count  int            `json:"count"`
	States map[string]int `json:"states"`
	Lost   int            `json:"lost,omitempty"`
}

func summarise(w *worlds.World, times *tickTimes) *summary {
	s := &summary{Ticks: w.Tick(), Hash: fmt.Sprintf("%016x", w.Hash()), Groups: map[string]groupSummary{}, groups: w.Groups()}
	s.TickMS.Mean, s.TickMS.P50, s.TickMS.P99 = times.mean(), times.quantile(0.5), times.quantile(0.99)
	for _, g := range s.groups {
		s.Groups[g.Name] = groupSummary{g.Count, map[string]int{}, g.Lost}
		for _, state := range g.States {
			if state.Leaf {
				s.Groups[g.Name].States[state.Name] = state.Count
			}
		}
	}
	s.measures, s.Measures = w.Measures(), map[string]map[string]float64{}
	for _, m := range s.measures {
		s.Measures[m.Name] = map[string]float64{}
		for _, figure := range m.Statistics() {
			s.Measures[m.Name][figure.Name] = figure.Value
		}
	}
	return s
}

func (s *summary) print(out io.Writer, asJSON bool, written []string) error {
	if asJSON {
		return json.NewEncoder(out).Encode(s)
	}
	text := fmt.Sprintf("%d ticks at %.3g ms each; hash %s\n", s.Ticks, s.TickMS.Mean, s.Hash)
	for _, g := range s.groups {
		var states []string
		for _, state := range g.States {
			if state.Count > 0 {
				states = append(states, fmt.Sprintf("%s %d", state.Name, state.Count))
			}
		}
		text += fmt.Sprintf("%s: %d", g.Name, g.Count)
		if states != nil {
			text += " (" + strings.Join(states, ", ") + ")"
		}
		if g.Lost > 0 {
			text += fmt.Sprintf("; %d found no way", g.Lost)
		}
		text += "\n"
	}
	for _, m := range s.measures {
		var figures []string
		for _, figure := range m.Statistics() {
			figures = append(figures, figure.Name+" "+rounded(figure.Value))
		}
		text += fmt.Sprintf("%s: %s\n", m.Name, cmp.Or(strings.Join(figures, ", "), "nothing measured"))
	}
	if len(written) > 0 {
		text += "wrote " + strings.Join(written, ", ") + "\n"
	}
	_, err := io.WriteString(out, text)
	return err
}

// rounded writes a figure to three decimals at most.
func rounded(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000, 'f', -1, 64) }

// tickTimes is a histogram in steps of 1%, so that it does not grow with the run.
type tickTimes struct {
	counts [3000]int64
	ticks  int64
	total  time.Duration
}

const timeStep = 1.01

func (t *tickTimes) add(d time.Duration) {
	step := math.Round(math.Log(float64(max(d, 1))) / math.Log(timeStep))
	t.counts[min(int(step), len(t.counts)-1)]++
	t.ticks, t.total = t.ticks+1, t.total+d
}

func milliseconds(nanoseconds float64) float64 { return math.Round(nanoseconds) / 1e6 }

func (t *tickTimes) mean() float64 { return milliseconds(float64(t.total) / float64(max(t.ticks, 1))) }

func (t *tickTimes) quantile(share float64) float64 {
	left := int64(math.Ceil(share * float64(t.ticks)))
	for step, n := range t.counts {
		left -= n
		if left <= 0 && n > 0 {
			return milliseconds(math.Pow(timeStep, float64(step)))
		}
	}
	return 0
}
