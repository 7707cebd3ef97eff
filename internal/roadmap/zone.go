package roadmap

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// Rule is what holds in a zone.
type Rule struct {
	Cost   float64   // a way through it costs so many times its length
	OneWay geom.Vec2 // nobody goes against it; zero for none
}

// neutral is the rule that changes nothing.
var neutral = Rule{Cost: 1}

// Zone is the ground in or on a shape.
type Zone struct {
	Shape   *state.Shape
	Bounds  geom.Box
	outline Octagon
}

// sole is how far above or below a shape a foot still counts as in it, in metres.
const sole = 0.05

// NewZone returns the zone of a shape that has no keys.
func NewZone(s *state.Shape) Zone {
	return Zone{s, s.Extent().Grow(sole), Enclose(s.Mesh.Vertices, 0, Upright(s.Pose.Turn))}
}

// Holds reports whether one who stands at p is in it.
func (z *Zone) Holds(p geom.Vec3) bool {
	return z.Bounds.Contains(p) && (z.Shape.Inside(p.Add(geom.Vec3{Y: sole})) || z.Shape.Inside(p.Sub(geom.Vec3{Y: sole})) || z.Shape.Inside(p))
}

// share returns how much of the walk from a to b is in a zone, from 0 to 1. Its outline finds the
// stretch exactly, however short, and samples tell storeys and hollows apart.
func (l *Level) share(z *Zone, a geom.Vec3, b geom.Vec2) float64 {
	const spacing, most = 0.5, 32
	from, to, meets := z.outline.clip(a.Flat(), b, 0)
	if !meets {
		return 0
	}
	samples := math.Ceil(geom.Clamp(float64((to-from)*b.Sub(a.Flat()).Len())/spacing, 1, most))
	inside, p := 0.0, a
	for i := 0.5; i < samples; i++ {
		if p, _ = l.Ground.Follow(p, a.Flat().Lerp(b, geom.Lerp(from, to, i/samples))); z.Holds(p) {
			inside++
		}
	}
	return (to - from) * inside / samples
}

// throughZones returns the mean costs of going from a to b and back, given that without zones.
func (l *Level) throughZones(a geom.Vec3, b geom.Vec2, mean float64) (there, back float64) {
	const square = 1e-3 // a way that is this near to square with a one-way is not against it
	forth, against := true, true
	for i, rule := range l.now.Rules {
		if rule == neutral {
			continue
		}
		if share := l.share(&l.zones[i], a, b); share > 0 {
			along := b.Sub(a.Flat()).Unit().Dot(rule.OneWay.Unit())
			mean *= geom.Lerp(1, rule.Cost, share)
			forth, against = forth && along > -square, against && along < square
		}
	}
	there, back = math.Inf(1), math.Inf(1)
	if forth {
		there = mean
	}
	if against {
		back = mean
	}
	return there, back
}
