// Package barrier keeps agents out of obstacles that move: bodies, and shapes that have keys.
// Each looks for the agents near it, so the cost follows the obstacles and not the crowd.
package barrier

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/state"
)

const (
	// kerb is the height, in metres, that the foot of an agent's capsule clears.
	kerb = 0.05
	// lookRadii is the gap at which it begins to turn aside.
	lookRadii = 7
	// skinRadii is the gap that it keeps, so that it does not push what it should go round.
	skinRadii = 0.1
)

// System amends the crowd's intents.
type System struct {
	world    *state.World
	Groups   []*state.Group // of bodies that are obstacles
	Fixtures []int          // places in World.Fixtures

	meetings []meeting
}

// barrier is one obstacle as it is now.
type barrier struct {
	state.Collider
	frame          geom.Pose
	centre         geom.Vec3 // that it spins about
	velocity, spin geom.Vec3
	growth         float64 // as a share of its size a second
}

// meeting is an agent near a barrier.
type meeting struct {
	intent *state.Intent
	away   geom.Vec2 // unit
	gap    float64
	coming float64 // the barrier's speed along away
}

// New returns the system of a world.
func New(w *state.World) *System { return &System{world: w} }

// Turn finds who is near a barrier, and turns those who are heading for it to go round.
func (s *System) Turn() {
	w := s.world
	s.meetings = s.meetings[:0]
	if len(s.Groups)+len(s.Fixtures) == 0 {
		return
	}
	for _, crowd := range w.Agents.Groups {
		largest := 0.0
		for _, t := range crowd.Tables() {
			for _, a := range w.Agent.Column(t) {
				largest = max(largest, a.Radius)
			}
		}
		for _, i := range s.Fixtures {
			if f := &w.Fixtures[i]; *f.Enabled {
				s.meet(&barrier{state.Collider{Shape: f.Shape}, f.Pose, f.Pose.At, f.Velocity, f.Spin, f.Growth}, crowd, largest)
			}
		}
		for _, g := range s.Groups {
			for _, t := range g.Tables() {
				for row := range w.Rigid.Column(t) {
					s.meet(&barrier{
						Collider: w.Colliders[w.Bulk.At(t, row).Collider], frame: w.Frame(t, row),
						centre: *w.Position.At(t, row), velocity: *w.Velocity.At(t, row), spin: *w.Spin.At(t, row),
						growth: w.SwellingOf(w.Bulk.At(t, row).Collider).Growth,
					}, crowd, largest)
				}
			}
		}
	}
}

func (s *System) meet(b *barrier, crowd *state.Group, largest float64) {
	w, bounds := s.world, b.frame.Bound(b.Shape.Bounds())
	reach := bounds.Grow(float64(largest * (1 + lookRadii)))
	reach.Min.Y, reach.Max.Y = bounds.Min.Y-float64(largest*state.AgentHeight), bounds.Max.Y-kerb
	crowd.Near().Inside(reach, func(p *near.Point) {
		t, row := w.Locate(p.Entity)
		radius := w.Agent.At(t, row).Radius
		foot, head := p.At.Add(geom.Vec3{Y: kerb + radius}), p.At.Add(geom.Vec3{Y: state.AgentHeight - 1}.Scale(radius))
		distance, normal, found := b.Shape.Nearest(b.frame.Local(foot), b.frame.Local(head), radius*(1+lookRadii), b.Gone)
		normal = b.frame.Turn.Rotate(normal)
		// What is clear above its head or beneath its feet is not in its way.
		if !found || t.Has(w.Fallen.ID()) || distance > radius && normal.Flat().Len() < 0.3 {
			return
		}
		ordinal, _ := w.Agents.Ordinal(t, row)
		fromMiddle := p.At.Sub(bounds.Centre()).Flat()
		m := meeting{intent: &w.Intents[ordinal], away: normal.Flat().Unit(), gap: distance - float64(radius*(1+skinRadii))}
		if normal.Flat().Len() < 0.3 {
			m.away = fromMiddle.Add(geom.Vec2{X: 1e-9}).Unit()
		}
		m.coming = b.velocity.Add(b.spin.Cross(p.At.Sub(b.centre))).Add(p.At.Sub(b.centre).Sub(normal.Scale(distance)).Scale(b.growth)).Flat().Dot(m.away)
		s.meetings = append(s.meetings, m)
		if !m.intent.Charted || max(b.velocity.Len(), b.spin.Len()) > state.Still {
			m.turn(fromMiddle, 1-m.gap/(radius*lookRadii), min(w.Dt/state.Relaxation, 1))
		}
	})
}

// turn bends an agent's way along the barrier, by an urgency from 0 to 1. It
// goes to the side of the middle that its way already passes, which does not change as it goes.
func (m *meeting) turn(fromMiddle geom.Vec2, urgency, uptake float64) {
	preferred := m.intent.Preferred.Wide()
	goalIsNearer := m.intent.Course.Goal != 0 && float64(m.intent.Range) < m.gap
	if !m.intent.Avoids || preferred.Dot(m.away) >= 0 || goalIsNearer {
		return
	}
	// Measured from where it will soon be, one that is heading for the very middle does not dither.
	soon := fromMiddle.Add(m.intent.Velocity.Wide().Scale(2 * state.Relaxation))
	along := m.away.Perp().Scale(math.Copysign(1, soon.Cross(preferred)))
	turned := preferred.Unit().Lerp(along, geom.Clamp(1.5*urgency, 0, 1)).Unit().Scale(preferred.Len())
	m.intent.Preferred = state.Narrow(turned)
	m.intent.Velocity = m.intent.Velocity.Add(state.Narrow(turned.Sub(preferred).Scale(uptake)))
}

// Block takes from each agent's velocity what would carry it into a barrier, and adds what gets it out of one.
func (s *System) Block() {
	const passes = 3 // for those in a corner
	for range passes {
		for i := range s.meetings {
			m := &s.meetings[i]
			velocity := m.intent.Velocity.Wide()
			least := min(-m.gap*s.world.Rate, float64(m.intent.SpeedLimit)) + m.coming
			if short := least - velocity.Dot(m.away); short > 0 {
				m.intent.Velocity = state.Narrow(velocity.Add(m.away.Scale(short)))
				m.intent.Course.Shoved = max(m.intent.Course.Shoved, float32(least))
			}
		}
	}
}
