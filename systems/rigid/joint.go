package rigid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/state"
)

// A joint's spring, whose frequency is a share of the rate of steps.
const (
	jointFrequency = 0.25
	jointDamping   = 2
)

// joint is a joint while it is solved. Its geometry is as of the present step.
type joint struct {
	*state.Joint
	state.Link
	a, b *body

	armA, armB, apart geom.Vec3   // from each centre to its anchor, and from A's anchor to B's
	pointMass         mass.Tensor // the impulse that changes the anchors' relative velocity by 1
	axis              geom.Vec3   // A's X
	bend              geom.Vec3   // the rotation that takes that to B's
	twistAxis         geom.Vec3   // the gradient of the twist
	twist             float64     // from the middle of its range

	va, wa, vb, wb geom.Vec3
}

func (s *System) prepareJoints() {
	s.joints = s.joints[:0]
	for i, link := range *s.w.Links {
		if a, b := &s.bodies[link.A], &s.bodies[link.B]; a.perMass+b.perMass > 0 {
			a.borne, b.borne = true, true
			s.joints = append(s.joints, joint{Joint: s.w.Joints[i], Link: link, a: a, b: b})
			s.measure(&s.joints[len(s.joints)-1])
		}
	}
}

// measure brings a joint's geometry up to date with its bodies.
func (s *System) measure(j *joint) {
	poseA, poseB := s.w.Solids[j.Link.A].Pose, s.w.Solids[j.Link.B].Pose
	turnA, turnB := rotation(j.a.turned).Mul(poseA.Turn), rotation(j.b.turned).Mul(poseB.Turn)
	j.armA, j.armB = turnA.Rotate(j.FrameA.At), turnB.Rotate(j.FrameB.At)
	j.apart = poseB.At.Sub(poseA.At).Add(j.b.moved.Sub(j.a.moved)).Add(j.armB.Sub(j.armA))
	j.pointMass = invert(j.a.easeAt(j.armA).Add(j.b.easeAt(j.armB)))

	frameA, frameB := turnA.Mul(j.FrameA.Turn), turnB.Mul(j.FrameB.Turn)
	j.axis = frameA.Rotate(geom.Vec3{X: 1})
	other := frameB.Rotate(geom.Vec3{X: 1})
	sine, cosine := j.axis.Cross(other), j.axis.Dot(other)
	j.bend = sine.Unit().Scale(geom.Atan2(sine.Len(), cosine))
	j.twistAxis = j.axis.Add(other).Scale(1 / max(1+cosine, 0.1))

	between := frameA.Inverse().Mul(frameB)
	j.twist = float64(2*geom.Atan2(between.X, between.W)) - float64((j.Low+j.High)/2)
	j.twist -= float64(2 * math.Pi * math.Round(j.twist/(2*math.Pi)))
}

// easeAt returns the velocity that a unit impulse gives to the point where it acts.
func (b *body) easeAt(arm geom.Vec3) mass.Tensor {
	x, y, z := arm.Cross(geom.Vec3{X: 1}), arm.Cross(geom.Vec3{Y: 1}), arm.Cross(geom.Vec3{Z: 1})
	ease := turned(b.perInertia, &collider.Basis{X: x, Y: y, Z: z})
	ease.Diagonal = ease.Diagonal.Add(geom.Vec3{X: b.perMass, Y: b.perMass, Z: b.perMass})
	return ease
}

func (s *System) open(j *joint) {
	a, b := &s.motions[j.Link.A], &s.motions[j.Link.B]
	j.va, j.wa, j.vb, j.wb = velocity(a), spin(a), velocity(b), spin(b)
}

func (s *System) close(j *joint) {
	set(&s.motions[j.Link.A], j.va, j.wa)
	set(&s.motions[j.Link.B], j.vb, j.wb)
}

func (j *joint) turn(impulse geom.Vec3) {
	j.wa, j.wb = j.wa.Sub(apply(&j.a.perInertia, impulse)), j.wb.Add(apply(&j.b.perInertia, impulse))
}

