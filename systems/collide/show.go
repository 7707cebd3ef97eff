package collide

import "github.com/jostle/jostle/components/geom"

// Touches visits each point at which a body bore a load in the last tick, with its normal and its force in newtons.
func (s *System) Touches(visit func(at, normal geom.Vec3, force float64)) {
	w := s.w
	for i := range *w.Pairs {
		pair := &(*w.Pairs)[i]
		b, ok := s.poseOf(pair.B)
		if !ok { // it is a fixture, or an agent
			a, found := s.poseOf(pair.A)
			if !found {
				continue
			}
			b = geom.Pose{At: a.Apply(pair.Pose.At), Turn: a.Turn.Mul(pair.Pose.Turn)}
		}
		for _, m := range pair.Of(*w.Manifolds) {
			normal := b.Turn.Rotate(pair.Pose.Turn.Inverse().Rotate(m.Normal.Wide()))
			for _, p := range m.Used() {
				if p.Impulse > 0 {
					visit(b.Apply(p.At.Wide()), normal, float64(p.Impulse)*float64(w.BodySteps())*w.Rate)
				}
			}
		}
	}
}

// poseOf returns that of one of the last tick's solids, if it is a body and is still there.
func (s *System) poseOf(solid int32) (geom.Pose, bool) {
	w := s.w
	t, row := w.Locate((*s.names)[solid])
	if t == nil || !t.Has(w.Bulk.ID()) {
		return geom.Pose{}, false
	}
	return geom.Pose{At: *w.Position.At(t, row), Turn: *w.Orientation.At(t, row)}, true
}
