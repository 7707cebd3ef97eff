// Package animate keeps what each agent's pose is made from: its stride, the
// clips that its states choose, its footing, its gaze, and its limbs once it has
// fallen. It poses nobody; whoever wants a pose asks the agent's character.
package animate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// System animates a world's agents.
type System struct {
	world *state.World
	casts map[*state.Group]*Cast

	Stride ecs.Component[character.Stride]

	advance func()
}

// Cast is how the members of one group look and act.
type Cast struct {
	Character *character.Character
	Scale     func(*formula.Context) float64
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{world: w, casts: map[*state.Group]*Cast{}, Stride: ecs.Register[character.Stride](w.World, "stride")}
	s.advance = w.Agents.Job(s.advanceSpan)
	return s
}

// Add gives a group its cast.
func (s *System) Add(g *state.Group, c *Cast) {
	s.casts[g] = c
	g.Require(s.Stride.ID())
}

// Begin readies an agent that is new to its group.
func (s *System) Begin(ctx *formula.Context) {
	w := s.world
	c := s.casts[w.Groups[w.Identity.At(ctx.Table, ctx.Row).Group]]
	*s.Stride.At(ctx.Table, ctx.Row) = character.Stride{Count: uint64(w.Key(ctx).With(1)) >> 32, Scale: float32(c.Scale(ctx))}
}

// Advance plays a tick of everyone's clips.
func (s *System) Advance() { s.advance() }

func (s *System) advanceSpan(_ int, _ *formula.Context, span *state.Span) {
	c, dt := s.casts[span.Group].Character, float32(s.world.Dt)
	strides := s.Stride.Column(span.Table)[span.Start:span.End]
	for i, v := range s.world.Velocity.Column(span.Table)[span.Start:span.End] {
		c.Walk(&strides[i], f32.Sqrt(float32(geom.Vec2.Dot(v.Flat(), v.Flat()))), dt)
	}
}

// Act returns what poses the agent in a row.
func (s *System) Act(t *ecs.Table, row int) (act character.Act) {
	if stride := s.Stride.At(t, row); stride != nil {
		act.Stride = *stride
	}
	return act
}
