// Package walk hops walkers between the faces of surfaces. No two ever share a
// face or swap, since a walker holds both ends of its hop until it lands.
package walk

import (
	"sync/atomic"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/radix"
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

	garden   *garden   // whose walkers are choosing
	choosers []chooser // those of them that have yet to get a face
	chase    chase
	byFace   radix.Sorter
	rows     []int32

	move            func()
	propose, settle func(worker, part int)
}

// garden is a surface that has walkers.
type garden struct {
	*surface.Network
	system *System
	groups []*state.Group
	back   []uint32 // a resource, by face: the tick from which its pellet is there

	// Marks are good while they are the latest, so nothing is ever cleared.
	held   []uint64        // by face
	claims []atomic.Uint64 // by face: the round, above the best priority in it
	mark   uint64
	round  uint32

	vacancy vacancy
}

// New returns the system of a world, and adds its names to the vocabulary.
func New(w *state.World) *System {
	s := &System{world: w, sweep: w.NewSweep(), gardens: map[*state.Land]*garden{}, leg: ecs.Register[leg](w.World, "leg")}
	s.move, s.propose, s.settle = s.sweep.Job(s.moveSpan), s.proposePart, s.settlePart
	s.chase.init(s)
	word := func(name string, read func(t *ecs.Table, row int) float64) {
		e := formula.OfNumber(func(ctx *formula.Context) float64 {
			if w.Hop.At(ctx.Table, ctx.Row) == nil {
				return 0
			}
			return read(ctx.Table, ctx.Row)
		})
		w.Words.Name(name, state.Word{Of: w.Hop.ID(), Read: func(state.Scope) formula.Expr { return e }})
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
		s.gardens[g.Land] = &garden{
			Network: g.Land.Network(), system: s, back: ecs.NewArray[uint32](w.World, "pellets under "+g.Name, faces),
			held: make([]uint64, faces), claims: make([]atomic.Uint64, faces),
		}
		s.order = append(s.order, s.gardens[g.Land])
	}
	home := s.gardens[g.Land]
	home.groups, s.sweep.Groups = append(home.groups, g), append(s.sweep.Groups, g)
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
	g.mark++
	for _, group := range g.groups {
		for _, t := range group.Members.Tables() {
			hops := g.system.world.Hop.Column(t)
			for i := range hops {
				g.held[hops[i].Face], g.held[hops[i].Next] = g.mark, g.mark
			}
		}
	}
}

func (g *garden) free(face int32) bool { return g.held[face] != g.mark }
