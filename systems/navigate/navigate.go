// Package navigate finds agents their ways, leads them along those, and applies the rules of zones.
//
// Steering says where an agent is bound, in its state.Bearing. Guide answers
// there with a point to head for, from the next few turns of a way that package
// roadmap found. Those turns are state, so a way that was found before a
// snapshot is the way that is walked after it.
package navigate

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// System navigates a world's agents.
type System struct {
	world *state.World
	Options

	navigators *state.Sweep
	route      ecs.Component[route]
	level      *roadmap.Level
	active     bool // the scene navigates, or asks what is reachable
	exits      map[state.Exits]*roadmap.Exits
	zones      []zone
	*memory

	lock      sync.Mutex
	synced    atomic.Uint64 // the world's layout when the level was brought up to date
	now       roadmap.Conditions
	enabled   []bool // by shape, as the level's fields have it
	changes   []roadmap.Change
	askers    []*roadmap.Finder // spare ones, for expressions
	barricade barricade
	planner
	census []uint8

	guide, notify, regulate, weigh func()
}

// Options is what a scene says of navigation.
type Options struct {
	CellSize float64 // of the cost grid, in metres
	Budget   float64 // times the usual work in a tick
	// The obstacles that can move: groups of bodies, and places in World.Fixtures.
	Bodies   []*state.Group
	Fixtures []int
}

// memory is the system's resources.
type memory struct {
	// The conditions that the agents' ways allow for.
	off, shapes []bool
	rules       []roadmap.Rule
	blocks      *[]roadmap.Block

	*ledger
	costs *[]float32
}

type ledger struct {
	Cursor int64 // the ordinal from which those who wait are next served
	Cells  roadmap.Cells
	Stamp  uint64 // of the cost grid

	Edited roadmap.Cells // since the last survey
	Eased  bool          // some of those got cheaper
}

// New returns the system of a world, and adds its names to the vocabulary.
func New(w *state.World) *System {
	s := &System{world: w, navigators: w.NewSweep(), route: ecs.Register[route](w.World, "route"), exits: map[state.Exits]*roadmap.Exits{}}
	s.guide, s.notify, s.weigh = s.navigators.Job(s.guideSpan), s.navigators.Job(s.notifySpan), s.navigators.Job(s.weighSpan)
	s.regulate, s.serveOne = w.Agents.Job(s.regulateSpan), s.serveRequest
	s.finders = make([]roadmap.Finder, w.Pool.Workers())
	s.addWords()
	return s
}

// Prepare readies the system once all expressions are compiled. Maps are made only when they are asked for.
func (s *System) Prepare(options Options) {
	w := s.world
	s.Options, s.active = options, len(w.Errands) > 0
	for _, g := range w.Agents.Groups {
		if g.Has(w.Bearing.ID()) {
			g.Require(s.route.ID())
			s.navigators.Groups = append(s.navigators.Groups, g)
		}
	}
	obstacles, regions := make([]geom.Box, len(w.Off)), make([]roadmap.Zone, len(s.zones))
	for _, shape := range w.Shapes {
		s.exits[state.Exits(shape.Ref())] = &roadmap.Exits{Shapes: []*state.Shape{shape}}
		for _, i := range shape.Obstacle {
			obstacles[i] = shape.Bounds
		}
	}
	for i, errand := range w.Errands {
		s.exits[^state.Exits(i)] = &roadmap.Exits{Shapes: errand.Shapes}
	}
	for i := range s.zones {
		regions[i] = s.zones[i].region
	}
	s.level = roadmap.New(w.Ground, w.Walkable, obstacles, regions, options.CellSize)
	s.now.Rules, s.enabled = make([]roadmap.Rule, len(s.zones)), make([]bool, len(w.Shapes))
	s.memory = &memory{
		off:    ecs.NewArray[bool](w.World, "obstacles known to be off", len(w.Off)),
		shapes: ecs.NewArray[bool](w.World, "shapes known to be enabled", len(w.Shapes)),
		rules:  ecs.NewArray[roadmap.Rule](w.World, "known rules of zones", len(s.zones)),
		blocks: ecs.NewList[roadmap.Block](w.World, "barricades"),
		ledger: ecs.NewResource[ledger](w.World, "navigation"),
		costs:  ecs.NewList[float32](w.World, "cost grid"),
	}
}

// Open makes the maps and fields that the first agents need, so that no tick must. It warns of targets that are off the ground.
func (s *System) Open(report *diag.Report) {
	w := s.world
	if !s.active {
		return
	}
	s.Survey()
	for _, errand := range w.Errands {
		s.check(&errand, report)
	}
	for _, g := range s.navigators.Groups {
		var maps []*roadmap.Map
		for _, t := range g.Members.Tables() {
			for _, a := range w.Agent.Column(t) {
				if m := s.level.Map(a.Radius); !slices.Contains(maps, m) {
					maps = append(maps, m)
				}
			}
		}
		for _, errand := range w.Errands {
			for i := 0; i < len(maps) && errand.Fixed && errand.Group == g; i++ {
				maps[i].Field(s.goal(errand.Exits, errand.Point, true), &s.finders[0])
			}
		}
	}
}

// goal returns the goal of a bearing, or of a destination.
func (s *System) goal(exits state.Exits, point geom.Vec3, fixed bool) roadmap.Goal {
	if exits == 0 {
		return roadmap.Goal{Point: point, Fleeting: !fixed}
	}
	return roadmap.Goal{Exits: s.exits[exits]}
}
