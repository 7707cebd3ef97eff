package touch

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// flush is how far a rival may stand out from another's plane and count as behind it, as a share of their thickness.
const flush = 0.03

// sighting is where a watch's piece is nearest to a rival.
type sighting struct {
	of     *thing
	slots  [4]int32   // the piece's, and then the rival's
	shares [4]float32 // of those
	away   f32.Vec    // from the rival
	gain   f32.Vec    // in a substep, by their forecasts
	far    float32    // the square of away
}

// nearest finds the shares and the way between a point and a triangle, or two segments.
func (g *sighting) nearest(segments bool, a, b, c, d geom.Vec3) {
	if segments {
		s, t := shape.NearestShares(a, b, c, d)
		g.shares[0], g.shares[1], g.shares[2], g.shares[3] = float32(1-s), float32(s), float32(t-1), float32(-t)
		g.away = f32.Narrow(a.Lerp(b, s).Sub(c.Lerp(d, t)))
	} else {
		w := shape.NearestWeights(a, b, c, d)
		g.shares[0], g.shares[1], g.shares[2], g.shares[3] = 1, float32(-w.X), float32(-w.Y), float32(-w.Z)
		g.away = f32.Narrow(a.Sub(shape.Blend(w, b, c, d)))
	}
	g.far = square(g.away)
}

// before returns where a particle was when this substep began.
func (s *System) before(slot int32) geom.Vec3 {
	return s.motes.Start[slot].Add(s.motes.Before[slot].Wide())
}

// sight finds where a piece is nearest to a rival.
func (s *System) sight(g *sighting, own *piece, r *rival) {
	a, b, c, d := own.slots[0], r.slots[0], r.slots[1], r.slots[2]
	if own.corners == 2 {
		b, c = own.slots[1], b
	}
	g.of, g.slots[0], g.slots[1], g.slots[2], g.slots[3] = r.of, a, b, c, d
	g.nearest(own.corners == 2, s.before(a), s.before(b), s.before(c), s.before(d))
	g.gain = s.forecasts[a].pace.Scale(g.shares[0]).Plus(s.forecasts[b].pace, g.shares[1]).Plus(s.forecasts[c].pace, g.shares[2]).Plus(s.forecasts[d].pace, g.shares[3])
}

// choose makes a watch's contacts: with the nearest rival, then with the nearest that will
// not stay behind that one, and so on. It reports whether any can close while the forecasts hold.
func (s *System) choose(v *worker, p *patch, w *watch) (closes bool) {
	v.sightings, w.count = reuse.Resized(v.sightings, int(w.end-w.first)), 0
	v.keys = reuse.Resized(v.keys, len(v.sightings))
	all, left, time := v.sightings, v.keys, s.end-s.now
	for i := range all {
		s.sight(&all[i], &w.piece, &p.rivals[int(w.first)+i])
		left[i] = uint64(math.Float32bits(all[i].far))<<32 | uint64(i) // which sort by distance, without a branch
	}
	for {
		if len(left) == 0 || int(w.count) == len(w.contacts) {
			return closes || len(left) > 0
		}
		nearest := slices.Min(left)
		g, c := &all[uint32(nearest)], &w.contacts[w.count]
		if !s.contactOf(c, p.thing, w, g) {
			left[slices.Index(left, nearest)] = left[0]
			left = left[1:]
			continue
		}
		w.count++
		level, own, least := g.away.Dot(c.normal)-float32(flush*c.thickness), g.gain.Dot(c.normal), float32(0)
		kept := 0
		for _, key := range left {
			other := &all[uint32(key)]
			gain := other.gain.Dot(c.normal)
			left[kept], least = key, f32.Lesser(gain, least)
			kept += int(bit(other.away.Dot(c.normal)+float32(f32.Lesser(gain-own, 0)*time) < level) & bit(key != nearest))
		}
		left, closes = left[:kept], closes || c.gap+float32(least*time) < p.leeway+g.of.leeway
	}
}

// contactOf makes the contact of a sighting, unless the two pass through each other.
func (s *System) contactOf(c *contact, own *thing, w *watch, g *sighting) bool {
	m := s.motes
	var seen f32.Vec
	var thickness float32
	var friction [2]float32
	for k, slot := range &g.slots {
		share := g.shares[k]
		c.slots[k], c.shares[k], seen = slot, share, seen.Plus(m.Before[slot].Vec, share)
		thickness += float32(f32.Abs(share) * m.Radius[slot])
		friction[bit(share < 0)&1] += float32(f32.Abs(share) * m.Friction[slot])
	}
	distance, apart := f32.Sqrt(g.far), thickness
	normal, sided := g.away.Scale(1/distance), distance > 1e-3*apart
	if g.of.Stuff == state.Flesh && w.corners == 1 {
		// A solid has an inside. What has got there is sent out by the nearest face.
		outward := f32.Narrow(shape.AreaVector(s.before(g.slots[1]), s.before(g.slots[2]), s.before(g.slots[3])).Unit())
		if under := -g.away.Dot(outward); !sided || under > 0 {
			if g.of == own || w.count > 0 || sided && under < 0.9*distance {
				return false
			}
			normal, distance, sided = outward, -under, true
		}
	}
	const crease = 3 // thicknesses
	switch rest := restDistance(own, w, g, crease*apart); {
	case g.of == own && rest < apart:
		return false
	case g.of == own && rest < crease*apart: // a fold must be free to close beside its crease, and is not prised open
		apart = min(max(distance, rest/(2*crease)), rest/crease)
	case rest < apart: // they were made so close, and are not pushed further apart than they are
		apart = min(apart, max(distance, float32(0.9*rest)))
	}
	c.seen, c.normal, c.gap, c.friction = seen, normal, distance-apart, f32.Sqrt(friction[0]*friction[1])
	c.slack, c.thickness = f32.Greater(thickness/3, c.gap/2), thickness
	return sided
}

// restDistance returns how far apart two pieces were made, or some distance past a limit.
func restDistance(own *thing, w *watch, g *sighting, limit float32) float32 {
	if (own.Spawned || g.of.Spawned) && own.litter(g.slots[0]) != g.of.litter(g.slots[3]) {
		return math.MaxFloat32
	}
	a, b, c, d := own.rest(g.slots[0]), g.of, g.of.rest(g.slots[2]), g.of.rest(g.slots[3])
	if far := a.Sub(d).Len() - own.span - g.of.span; far > float64(limit) {
		return float32(far)
	}
	if w.corners == 2 {
		b = own
	}
	var at sighting
	at.nearest(w.corners == 2, a, b.rest(g.slots[1]), c, d)
	return f32.Sqrt(at.far)
}
