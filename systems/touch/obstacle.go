package touch

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// obstacle is a fixture, an agent or a body.
type obstacle struct {
	state.Solid              // as the tick began, but its pose is as this substep did
	mover       *state.Mover // nil unless it is a body
	basis       collider.Basis
	size        float64 // as a share of its shape's, which is resized only between ticks
	course              // through this substep
	balked      bool    // it is a body that did not go where it was expected to

	// Its forecast, to the end of the spell.
	swept           geom.Box
	travel, turning geom.Vec3 // a second
	leeway, strayed float64

	blow
}

// course is a move, a turn and a change of size.
type course struct {
	moves, turns bool
	to           geom.Pose
	shift        f32.Vec
	swell        float32    // as a share of its size
	swing        [3]f32.Vec // the rows of its turn's matrix, less the identity
}

// swung returns how much the turn adds to a vector.
func (c *course) swung(v f32.Vec) f32.Vec {
	return f32.Vec{X: c.swing[0].Dot(v), Y: c.swing[1].Dot(v), Z: c.swing[2].Dot(v)}
}

// carry returns how far it takes a point that is at an arm from its centre.
func (c *course) carry(arm f32.Vec) f32.Vec {
	if !c.turns {
		return c.shift.Plus(arm, c.swell)
	}
	return c.shift.Plus(arm, c.swell).Add(c.swung(arm))
}

func (o *obstacle) free() bool { return o.mover != nil && o.mover.PerMass != 0 }

// local returns a point in its shape's frame.
func (o *obstacle) local(p geom.Vec3) geom.Vec3 {
	return o.basis.Undo(p.Sub(o.Pose.At)).Scale(1 / o.size).Add(o.Centre)
}

// head sets where it will be when the substep ends.
func (o *obstacle) head(to geom.Pose) {
	o.course = course{moves: to != o.Pose, turns: to.Turn != o.Pose.Turn, to: to, shift: f32.Narrow(to.At.Sub(o.Pose.At))}
	if o.turns {
		b := collider.BasisOf(to.Turn.Mul(o.Pose.Turn.Inverse()))
		b.X.X, b.Y.Y, b.Z.Z = b.X.X-1, b.Y.Y-1, b.Z.Z-1
		o.swing = [3]f32.Vec{f32.Narrow(b.X), f32.Narrow(b.Y), f32.Narrow(b.Z)}
	}
}

// ahead returns a pose after a time at a velocity and spin.
func ahead(p geom.Pose, velocity, spin geom.Vec3, time float64) geom.Pose {
	p.At = p.At.Add(velocity.Scale(time))
	if rate := spin.Len(); rate > 0 {
		p.Turn = geom.AxisAngle(spin.Scale(1/rate), float64(rate*time)).Mul(p.Turn)
	}
	return p
}

// forecast bounds all that it will pass through in a time, unless it strays by more than its leeway.
func (o *obstacle) forecast(time float64) {
	const share = 0.1 // of its radius
	var box geom.Box
	box, o.Radius = o.Shape.Extent(o.Pose.Turn, o.Centre)
	o.travel, o.turning, o.strayed, o.leeway = o.Velocity, o.Spin, 0, 0
	if o.free() {
		o.leeway = float64(share * o.Radius)
	}
	swing := float64((min(o.Spin.Len()*time, 2) + float64(math.Abs(o.Growth)*time)) * o.Radius)
	box = collider.Swept(box.Grow(o.leeway+swing), o.Velocity.Scale(time))
	o.swept = geom.Box{Min: box.Min.Add(o.Pose.At), Max: box.Max.Add(o.Pose.At)}
}

// region returns a box, in its shape's frame, round all that a moving box passes through in the rest of the spell.
func (s *System) region(o *obstacle, first, last geom.Box) geom.Box {
	time, share := float64(float64(s.end-s.now)*s.step), float64((s.now-s.start)/(s.end-s.start))
	back := o.Pose.At.Add(o.travel.Scale(time))
	now := geom.Box{Min: first.Min.Lerp(last.Min, share).Sub(o.Pose.At), Max: first.Max.Lerp(last.Max, share).Sub(o.Pose.At)}
	all := now.Union(geom.Box{Min: last.Min.Sub(back), Max: last.Max.Sub(back)})
	arm := all.Centre().Len() + float64(all.Size().Len()/2)
	all = all.Grow(o.leeway + o.strayed + float64((min(o.turning.Len()*time, 2)+float64(2*math.Abs(o.Growth)*s.w.Dt))*arm))
	return geom.Pose{At: o.Centre, Turn: o.Pose.Turn.Inverse()}.Bound(all)
}
