package animate

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/state"
)

var flesh = components.Body{Density: 1000, Friction: 0.7, Damping: 0.05, SpinDamping: 1}

const (
	// A joint resists with this share of the torque that would hold its limb out level.
	tone = 0.25
	// A thin limb spins about its length so easily that its joints would chatter. This many
	// times its inertia about that axis is added about every axis.
	sluggish = 2
	lightest = 0.04      // a limb's share of the whole mass, since a light one cannot hold a heavy one
	instant  = 1.0 / 120 // s over which the clips' velocities are taken
)

// limbPoses is where each bone that begins a limb is, in the world.
type limbPoses [character.MaxLimbs]geom.Pose

// dismember gives an agent its limbs, where its pose has them and moving as its clips move them.
func (s *System) dismember(f fall) {
	w := s.world
	t, row := w.Locate(f.Agent)
	cast, act, since := s.castOf(t, row), s.Act(t, row), s.ownTime(t, row)
	c, scale, velocity := cast.Character, float64(act.Stride.Scale), s.fallingVelocity(t, row)
	agent := geom.Pose{At: *w.Position.At(t, row), Turn: *w.Orientation.At(t, row)}
	pose := func(act character.Act, time float64) (bones limbPoses) {
		placed := c.Pose(&act, time, &s.poser)
		for i, l := range c.Limbs() {
			bones[i] = geom.Pose{At: agent.Apply(placed[l.Bone].At.Scale(scale)), Turn: agent.Turn.Mul(placed[l.Bone].Turn)}
		}
		return bones
	}
	bones, clips := pose(act, since), character.Act{Stride: act.Stride, Blend: act.Blend}
	now := pose(clips, since)
	clips.Stride.Advance(instant * c.Cadence(act.Blend, act.Stride.Pace, float32(velocity.Flat().Len()/scale)))
	var later character.Blend
	if act.Blend != nil {
		later, clips.Blend = *act.Blend, &later
		new(player).advance(c, &later, 0, instant)
	}
	next := pose(clips, since+instant)

	volume := volumeOf(c, scale)
	var bodies limbPoses
	var made [character.MaxLimbs]ecs.Entity
	table := w.Table(cast.limbs.Components...)
	for i := range c.Limbs() {
		l := &c.Limbs()[i]
		bodies[i], made[i] = bodyOf(l, bones[i], scale), table.Spawn()
		at, from, to := table.Len()-1, bodyOf(l, now[i], scale), bodyOf(l, next[i], scale)
		turned := to.Turn.Mul(from.Turn.Inverse())
		*w.Position.At(table, at), *w.Orientation.At(table, at) = bodies[i].At, bodies[i].Turn
		*w.Velocity.At(table, at) = velocity.Add(f.Push).Add(to.At.Sub(from.At).Scale(1 / instant))
		*w.Spin.At(table, at) = geom.Vec3{X: turned.X, Y: turned.Y, Z: turned.Z}.Scale(math.Copysign(2/instant, turned.W))

		own := state.Limb{Owner: f.Agent, Number: int64(i), Radius: l.Radius * scale, Length: l.Length * scale}
		bulk, body := bulkOf(&own), flesh
		body.Density = float64(body.Density * max(1, lightest*volume/bulk.Volume))
		*w.Limb.At(table, at), *w.Bulk.At(table, at), *w.Body.At(table, at) = own, bulk, body
		if l.Parent != character.None {
			joint := jointOf(l, bones[i].At, bodies[l.Parent], bodies[i])
			joint.A, joint.B = made[l.Parent], made[i]
			joint.Friction = tone * body.Density * bulk.Volume * 9.81 * (own.Radius + float64(own.Length/2))
			*w.Joint.At(table, at) = joint
		}
	}
	// The agent is alive, so these cannot fail.
	_ = s.ragdoll.Add(w.World, f.Agent, character.Ragdoll{Since: since})
	_ = w.Fallen.Add(w.World, f.Agent, struct{}{})
}

// fallingVelocity returns an agent's. Its own rise is all in one tick on a stair, so the grade stands for that.
func (s *System) fallingVelocity(t *ecs.Table, row int) geom.Vec3 {
	velocity := *s.world.Velocity.At(t, row)
	flat := velocity.Flat()
	if stance := s.stance.At(t, row); stance != nil {
		return flat.At(float64(stance.Grade * flat.Dot(geom.Vec2(heading(*s.world.Orientation.At(t, row))))))
	}
	return flat.At(geom.Clamp(velocity.Y, -flat.Len()/2, flat.Len()/2))
}

func volumeOf(c *character.Character, scale float64) (volume float64) {
	for _, l := range c.Limbs() {
		volume += mass.OfCapsule(l.Radius*scale, l.Length*scale).Volume
	}
	return volume
}

// mass returns what the context's agent would weigh as a ragdoll; or, with no limbs, as its capsule.
func (s *System) mass(ctx *formula.Context) (total float64) {
	stride := s.Stride.At(ctx.Table, ctx.Row)
	if stride == nil {
		return 0
	}
	cast, scale := s.castOf(ctx.Table, ctx.Row), float64(stride.Scale)
	if scale == 0 { // it is being made
		scale = float64(float32(cast.Scale(ctx)))
	}
	limbs, whole := cast.Character.Limbs(), volumeOf(cast.Character, scale)
	if len(limbs) == 0 {
		radius := s.world.Agent.At(ctx.Table, ctx.Row).Radius
		return flesh.Density * mass.OfCapsule(radius, float64((state.AgentHeight-2)*radius)).Volume
	}
	for _, l := range limbs {
		total += float64(flesh.Density * max(mass.OfCapsule(l.Radius*scale, l.Length*scale).Volume, lightest*whole))
	}
	return total
}

func bodyOf(l *character.Limb, bone geom.Pose, scale float64) geom.Pose {
	return geom.Pose{At: bone.Apply(l.Offset.At.Scale(scale)), Turn: bone.Turn.Mul(l.Offset.Turn).Unit()}
}

func bulkOf(l *state.Limb) state.Bulk {
	bulk := state.Bulk{Properties: mass.OfCapsule(l.Radius, l.Length)}
	added := float64(sluggish * bulk.Inertia.Diagonal.Y)
	bulk.Inertia.Diagonal = bulk.Inertia.Diagonal.Add(geom.Vec3{X: added, Y: added, Z: added})
	return bulk
}

// jointOf returns a limb's joint at a point. Its limits take in the pose that it starts from, which would otherwise be wrenched.
func jointOf(l *character.Limb, at geom.Vec3, parent, own geom.Pose) state.Joint {
	x := geom.Vec3{X: 1}
	j := state.Joint{
		FrameA: geom.Pose{At: parent.Local(at), Turn: l.Socket}, FrameB: geom.Pose{At: own.Local(at), Turn: l.Ball},
		Swing: l.Swing, Low: l.Low, High: l.High,
	}
	between := parent.Turn.Mul(l.Socket).Inverse().Mul(own.Turn.Mul(l.Ball))
	if l.Swing == 0 {
		j.FrameB.Turn = l.Ball.Mul(geom.Between(x, between.Inverse().Rotate(x)))
	} else {
		j.Swing = max(j.Swing, geom.Acos(geom.Clamp(between.Rotate(x).X, -1, 1)))
	}
	twist := float64(2 * geom.Atan2(between.X*math.Copysign(1, between.W), math.Abs(between.W)))
	j.Low, j.High = min(j.Low, twist), max(j.High, twist)
	return j
}
