package roll

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/surface"
)

const (
	restitution = 0.9
	mostPasses  = 12
	// slop is the overlap that is not worth another pass, as a share of the sum of the radii.
	slop = 0.005
	// margin is how much further apart than touching two may be, and still be pushed together by others.
	margin = 1.25
	// mostNeighbours is more than can lie round a ball, of half its radius or more. Only a heap at one point has
	// as many, and that would otherwise cost its square.
	mostNeighbours = 64
)

// pair is two balls that may touch, by their places in System.balls.
type pair struct{ a, b int32 }

// collide bounces and parts the balls that touch. It goes over the pairs again
// until all are apart, so that a blow is passed on through several at once.
func (s *System) collide() {
	s.findPairs()
	for range mostPasses {
		deepest := 0.0
		for _, p := range s.pairs {
			deepest = max(deepest, s.resolve(&s.balls[p.a], &s.balls[p.b]))
		}
		if deepest < slop {
			break
		}
	}
}

func (s *System) findPairs() {
	s.index.Clear()
	for i := range s.balls {
		s.index.Add(near.Point{At: s.balls[i].At, ID: uint64(i)})
	}
	s.index.Build()
	s.pairs = s.pairs[:0]
	for i := range s.balls {
		a, neighbours := &s.balls[i], 0
		// The larger of two finds the pair, so that one giant does not widen everyone's search.
		s.index.Within(a.At, 2*margin*a.radius, func(p *near.Point) bool {
			b := &s.balls[p.ID]
			larger := a.radius > b.radius || a.radius == b.radius && i < int(p.ID)
			if larger && b.At.Sub(a.At).Len() < margin*(a.radius+b.radius) && sameSide(a, b) {
				s.pairs = append(s.pairs, pair{int32(i), int32(p.ID)})
			}
			if 2*b.radius >= a.radius {
				neighbours++
			}
			return neighbours < mostNeighbours
		})
	}
}

// sameSide is false for two that have a thin part between them: each is then beneath the other.
func sameSide(a, b *ball) bool {
	return a.normal.Dot(b.normal) > -0.5 || b.At.Sub(a.At).Dot(a.normal) > 0
}

// resolve returns by what share of their radii two balls overlapped.
func (s *System) resolve(a, b *ball) float64 {
	between, radii := b.At.Sub(a.At), a.radius+b.radius
	overlap := radii - between.Len()
	if overlap <= 0 {
		return 0
	}
	if between == (geom.Vec3{}) {
		between = geom.AxisAngle(a.normal, a.key.Between(0, 6)).Rotate(a.normal.Perp())
	}
	// Each can move only in its own plane.
	toB, toA := between.Across(s.pitch.Flat(a.Triangle)).Unit(), between.Across(s.pitch.Flat(b.Triangle)).Unit().Scale(-1)
	if closing := a.velocity.Dot(toB) + b.velocity.Dot(toA); closing > 0 {
		share := yielding(a, b, a.radius*a.radius*a.radius, b.radius*b.radius*b.radius)
		a.velocity = a.velocity.Sub(toB.Scale((1 + restitution) * closing * share)).Limit(a.limit)
		b.velocity = b.velocity.Sub(toA.Scale((1 + restitution) * closing * (1 - share))).Limit(b.limit)
		feel(a, b, (1+restitution)*closing, share)
		s.dents.strike(a, between)
		s.dents.strike(b, between.Scale(-1))
	}
	// Parting goes by radius and not by mass, or a small ball between large ones would take all of it.
	// What an edge keeps one from, the other does.
	left := overlap - s.shove(a, toB.Scale(-1), overlap*yielding(a, b, a.radius, b.radius))
	if b.limit > 0 || a.limit == 0 {
		left -= s.shove(b, toA.Scale(-1), left)
	}
	if a.limit > 0 {
		s.shove(a, between.Across(s.pitch.Flat(a.Triangle)).Unit().Scale(-1), left)
	}
	return overlap / radii
}

// feel tells two balls of the blow that changes their closing speed by so much, of which a takes a share.
func feel(a, b *ball, change, share float64) {
	const gentlest = 0.05 // m/s, as between bodies
	if change > (1+restitution)*gentlest {
		impulse := change * max(share*state.BallMass(a.radius), (1-share)*state.BallMass(b.radius))
		a.impact, b.impact = max(a.impact, impulse), max(b.impact, impulse)
	}
}

// yielding returns a's share of a change. One whose speed is capped at 0 yields to none but its like.
func yielding(a, b *ball, weightA, weightB float64) float64 {
	switch {
	case a.limit == 0 && b.limit > 0:
		return 0
	case b.limit == 0 && a.limit > 0:
		return 1
	}
	return weightB / (float64(weightA) + float64(weightB))
}

// shove moves a ball along a unit way in its plane, carries its velocity with it, and returns how far it went.
func (s *System) shove(b *ball, way geom.Vec3, distance float64) float64 {
	if way == (geom.Vec3{}) || distance <= b.radius*1e-9 {
		return 0
	}
	forward, sideways := b.velocity.Dot(way), b.velocity.Dot(s.pitch.Flat(b.Triangle).Cross(way))
	way, gone := s.pitch.Travel(&b.Place, way, distance, surface.Stop)
	b.velocity = way.Scale(forward).Add(s.pitch.Flat(b.Triangle).Cross(way).Scale(sideways))
	b.normal = s.pitch.Normal(b.Place)
	return gone
}
