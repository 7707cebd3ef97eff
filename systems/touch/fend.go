package touch

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
)

// An overlap that a substep begins with is undone no faster than these, in m/s, or it would throw things apart.
const (
	easeOut   = 0.3 // of an obstacle
	easeApart = 1.5 // at half their thickness; a slight overlap is undone far more gently, or it would jitter
)

// fend keeps probes out of their obstacles.
func (s *System) fend(v *worker, probes []probe) {
	for i := range probes {
		p := &probes[i]
		if o := &s.obstacles[p.obstacle]; !s.lie(p, o) {
			s.meet(v, p, o, o.free())
		}
	}
}

// refend is fend for those that have been pushed since.
func (s *System) refend(v *worker, probes []probe, push int) {
	for i := range probes {
		slots := &probes[i].slots
		if s.grains[slots[0]].pushed[push] == s.now || s.grains[slots[1]].pushed[push] == s.now || s.grains[slots[2]].pushed[push] == s.now {
			s.fend(v, probes[i:i+1])
		}
	}
}

// refit is fend for the bodies that something has kept from their course. They have had
// their move, so they only feel the push, and the particles make all the room.
func (s *System) refit(v *worker, probes []probe) {
	for i := range probes {
		if o := &s.obstacles[probes[i].obstacle]; o.balked {
			s.meet(v, &probes[i], o, true)
			s.meet(v, &probes[i], o, false)
		}
	}
}

// lie is meet for the usual case: a particle that stays by its one fence, of a fixture that stands still.
func (s *System) lie(p *probe, o *obstacle) (done bool) {
	if p.corners != 1 || p.count != 1 || o.moves || o.Table != nil {
		return false
	}
	slot, f := p.slots[0], &p.fences[0]
	moved, before := &s.motes.Moved[slot], s.motes.Before[slot].Vec
	start, end := before.Sub(p.seen[0]), moved.Sub(p.seen[0])
	if square(end) > p.free*p.free {
		return false
	}
	gap := f.gap + end.Dot(f.normal)
	if gap >= 0 {
		return true
	}
	if near := slide * p.radius; square(start) > near*near || gap < -near {
		return false
	}
	if depth := s.depth(f.gap+start.Dot(f.normal), gap, easeOut); depth > 0 {
		moved.Vec = moved.Add(correction(f.normal, depth, moved.Sub(before), p.friction))
		s.grains[slot].prop, s.grains[slot].propped = f.normal, s.now
	}
	return true
}

// depth returns how far a contact must be parted, given its gap at the start and end of the substep.
func (s *System) depth(start, end, speed float32) float32 {
	return f32.Lesser(start+float32(speed*float32(s.step)), 0) - end
}

// correction returns the move that parts a contact, with as much as Coulomb's friction takes back of its step.
func correction(normal f32.Vec, depth float32, step f32.Vec, friction float32) f32.Vec {
	slip, grip := step.Minus(normal, step.Dot(normal)), friction*depth
	if length := square(slip); length > grip*grip {
		slip = slip.Scale(grip / f32.Sqrt(length))
	}
	return normal.Scale(depth).Sub(slip)
}

// meet keeps a probe out of its obstacle, which may yield.
func (s *System) meet(v *worker, p *probe, o *obstacle, yields bool) {
	var steps [3]f32.Vec
	s.stepsOf(p, o, yields, &steps)
	if !s.approach(v, p, o, &steps) {
		return
	}
	// Leaving one fence of a corner may cross another, so those have a second turn.
	for turn := range 2*p.count - 1 {
		f := &p.fences[turn%p.count]
		var off, step f32.Vec
		for i, slot := range p.used() {
			off, step = off.Plus(s.motes.Before[slot].Sub(p.seen[i]), p.shares[i]), step.Plus(steps[i], p.shares[i])
		}
		gap := f.gap + off.Dot(f.normal)
		if depth := s.depth(gap, gap+step.Dot(f.normal), easeOut); depth > 0 {
			if s.strike(p, o, f, depth, step, yields); p.count > 1 {
				s.stepsOf(p, o, yields, &steps)
			}
		}
	}
}

