package constrain

import (
	"github.com/jostle/jostle/components/geom"
)

// aim finds where the keys and shapes are as this substep ends.
func (s *System) aim() {
	for _, b := range s.bonds {
		b.before, b.now = b.now, b.offset(s.w.Time()+float64(float64(s.substep)*s.step))
	}
}

// locate finds where a knot's anchor is as this substep ends. It returns how far
// that is from where it began the substep, and at most how far a unit push moves it.
func (s *System) locate(k *knot) (step geom.Vec3, ease float64) {
	w, b := s.w, k.bond
	switch {
	case b.Other != nil:
		for i, slot := range k.Spot.Corners {
			weight := k.Spot.Weights[i]
			step = step.Add(w.Motes.Step(slot).Wide().Scale(weight))
			ease += float64(weight * weight * float64(w.Motes.Moved[slot].PerMass))
		}
		k.anchor = s.cloth.At(&k.Spot)
	case k.solid != 0:
		mover := &w.Movers[k.solid]
		turn := spun(mover.Pose.Turn, mover.Spin.Scale(s.step))
		k.frame.Pose = geom.Pose{At: mover.Pose.At.Add(mover.Velocity.Scale(s.step)).Sub(turn.Rotate(w.Solids[k.solid].Centre)), Turn: turn}
		k.anchor = k.frame.Apply(k.Local)
		arm, perInertia := s.arm(k), mover.PerInertia.Diagonal
		step, ease = mover.VelocityAt(arm).Scale(s.step), mover.PerMass+float64(arm.Dot(arm)*(perInertia.X+perInertia.Y+perInertia.Z))
		if k.stranded {
			ease *= s.shares[k.solid] // they all pull at once
		}
	case b.Carriers != nil:
		share := float64(s.substep) / float64(w.Substeps)
		turning := logarithm(k.start.Turn.Mul(k.Turn.Inverse()))
		k.frame.Pose = geom.Pose{At: k.start.At.Add(k.pace.Scale(share * w.Dt)), Turn: spun(k.start.Turn, turning.Scale(share-1))}
		k.anchor, step = k.frame.Apply(k.Local), k.pace.Scale(s.step)
	default:
		k.frame, k.anchor = b.now, b.now.Apply(k.Local)
		step = k.anchor.Sub(b.before.Apply(k.Local))
	}
	return step, ease
}

// arm returns the way from a body's centre to a knot's anchor on it.
func (s *System) arm(k *knot) geom.Vec3 {
	return k.frame.Turn.Rotate(k.Local.Sub(s.w.Solids[k.solid].Centre))
}

// tug gives a knot's anchor a push, which is a force times the square of the substep.
func (s *System) tug(k *knot, push geom.Vec3) {
	switch k.load = k.load.Add(push); {
	case k.bond.Other != nil:
		for i, slot := range k.Spot.Corners {
			s.shove(slot, push.Scale(k.Spot.Weights[i]))
		}
	case k.solid != 0:
		s.w.Movers[k.solid].Push(s.arm(k), push.Scale(1/s.step))
	}
}

// slide lets the anchors keep up with their points.
func (s *System) slide() {
	s.w.Pool.Run(knotsPerPart.Parts(len(s.sliding)), s.slideAll)
	for _, k := range s.sliding {
		if k.crossed {
			s.recolour()
			return
		}
	}
}

func (s *System) slideKnot(k *knot) {
	s.locate(k)
	b, point := k.bond, s.w.Motes.At(k.Point)
	goal := point
	if k.follow < 1 {
		goal = k.anchor.Add(point.Sub(k.anchor).Sub(k.frame.Turn.Rotate(k.Gap)).Scale(k.follow))
	}
	if b.Other != nil {
		was := k.Spot.Corners
		k.Spot = s.cloth.Slide(k.Spot, goal, func(cell [3]int32) bool { return s.touches(b.Of, k.Point, cell) })
		k.crossed, k.Gap = k.Spot.Corners != was, point.Sub(s.cloth.At(&k.Spot))
		return
	}
	if k.stranded {
		// Its strand has yet to pull. Leaning the way that it last did frees it from the end of a line.
		goal = goal.Add(k.Force.Unit().Scale(smallest))
	}
	k.free = k.rail.find(&k.Spot, k.frame.Local(goal), b.Traverse || k.follow < 1)
	k.Local = k.free.at
	k.Gap = k.frame.Local(point).Sub(k.Local).Scale(k.frame.Scale)
}
