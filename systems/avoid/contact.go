package avoid

import (
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// stiffness is how much of an overlap one pass removes. All of it would overshoot in a jam.
const stiffness = 0.8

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

func (s *System) renewPart(_, part int) {
	for rank, end := bounds(part, len(s.bodies)); rank < end; rank++ {
		s.predict(rank, s.intent(rank))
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

func (s *System) separate(t *team) {
	discs, largest := s.discs[t.first:][:t.size], float32(0)
	for i := range min(len(discs), width) {
		d := &discs[i]
		t.X[i], t.Z[i], t.Y[i], t.Radius[i], t.Push[i] = d.X, d.Z, d.Y, d.Radius, d.Push
		largest = max(d.Radius, largest)
	}
	t.scout(&s.grid, largest*(1+s.stepRadii), 1+float64(s.stepRadii))
	t.overlap(s.discs)
	for i := range min(len(discs), width) {
		if t.SumX[i] == 0 && t.SumZ[i] == 0 {
			continue
		}
		intent := s.intent(t.first + i)
		before := sqrt(intent.Velocity.Dot(intent.Velocity))
		v := intent.Velocity.Add(state.Flat{X: t.SumX[i], Z: t.SumZ[i]}.Scale(stiffness / s.dt))
		speed := sqrt(v.Dot(v))
		if speed > intent.SpeedLimit {
			v, speed = v.Scale(intent.SpeedLimit/speed), intent.SpeedLimit
		}
		intent.Velocity, intent.Course.Shoved = v, max(intent.Course.Shoved+speed-before, 0)
	}
}
