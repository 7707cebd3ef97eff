package rigid

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

// standIn gives a contact with a growing fixture a motion of its own, since no one
// rigid motion fits all of such a surface. Along the normal it is exact for a flat patch.
func (s *System) standIn(c *contact) {
	w := s.w
	a, b, points := &w.Solids[c.a], &w.Solids[c.b], (*w.Manifolds)[c.manifold].Used()
	var sum geom.Vec3
	for _, p := range points {
		sum = sum.Add(p.At.Wide())
	}
	arm := b.Pose.Apply(sum.Scale(1 / float64(len(points)))).Sub(a.Pose.At)
	normal, gap := s.across(c)
	var m model.Motion
	set(&m, a.Velocity.Add(arm.Sub(normal.Scale(float64(gap))).Scale(a.Growth)), a.Spin)
	c.motionA, s.motions = int32(len(s.motions)), append(s.motions, m)
}
