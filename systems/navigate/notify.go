package navigate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// condense merges neighbours in a list of changes until each agent can afford to look at them all.
func condense(changes []roadmap.Change) []roadmap.Change {
	const most = 16
	for len(changes) > most {
		for i := range (len(changes) + 1) / 2 {
			a, b := changes[2*i], changes[min(2*i+1, len(changes)-1)]
			changes[i] = roadmap.Change{Box: a.Union(b.Box), Eased: a.Eased || b.Eased}
		}
		changes = changes[:(len(changes)+1)/2]
	}
	return changes
}

func (s *System) notifySpan(_ int, _ *formula.Context, span *state.Span) {
	w, t := s.world, span.Table
	positions, agents, bearings, routes := w.Position.Column(t), w.Agent.Column(t), w.Bearing.Column(t), s.route.Column(t)
	for row := span.Start; row < span.End; row++ {
		b, r := &bearings[row], &routes[row]
		for i := 0; i < len(s.changes) && b.Leg != state.Planning; i++ {
			if s.touches(&s.changes[i], positions[row], 2*agents[row].Radius, b, r) {
				r.Stale, b.Due = true, 0
				break
			}
		}
	}
}

// touches reports whether a change may bear on an agent's way: it lies across that, or a way through it could be cheaper.
func (s *System) touches(c *roadmap.Change, p geom.Vec3, margin float64, b *state.Bearing, r *route) bool {
	box := c.Grow(margin)
	if b.Lost && c.Eased {
		return true
	}
	if !c.Eased && r.Whole {
		for _, turn := range r.Turns[r.Next:r.Count] {
			if roadmap.Crosses(p.Flat(), turn.At.Flat(), box, 0) {
				return true
			}
			p = turn.At
		}
		return false
	}
	gap := func(p geom.Vec3) float64 { return box.Closest(p).Sub(p).Flat().Len() }
	through, next := gap(p), &r.Turns[r.Next]
	if b.Exits == 0 {
		through += gap(b.Planned)
	}
	if !r.Even {
		return float64(through*s.level.Cheapest()) <= float64(r.Cost)
	}
	return float64(through*s.level.Cheapest()) <= next.At.Sub(p).Flat().Len()+float64(next.Beyond)
}
