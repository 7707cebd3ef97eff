package measure

import (
	"math"
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/state"
)

// Definition is the keys of a measure. It has one of the first four.
type Definition struct {
	doc.Origin
	Crossing *doc.Node `key:"crossing" is:"shape" help:"Count the agents who cross this polyline."`
	Density  *doc.Node `key:"density" is:"shape" help:"Agents for each m² of the walkable ground in this shape."`
	Speed    *doc.Node `key:"speed" is:"shape" help:"The mean speed of the agents in this shape."`
	TimeIn   *doc.Node `key:"time_in" is:"name" help:"How long agents stay in this state."`

	Of    []*doc.Node  `key:"of" is:"name" otherwise:"all agents" help:"The groups that count."`
	Every doc.Seconds  `key:"every" default:"1s" above:"0" help:"The interval of its series over time."`
	From  doc.Seconds  `key:"from" otherwise:"0" help:"When it starts to count."`
	Until *doc.Seconds `key:"until" otherwise:"never" help:"When it stops."`
}

// Scene is what a definition may name.
type Scene struct {
	Report *diag.Report
	Shape  func(*doc.Node) *state.Shape // or nil, which it reports
	Charts []*fsm.Chart                 // by group; nil for one that has none
}

// Add adds a measure, or reports what is wrong with it.
func (s *System) Add(name string, def Definition, scene Scene) {
	w := s.world
	kinds := slices.DeleteFunc([]*doc.Node{def.Crossing, def.Density, def.Speed, def.TimeIn}, func(n *doc.Node) bool { return n == nil })
	if len(kinds) != 1 {
		scene.Report.Errorf(def.Node.Pos, "a measure needs just one of crossing, density, speed and time_in")
		return
	}
	m := &Measure{
		Name: name, Kind: kinds[0].Key, Total: ecs.NewResource[Total](w.World, "measure "+name), of: s.groups(def.Of, scene.Report),
		Every: max(w.Ticks(float64(def.Every)), 1), from: w.Ticks(float64(def.From)), until: math.MaxInt64,
	}
	if def.Until != nil {
		if m.until = w.Ticks(float64(*def.Until)); m.until <= m.from {
			scene.Report.Errorf(def.At("until").Pos, "until must be later than from")
		}
	}
	if def.TimeIn != nil {
		s.addStay(m, def.TimeIn, scene)
	} else if shape := scene.Shape(kinds[0]); shape != nil && def.Crossing != nil {
		s.addCrossing(m, shape, def.Crossing, scene.Report)
	} else if shape != nil {
		s.addRegion(m, shape, kinds[0], scene.Report)
	}
	s.All = append(s.All, m)
}

// groups returns whether each group is among some that are named, or else is of agents.
func (s *System) groups(named []*doc.Node, report *diag.Report) []bool {
	of, known := make([]bool, len(s.world.Groups)), []string(nil)
	for _, g := range s.world.Agents.Groups {
		of[g.Number], known = len(named) == 0, append(known, g.Name)
	}
	for _, n := range named {
		if name, ok := doc.Decode[string](report, n); slices.Contains(known, name) {
			of[s.world.Group(name).Number] = true
		} else if ok {
			report.Errorf(n.Pos, "there is no group of agents %q%s", name, report.Suggest(name, known))
		}
	}
	return of
}

// require gives a column to the groups that a measure counts.
func (s *System) require(m *Measure, column ecs.ID) {
	for number, counts := range m.of {
		if counts {
			s.world.Groups[number].Require(column)
		}
	}
}

func (s *System) addCrossing(m *Measure, shape *state.Shape, n *doc.Node, report *diag.Report) {
	c, length := newCrossing(s.world, shape)
	if length == 0 || shape.Keys != nil {
		report.Errorf(n.Pos, "crossing needs a polyline that goes somewhere and has no keys, such as {line: [[0, 0, -1], [0, 0, 1]]}")
	}
	c.astride = ecs.Register[int8](s.world.World, "astride "+m.Name)
	s.require(m, c.astride.ID())
	m.gauge, m.Size, s.lines = c, length, true
}

func (s *System) addRegion(m *Measure, shape *state.Shape, n *doc.Node, report *diag.Report) {
	if s.world.Ground == nil {
		return // for an error of the terrain
	}
	r := region{s.world, shape}
	if m.Size = r.walkableArea(); m.Size == 0 {
		report.Errorf(n.Pos, "there is no walkable ground in this shape; a solid must reach down to the agents' feet")
	}
	m.gauge = speed{r}
	if m.Kind == "density" {
		m.gauge = density{r, m.Size}
	}
}

func (s *System) addStay(m *Measure, n *doc.Node, scene Scene) {
	name, ok := doc.Decode[string](scene.Report, n)
	g := &stay{world: s.world, within: make([][]bool, len(m.of)), since: ecs.Register[int64](s.world.World, "stay "+m.Name)}
	var known []string
	for number, group := range s.world.Groups {
		if m.of[number] {
			known, ok = append(known, group.States...), ok && !group.Uncertain
		}
		if m.of[number] = m.of[number] && slices.Contains(group.States, name); m.of[number] {
			g.within[number] = statesWithin(scene.Charts[number], name)
		}
	}
	if ok && !slices.Contains(known, name) {
		scene.Report.Errorf(n.Pos, "none of these agents has a state %q%s", name, scene.Report.Suggest(name, known))
	}
	s.require(m, g.since.ID())
	m.gauge = g
}

func statesWithin(chart *fsm.Chart, name string) (within []bool) {
	for _, s := range chart.States {
		within = append(within, s.Name == name || s.Parent != nil && within[s.Parent.Number])
	}
	return within
}
