package touch

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// flush is how far a rival may stand out from another's plane and count as behind it, as a share of their thickness.
const flush = 0.03

// sighting is where a watch's piece is nearest to a rival.
type sighting struct {
	rival
	shares [4]float64 // of the particles: the piece's, and then the rival's
	away   geom.Vec3  // from the rival
	far    float64    // its square
	gain   f32.Vec    // in a substep, by their forecasts
}

// nearest finds the shares and the way between a point and a triangle, or two segments.
func (g *sighting) nearest(segments bool, a, b, c, d geom.Vec3) {
	if segments {
		s, t := shape.NearestShares(a, b, c, d)
		g.shares, g.away = [4]float64{1 - s, s, t - 1, -t}, a.Lerp(b, s).Sub(c.Lerp(d, t))
	} else {
		w := shape.NearestWeights(a, b, c, d)
		g.shares, g.away = [4]float64{1, -w.X, -w.Y, -w.Z}, a.Sub(shape.Blend(w, b, c, d))
	}
	g.far = g.away.Dot(g.away)
}

// with returns the particles of a piece and a rival.
func (p *piece) with(r rival) [4]int32 {
	if p.corners == 2 {
		return [4]int32{p.slots[0], p.slots[1], r.slots[0], r.slots[1]}
	}
	return [4]int32{p.slots[0], r.slots[0], r.slots[1], r.slots[2]}
}

// before returns where a particle was when this substep began.
func (s *System) before(slot int32) geom.Vec3 {
	return s.motes.Start[slot].Add(s.motes.Before[slot].Wide())
}

// choose makes a watch's contacts: with the nearest rival, then with the nearest that will
// not stay behind that one, and so on. It reports whether any can close while the forecasts hold.
func (s *System) choose(v *worker, p *patch, w *watch) (closes bool) {
	left := state.Resized(v.sightings, int(w.end-w.first))
	v.sightings, w.count = left, 0
	for i, r := range p.rivals[w.first:w.end] {
		g, slots := &left[i], w.with(r)
		g.rival, g.gain = r, f32.Vec{}
		g.nearest(w.corners == 2, s.before(slots[0]), s.before(slots[1]), s.before(slots[2]), s.before(slots[3]))
		for k, slot := range slots {
			g.gain = g.gain.Plus(s.grains[slot].pace, float32(g.shares[k]))
		}
	}
	time := s.end - s.now
	for len(left) > 0 && int(w.count) < len(w.contacts) {
		best := 0
		for i := range left {
			if left[i].far < left[best].far {
				best = i
			}
		}
		g, c := left[best], &w.contacts[w.count]
		left[best], left = left[len(left)-1], left[:len(left)-1]
		thickness, ok := s.contactOf(c, p.thing, w, &g)
		if !ok {
			continue
		}
		w.count++
		all, level, least := left, float32(g.away.Dot(c.normal.Wide()))-float32(flush*thickness), g.gain.Dot(c.normal)
		left = left[:0]
		for i := range all {
			other := &all[i]
			gain := other.gain.Dot(c.normal)
			if least = min(least, gain); f32.Narrow(other.away).Dot(c.normal)+float32(min(gain-g.gain.Dot(c.normal), 0)*time) < level {
				left = append(left, *other)
			}
		}
		closes = closes || c.gap+float32(min(least, 0)*time) < p.leeway+g.of.leeway
	}
	return closes || len(left) > 0
}

// contactOf makes the contact of a sighting, unless the two pass through each other. It returns their thickness.
func (s *System) contactOf(c *contact, own *thing, w *watch, g *sighting) (thickness float32, ok bool) {
	m := s.motes
	*c = contact{slots: w.with(g.rival)}
	var friction [2]float32
	for k, slot := range c.slots {
		share := float32(g.shares[k])
		c.shares[k], c.seen = share, c.seen.Plus(m.Before[slot].Vec, share)
		thickness += float32(f32.Abs(share) * m.Radius[slot])
		friction[bit(share < 0)] += float32(f32.Abs(share) * m.Friction[slot])
	}
	distance, apart := math.Sqrt(g.far), float64(thickness)
	normal, sided := g.away.Unit(), distance > 1e-3*apart
	if g.of.Stuff == state.Flesh && w.corners == 1 {
		// A solid has an inside. What has got there is sent out by the nearest face.
		outward := shape.AreaVector(s.before(g.slots[0]), s.before(g.slots[1]), s.before(g.slots[2])).Unit()
		if under := -g.away.Dot(outward); !sided || under > 0 {
			if g.of == own || w.count > 0 || sided && under < 0.9*distance {
				return 0, false
			}
			normal, distance, sided = outward, -under, true
		}
	}
	switch rest := restDistance(own, w, g); {
	case g.of == own && rest < apart:
		return 0, false
	case g.of == own: // so that a fold can close beside its crease
		apart = min(apart, float64(0.35*rest))
	case rest < apart: // they were made so close, and are not pushed further apart than they are
		apart = min(apart, max(distance, float64(0.9*rest)))
	}
	c.normal, c.gap, c.friction = f32.Narrow(normal), float32(distance-apart), f32.Sqrt(friction[0]*friction[1])
	c.slack, c.thickness = max(thickness/3, c.gap/2), thickness
	return thickness, sided
}

func restDistance(own *thing, w *watch, g *sighting) float64 {
	var at sighting
	if slots := w.with(g.rival); w.corners == 2 {
		at.nearest(true, own.rest(slots[0]), own.rest(slots[1]), g.of.rest(slots[2]), g.of.rest(slots[3]))
	} else {
		at.nearest(false, own.rest(slots[0]), g.of.rest(slots[1]), g.of.rest(slots[2]), g.of.rest(slots[3]))
	}
	return math.Sqrt(at.far)
}
