package avoid

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// stiffness is how much of an overlap one pass removes. From two thirds up, a
// disc with six neighbours overshoots by more than it began with, and a jam boils.
const stiffness = 0.65

// Contacts look ahead by an agent's step, up to so many of its radii a second
// [4 m/s] and a tick. That keeps the search near; the next tick corrects the rest.
const (
	fastestRadii     = 20
	longestStepRadii = 2.5
)

// predict puts an agent's disc where its velocity takes it. A tremor of a
// twentieth of a millimetre gives agents at one point a way to part.
func (s *System) predict(rank int, intent *state.Intent) {
	b, d := &s.bodies[rank], &s.discs[rank]
	most := b.Radius * s.stepRadii
	x, z := min(max(intent.Velocity.X*s.dt, -most), most), min(max(intent.Velocity.Z*s.dt, -most), most)
	tremor := uint64(s.tremor) * uint64(2*rank+1) * uint64(2*rank+1)
	d.X = b.X + int32(x*(1/model.Unit)) + int32(tremor>>61)
	d.Z = b.Z + int32(z*(1/model.Unit)) + int32(tremor>>58&7)
}

// renewSpan predicts again between passes, with the walls: one that is pressed
// against a wall cannot yield, and the next pass must know that.
func (s *System) renewSpan(_ int, _ *formula.Context, span *state.Span) {
	w := s.world
	positions, agents := w.Position.Column(span.Table), w.Agent.Column(span.Table)
	for row := span.Start; row < span.End; row++ {
		rank, intent := int(s.ranks[span.Base+row]), &w.Intents[span.Base+row]
		if rank >= len(s.bodies) {
			continue
		}
		if !w.Ground.Open() {
			from, step := positions[row], intent.Velocity.Wide().Scale(w.Dt)
			to := w.Ground.Move(from, step, agents[row].Radius, w.Off)
			intent.Velocity = state.Narrow(to.Sub(from).Flat().Scale(w.Rate))
		}
		s.predict(rank, intent)
	}
}

func (s *System) separatePart(worker, part int) {
	t := &s.teams[worker]
	t.Storey = float32(s.world.Walkable.Height * storeyShare)
	for first, end := bounds(part, len(s.bodies)); first < end; first += t.size {
		t.form(&s.grid, first, end)
		s.separate(t)
	}
}

// takeDiscs fills a team's lanes, and returns the largest radius.
func (t *team) takeDiscs(all []disc) (largest float32) {
	discs := all[t.first:][:t.size]
	for i := range min(len(discs), width) {
		d := &discs[i]
		t.X[i], t.Z[i], t.Y[i], t.Radius[i], t.Push[i] = d.X, d.Z, d.Y, d.Radius, d.Push
		largest = f32.Greater(d.Radius, largest)
	}
	return largest
}

func (s *System) separate(t *team) {
	largest := t.takeDiscs(s.discs)
	t.scout(&s.grid, largest*(1+s.stepRadii), 1+float64(s.stepRadii))
	t.overlap(s.discs)
	for i := range min(t.size, width) {
		if t.SumX[i] != 0 || t.SumZ[i] != 0 {
			shove(s.intent(t.first+i), state.Flat{X: t.SumX[i], Z: t.SumZ[i]}.Scale(stiffness/s.dt))
		}
	}
}

// shove adds to an agent's velocity, and notes what that gains in speed so that it does not carry on.
func shove(intent *state.Intent, by state.Flat) {
	v := intent.Velocity.Add(by)
	before, speed := f32.Sqrt(intent.Velocity.Dot(intent.Velocity)), f32.Sqrt(v.Dot(v))
	if speed > intent.SpeedLimit {
		v, speed = v.Scale(intent.SpeedLimit/speed), intent.SpeedLimit
	}
	intent.Velocity, intent.Course.Shoved = v, max(intent.Course.Shoved+speed-before, 0)
}
