package activate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

func (c *chunk) velocityAt(p geom.Vec3) geom.Vec3 {
	return c.Velocity.Add(c.Spin.Cross(p.Sub(c.Centre)))
}

// follow notes how a chunk is moving, and reports whether that has changed.
func (r *ruin) follow(i int) bool {
	w, c := r.world, &r.chunks[i]
	before := *c
	if t, row := w.Locate(c.Entity); t != nil {
		c.Frame, c.Centre, c.Velocity, c.Spin = w.Frame(t, row), *w.Position.At(t, row), *w.Velocity.At(t, row), *w.Spin.At(t, row)
	} else {
		c.Velocity, c.Spin = geom.Vec3{}, geom.Vec3{}
	}
	return *c != before
}

// Carry moves the carried fragments with their chunks.
func (s *System) Carry() {
	if len(s.ruins) == 0 {
		return
	}
	for _, r := range s.ruins {
		for i := range r.chunks {
			r.moved[i] = r.follow(i)
		}
	}
	s.sweep.Cut()
	s.carry()
	s.world.Rearranged()
}

func (s *System) carrySpan(_ int, _ *formula.Context, span *state.Span) {
	w, t, r := s.world, span.Table, s.ofGroup[span.Group]
	if t.Has(w.Rigid.ID()) {
		return
	}
	who, positions, orientations := w.Identity.Column(t), w.Position.Column(t), w.Orientation.Column(t)
	velocities, spins, impacts := w.Velocity.Column(t), w.Spin.Column(t), w.Impact.Column(t)
	clear(impacts[span.Start:span.End])
	for row := span.Start; row < span.End; row++ {
		if seat := &r.seats[who[row].Index]; r.moved[seat.chunk] {
			c := &r.chunks[seat.chunk]
			at := c.Frame.Apply(seat.centre)
			positions[row], orientations[row], velocities[row], spins[row] = at, c.Frame.Turn, c.velocityAt(at), c.Spin
		}
	}
}

// carriedAt returns where a fragment would be on its chunk, whether or not it still is.
func (r *ruin) carriedAt(i int32) geom.Vec3 {
	return r.chunks[r.seats[i].chunk].Frame.Apply(r.seats[i].centre)
}

func (r *ruin) carriedVelocity(i int32) geom.Vec3 {
	return r.chunks[r.seats[i].chunk].velocityAt(r.carriedAt(i))
}
