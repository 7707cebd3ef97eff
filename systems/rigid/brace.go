package rigid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/reuse"
)

// A sweep passes on only about a light body's own momentum, so a heavy one would
// sink through a pebble that it lands on. While a light body is pinched against
// something that will not yield it cannot move anyway, and so it is braced: it
// is solved with a loan of the heavy one's mass, but not of its weight.
const (
	lopsided = 8    // the ratio of masses past which a pinch is looked for
	squarely = 0.6  // the least cosine between a push and the contact that takes it,
	slippery = 0.95 // which rises to this as friction fails, and lets the body squirt out
	layers   = 4    // of light bodies through which a push is followed
)

// A loan that is swept along its backing takes up momentum that no real mass has. So the
// faster that would be the less is lent, and what it has taken up is repaid as the tick ends.
const (
	sweepShare = 0.25 // of the momentum with which the heavy one bears down, the most that loans may carry off
	leastPress = 0.3  // m/s at which even one at rest is taken to bear down
)

// A blow that one step fails to stop is overdone by the next, which starts from its
// impulse. So a crash onto pinched bodies is given more sweeps, or it would rebound.
const (
	crashRoom   = 0.03 // m in a tick
	crashSweeps = 2
)

// pinches is scratch for finding what to brace.
type pinches struct {
	presses []press
	firsts  []int32 // by solid: where its leanings start, with one more for the end
	leans   []lean
	shares  []int32 // by solid: how many it pinches
	loans   []loan  // by solid, or empty if nothing is pressed

	extraSweeps int // in each step of this tick
}

// press is a heavy body that bears on a light one.
type press struct {
	heavy, light int32
	way          geom.Vec3
	velocity     geom.Vec3 // of the heavy one, at the light one
	room         float64   // how far it can go on within the tick
}

// loan is the mass that a body is braced with.
type loan struct {
	mass    float64 // over its own
	lender  int32
	backing *lean   // of the last in its line, on what will not yield
	repaid  float64 // the momentum that went back to the lender
}

// lean is what a body would meet, if it were pushed a certain way.
type lean struct {
	on  int32
	gap float32
	way f32.Vec
}

func (s *System) brace() {
	s.extraSweeps, s.loans = 0, s.loans[:0]
	if s.findPresses(); len(s.presses) == 0 {
		return
	}
	s.findLeans()
	s.shares, s.loans = reuse.Zeroed(s.shares, len(s.bodies)), reuse.Zeroed(s.loans, len(s.bodies))
	pinching := s.presses[:0]
	for _, p := range s.presses {
		if s.backing(&p, p.light, p.room, layers, false) != nil {
			pinching = append(pinching, p)
			s.shares[p.heavy]++
			if p.room > crashRoom {
				s.extraSweeps = crashSweeps
			}
		}
	}
	for i := range pinching {
		p := &pinching[i]
		s.backing(p, p.light, p.room, layers, true)
	}
	for i := range s.loans {
		if b, lent := &s.bodies[i], s.loans[i].mass; lent > 0 {
			own := 1 / (1 + float64(lent*b.perMass))
			b.gain, b.perMass, b.perInertia = b.gain.Scale(own), b.perMass*own, b.perInertia.Scale(own)
			b.drag, b.spinDrag = geom.Lerp(1, b.drag, own), geom.Lerp(1, b.spinDrag, own)
			s.motions[i].PerMass = float32(b.perMass)
		}
	}
}

// across returns a contact's normal and its least gap.
func (s *System) across(c *contact) (normal geom.Vec3, gap float32) {
	m := &(*s.w.Manifolds)[c.manifold]
	gap = m.Points[0].Gap
	for _, p := range m.Used() {
		gap = f32.Lesser(p.Gap, gap)
	}
	return s.bodies[c.a].basis.Apply(m.Normal.Wide()), f32.Greater(gap, 0)
}

func (s *System) findPresses() {
	const touching = 5e-3 // m
	w := s.w
	s.presses = s.presses[:0]
	for i := range s.contacts {
		c := &s.contacts[i]
		p, sign := press{heavy: c.a, light: c.b}, 1.0
		if s.motions[c.a].PerMass > s.motions[c.b].PerMass {
			p.heavy, p.light, sign = c.b, c.a, -1
		}
		if heavy := s.motions[p.heavy].PerMass; heavy == 0 || heavy*lopsided > s.motions[p.light].PerMass {
			continue
		}
		normal, gap := s.across(c)
		heavy := &w.Solids[p.heavy]
		p.way, p.velocity = normal.Scale(sign), heavy.VelocityAt(w.Solids[p.light].Pose.At.Sub(heavy.Pose.At))
		if p.room = touching + float64(max(p.velocity.Dot(p.way), 0)*w.Dt) - float64(gap); p.room > 0 {
			s.presses = append(s.presses, p)
		}
	}
}

