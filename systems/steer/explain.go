package steer

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Pull is what one entry of a plan would do to an entity.
type Pull struct {
	Name         string
	Weight       float64
	Active       bool      // it has something to do, and so counts in the mean
	Acceleration geom.Vec3 // in m/s²
}

// Explain asks each entry that steers the context's entity, and changes nothing.
func (s *System) Explain(ctx *formula.Context) (pulls []Pull) {
	w, t, row := s.world, ctx.Table, ctx.Row
	plans, course := s.plans[w.Groups[w.Identity.At(t, row).Group]], w.Course.At(t, row)
	if len(plans) == 0 || course == nil {
		return nil
	}
	plan := &plans[0]
	if b := w.Behaviour.At(t, row); b != nil {
		plan = &plans[b.State]
	}
	a := &agent{ctx: ctx, world: w, closingRate: min(1/closing, w.Rate)}
	if own := s.track.At(t, row); own != nil {
		a.track = new(*own)
	}
	if bearing := w.Bearing.At(t, row); bearing != nil {
		defer func(before state.Bearing) { *bearing = before }(*bearing)
	}
	settings := w.Agent.At(t, row)
	if stance := w.Stance.At(t, row); stance != nil {
		a.roamer.hops = t.Has(w.Hop.ID())
		settings = a.roam(stance)
	}
	a.begin(*w.Position.At(t, row), a.flat(*w.Velocity.At(t, row)), settings, course, new(state.Intent))
	for _, term := range plan.terms {
		pull := Pull{Name: term.name, Weight: term.fixed}
		if term.weight != nil {
			pull.Weight = term.weight(ctx)
		}
		if pull.Weight > 0 {
			var wanted geom.Vec2
			if wanted, pull.Active = term.force(a); pull.Active {
				pull.Acceleration = a.lift(wanted.Sub(a.velocity)).Scale(1 / state.Relaxation)
			}
		}
		pulls = append(pulls, pull)
	}
	return pulls
}
