package rigid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

// An island sleeps when no point of any member has strayed far for a while. To
// go by distance and not by speed lets a sliver that trembles in a gap sleep too.
const (
	sleepAfter = 0.5    // s
	sleepStray = 0.0125 // m
	strayShare = 0.25   // of its radius, if that is less
)

const maxSpin = 500 // rad/s

// body is a solid while it is being moved. Its axes and inertia hold for the whole tick.
type body struct {
	gain           geom.Vec3 // of velocity, in a step
	drag, spinDrag float64   // the shares that a step leaves
	moved, turned  geom.Vec3 // so far in the tick

	basis      collider.Basis
	perMass    float64     // 0 unless it is free
	perInertia mass.Tensor // about the world's axes
	borne      bool        // it has a contact or a joint
}

func velocity(m *model.Motion) geom.Vec3 { return f32.Vec{X: m.VX, Y: m.VY, Z: m.VZ}.Wide() }
func spin(m *model.Motion) geom.Vec3     { return f32.Vec{X: m.WX, Y: m.WY, Z: m.WZ}.Wide() }

func set(m *model.Motion, velocity, spin geom.Vec3) {
	m.VX, m.VY, m.VZ = float32(velocity.X), float32(velocity.Y), float32(velocity.Z)
	m.WX, m.WY, m.WZ = float32(spin.X), float32(spin.Y), float32(spin.Z)
}

// inertia returns a body's, at a density of 1. Even a needle has a little about its length.
func inertia(bulk *state.Bulk) mass.Tensor {
	t := bulk.Inertia
	least := float64(1e-6 * (t.Diagonal.X + t.Diagonal.Y + t.Diagonal.Z))
	t.Diagonal = t.Diagonal.Add(geom.Vec3{X: least, Y: least, Z: least})
	return t
}

func (s *System) load(_, i int) {
	w := s.w
	solid, b, m := &w.Solids[i], &s.bodies[i], &s.motions[i]
	*b, *m = body{basis: collider.BasisOf(solid.Pose.Turn), drag: 1, spinDrag: 1}, model.Motion{}
	set(m, solid.Velocity, solid.Spin)
	if solid.Role != state.Free {
		return
	}
	const lightest = 1e-15 // kg
	material, bulk := w.Body.At(solid.Table, solid.Row), w.Bulk.At(solid.Table, solid.Row)
	b.gain, b.perMass = solid.Acceleration.Scale(s.step), 1/max(material.Density*bulk.Volume, lightest)
	b.perInertia = turned(invert(inertia(bulk)), &b.basis).Scale(max(bulk.Volume, 0) * b.perMass)
	m.PerMass = float32(b.perMass)
	if material.Damping != 0 || material.SpinDamping != 0 {
		b.drag, b.spinDrag = geom.Exp(float64(-material.Damping*s.step)), geom.Exp(float64(-material.SpinDamping*s.step))
	}
}

func (s *System) accelerate() {
	for i := range s.bodies {
		if b, m := &s.bodies[i], &s.motions[i]; m.PerMass != 0 {
			set(m, velocity(m).Add(b.gain).Scale(b.drag), spin(m).Scale(b.spinDrag))
		}
	}
}

func (s *System) move() {
	for i := range s.bodies {
		b, m := &s.bodies[i], &s.motions[i]
		b.moved, b.turned = b.moved.Add(velocity(m).Scale(s.step)), b.turned.Add(spin(m).Scale(s.step))
	}
}

