package constrain

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/sparse"
)

// slotMass returns a particle's mass, or 1 for one that is gone.
func (s *System) slotMass(slot int32) float64 {
	if s.perMass[slot] == 0 {
		return 1
	}
	return 1 / float64(s.perMass[slot])
}

func (t *Thing) addParticles(d *strand, system *sparse.System) {
	s := t.s
	for i, p := range d.particles {
		slot, node := t.First+p, int32(i)*t.nodesPerParticle()
		mass, held := s.slotMass(slot), &s.holds[slot]
		system.Diagonal[node], system.Right[node] = sparse.Uniform(mass), held.pull.Scale(-1)
		system.Diagonal[node].Add(&held.grip, 1)
		if t.bend == nil {
			continue
		}
		inertia := mass * t.measure[p] * t.measure[p]
		if system.Diagonal[node+1] = sparse.Uniform(frameInertia * inertia); held.clamped {
			firm := rodRigid * shearPerBend * inertia
			system.Diagonal[node+1], system.Right[node+1] = sparse.Uniform(firm), logarithm(held.clamp.Mul(s.frames[slot].Inverse())).Scale(firm)
		}
	}
}

func (t *Thing) addSegment(d *strand, seg *segment, system *sparse.System) {
	s, m, k := t.s, &t.s.w.Motes, &t.families[0].springs[seg.number]
	a, b := t.First+t.Edges[seg.number][0], t.First+t.Edges[seg.number][1]
	if k.push, k.slope, k.length = 0, 0, 0; !t.families[0].alive[seg.number] {
		return
	}
	edge := m.Start[b].Sub(m.Start[a]).Add(m.Moved[b].Wide().Sub(m.Moved[a].Wide()))
	k.length = max(edge.Len(), smallest)
	k.way = edge.Scale(1 / k.length)
	mass, strain := 1/float64(s.perMass[a]+s.perMass[b]), k.length-k.rest.X
	stiffness, damping := k.at(strain, mass)
	stiffness, damping = min(stiffness, rodRigid*mass), min(damping, rodRigid*mass)
	k.push, k.slope = float64(stiffness*strain)+float64(damping*m.Step(b).Sub(m.Step(a)).Wide().Dot(k.way)), stiffness+damping

	// Tension stiffens a segment sideways. Without that, a light string under a heavy load shakes apart (Tournier et al. 2015).
	force, across := k.way.Scale(k.push), math.Abs(k.tension)/k.length
	if t.bend != nil {
		shear, more := t.addCurl(d, seg, system, mass)
		force, across = force.Add(shear), across+more
	}
	block := sparse.Axial(k.way, k.slope, across)
	system.Join(seg.ends[0], seg.ends[1], seg.links[0][0], &block, force)
}

// addCurl adds a segment's bend, and the shear that keeps it along the mean of its frames.
// It returns the force of that shear between its particles, and its stiffness there.
func (t *Thing) addCurl(d *strand, seg *segment, system *sparse.System, mass float64) (force geom.Vec3, across float64) {
	k, along, frames := &t.bend.springs[seg.number], &t.families[0].springs[seg.number], t.s.frames[t.First:]
	a, b := frames[t.Edges[seg.number][0]], frames[t.Edges[seg.number][1]]
	curl := a.Rotate(logarithm(t.curl(a, b, k.way)).Sub(k.rest))
	angle, inertia := curl.Len(), mass*along.length*along.length
	stiffness, damping := k.at(angle, inertia)
	stiffness, damping = min(stiffness, rodRigid/shearPerBend*inertia), min(damping, rodRigid/shearPerBend*inertia)
	k.bent = stiffness * angle

	tangent := a.Rotate(k.way).Add(b.Rotate(k.way)).Unit()
	twist := stiffness + damping
	if t.Stuff == state.Cord {
		twist *= twistDrag
	}
	block := sparse.Axial(tangent, twist, stiffness+damping)
	system.Join(seg.ends[0]+1, seg.ends[1]+1, seg.links[1][1], &block, curl.Scale(stiffness))

	// Both sides of the shear are linearised about the segment, so that turning them together costs exactly nothing.
	shear, way := shearPerBend*stiffness, along.way
	block = sparse.Axial(way, 0, float64(shear/4))
	system.Couple(seg.links[1][1], &block, 1)
	lever := shear / along.length
	mixed := sparse.Crossing(way.Scale(lever / 2)) // how a frame's turning pulls on the second particle
	system.Couple(seg.links[0][1], &mixed, -1)
	system.Couple(seg.links[1][0].Reversed(), &mixed, 1)
	for end, node := range seg.ends {
		system.Couple(d.own[node/2], &mixed, float64(2*end-1))
		system.Diagonal[node+1].Add(&block, 1)
		system.Right[node+1] = system.Right[node+1].Add(tangent.Cross(way).Scale(shear / 2))
	}
	return tangent.Across(way).Scale(-lever), lever / along.length
}
