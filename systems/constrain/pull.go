package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/constrain/internal/sparse"
)

// grip is a spring between a point and its anchor, with one stiffness along an axis and another across it.
type grip struct {
	axis          geom.Vec3
	along, across float64
	pull          geom.Vec3 // on the anchor, as they stand
}

// softened returns the grip as it acts once its ends have given way by so much for a unit push.
func (g grip) softened(ease float64) grip {
	along, across := 1/(1+float64(g.along*ease)), 1/(1+float64(g.across*ease))
	// Where it is free, all that it could pull with is the rounding of a rigid pull the other way.
	var pull geom.Vec3
	if g.along != 0 {
		pull = g.axis.Scale(g.pull.Dot(g.axis) * along)
	}
	if g.across != 0 {
		pull = pull.Add(g.pull.Across(g.axis).Scale(across))
	}
	return grip{g.axis, g.along * along, g.across * across, pull}
}

// radial returns the grip that keeps a knot at its length, given its gap and how that has grown in this substep.
func (k *knot) radial(gap, rate geom.Vec3, mass float64) grip {
	length := gap.Len()
	stiffness, damping := k.at(length-k.rest, mass)
	if k.rest == 0 {
		return grip{along: stiffness + damping, across: stiffness + damping, pull: gap.Scale(stiffness).Add(rate.Scale(damping))}
	}
	axis := gap.Unit()
	if length == 0 {
		axis = k.frame.Turn.Rotate(k.Lean)
	}
	return grip{axis: axis, along: stiffness + damping, pull: axis.Scale(float64(stiffness*(length-k.rest)) + float64(damping*rate.Dot(axis)))}
}

// tangential returns the grip that keeps it from swinging about its anchor.
func (k *knot) tangential(gap geom.Vec3) grip {
	axis := k.frame.Turn.Rotate(k.Lean)
	return grip{axis: axis, across: k.tangent, pull: gap.Across(axis).Scale(k.tangent)}
}

func (s *System) shove(slot int32, push geom.Vec3) {
	m := &s.w.Motes.Moved[slot]
	m.Vec = m.Add(f32.Narrow(push.Scale(float64(m.PerMass))))
}

// pull solves the loose knots.
func (s *System) pull() {
	last := len(s.colours) - 1
	for _, s.colour = range s.colours[:last] {
		s.w.Pool.Run(knotsPerPart.Parts(len(s.colour)), s.pullAll)
	}
	for _, k := range s.colours[last] {
		s.pullKnot(k)
	}
}

func (s *System) pullKnot(k *knot) {
	m := &s.w.Motes
	step, ease := s.locate(k)
	if ease += float64(m.Moved[k.Point].PerMass); ease == 0 {
		return
	}
	gap := m.At(k.Point).Sub(k.anchor)
	var push geom.Vec3
	if k.tangent != 0 && k.rest != 0 {
		push = k.tangential(gap).softened(ease).pull
		gap = gap.Sub(push.Scale(ease))
	}
	push = push.Add(k.radial(gap, m.Step(k.Point).Wide().Sub(step), 1/ease).softened(ease).pull)
	s.shove(k.Point, push.Scale(-1))
	s.tug(k, push)
}

// A particle that is held fast is this many times as heavy while elements pull on it. It
// is then nearly as still as if it were fixed, and how far it does move tells their force.
const heft = 1024

// lead puts the particles that are held fast at their anchors.
func (s *System) lead() {
	for _, k := range s.fast {
		s.locate(k)
		s.fasten(k, 1, s.perMass[k.Point]/heft)
	}
}

// settle puts them back, and has collisions leave them be.
func (s *System) settle() {
	for _, k := range s.fast {
		s.fasten(k, heft, 0)
	}
	for _, k := range s.stranded {
		if s.holders[k.Point] != 0 {
			s.fasten(k, heft, 0)
		}
	}
}

// fasten moves a particle that is so many times its own mass to its anchor, and gives it a new mass.
func (s *System) fasten(k *knot, heft float64, perMass float32) {
	m := &s.w.Motes
	moved := f32.Narrow(k.anchor.Sub(m.Start[k.Point]))
	k.load = k.load.Add(m.Moved[k.Point].Sub(moved).Wide().Scale(heft / float64(s.perMass[k.Point])))
	m.Moved[k.Point].Vec, m.Moved[k.Point].PerMass = moved, perMass
}

// gripRods gives the strands their knots, to be solved with them. So a light string bears a heavy body.
func (s *System) gripRods() {
	m := &s.w.Motes
	for _, k := range s.stranded {
		step, ease := s.locate(k)
		gap, mass, held := m.At(k.Point).Sub(k.anchor), s.slotMass(k.Point), &s.holds[k.Point]
		k.grips = [2]grip{k.radial(gap, m.Step(k.Point).Wide().Sub(step), mass)}
		if g := &k.grips[0]; k.rest != 0 {
			k.grips[1] = k.tangential(gap)
			k.grips[1].across += k.Force.Len() * s.step * s.step / max(gap.Len(), smallest) // as tension stiffens a segment
		} else if k.follow == 1 && k.free.axis != (geom.Vec3{}) {
			if g.axis = k.frame.Turn.Rotate(k.free.axis); k.free.tangent {
				g.along = 0
			} else {
				g.across = 0
			}
		}
		for i := range k.grips {
			g := &k.grips[i]
			*g = g.softened(ease + 1/(rodRigid*mass))
			stiffness := sparse.Axial(g.axis, g.along, g.across)
			held.grip.Add(&stiffness, 1)
			held.pull = held.pull.Add(g.pull)
		}
		if k.bond.Clamps {
			held.clamped, held.clamp = true, k.frame.Turn.Mul(k.Turn)
		}
	}
}

// releaseRods gives the anchors what the strands have pulled with.
func (s *System) releaseRods() {
	for _, k := range s.stranded {
		var push geom.Vec3
		for _, g := range &k.grips {
			stiffness := sparse.Axial(g.axis, g.along, g.across)
			push = push.Add(g.pull).Add(stiffness.Apply(s.holds[k.Point].moved))
		}
		if s.tug(k, push); s.holders[k.Point] != 0 {
			s.fasten(k, 0, s.perMass[k.Point]/heft)
		}
	}
}