func (j *joint) pull(impulse geom.Vec3) {
	j.va, j.wa = j.va.Sub(impulse.Scale(j.a.perMass)), j.wa.Sub(apply(&j.a.perInertia, j.armA.Cross(impulse)))
	j.vb, j.wb = j.vb.Add(impulse.Scale(j.b.perMass)), j.wb.Add(apply(&j.b.perInertia, j.armB.Cross(impulse)))
}

// ease returns the relative spin that a unit impulse about one axis gives about another.
func (j *joint) ease(about, along geom.Vec3) float64 {
	return along.Dot(apply(&j.a.perInertia, about).Add(apply(&j.b.perInertia, about)))
}

func (s *System) warmJoints() {
	for i := range s.joints {
		j := &s.joints[i]
		held := &j.Held
		held.Hinge = held.Hinge.Across(j.axis)
		s.open(j)
		j.pull(held.Point)
		j.turn(held.Hinge.Add(held.Friction).Add(j.twistAxis.Scale(held.Low - held.High)).Sub(j.bend.Unit().Scale(held.Swing)))
		s.close(j)
	}
}

// solveJoints corrects each joint's impulses once: softly before the bodies move, and rigidly after.
func (s *System) solveJoints(soft bool) {
	k := spring{firmness: 1}
	if soft {
		k = newSpring(jointFrequency, jointDamping, s.step)
	}
	for i := range s.joints {
		j := &s.joints[i]
		if !soft {
			s.measure(j)
		}
		s.open(j)
		if j.Friction > 0 {
			j.rub(j.Friction * s.step)
		}
		if half := float64((j.High - j.Low) / 2); half < math.Pi {
			j.limit(&j.Held.Low, j.twistAxis, half+j.twist, k, s.step)
			j.limit(&j.Held.High, j.twistAxis.Scale(-1), half-j.twist, k, s.step)
		}
		if j.Swing == 0 {
			j.align(k)
		} else {
			j.limit(&j.Held.Swing, j.bend.Unit().Scale(-1), j.Swing-j.bend.Len(), k, s.step)
		}
		j.hold(k)
		s.close(j)
	}
}

func (j *joint) rub(most float64) {
	inertia := invert(j.a.perInertia.Add(j.b.perInertia))
	old := j.Held.Friction
	j.Held.Friction = old.Sub(apply(&inertia, j.wb.Sub(j.wa))).Limit(most)
	j.turn(j.Held.Friction.Sub(old))
}

// limit keeps an angle from falling below zero. It grows as B turns about an axis.
func (j *joint) limit(held *float64, axis geom.Vec3, angle float64, k spring, step float64) {
	ease := j.ease(axis, axis)
	if ease <= 0 {
		*held = 0
		return
	}
	if angle > 0 {
		k = spring{rate: 1 / step, firmness: 1}
	}
	old := *held
	*held = max(0, old-float64(old*k.give)-k.firmness*(j.wb.Sub(j.wa).Dot(axis)+float64(angle*k.rate))/ease)
	j.turn(axis.Scale(*held - old))
}

// align keeps the axes of a hinge together.
func (j *joint) align(k spring) {
	u := j.axis.Perp()
	v := j.axis.Cross(u)
	inertia := invert(mass.Tensor{Diagonal: geom.Vec3{X: j.ease(u, u), Y: j.ease(v, v), Z: 1}, Products: geom.Vec3{Z: j.ease(u, v)}})
	wrong := j.wb.Sub(j.wa).Add(j.bend.Scale(k.rate))
	cure := apply(&inertia, geom.Vec3{X: wrong.Dot(u), Y: wrong.Dot(v)}).Scale(-k.firmness)
	impulse := u.Scale(cure.X).Add(v.Scale(cure.Y)).Sub(j.Held.Hinge.Scale(k.give))
	j.Held.Hinge = j.Held.Hinge.Add(impulse)
	j.turn(impulse)
}

// hold keeps the anchors together.
func (j *joint) hold(k spring) {
	wrong := j.vb.Add(j.wb.Cross(j.armB)).Sub(j.va.Add(j.wa.Cross(j.armA))).Add(j.apart.Scale(k.rate))
	impulse := apply(&j.pointMass, wrong).Scale(-k.firmness).Sub(j.Held.Point.Scale(k.give))
	j.Held.Point = j.Held.Point.Add(impulse)
	j.pull(impulse)
}
