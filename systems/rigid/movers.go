package rigid

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// showMovers tells other solvers where the solids have got to.
func (s *System) showMovers() {
	w := s.w
	if !w.Coupled {
		return
	}
	w.Movers = reuse.Resized(w.Movers, len(w.Solids))
	for i := range w.Solids {
		solid, mover := &w.Solids[i], &w.Movers[i]
		if !w.Astir || solid.Role == state.Fixed || solid.Role == state.Sleeping {
			*mover = state.Mover{Pose: solid.Pose}
			continue
		}
		b, m := &s.bodies[i], &s.motions[i]
		*mover = state.Mover{
			Pose:     geom.Pose{At: solid.Pose.At.Add(b.moved), Turn: rotation(b.turned).Mul(solid.Pose.Turn)},
			Velocity: velocity(m).Add(b.gain).Scale(b.drag), Spin: spin(m).Scale(b.spinDrag),
			PerMass: b.perMass, PerInertia: b.perInertia,
		}
	}
}

// takePushes gives the bodies what other solvers have given their movers.
func (s *System) takePushes() {
	for i := range s.w.Movers {
		if mover, m := &s.w.Movers[i], &s.motions[i]; mover.PerMass != 0 {
			set(m, velocity(m).Add(mover.Kick), spin(m).Add(mover.Whirl))
		}
	}
}
