package worlds

import (
	"github.com/jostle/jostle/systems/measure"
)

// Measure is what one of the scene's measures has counted so far.
type Measure struct {
	Name  string
	Kind  string  // "crossing", "density", "speed" or "time_in"
	Every int64   // the ticks between points of its series
	Size  float64 // the length of its line, or the walkable area of its shape

	// Its mean between two ticks is the growth of Sum over that of Weight: crossings
	// a second, agents for each m², metres a second, or the seconds of a stay.
	Sum, Weight float64
	Most        float64 // the greatest density or mean speed of one tick, or the longest stay
	Back        float64 // how many of the crossings were backward
	First, Last float64 // the times of the first and last crossing
}

// Statistic is one number that sums a measure up.
type Statistic struct {
	Name  string
	Value float64
}

// Statistics returns those that "jostle run --json" prints. It leaves out any that are not defined yet, such as the mean of no stays.
func (m Measure) Statistics() (all []Statistic) {
	add := func(name string, value float64, defined bool) {
		if defined {
			all = append(all, Statistic{name, value})
		}
	}
	switch m.Kind {
	case "crossing":
		// There is one gap fewer than there are people (Seyfried et al. 2009).
		flow := (m.Sum - 1) / (m.Last - m.First)
		add("count", m.Sum, true)
		add("forward", m.Sum-m.Back, true)
		add("backward", m.Back, true)
		add("first", m.First, m.Sum > 0)
		add("last", m.Last, m.Sum > 0)
		add("flow", flow, m.Sum > 1 && m.Last > m.First)
		add("flow_per_metre", flow/m.Size, m.Sum > 1 && m.Last > m.First)
		return all
	case "time_in":
		add("count", m.Weight, true)
	}
	add("mean", m.Sum/m.Weight, m.Weight > 0)
	add("max", m.Most, m.Weight > 0)
	add("area", m.Size, m.Kind == "density")
	return all
}

// Measures returns the scene's measures, in its order. It costs less than Frame.
func (w *World) Measures() []Measure { return w.appendMeasures(nil) }

func (w *World) appendMeasures(all []Measure) []Measure {
	for _, m := range w.view.measure.All {
		all = append(all, Measure{m.Name, m.Kind, m.Every, m.Size, m.Sum, m.Weight, m.Most, m.Back, m.First, m.Last})
	}
	return all
}

func (b *builder) addMeasures() {
	scene := measure.Scene{Report: b.report, Shape: b.shapes.Find}
	for _, g := range b.groups {
		scene.Charts = append(scene.Charts, g.chart)
	}
	for _, entry := range b.file.Measures {
		if len(b.file.Agents) == 0 {
			b.report.Errorf(entry.Node.KeyPos, "measures are of agents, and this scene has none")
			return
		}
		b.measure.Add(entry.Name, entry.Value, scene)
	}
	b.population.OnLeave = append(b.population.OnLeave, b.measure.Leave)
}
