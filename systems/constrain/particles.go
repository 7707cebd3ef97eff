package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/kernel"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

const motesPerPart = 4096

// particles is the scratch by slot that only this system needs.
type particles struct {
	motes   *state.Sweep
	spots   []state.Mote // where each begins the tick, from its thing's origin
	perMass []float32
	drifts  []model.Drift
	frames  []geom.Quat // of a string or hair that bends
	resting []geom.Vec3 // where each is to rest from now on

	runs                []run
	place, launch, land func()
	drift               func(worker, part int)
}

// run is some slots in a row, of which there are an even number.
type run struct{ start, end int32 }

func (s *System) bindParticles() {
	s.motes = s.w.NewSweep()
	s.place, s.launch, s.land = s.motes.Job(s.placeSpan), s.motes.Job(s.launchSpan), s.motes.Job(s.landSpan)
	s.drift = func(_, part int) {
		r, m := s.runs[part], &s.w.Motes
		kernel.Drift(s.drifts[r.start:r.end], m.Moved[r.start:], m.Before[r.start:])
	}
}

func (s *System) sizeParticles() {
	n := s.things[len(s.things)-1].end()
	s.w.Motes = state.Motes{
		Start: make([]geom.Vec3, n), Moved: make([]state.Mote, n), Before: make([]state.Mote, n),
		Radius: make([]float32, n), Friction: make([]float32, n), Collides: make([]bool, n), Mate: make([]int32, n),
	}
	s.spots, s.perMass, s.drifts = make([]state.Mote, n), make([]float32, n), make([]model.Drift, n)
	s.frames, s.resting = make([]geom.Quat, n), make([]geom.Vec3, n)
}

// placeParticles notes where the particles are.
func (s *System) placeParticles() {
	clear(s.w.Motes.Collides)
	s.motes.Cut()
	for i := range s.motes.Spans {
		if span := &s.motes.Spans[i]; span.Start == 0 {
			s.homes[span.Group.Number].thing.origin = s.w.Position.Column(span.Table)[0]
		}
	}
	s.place()
}

func (s *System) placeSpan(_ int, _ *formula.Context, span *state.Span) {
	w, m, t := s.w, &s.w.Motes, s.homes[span.Group.Number].thing
	who, positions := w.Identity.Column(span.Table), w.Position.Column(span.Table)
	for row := span.Start; row < span.End; row++ {
		slot := t.First + int32(who[row].Index)
		m.Start[slot], m.Moved[slot] = positions[row], state.Mote{PerMass: s.perMass[slot]}
		s.spots[slot].Vec = f32.Narrow(positions[row].Sub(t.origin))
	}
}

// launchParticles reads their velocities, and the forces on them.
func (s *System) launchParticles() {
	s.motes.Cut()
	s.launch()
	s.runs = s.runs[:0]
	for _, t := range s.things {
		if !t.Present() {
			continue
		}
		for start, end := t.First, t.First+int32(t.Made+3)&^3; start < end; start += motesPerPart {
			s.runs = append(s.runs, run{start, min(start+motesPerPart, end)})
		}
		if t.reshape != nil {
			t.takeRest()
		}
	}
}

func (s *System) launchSpan(_ int, ctx *formula.Context, span *state.Span) {
	w, m, t := s.w, &s.w.Motes, s.homes[span.Group.Number].thing
	who, velocities, matters := w.Identity.Column(span.Table), w.Velocity.Column(span.Table), w.Matter.Column(span.Table)
	behaviours, decay, back := w.Behaviour.Column(span.Table), s.decayAt(0), -s.step
	var gain f32.Vec
	for row, alike := span.Start, false; row < span.End; row++ {
		slot, force, rate := t.First+int32(who[row].Index), t.Forces[0], matters[row].VelocityDamping
		if behaviours != nil {
			force = t.Forces[behaviours[row].State]
		}
		// With only gravity and the same damping, it gains as the last one did.
		plain := force == nil && t.Wind == nil && t.reshape == nil
		if !plain || !alike || rate != decay.rate {
			ctx.Row, alike = row, plain
			gain = t.gainOf(ctx, slot, force, rate, &decay)
		}
		s.drifts[slot] = model.Drift{Gain: gain, Keep: decay.keep}
		m.Before[slot].Vec, m.Collides[slot] = f32.Narrow(velocities[row].Scale(back)), matters[row].Collide
	}
	if t.bend != nil {
		for row, frames := span.Start, w.Orientation.Column(span.Table); row < span.End; row++ {
			s.frames[t.First+int32(who[row].Index)] = frames[row]
		}
	}
}

