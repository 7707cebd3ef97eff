package avoid

import (
	"github.com/jostle/jostle/internal/state"
)

// An agent's own lengths, in its radii, so that they suit any creature. The
// figures in brackets are for a person of radius 0.2 m.
const (
	spaceRadii     = 3    // [0.6 m]
	clearanceRadii = 1.75 // [0.35 m]
	sightRadii     = 5.5  // [1.1 m] A runner sees up to twice as far,
	sightSeconds   = 0.6  // by this much of its way.

	timeGap = 0.8 // s behind whoever is ahead
	// An agent accepts a shorter time if the gap would otherwise be longer than
	// this [1.07 m], or it would brake for those who have only just come in sight.
	longestGapRadii = 5.36
	braking         = 4.8 // the most that it slows in a time gap, in m/s [6 m/s²]
)

// storeyShare of the walkable height is the difference that puts two agents on different floors.
const storeyShare = 0.95

func (s *System) giveWayPart(worker, part int) {
	t := &s.teams[worker]
	t.Storey = float32(s.world.Walkable.Height * storeyShare)
	for first, end := bounds(part, len(s.bodies)); first < end; first += t.size {
		t.form(&s.grid, first, end)
		s.giveWay(t)
	}
}

func (s *System) giveWay(t *team) {
	var intents [width]*state.Intent
	var pace, speed [width]float32
	bodies, reach := s.bodies[t.first:][:t.size], float32(0)
	for i := range min(len(bodies), width) {
		b, intent := &bodies[i], s.intent(t.first+i)
		intents[i], pace[i] = intent, sqrt(dot(b.FX, b.FZ, b.FX, b.FZ))
		// One division serves for two.
		both := 1 / ((pace[i] + tiny) * b.Radius)
		perPace := both * b.Radius
		t.X[i], t.Z[i], t.Y[i], t.Radius[i] = b.X, b.Z, b.Y, b.Radius
		t.FX[i], t.FZ[i], t.HX[i], t.HZ[i] = b.FX, b.FZ, b.FX*perPace, b.FZ*perPace
		t.PerSpace[i], t.Clearance[i] = both*(pace[i]+tiny)*(1.0/spaceRadii), b.Radius*clearanceRadii
		t.Sight[i] = max(min(pace[i]*sightSeconds, b.Radius*(2*sightRadii)), b.Radius*sightRadii)
		if pace[i] > 0 || intent.Velocity != (state.Flat{}) {
			reach = max(b.Radius+t.Sight[i], reach)
		}
	}
	if reach > 0 {
		t.scout(&s.grid, reach, 1)
		t.turn(s.bodies)
		for i := range min(len(bodies), width) {
			urged := intents[i].Velocity.Add(state.Flat{X: t.SumX[i], Z: t.SumZ[i]}.Scale(s.uptake * pace[i]))
			speed[i] = sqrt(urged.Dot(urged))
			perSpeed := 1 / (speed[i] + tiny)
			t.HX[i], t.HZ[i] = urged.X*perSpeed, urged.Z*perSpeed
		}
		t.gap(s.bodies)
	}
	var stalled uint8
	for i := range min(len(bodies), width) {
		b, intent := &bodies[i], intents[i]
		if wanted := intent.Velocity; intent.Avoids && wanted != (state.Flat{}) {
			haste := max(pace[i]*t.PerSpace[i]*(spaceRadii/longestGapRadii), 1/timeGap)
			safe := max(t.Gap[i]*haste, dot(b.VX, b.VZ, t.HX[i], t.HZ[i])-float32(braking*haste*s.dt))
			free := min(speed[i], max(pace[i], sqrt(wanted.Dot(wanted))))
			intent.Velocity = state.Flat{X: t.HX[i], Z: t.HZ[i]}.Scale(min(free, max(safe, 0)))
		}
		if slow := float32(pace[i] * state.Stalled); dot(b.VX, b.VZ, b.VX, b.VZ) < slow*slow {
			stalled |= 1 << i
		}
		s.predict(t.first+i, intent)
	}
	if stalled != 0 {
		s.unstall(t, stalled)
	}
}

// tiny keeps a speed of zero from being divided by, in m/s.
const tiny = 1e-12
