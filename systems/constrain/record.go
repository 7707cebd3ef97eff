package constrain

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// recordKnots writes the ties back, and lets those that are strained flow or break.
func (s *System) recordKnots() {
	w := s.w
	for _, t := range s.things {
		if t.Present() && t.tethers.store != nil {
			t.loadPins()
		}
	}
	s.lost = s.lost[:0]
	for i := range s.all {
		k := &s.all[i]
		point, position := w.Motes.Start[k.Point], w.Position.At(k.table, k.row)
		*position, *w.Velocity.At(k.table, k.row) = point, point.Sub(*position).Scale(w.Rate)
		gap := point.Sub(s.lastAnchor(k))
		k.Force, k.Stretch = k.load.Scale(s.perLoad()), gap.Len()-k.rest
		stress, law, stretch := k.Force.Len()/k.Section, w.Law.At(k.table, k.row), math.Abs(k.Stretch)
		*s.stress.At(k.table, k.row) = float32(stress)
		if stress > law.BreakStress || stretch > law.BreakDistance || k.rest != 0 && (stretch > law.BreakRatio*k.rest || k.swung(gap, law.BreakAngle)) {
			s.lost = append(s.lost, k.table.Entities()[k.row])
		}
		if share := s.flows(law, stretch); share > 0 {
			s.plastic.At(k.table, k.row).Flow += float32(share * stretch)
			if k.bond.Type == Pin {
				k.Local = k.Local.Lerp(k.frame.Local(point), share)
			} else if law.RestScale > 0 {
				k.Length += share * k.Stretch / law.RestScale
			}
		}
	}
	for _, e := range s.lost {
		s.snap(e)
	}
}

// lastAnchor returns where a knot's anchor ends the tick.
func (s *System) lastAnchor(k *knot) geom.Vec3 {
	switch {
	case k.solid != 0:
		solid := &s.w.Solids[k.solid]
		return s.w.Frame(solid.Table, solid.Row).Apply(k.Local)
	case k.bond.Carriers != nil:
		k.Turn = k.start.Turn
	}
	s.locate(k)
	return k.anchor
}

// swung reports whether its gap has turned by more than some degrees since it was made.
func (k *knot) swung(gap geom.Vec3, degrees float64) bool {
	return degrees < 180 && gap.Unit().Dot(k.frame.Turn.Rotate(k.Lean)) < geom.Cos(degrees*geom.Degree)
}
