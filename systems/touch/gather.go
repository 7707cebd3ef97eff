package touch

import (
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/state"
)

func (s *System) addObstacle(solid *state.Solid, mover *state.Mover) {
	s.obstacles = append(s.obstacles, obstacle{Solid: *solid, mover: mover, size: 1, basis: collider.BasisOf(solid.Pose.Turn)})
}

// gatherObstacles lists the bodies and the fixtures.
func (s *System) gatherObstacles() {
	w := s.w
	for i := range w.Solids {
		if w.Solids[i].Rigid != nil {
			s.addObstacle(&w.Solids[i], &w.Movers[i])
		}
	}
	for i := range w.Fixtures {
		if f := &w.Fixtures[i]; f.Enabled == nil || *f.Enabled {
			s.addObstacle(new(f.Solid()), nil)
		}
	}
}

// gatherAgents adds those who are near a patch, or could be by the end of the tick. The rest cost a test of one box.
func (s *System) gatherAgents() {
	const margin = 0.5 // m
	w, first, around := s.w, len(s.obstacles), s.tree.Bounds().Grow(margin)
	s.capsules = s.capsules[:0]
	for _, g := range w.Agents.Groups {
		for _, t := range g.Tables() {
			if t.Has(w.Fallen.ID()) {
				continue // their limbs are bodies
			}
			velocities, agents := w.Velocity.Column(t), w.Agent.Column(t)
			for row, feet := range w.Position.Column(t) {
				if w.AgentBox(feet, velocities[row], agents[row].Radius).Overlaps(around) {
					solid, capsule := w.AgentSolid(t, row)
					s.addObstacle(&solid, nil)
					s.capsules = append(s.capsules, capsule)
				}
			}
		}
	}
	for i := range s.capsules {
		s.obstacles[first+i].Shape = &s.capsules[i]
	}
}

// aimObstacles finds each one's course through this substep. A body's leaves out the pushes that it has yet to take up.
func (s *System) aimObstacles() {
	for i := range s.obstacles {
		o := &s.obstacles[i]
		if m := o.mover; m != nil {
			o.Velocity, o.Spin = m.Velocity.Sub(m.Kick), m.Spin.Sub(m.Whirl)
		}
		if o.free() {
			o.strayed += float64((o.mover.Velocity.Sub(o.travel).Len() + float64(o.mover.Spin.Sub(o.turning).Len()*o.Radius)) * s.step)
		}
		if s.now == 0 || o.moves || o.Moves() {
			o.head(ahead(o.Pose, o.Velocity, o.Spin, s.step))
		}
		if o.Growth != 0 {
			o.moves, o.swell = true, float32(o.Growth*s.step/o.size)
		}
	}
}

// noteCourses is the last that is done before the bodies move: it notes where they are expected.
func (s *System) noteCourses() {
	for i := range s.obstacles {
		if o := &s.obstacles[i]; o.free() {
			o.Velocity, o.Spin = o.mover.Velocity, o.mover.Spin
		}
	}
}

// followBodies takes the courses that the bodies did, and reports whether any was balked.
func (s *System) followBodies() (balked bool) {
	const slight = 1e-3 // m/s
	for i := range s.obstacles {
		if o := &s.obstacles[i]; o.mover != nil {
			o.head(o.mover.Pose)
			off := o.to.At.Sub(o.Pose.At).Scale(1 / s.step).Sub(o.Velocity).Len()
			o.balked = o.free() && off+float64(o.mover.Spin.Sub(o.Spin).Len()*o.Radius) > slight
			balked = balked || o.balked
		}
	}
	return balked
}
