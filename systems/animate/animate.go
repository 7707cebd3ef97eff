// Package animate keeps what each agent's pose is made from: its stride, the
// clips that its states choose, its footing, its gaze, and its limbs once it has
// fallen. Each of those but the stride is a component that only its users have.
// Whoever wants a pose asks the agent's character for it.
package animate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// System animates a world's agents.
type System struct {
	world *state.World
	casts map[*state.Group]*Cast

	Stride  ecs.Component[character.Stride]
	blend   ecs.Component[character.Blend]
	player  ecs.Component[player]
	footing ecs.Component[character.Footing]
	stance  ecs.Component[stance]
	gaze    ecs.Component[character.Gaze]
	sight   ecs.Component[geom.Vec3]
	ragdolls

	directed               bool // some group has clips or a gaze to choose
	choose, drive, advance func()
}

// Cast is how the members of one group look and act.
type Cast struct {
	Character *character.Character
	Scale     func(*formula.Context) float64
	Roles     []Role // by state, or one if it has none
	FootIK    bool
	// Backs says that they may face away from where they go.
	Backs bool
	// MaxYaw and MaxPitch limit their gaze, in radians.
	MaxYaw, MaxPitch float64

	names []uint64 // the Ref of each play's name
	limbs *state.Group
}

// Role is what a group or a state says of its members' acting.
type Role struct {
	Cue    *Cue         // nil to idle, walk or run by speed
	LookAt state.Target // or nil
}

// New returns the system of a world, and adds its names to the vocabulary.
func New(w *state.World) *System {
	s := &System{
		world: w, casts: map[*state.Group]*Cast{},
		Stride:  ecs.Register[character.Stride](w.World, "stride"),
		blend:   ecs.Register[character.Blend](w.World, "blend"),
		player:  ecs.Register[player](w.World, "player"),
		footing: ecs.Register[character.Footing](w.World, "footing"),
		stance:  ecs.Register[stance](w.World, "footholds"),
		gaze:    ecs.Register[character.Gaze](w.World, "gaze"),
		sight:   ecs.Register[geom.Vec3](w.World, "sight"),
	}
	s.ragdolls.init(w)
	s.choose, s.drive, s.advance = w.Agents.Job(s.chooseSpan), w.Agents.Job(s.driveSpan), w.Agents.Job(s.advanceSpan)
	s.addWords()
	return s
}

// Add gives a group that has Stride its cast, and the other components which that needs.
func (s *System) Add(g *state.Group, c *Cast) {
	s.casts[g] = c
	for _, play := range c.Character.Spec.Plays {
		c.names = append(c.names, s.world.Intern(play.Name))
	}
	for _, role := range c.Roles {
		if role.Cue != nil {
			s.direct(g, s.blend.ID(), s.player.ID())
		}
		if role.LookAt != nil {
			s.direct(g, s.gaze.ID(), s.sight.ID())
		}
	}
	if c.FootIK {
		g.Require(s.footing.ID(), s.stance.ID())
	}
}

func (s *System) direct(g *state.Group, ids ...ecs.ID) {
	g.Require(ids...)
	s.directed = true
}

func (s *System) castOf(t *ecs.Table, row int) *Cast {
	return s.casts[s.world.Groups[s.world.Identity.At(t, row).Group]]
}

var firstStride = random.Named("first stride")

// Recast marks an agent that has joined a group as not ready, since its blend is of another character.
func (s *System) Recast(ctx *formula.Context) { s.Stride.At(ctx.Table, ctx.Row).Scale = 0 }

// Begin readies an agent that has been made or has joined, once it is in its first state.
func (s *System) Begin(ctx *formula.Context) {
	t, row := ctx.Table, ctx.Row
	c, stride := s.castOf(t, row), s.Stride.At(t, row)
	if stride.Count == 0 {
		stride.Count = uint64(s.world.Key(ctx).For(firstStride)) % character.OneStride
	}
	ctx.Moment, ctx.Era = 0, 0
	scale := float32(c.Scale(ctx))
	if blend := s.blend.At(t, row); blend != nil {
		p := s.player.At(t, row)
		*blend, *p = character.Blend{}, player{}
		s.cue(ctx, c, p, true)
		p.start(c.Character, blend)
	}
	stride.Scale = scale
	if stance := s.stance.At(t, row); stance != nil {
		stance.Known = false
		s.step(c.Character, t, row)
	}
}

// Choose reads the expressions of clips and gazes. It changes nothing that an expression can read.
func (s *System) Choose() {
	if s.directed {
		s.choose()
	}
}

func (s *System) chooseSpan(_ int, ctx *formula.Context, span *state.Span) {
	c, players, sights := s.casts[span.Group], s.player.Column(span.Table), s.sight.Column(span.Table)
	for ctx.Row = span.Start; ctx.Row < span.End && players != nil; ctx.Row++ {
		s.cue(ctx, c, &players[ctx.Row], false)
	}
	for ctx.Row = span.Start; ctx.Row < span.End && sights != nil; ctx.Row++ {
		sights[ctx.Row] = s.spot(ctx, c)
	}
}

func (s *System) role(ctx *formula.Context, c *Cast) *Role {
	if b := s.world.Behaviour.At(ctx.Table, ctx.Row); b != nil {
		return &c.Roles[b.State]
	}
	return &c.Roles[0]
}

// Act returns what poses the agent in a row.
func (s *System) Act(t *ecs.Table, row int) character.Act {
	act := character.Act{Blend: s.blend.At(t, row), Footing: s.footing.At(t, row), Gaze: s.gaze.At(t, row), Ragdoll: s.ragdoll.At(t, row)}
	if stride := s.Stride.At(t, row); stride != nil {
		act.Stride = *stride
	}
	return act
}