// stepsOf finds how far each corner moves in this substep, as the obstacle sees it.
func (s *System) stepsOf(p *probe, o *obstacle, yields bool, steps *[3]f32.Vec) {
	for i, slot := range p.used() {
		if steps[i] = s.motes.Step(slot); !o.moves && !yields {
			continue
		}
		arm := s.arm(o, slot, s.motes.Before[slot].Vec)
		if steps[i] = steps[i].Sub(o.carry(arm)); yields {
			steps[i] = steps[i].Sub(f32.Narrow(o.mover.Kick.Add(o.mover.Whirl.Cross(arm.Wide())).Scale(s.step)))
		}
	}
}

// strike parts a probe from one fence.
func (s *System) strike(p *probe, o *obstacle, f *fence, depth float32, step f32.Vec, yields bool) {
	m := s.motes
	var gives [3]float32 // how far each corner moves for a unit of push
	var ease, movable float32
	for i, slot := range p.used() {
		if perMass := m.Moved[slot].PerMass; perMass > 0 && !(o.free() && s.backed(slot, f.normal)) {
			gives[i] = float32(p.shares[i] * perMass)
			ease, movable = ease+float32(p.shares[i]*gives[i]), movable+p.shares[i]
		}
	}
	var push f32.Vec // in kg·m
	switch {
	case yields:
		push = s.shove(p, o, f.normal, depth, step, unlevered(ease, gives[:], depth))
	case movable < leverage:
		return
	default:
		push = correction(f.normal, depth, step, p.friction).Scale(1 / unlevered(ease, gives[:], depth))
	}
	for i, slot := range p.used() {
		m.Moved[slot].Vec = m.Moved[slot].Plus(push, gives[i])
		g := &s.grains[slot]
		if g.pushed[nudged] = s.now; o.free() {
			g.pushed[jostled] = s.now
		} else if p.shares[i] >= leverage {
			g.prop, g.propped = f.normal, s.now
		}
	}
	if o.Table != nil {
		s.feel(p, o, f, push)
	}
}

// leverage is the least share that a contact must have in particles that can move. With less it would fling them.
const leverage = 0.2

// unlevered returns a contact's ease, raised so that no particle goes much further than the contact parts.
// A light one among heavy ones would else be flung, even by a small share. A very deep contact
// has no lever at all, since its plane is a poor guess, and each such push would make the next one deeper.
func unlevered(ease float32, gives []float32, depth float32) float32 {
	const veryDeep = 1 // m
	share := f32.Lesser(f32.Greater(depth/veryDeep, leverage), 1)
	for _, give := range gives {
		ease = f32.Greater(ease, float32(share*f32.Abs(give)))
	}
	return ease
}

// backed reports whether something immovable keeps a particle from going a way. It then bears any load,
// where its own mass would let a heavy thing sink through it.
func (s *System) backed(slot int32, way f32.Vec) bool {
	const squarely = 0.7
	g := &s.grains[slot]
	return g.propped == s.now && way.Dot(g.prop) < -squarely
}

// shove pushes a body away from a probe, and returns the push that the probe must take.
func (s *System) shove(p *probe, o *obstacle, way f32.Vec, depth float32, step f32.Vec, ease float32) f32.Vec {
	var arm f32.Vec
	for i, slot := range p.used() {
		arm = arm.Plus(s.arm(o, slot, s.motes.Before[slot].Vec), p.shares[i])
	}
	at, normal := arm.Minus(way, p.radius).Wide(), way.Wide()
	load := float64(depth) / (float64(ease) + o.mover.Ease(at, normal))
	push, slip := normal.Scale(load), step.Wide().Across(normal)
	if along := slip.Unit(); along != (geom.Vec3{}) {
		push = push.Sub(slip.Scale(1 / (float64(ease) + o.mover.Ease(at, along))).Limit(float64(float64(p.friction) * load)))
	}
	o.mover.Push(at, push.Scale(-1/s.step))
	o.Rigid.Rested = 0
	return f32.Narrow(push)
}
