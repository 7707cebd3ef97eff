package animate

import (
	"math"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// posers is scratch for expressions, which do not know their worker.
var posers = sync.Pool{New: func() any { return new(character.Poser) }}

func (s *System) addWords() {
	name := func(name string, e formula.Expr) {
		s.world.Words.Name(name, state.Plain(s.Stride.ID(), e))
	}
	name("clip", formula.OfRef(formula.Name, ofAgent(s, s.clip)))
	name("mass", formula.OfNumber(s.mass))
	for leg, side := range []string{"left", "right"} {
		name(side+"_foot", formula.OfVector(ofAgent(s, func(t *ecs.Table, row int) geom.Vec3 { return s.foot(t, row, leg) })))
		name(side+"_planted", formula.OfNumber(ofAgent(s, func(t *ecs.Table, row int) float64 { return s.planted(t, row, leg) })))
	}
	s.world.Words.Name("clip_loops", state.Word{Of: s.Stride.ID(), Read: func(scope state.Scope) formula.Expr {
		// Those who ask while the scene is loaded get a player, to count from each state's start.
		for _, g := range scope.Groups {
			if s.world.InPlace != nil && g.Has(s.Stride.ID()) {
				s.direct(g, s.blend.ID(), s.player.ID())
			}
		}
		return formula.OfNumber(ofAgent(s, s.loops))
	}})
}

// ofAgent reads as zero for anything but an agent that is ready to be posed.
func ofAgent[T any](s *System, read func(t *ecs.Table, row int) T) func(*formula.Context) T {
	return func(ctx *formula.Context) (value T) {
		if stride := s.Stride.At(ctx.Table, ctx.Row); stride != nil && stride.Scale > 0 {
			value = read(ctx.Table, ctx.Row)
		}
		return value
	}
}

func (s *System) clip(t *ecs.Table, row int) uint64 {
	c, act := s.castOf(t, row), s.Act(t, row)
	if move := c.Character.Leading(&act); move != character.None {
		return c.names[move]
	}
	return 0
}

func (s *System) loops(t *ecs.Table, row int) float64 {
	if p := s.player.At(t, row); p != nil {
		return p.loops(s.castOf(t, row).Character, &s.blend.At(t, row)[0])
	}
	return math.Abs(float64(int64(s.Stride.At(t, row).Count) / character.OneStride))
}

func (s *System) ownTime(t *ecs.Table, row int) float64 {
	return character.OwnTime(s.world.Time(), s.world.Identity.At(t, row).ID)
}

// foot returns the sole of the posed skeleton, so it shows if a leg cannot reach.
func (s *System) foot(t *ecs.Table, row, leg int) geom.Vec3 {
	c, act, at := s.castOf(t, row).Character, s.Act(t, row), *s.world.Position.At(t, row)
	if len(c.Legs()) == 0 {
		return at
	}
	poser := posers.Get().(*character.Poser)
	defer posers.Put(poser)
	sole := c.Legs()[leg].Sole(c.Pose(&act, s.ownTime(t, row), poser))
	return at.Add(s.world.Orientation.At(t, row).Rotate(sole.Scale(float64(act.Stride.Scale))))
}

func (s *System) planted(t *ecs.Table, row, leg int) float64 {
	c, act := s.castOf(t, row).Character, s.Act(t, row)
	switch {
	case act.Ragdoll != nil:
		return 0
	case act.Footing != nil:
		return float64(act.Footing.Feet[leg].Planted)
	}
	var samples [character.MaxSamples]character.Sample
	var treads [character.MaxLegs]character.Tread
	c.Treads(c.Samples(&act, s.ownTime(t, row), samples[:0]), &treads)
	return min(treads[leg].Flat, 1)
}
