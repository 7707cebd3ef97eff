package activate

import "github.com/jostle/jostle/components/geom"

// Partners visits each fragment that has yet to part from its partner, with how much of its threshold is used up.
func (s *System) Partners(visit func(from, to geom.Vec3, share float64)) {
	for _, r := range s.ruins {
		for _, i := range r.paired {
			seat, f := &r.seats[i], &r.fragments[i]
			if f.Status < marked && r.anchored(seat) {
				from, to := r.carriedAt(i), r.carriedAt(seat.partner)
				visit(from, to, geom.Clamp((to.Sub(from).Len()-seat.apart)/f.Threshold, 0, 1))
			}
		}
	}
}
