package animate

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/state"
)

// stance is what an agent with foot IK remembers.
type stance struct {
	Holds         [character.MaxLegs]foothold
	Grade         float64   // the rise per metre of the ground, the way that it faces
	Drift         geom.Vec2 // the way that it steps, less the way that its gait does, in its own frame
	Stepping      float64   // from 0 while it stands to 1
	Stretch       float64   // the length of its steps, as a share of its gait's
	Velocity      geom.Vec2 // of late
	Bank          geom.Vec2 // its lean toward its acceleration, in radians
	Height, Climb float64   // of its body in the world, as if it stood on level ground, and how fast that leaves the grade
	Known         bool
}

const (
	postureLag = 0.2 // s
	// A step on a grade g is 1/(1 + shortening·g) of one on the level.
	shortening            = 1.1
	banking, steepestBank = 0.3, 0.15 // of the angle that would balance an acceleration; radians
)

// walker is an agent while its feet are placed.
type walker struct {
	*stance
	world  *state.World
	probe  ground.Probe
	at     geom.Vec3
	facing facing
	scale  float64
	size   float64   // the length of a leg
	way    geom.Vec2 // of its steps in the world, times their length over its gait's
}

// step places the feet of the agent in a row, and its body over them.
func (s *System) step(c *character.Character, t *ecs.Table, row int) {
	w, act, legs := s.world, s.Act(t, row), c.Legs()
	var samples [character.MaxSamples]character.Sample
	var treads [character.MaxLegs]character.Tread
	gait := c.Treads(c.Samples(&act, character.OwnTime(s.posedAt(t, row), w.Identity.At(t, row).ID), samples[:0]), &treads)

	turn, scale := *w.Orientation.At(t, row), float64(act.Stride.Scale)
	k := walker{
		stance: s.stance.At(t, row), world: w, probe: w.Ground.Probe(),
		at: *w.Position.At(t, row), facing: heading(turn), scale: scale, size: float64(scale * legs[0].Length),
	}
	k.carry(gait, w.Velocity.At(t, row).Flat())
	steps := gait.Add(k.Drift).Scale(k.Stretch)
	k.way = k.facing.world(steps).Scale(scale)

	level := 0.0
	for i := range legs {
		hold, tread := &k.Holds[i], &treads[i]
		want := k.at.Flat().Add(k.facing.world(tread.Print.Add(steps.Sub(gait).Scale(tread.Along))).Scale(scale))
		planted := k.place(hold, &legs[i], tread, want)
		lie := hold.lie()
		sole := hold.At.Sub(k.at).Add(lie.Rotate(tread.Roll).Scale(float64(scale * (1 - planted))))
		sole.Y += float64(4 * hold.Step * (1 - hold.Step) * shuffleLift * k.size)
		if planted < 1 {
			under, _ := k.ground(k.at.Add(sole).Flat())
			sole.Y = max(sole.Y, under-k.at.Y)
		}
		act.Footing.Feet[i] = character.Foot{
			Sole: f32.Narrow(turn.Inverse().Rotate(sole).Scale(1 / scale)), Turn: character.Narrow(turn.Inverse().Mul(lie)), Planted: float32(planted),
		}
		// The feet say how high the body is, since the agent's own height jumps at each stair.
		level += (hold.Base - k.expected(hold.At.Flat())) / float64(len(legs))
	}
	k.pose(act.Footing, legs, &treads, level)
	k.Known = true
}

// posedAt returns the time at which the agent in a row will be seen as it now is.
func (s *System) posedAt(t *ecs.Table, row int) float64 {
	if s.stance.At(t, row).Known {
		return float64(s.world.Clock.Tick+1) / s.world.Rate
	}
	return s.world.Time()
}

// carry follows what changes slowly: the grade, the way of the steps, and the lean.
func (k *walker) carry(gait, velocity geom.Vec2) {
	share := ease(k.world.Dt, postureLag)
	if !k.Known || k.Holds[0].At.Sub(k.at).Len() > float64(3*k.size)+float64(velocity.Len()*k.world.Dt) {
		*k.stance, share = stance{Velocity: velocity}, 1
	}
	reach := geom.Vec2(k.facing).Scale(0.6 * k.size)
	front, _ := k.ground(k.at.Flat().Add(reach))
	back, _ := k.ground(k.at.Flat().Sub(reach))
	k.Grade = geom.Lerp(k.Grade, geom.Clamp((front-back)/(1.2*k.size), -1, 1), share)

	var drift geom.Vec2
	if way := k.facing.local(velocity.Unit()); gait != (geom.Vec2{}) && way != (geom.Vec2{}) {
		drift = way.Sub(gait)
	}
	k.Drift, k.Stepping = k.Drift.Lerp(drift, min(2*share, 1)), geom.Lerp(k.Stepping, gait.Len(), share)
	// Steps to the side are short too, or the legs would cross.
	k.Stretch = 1 / (1 + float64(shortening*math.Abs(k.Grade)) + math.Abs(k.Drift.Cross(gait)))

	acceleration := velocity.Sub(k.Velocity).Scale(1 / (postureLag + k.world.Dt))
	k.Velocity = k.Velocity.Lerp(velocity, share)
	k.Bank = k.Bank.Lerp(acceleration.Scale(banking/9.81).Limit(steepestBank), share)
}

// expected returns the height of the ground at a point, if the grade were even.
func (k *walker) expected(p geom.Vec2) float64 {
	return k.at.Y + float64(k.Grade*p.Sub(k.at.Flat()).Dot(geom.Vec2(k.facing)))
}

// ground returns the height and slope at a point near the walker. Past an edge, the ground goes on as it was.
func (k *walker) ground(p geom.Vec2) (float64, geom.Vec2) {
	expected := k.expected(p)
	reach := k.world.Walkable.MaxStep + float64(0.01*k.size) + p.Sub(k.at.Flat()).Len()
	if height, slope, found := k.probe.Under(p.At(expected), min(reach, float64((k.world.Walkable.Height+k.size)/2))); found {
		return height, slope
	}
	return k.at.Y, geom.Vec2{}
}
