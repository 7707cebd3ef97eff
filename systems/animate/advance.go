package animate

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Advance plays a tick of everyone's clips, places their feet and turns their heads. They must have moved already.
func (s *System) Advance() { s.advance() }

func (s *System) advanceSpan(_ int, _ *formula.Context, span *state.Span) {
	t, c := span.Table, s.casts[span.Group]
	if t.Has(s.blend.ID()) || t.Has(s.stance.ID()) || c.Backs {
		s.advanceEach(c.Character, span)
	} else {
		c.Character.Walk(s.Stride.Column(t)[span.Start:span.End], s.world.Velocity.Column(t)[span.Start:span.End], float32(s.world.Dt))
	}
	for row := span.Start; row < span.End && t.Has(s.gaze.ID()); row++ {
		s.look(c, t, row)
	}
}

func (s *System) advanceEach(c *character.Character, span *state.Span) {
	w, t := s.world, span.Table
	strides, velocities, orientations := s.Stride.Column(t), w.Velocity.Column(t), w.Orientation.Column(t)
	blends, players, stances := s.blend.Column(t), s.player.Column(t), s.stance.Column(t)
	for row := span.Start; row < span.End; row++ {
		var blend *character.Blend
		if blends != nil {
			blend = &blends[row]
		}
		stride, velocity := &strides[row], velocities[row].Flat()
		speed := velocity.Len()
		own := stride.Follow(float32(speed), float32(w.Dt))
		gained := float64(c.Cadence(blend, stride.Pace, own)) * w.Dt
		if stances != nil {
			gained /= stances[row].Stretch
		} else if heading(orientations[row]).local(velocity).Dot(wayOf(c, blend)) < -0.3*speed {
			gained = -gained // it backs
		}
		if stride.Advance(float32(gained)); blend != nil {
			players[row].advance(c, blend, math.Abs(gained), w.Dt)
		}
		if stances != nil {
			s.step(c, t, row)
		}
	}
}

// wayOf returns the direction of a blend's gait, or zero if that keeps its own time.
func wayOf(c *character.Character, blend *character.Blend) geom.Vec2 {
	if blend != nil && blend[0].Move != character.None {
		if m := c.Move(int(blend[0].Move)); m.Retimed() {
			return m.Way
		} else if m.Strides > 0 {
			return geom.Vec2{}
		}
	}
	return geom.Vec2{Z: 1}
}