// place writes a body back to its components.
func (s *System) place(worker, i int) {
	w := s.w
	solid, b := &w.Solids[i], &s.bodies[i]
	if solid.Rigid == nil || solid.Role != state.Free && !solid.Moves() {
		return
	}
	t, row, pose := solid.Table, solid.Row, solid.Pose
	if solid.Role == state.Free {
		v, turning := velocity(&s.motions[i]), spin(&s.motions[i])
		pose.At = pose.At.Add(b.moved)
		if !pose.At.Add(v).Add(turning).Add(b.turned).Finite() {
			s.fault(worker, solid)
			return
		}
		pose.Turn, turning = s.turn(solid, b, turning.Limit(maxSpin))
		*w.Velocity.At(t, row), *w.Spin.At(t, row) = v, turning
		s.rest(solid, pose, b.borne || v.Len()+float64(turning.Len()*solid.Radius) < 1e-4)
	} else {
		if !solid.Velocity.Add(solid.Spin).Finite() {
			s.fault(worker, solid)
			return
		}
		pose = geom.Pose{At: pose.At.Add(solid.Velocity.Scale(w.Dt)), Turn: rotation(solid.Spin.Scale(w.Dt)).Mul(pose.Turn).Unit()}
	}
	*w.Position.At(t, row), *w.Orientation.At(t, row) = pose.At, pose.Turn
	if solid.Role == state.Free && max(math.Abs(pose.At.X), math.Abs(pose.At.Y), math.Abs(pose.At.Z)) > state.MaxDistance {
		s.lull(solid)
	}
}

func (s *System) fault(worker int, solid *state.Solid) {
	w := s.w
	ctx := w.Context(worker)
	ctx.Table, ctx.Row = solid.Table, solid.Row
	for _, g := range w.BodyGroups { // a ragdoll's limb has no identity to say which
		if solid.Table.Has(g.Components[0]) {
			w.Fault(ctx, g.Pos, "a rigid body's motion is not a number")
		}
	}
}

// turn returns a body's new orientation, and its spin once its inertia has turned with it.
func (s *System) turn(solid *state.Solid, b *body, spin geom.Vec3) (geom.Quat, geom.Vec3) {
	const slow = 0.01 // rad a tick, below which the gyroscopic term is lost in rounding and friction
	turn := rotation(b.turned).Mul(solid.Pose.Turn).Unit()
	if spin.Len()*s.w.Dt < slow && b.borne {
		return turn, spin
	}
	tensor := inertia(s.w.Bulk.At(solid.Table, solid.Row))
	inverse, own := invert(tensor), b.basis.Undo(spin)
	momentum := b.basis.Apply(apply(&tensor, own))
	if own = tumble(own, &tensor, &inverse, s.w.Dt); !b.borne && momentum != (geom.Vec3{}) {
		// In flight, the error of a finite turn is taken out so that momentum keeps its direction.
		turn = geom.Between(turn.Rotate(apply(&tensor, own)).Unit(), momentum.Unit()).Mul(turn).Unit()
	}
	return turn, turn.Rotate(own)
}

// rest times how long a body has stayed in one place. One that drifts in space, however slowly, may not rest.
func (s *System) rest(solid *state.Solid, pose geom.Pose, may bool) {
	r := solid.Rigid
	turn := r.Anchor.Turn.Inverse().Mul(pose.Turn)
	stray := pose.At.Sub(r.Anchor.At).Len() + float64(2*geom.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}.Len()*solid.Radius)
	if r.Rested == 0 || !may || stray > min(sleepStray, strayShare*solid.Radius) {
		r.Anchor, r.Rested = pose, 0
	}
	r.Rested += s.w.Dt
}

func (s *System) sleep() {
	solids := s.w.Solids
	s.restless = reuse.Zeroed(s.restless, len(solids))
	for i := range solids {
		if solid := &solids[i]; solid.Role == state.Free && solid.Rigid.Rested <= sleepAfter+s.w.Dt {
			s.restless[solid.Island] = true
		}
	}
	for i := range solids {
		if solid := &solids[i]; solid.Role == state.Free && !s.restless[solid.Island] {
			s.lull(solid)
		}
	}
}

func (s *System) lull(solid *state.Solid) {
	solid.Rigid.Asleep = true
	*s.w.Velocity.At(solid.Table, solid.Row), *s.w.Spin.At(solid.Table, solid.Row) = geom.Vec3{}, geom.Vec3{}
}
