package avoid

import (
	"math"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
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

// placeDiscs puts each member's disc where its lane's velocity takes it.
func (s *System) placeDiscs(t *team) {
	t.predict()
	discs := s.discs[t.first:][:t.size]
	for i := range min(len(discs), width) {
		d := &discs[i]
		d.X, d.Z, d.Y, d.Radius, d.Push = t.ToX[i], t.ToZ[i], t.Y[i], t.Radius[i], t.Push[i]
		if d.Push < 0 {
			d.Y = float32(math.NaN())
		}
	}
}

// renewPart places the discs again between passes, with the walls: one that is
// pressed against a wall cannot yield, and the next pass must know that.
func (s *System) renewPart(worker, part int) {
	w, t := s.world, s.team(worker)
	for first, end := partSize.Span(part, len(s.discs)); first < end; first += t.size {
		t.first, t.size = first, min(width, end-first)
		t.enlist(s.grid.items)
		t.muster(s.bodies, s.wills)
		for i := range t.size {
			intent := s.intent(first + i)
			if !w.Ground.Open() {
				table, row := s.row(first + i)
				from, step := *w.Position.At(table, row), intent.Velocity.Wide().Scale(w.Dt)
				to := w.Ground.Move(from, step, w.Agent.At(table, row).Radius, w.Off)
				intent.Velocity = state.Narrow(to.Sub(from).Flat().Scale(w.Rate))
			}
			t.WX[i], t.WZ[i] = intent.Velocity.X, intent.Velocity.Z
		}
		s.placeDiscs(t)
	}
}

func (s *System) separatePart(worker, part int) {
	t, runs := s.team(worker), s.rosters[part].runs
	t.first, _ = partSize.Span(part, len(s.discs))
	for _, listed := range s.rosters[part].teams {
		t.size = int(listed.size)
		s.separate(t, runs[:listed.runs])
		t.first, runs = t.first+t.size, runs[listed.runs:]
	}
}

// takeDiscs fills a team's lanes.
func (t *team) takeDiscs(all []disc) {
	discs := all[t.first:][:t.size]
	for i := range width {
		d := &discs[min(i, len(discs)-1)]
		t.X[i], t.Z[i], t.Y[i], t.Radius[i], t.Push[i] = d.X, d.Z, d.Y, d.Radius, d.Push
	}
}

func (s *System) separate(t *team, runs []run) {
	t.takeDiscs(s.discs)
	t.overlap(s.discs, runs)
	for i := range min(t.size, width) {
		if t.SumX[i] != 0 || t.SumZ[i] != 0 {
			shove(s.intent(t.first+i), state.Flat{X: t.SumX[i], Z: t.SumZ[i]}.Scale(stiffness/t.Dt))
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
