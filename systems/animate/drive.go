package animate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Drive starts and fades the clips that have been chosen, and gives their root motion to the agents' intents.
func (s *System) Drive() {
	if s.directed {
		s.drive()
	}
}

func (s *System) driveSpan(_ int, _ *formula.Context, span *state.Span) {
	w, t, c := s.world, span.Table, s.casts[span.Group].Character
	blends, players, strides := s.blend.Column(t), s.player.Column(t), s.Stride.Column(t)
	for row := span.Start; blends != nil && row < span.End; row++ {
		players[row].start(c, &blends[row])
		players[row].fade(&blends[row])
		var travel geom.Vec2
		driven := 0.0
		for _, l := range &blends[row] {
			if l.Weight > 0 && l.Move != character.None && c.Move(int(l.Move)).Root {
				m, weight := c.Move(int(l.Move)), float64(l.Weight)
				travel = travel.Add(m.Travel(m.PhaseAt(strides[row], l.Phase), float64(float64(l.Rate)*w.Dt)).Scale(weight))
				driven += weight
			}
		}
		if driven > 0 {
			now := heading(*w.Orientation.At(t, row))
			velocity := now.world(travel).Scale(float64(strides[row].Scale) * w.Rate)
			impose(&w.Intents[span.Base+row], now, velocity, max(1-driven, 0))
		}
	}
}

// impose adds a velocity to a share of an intent's own. Steering is left to say which way to face.
func impose(intent *state.Intent, now facing, velocity geom.Vec2, steered float64) {
	if intent.Facing == (state.Flat{}) {
		if intent.Facing = intent.Preferred; intent.Facing == (state.Flat{}) {
			intent.Facing = state.Narrow(geom.Vec2(now))
		}
	}
	intent.Velocity = state.Narrow(velocity.Add(intent.Velocity.Wide().Scale(steered)))
	intent.Preferred = state.Narrow(velocity.Add(intent.Preferred.Wide().Scale(steered)))
	intent.SpeedLimit = max(intent.SpeedLimit, float32(intent.Velocity.Wide().Len()))
}
