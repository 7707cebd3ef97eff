package export

import (
	"io"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/chart"
	"github.com/jostle/jostle/worlds"
)

// censusesPerSecond is how often the density map looks at the crowd.
const censusesPerSecond = 5

// captions is what a series shows, by the kind of its measure.
var captions = map[string]string{
	"crossing": "crossings a second", "density": "agents per m²", "speed": "mean speed, m/s", "time_in": "length of the stays that ended, s",
}

// report draws each measure over time, and a map of the mean density.
type report struct {
	selection
	intervals
	lastTick
	out    io.Writer
	series []chart.Series
	census chart.Census
}

func newReport(out io.Writer, v worlds.View, chosen selection) (format, error) {
	r := &report{selection: chosen, out: out}
	r.Every, r.ended = int64(max(math.Round(v.TickRate()/censusesPerSecond), 1)), r.plot
	for _, m := range v.Frame().Measures {
		r.series = append(r.series, chart.Series{Title: m.Name + ": " + captions[m.Kind]})
	}
	return r, nil
}

func (r *report) add(v worlds.View) error {
	if r.view == nil || v.Tick()%r.Every == 0 {
		r.census.Begin()
		entities := v.Frame().Entities
		for i := range entities {
			if e := &entities[i]; e.Look == worlds.LookPerson && r.shown[e.Group] {
				r.census.Count(e.Position, e.Radius)
			}
		}
	}
	r.view = v
	return r.intervals.add(v)
}

func (r *report) plot(frame *worlds.Frame, ends []interval) error {
	for _, e := range ends {
		s, from := &r.series[e.measure], float64(e.since)/r.view.TickRate()
		if last := len(s.Steps) - 1; last >= 0 && s.Steps[last].To > from { // the world was wound back
			s.Steps = slices.DeleteFunc(s.Steps, func(step chart.Step) bool { return step.To > from })
		}
		s.Steps = append(s.Steps, chart.Step{From: from, To: frame.Time, Value: e.mean})
	}
	return nil
}

func (r *report) Close() error {
	if r.view == nil {
		return nil
	}
	if err := r.finish(r.view); err != nil {
		return err
	}
	var site chart.Site
	for _, s := range r.view.Frame().Scenery {
		if s.Terrain {
			site.Terrain = append(site.Terrain, s.Mesh)
		} else if !s.Keyed {
			site.Obstacles = append(site.Obstacles, s.Mesh)
		}
	}
	return chart.Write(r.out, r.series, &r.census, site)
}