// gainOf returns what the forces on a particle add to each of its steps, and brings a decay to its rate.
func (t *Thing) gainOf(ctx *formula.Context, slot int32, force func(*formula.Context) geom.Vec3, rate float64, d *decay) f32.Vec {
	s, push := t.s, *t.s.w.Gravity
	if force != nil {
		push = push.Add(force(ctx))
	}
	var blow geom.Vec3
	if t.Wind != nil {
		drag := max(t.Drag(ctx), 0)
		blow, rate = t.Wind(ctx).Scale(drag), rate+drag
	}
	if t.reshape != nil {
		s.resting[slot] = t.reshape(ctx)
	}
	if !push.Add(blow).Add(s.resting[slot]).Finite() {
		s.w.Fault(ctx, t.Pos, "force, wind or rest is infinite")
	}
	if rate != d.rate {
		*d = s.decayAt(rate)
	}
	return f32.Narrow(push.Scale(s.step * s.step).Add(blow.Scale(d.gain)))
}

// decay is what a rate of damping leaves of a step, and how far a drag adds to it. It is exact, so no drag
// overshoots the wind. Other forces are not damped in the step that they act in, so a load at rest is its full weight.
type decay struct {
	rate, gain float64
	keep       float32
}

func (s *System) decayAt(rate float64) decay {
	keep := geom.Exp(float64(-rate * s.step))
	if keep > 1-1e-9 {
		return decay{rate, s.step * s.step, 1}
	}
	return decay{rate, s.step * (1 - keep) / rate, float32(keep)}
}

// takeRest adopts the rest positions that have just been read.
func (t *Thing) takeRest() {
	changed := false
	for i := range t.rest[:t.Made] {
		if slot := t.First + int32(i); t.s.perMass[slot] != 0 && t.rest[i] != t.s.resting[slot] {
			t.rest[i], changed = t.s.resting[slot], true
		}
	}
	for _, f := range t.families {
		f.Retuned = f.Retuned || changed
	}
}

func (s *System) driftParticles() { s.w.Pool.Run(len(s.runs), s.drift) }

// landParticles writes them back. From then on, Motes.Start is where they end the tick.
func (s *System) landParticles() {
	for _, t := range s.things {
		if f := t.families[0]; f.kind == &tets && t.Present() {
			f.turns = reuse.Resized(f.turns, len(f.elements))
			s.w.Pool.Run(elementsPerPart.Parts(int(f.Made)), f.takeTurns)
		}
	}
	s.motes.Cut()
	s.land()
}

func (s *System) landSpan(_ int, ctx *formula.Context, span *state.Span) {
	w, m, t := s.w, &s.w.Motes, s.homes[span.Group.Number].thing
	who, positions, velocities := w.Identity.Column(span.Table), w.Position.Column(span.Table), w.Velocity.Column(span.Table)
	perStep := 1 / s.step
	for row := span.Start; row < span.End; row++ {
		slot := t.First + int32(who[row].Index)
		at, velocity := m.At(slot), m.Step(slot).Wide().Scale(perStep)
		if ctx.Row = row; !geom.Finite(velocity.X + velocity.Y + velocity.Z) {
			w.Fault(ctx, t.Pos, "a soft thing's motion is not a number")
			return
		}
		positions[row], velocities[row], m.Start[slot], m.Moved[slot].Vec = at, velocity, at, f32.Vec{}
	}
	if t.bend != nil || t.Stuff == state.Flesh {
		for row, frames := span.Start, w.Orientation.Column(span.Table); row < span.End; row++ {
			frames[row] = t.frame(int32(who[row].Index))
		}
	}
}