// findLeans sorts by counting, as bucket.Lists does, but with no closures to allocate.
func (s *System) findLeans() {
	s.firsts, s.leans = reuse.Zeroed(s.firsts, len(s.bodies)+1), reuse.Resized(s.leans, 2*len(s.contacts))
	for i := range s.contacts {
		s.firsts[s.contacts[i].a]++
		s.firsts[s.contacts[i].b]++
	}
	for i := range s.bodies {
		s.firsts[i+1] += s.firsts[i]
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		normal, gap := s.across(c)
		s.firsts[c.a]--
		s.firsts[c.b]--
		s.leans[s.firsts[c.a]], s.leans[s.firsts[c.b]] = lean{c.b, gap, f32.Narrow(normal)}, lean{c.a, gap, f32.Narrow(normal.Scale(-1))}
	}
}

// backing returns the squarest lean by which a press would drive a body, within some room,
// against what will not yield, or nil. It may lend to all that are on the way.
func (s *System) backing(p *press, solid int32, room float64, depth int, lends bool) (best *lean) {
	for i := s.firsts[solid]; i < s.firsts[solid+1]; i++ {
		l := &s.leans[i]
		if l.on == p.heavy || float64(l.gap) > room || !s.wedges(p, solid, l) {
			continue
		}
		if s.bodies[l.on].perMass >= s.bodies[p.heavy].perMass*lopsided {
			if depth == 1 {
				continue
			}
			l = s.backing(p, l.on, room-float64(l.gap), depth-1, lends)
		}
		if l != nil && (best == nil || l.way.Wide().Dot(p.way) > best.way.Wide().Dot(p.way)) {
			if best = l; !lends {
				break
			}
		}
	}
	if best != nil && lends {
		s.lend(p, solid, best)
	}
	return best
}

// wedges reports whether a body holds between a press and a lean: their cones of friction overlap.
func (s *System) wedges(p *press, solid int32, l *lean) bool {
	cosine, solids := l.way.Wide().Dot(p.way), s.w.Solids
	if cosine < squarely || cosine >= slippery {
		return cosine >= slippery
	}
	grip := float64(solids[solid].Friction * math.Sqrt(solids[p.heavy].Friction*solids[l.on].Friction))
	return cosine*(1+grip) >= 1-grip
}

// lend offers a body its share of a heavy one's mass. It takes the best offer.
func (s *System) lend(p *press, solid int32, backing *lean) {
	light, backer, normal := &s.w.Solids[solid], &s.w.Solids[backing.on], backing.way.Wide()
	base := backer.VelocityAt(light.Pose.At.Sub(backer.Pose.At))
	bearing := float64(sweepShare * (max(p.velocity.Sub(base).Dot(normal), 0) + leastPress))
	swept := max(light.Velocity.Sub(base).Across(normal).Len(), p.velocity.Sub(base).Across(normal).Dot(p.way))
	share := bearing / (max(swept, bearing) * float64(s.shares[p.heavy]))
	if mass := share/s.bodies[p.heavy].perMass - 1/s.bodies[solid].perMass; mass > s.loans[solid].mass {
		s.loans[solid] = loan{mass: mass, lender: p.heavy, backing: backing}
	}
}

// repay hands back the momentum that loans have taken up. What is toward the backing goes to that and the lender as one.
func (s *System) repay() {
	for i := range s.loans {
		l := &s.loans[i]
		if l.mass == 0 {
			continue
		}
		taken := velocity(&s.motions[i]).Sub(s.w.Solids[i].Velocity).Scale(l.mass)
		across, lender, backer := taken.Across(l.backing.way.Wide()), s.truePerMass(l.lender), s.truePerMass(l.backing.on)
		shared := taken.Sub(across).Scale(lender * backer / (lender + backer))
		s.hasten(l.lender, shared.Add(across.Scale(lender)))
		s.hasten(l.backing.on, shared)
		l.repaid = across.Len()
	}
}

func (s *System) hasten(solid int32, by geom.Vec3) {
	m := &s.motions[solid]
	set(m, velocity(m).Add(by), spin(m))
}

func (s *System) truePerMass(solid int32) float64 {
	perMass := s.bodies[solid].perMass
	if len(s.loans) == 0 {
		return perMass
	}
	return perMass / (1 - float64(perMass*s.loans[solid].mass))
}

// lighten scales down the old impulses of pairs that have lost mass, by breaking or
// by being braced no longer. Applied again in full, they would shoot the bodies out.
func (s *System) lighten() {
	w := s.w
	for i := range *w.Pairs {
		pair := &(*w.Pairs)[i]
		was, now := pair.PerMass, s.bodies[pair.A].perMass+s.bodies[pair.B].perMass
		if now == 0 {
			continue
		}
		if pair.PerMass = now; now <= was {
			continue
		}
		share := float32(was / now)
		for manifolds, j := pair.Of(*w.Manifolds), 0; j < len(manifolds); j++ {
			m := &manifolds[j]
			m.Friction, m.Twist = f32.Narrow(m.Friction.Wide().Scale(was/now)), m.Twist*share
			for k := range m.Used() {
				m.Points[k].Impulse *= share
			}
		}
	}
}
