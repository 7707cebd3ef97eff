package animate

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
)

const (
	leaning   = 0.3  // radians by which one on two legs leans into a grade of 1
	crouching = 0.14 // of a leg, on that grade; it is smoother than dipping for each step
	springing = 14   // radians a second of the body's rise toward its level
)

// pose leans the body and lets it rise toward a level above the agent, as far as the legs reach.
func (k *walker) pose(f *character.Footing, legs []character.Leg, treads *[character.MaxLegs]character.Tread, level float64) {
	lean := k.facing.local(k.Bank)
	if len(legs) == character.MaxLegs {
		lean.Z = -geom.Atan(k.Grade)
	} else {
		// It leans back less than forward, and standing less than walking.
		lean.Z += float64(leaning * k.Grade * geom.Lerp(0.3, 1, k.Stepping) * geom.Clamp(1+float64(k.Grade*4), 0.3, 1))
		level -= float64(crouching * k.size * k.Stepping * k.Stretch * math.Abs(k.Grade))
	}
	turn := geom.Quat{X: geom.Tan(lean.Z / 2), Z: -geom.Tan(lean.X / 2), W: 1}.Unit()

	var hips geom.Vec3
	for i := range legs {
		hips = hips.Add(treads[i].Hip.Scale(1 / float64(len(legs))))
	}
	highest := math.Inf(1)
	for i := range legs {
		span := hips.Add(turn.Rotate(treads[i].Hip.Sub(hips))).Sub(f.Feet[i].Sole.Wide())
		span.Y += (k.Holds[i].At.Y - k.Holds[i].Base) / k.scale // it sinks with the ramp, and not all at once at a stair's edge
		highest = min(highest, -float64(character.Overreach(span, legs[i].Reach)*k.scale))
	}

	// A critically damped spring, stepped implicitly, which rides up the grade.
	dt, rise := k.world.Dt, level
	if k.Known {
		rise = k.Height + float64(k.Grade*k.Velocity.Dot(geom.Vec2(k.facing))*dt) - k.at.Y
		give := 1 + float64(springing*dt)
		k.Climb = (k.Climb + float64(springing*springing*dt*(level-rise))) / (give * give)
		rise += float64(k.Climb * dt)
	}
	if rise > highest {
		rise, k.Climb = highest, min(k.Climb, 0)
	}
	k.Height, f.Rise, f.Lean = k.at.Y+rise, float32(rise/k.scale), character.Narrow(turn)
}
