package touch

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/state"
)

// Rouse wakes the bodies that a soft thing may reach in this tick. It comes before their contacts are found.
func (s *System) Rouse() {
	w := s.w
	s.sleepers, s.boxes = s.sleepers[:0], s.boxes[:0]
	if len(w.Softs) == 0 {
		return
	}
	for _, g := range w.BodyGroups {
		for _, t := range g.Tables() {
			rigids, bulks := w.Rigid.Column(t), w.Bulk.Column(t)
			for row := range rigids {
				if rigids[row].Asleep && rigids[row].Motion == state.Dynamic {
					box := w.Frame(t, row).Bound(w.Colliders[bulks[row].Collider].Shape.Bounds())
					s.sleepers, s.boxes = append(s.sleepers, &rigids[row]), append(s.boxes, box)
				}
			}
		}
	}
	if len(s.sleepers) == 0 {
		return
	}
	s.tree.Build(s.boxes, 1)
	for i := range w.Softs {
		if t := s.thing(i); t != nil {
			s.rouseNear(t)
		}
	}
}

func (s *System) rouseNear(t *thing) {
	w := s.w
	for _, table := range t.Tables() {
		velocities, matters := w.Velocity.Column(table), w.Matter.Column(table)
		for row, at := range w.Position.Column(table) {
			if matters[row].Collide {
				box := collider.Swept(geom.Box{Min: at, Max: at}.Grow(matters[row].Thickness+t.span), velocities[row].Scale(2*w.Dt))
				s.tree.Search(box, func(item int32) { s.sleepers[item].Asleep, s.sleepers[item].Rested = false, 0 })
			}
		}
	}
}
