package touch

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// gentlest is the closing speed that is a blow, in m/s.
const gentlest = 0.05

// blow is what soft things have done to an agent or a body in this tick.
type blow struct {
	taken   geom.Vec3 // kg·m, summed over substeps
	closing float64   // the fastest, as the tick began
	by      int32     // the slot of the particle that closed so
	part    int32
	normal  f32.Vec // toward it
}

func (s *System) feel(p *probe, o *obstacle, f *fence, push f32.Vec) {
	o.taken = o.taken.Add(push.Wide())
	slot := p.slots[0]
	own := o.travel.Add(o.turning.Cross(s.motes.Start[slot].Sub(o.Pose.At)))
	if closing := own.Sub(s.forecasts[slot].pace.Wide().Scale(1 / s.step)).Dot(f.normal.Wide()); closing > o.closing {
		o.closing, o.by, o.part, o.normal = closing, slot, f.part, f.normal
	}
}

// Finish tells agents and bodies how hard they were hit. As between bodies, a blow is the
// impulse that was taken, but no more than stopping needed, which leaves out weight.
func (s *System) Finish() {
	w := s.w
	if len(w.Softs) > 0 && len(w.BodyGroups) == 0 { // or the bodies' solver has done this
		for _, g := range w.Agents.Groups {
			for _, t := range g.Tables() {
				clear(w.Impact.Column(t))
			}
		}
	}
	s.strikeParticles()
	for i := range s.obstacles {
		o := &s.obstacles[i]
		impact := w.Impact.At(o.Table, o.Row)
		if impact == nil || o.closing <= gentlest {
			continue
		}
		perMass := 1 / s.massWith(o.by)
		if o.free() {
			perMass += o.mover.PerMass
		}
		impulse := min(o.taken.Len()/s.step, o.closing/perMass)
		s.note(o, impulse)
		if *impact = max(*impact, impulse); o.Shape.IsCompound() {
			w.Hits = append(w.Hits, state.Hit{Body: o.Entity, Part: o.part, Impulse: impulse})
		}
	}
}

// strikeParticles gives each particle that has touched something the momentum that it has lost or
// gained in this tick. Falling freely is no blow, and nor is bearing its weight.
func (s *System) strikeParticles() {
	w, m := s.w, s.motes
	fall := w.Gravity.Scale(w.Dt)
	for _, soft := range w.Softs {
		for _, t := range soft.Tables() {
			impacts, velocities := w.Impact.Column(t), w.Velocity.Column(t)
			if clear(impacts); len(s.patches) == 0 {
				continue
			}
			for row, who := range w.Identity.Column(t) {
				slot := soft.First + int32(who.Index)
				if g := &s.grains[slot]; !m.Collides[slot] || g.propped == never && g.pushed[nudged] == never || m.Moved[slot].PerMass == 0 {
					continue
				}
				change := m.Step(slot).Wide().Scale(1 / s.step).Sub(velocities[row])
				if speed := min(change.Len(), change.Sub(fall).Len()); speed > gentlest {
					impacts[row] = speed / float64(m.Moved[slot].PerMass)
				}
			}
		}
	}
}

// note tells the host of a blow.
func (s *System) note(o *obstacle, impulse float64) {
	w := s.w
	for _, t := range w.Softs {
		if index := int(o.by - t.First); index >= 0 && index < len(t.Rest) {
			by := state.Party{Entity: t.Particles[index]}
			w.Blows = append(w.Blows, state.Blow{A: w.Party(&o.Solid), B: by, At: s.motes.At(o.by), Normal: o.normal.Wide(), Impulse: impulse})
		}
	}
}

// massWith returns that of the thing that has a particle.
func (s *System) massWith(slot int32) (mass float64) {
	for _, t := range s.w.Softs {
		if slot >= t.First && int(slot-t.First) < len(t.Rest) {
			for _, m := range s.motes.Moved[t.First:][:len(t.Rest)] {
				if m.PerMass > 0 {
					mass += 1 / float64(m.PerMass)
				}
			}
		}
	}
	return mass
}
