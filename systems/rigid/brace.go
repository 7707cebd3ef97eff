package rigid

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// A sweep passes on only about a light body's own momentum, so a heavy one would
// sink through a pebble that it lands on. While a light body is pinched against
// something that will not yield it cannot move anyway, and so it is braced: it
// is solved as if all that are pinched shared the heavy one's mass, but not its weight.
const (
	lopsided = 8   // the ratio of masses past which a pinch is looked for
	squarely = 0.6 // the least cosine between a push and the contact that takes it
	layers   = 4   // of light bodies through which a push is followed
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
	shares  []int32   // by solid: how many it pinches
	braced  []float64 // by solid: 1 over the mass that it is to be solved with

	extraSweeps int // in each step of this tick
}

// press is a heavy body that bears on a light one.
type press struct {
	heavy, light int32
	way          geom.Vec3
	room         float64 // how far it can go on within the tick
}

// lean is what a body would meet, if it were pushed a certain way.
type lean struct {
	on  int32
	gap float32
	way state.Vec32
}

func (s *System) truePerMass(i int32) float64 {
	w := s.w
	if solid := &w.Solids[i]; len(s.presses) > 0 && solid.Role == state.Free {
		return 1 / (w.Body.At(solid.Table, solid.Row).Density * w.Bulk.At(solid.Table, solid.Row).Volume)
	}
	return s.bodies[i].perMass
}

func (s *System) brace() {
	s.extraSweeps = 0
	if s.findPresses(); len(s.presses) == 0 {
		return
	}
	s.findLeans()
	s.shares, s.braced = reuse.Resized(s.shares, len(s.bodies)), reuse.Resized(s.braced, len(s.bodies))
	clear(s.shares)
	for i := range s.bodies {
		s.braced[i] = s.bodies[i].perMass
	}
	pinching := s.presses[:0]
	for _, p := range s.presses {
		if s.backed(&p, p.light, p.room, layers, 0) {
			pinching = append(pinching, p)
			s.shares[p.heavy]++
			if p.room > crashRoom {
				s.extraSweeps = crashSweeps
			}
		}
	}
	s.presses = pinching
	for i := range pinching {
		p := &pinching[i]
		s.backed(p, p.light, p.room, layers, s.bodies[p.heavy].perMass*float64(s.shares[p.heavy]))
	}
	for i, perMass := range s.braced {
		if b := &s.bodies[i]; perMass < b.perMass {
			share := perMass / b.perMass
			b.gain, b.perMass, b.perInertia = b.gain.Scale(share), perMass, b.perInertia.Scale(share)
			s.motions[i].PerMass = float32(perMass)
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
		p.way = normal.Scale(sign)
		speed := heavy.VelocityAt(w.Solids[p.light].Pose.At.Sub(heavy.Pose.At)).Dot(p.way)
		if p.room = touching + float64(max(speed, 0)*w.Dt) - float64(gap); p.room > 0 {
			s.presses = append(s.presses, p)
		}
	}
}

func (s *System) findLeans() {
	s.firsts, s.leans = reuse.Resized(s.firsts, len(s.bodies)+1), reuse.Resized(s.leans, 2*len(s.contacts))
	clear(s.firsts)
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
		s.leans[s.firsts[c.a]], s.leans[s.firsts[c.b]] = lean{c.b, gap, state.Short(normal)}, lean{c.a, gap, state.Short(normal.Scale(-1))}
	}
}

// backed reports whether a press would drive a body, within some room, against
// what will not yield. Given 1 over a mass, it braces all that are on the way.
func (s *System) backed(p *press, solid int32, room float64, depth int, perMass float64) (found bool) {
	for _, l := range s.leans[s.firsts[solid]:s.firsts[solid+1]] {
		if l.on == p.heavy || float64(l.gap) > room || l.way.Wide().Dot(p.way) < squarely {
			continue
		}
		if s.bodies[l.on].perMass < s.bodies[p.heavy].perMass*lopsided || depth > 1 && s.backed(p, l.on, room-float64(l.gap), depth-1, perMass) {
			if found = true; perMass == 0 {
				return true
			}
		}
	}
	if found {
		s.braced[solid] = min(s.braced[solid], perMass)
	}
	return found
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
			m.Friction, m.Twist = state.Short(m.Friction.Wide().Scale(was/now)), m.Twist*share
			for k := range m.Used() {
				m.Points[k].Impulse *= share
			}
		}
	}
}
