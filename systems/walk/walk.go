// Package walk hops walkers between the faces of surfaces. No two ever share a
// face or swap, since a walker holds both ends of its hop until it lands.
package walk

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/surface"
)

// System moves a world's walkers.
type System struct {
	world   *state.World
	sweep   *state.Sweep
	gardens map[*state.Land]*garden
	order   []*garden
	leg     ecs.Component[leg]

	tidying
	floods []flood // by worker
	move   func()
}

// garden is a surface that has walkers.
type garden struct {
	*surface.Network
	atlas
	system *System
	sweep  *state.Sweep
	back   []uint32 // a resource, by face: the tick from which its pellet is there

	held    []bool // by cell, as of the last survey
	surveys uint64
	mark    func()
	vacancy vacancy
	election
	chase
}

// New returns the system of a world, and adds its names to the vocabulary.
func New(w *state.World) *System {
	s := &System{world: w, sweep: w.NewSweep(), gardens: map[*state.Land]*garden{}, leg: ecs.Register[leg](w.World, "leg")}
	s.move, s.floods = s.sweep.Job(s.moveSpan), make([]flood, w.Pool.Workers())
	word := func(name string, read func(t *ecs.Table, row int) float64) {
		e := formula.OfNumber(func(ctx *formula.Context) float64 {
			if w.Hop.At(ctx.Table, ctx.Row) == nil {
				return 0
			}
			return read(ctx.Table, ctx.Row)
		})
		w.Words.Name(name, state.Plain(w.Hop.ID(), e))
	}
	word("face_index", func(t *ecs.Table, row int) float64 { return float64(w.Hop.At(t, row).Face) })
	word("pellets", func(t *ecs.Table, row int) float64 { return float64(w.Hop.At(t, row).Pellets) })
	word("radius", func(t *ecs.Table, row int) float64 { return w.Stance.At(t, row).Radius })
	return s
}

// Add makes a group walkers on its land, and returns where its members can be put.
func (s *System) Add(g *state.Group) state.Habitat {
	w := s.world
	if s.gardens[g.Land] == nil {
		faces := len(g.Land.Mesh.Faces)
		home := &garden{
			Network: g.Land.Network(), atlas: newAtlas(g.Land.Network(), g.Land.Mesh.Bounds(), w.Pool), system: s, sweep: w.NewSweep(),
			back: ecs.NewArray[uint32](w.World, "pellets under "+g.Name, faces), held: make([]bool, faces),
		}
		home.openElection()
		home.explore, home.mark = home.exploreGoal, home.sweep.Job(home.markSpan)
		s.gardens[g.Land], s.order = home, append(s.order, home)
	}
	home := s.gardens[g.Land]
	home.sweep.Groups, s.sweep.Groups = append(home.sweep.Groups, g), append(s.sweep.Groups, g)
	g.Require(s.leg.ID())
	return home
}

// Pellets appends the growth of each face's pellet, from 0 to 1.
func (s *System) Pellets(land *state.Land, growth []float32) []float32 {
	home := s.gardens[land]
	if home == nil {
		return growth
	}
	const swelling = 1.5 // s before it is back
	for _, back := range home.back {
		wait := float64(int64(back)-s.world.Clock.Tick) / s.world.Rate
		growth = append(growth, float32(geom.Clamp(1-wait/swelling, 0, 1)))
	}
	return growth
}

// Survey marks the faces that walkers hold, those of a disabled group too.
func (g *garden) Survey() {
	g.surveys++
	clear(g.held)
	g.sweep.Cut()
	g.mark()
	for _, group := range g.sweep.Groups {
		if !group.Enabled {
			for _, t := range group.Members.Tables() {
				g.markSpan(0, nil, &state.Span{Table: t, End: t.Len()})
			}
		}
	}
}

// markSpan needs no lock, since no two walkers hold one face.
func (g *garden) markSpan(_ int, _ *formula.Context, span *state.Span) {
	for _, hop := range g.system.world.Hop.Column(span.Table)[span.Start:span.End] {
		g.held[g.cells[hop.Face]], g.held[g.cells[hop.Next]] = true, true
	}
}

func (g *garden) free(face int32) bool { return !g.held[g.cells[face]] }
