package avoid

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// An agent's own lengths, in its radii, so that they suit any creature. The
// figures in brackets are for a person of radius 0.2 m.
const (
	spaceRadii     = 3    // [0.6 m]
	clearanceRadii = 1.75 // [0.35 m]
	sightRadii     = 5.5  // [1.1 m] A runner sees up to twice as far,
	sightSeconds   = 0.6  // by this much of its way.

	// An agent accepts a shorter time if the gap would otherwise be longer than
	// this [1.07 m], or it would brake for those who have only just come in sight.
	longestGapRadii = 5.36
	braking         = 4.8 // the most that it slows in a time gap, in m/s [6 m/s²]
)

// hastes is 1 over the time that an agent stays behind whoever is in its way, by how many
// it sees ahead. People follow more closely where the way is clearing, as past a door.
var hastes = [4]float32{1 / 0.35, 1 / 0.5, 1 / 0.65, 1 / 0.8}

// peerArea is the share of an agent's own area from which it heeds another in full.
const peerArea = 0.5

// storeyShare of the walkable height is the difference that puts two agents on different floors.
const storeyShare = 0.95

func (s *System) giveWayPart(worker, part int) {
	t := &s.teams[worker]
	t.Storey = float32(s.world.Walkable.Height * storeyShare)
	for first, end := bounds(part, len(s.bodies)); first < end; first += t.size {
		t.form(&s.grid, first, end)
		s.giveWay(t, &s.knots[worker])
	}
}

// stride is what a team knows of its members beyond what the kernels need.
type stride struct {
	intents [width]*state.Intent
	pace    [width]float32 // the preferred speed
	speed   [width]float32 // along the heading that it is urged to
}

func (s *System) giveWay(t *team, k *knot) {
	t.runs = t.runs[:0]
	if reach := s.muster(t); reach > 0 {
		t.scout(&s.grid, reach, 1)
		t.turn(s.bodies)
		s.head(t)
		t.gap(s.bodies)
	}
	stalled := s.slow(t)
	// Teams take turns, so that no tick has it all to do.
	if (int64(t.first/width)+s.world.Clock.Tick)%s.glance == 0 {
		s.skirt(t, k, stalled)
	}
	if stalled != 0 {
		s.unstall(t, stalled)
	}
}

// muster fills a team's lanes. It returns how far from its centre any member that moves can see.
func (s *System) muster(t *team) (reach float32) {
	bodies := s.bodies[t.first:][:t.size]
	for i := range min(len(bodies), width) {
		b, intent := &bodies[i], s.intent(t.first+i)
		pace := f32.Sqrt(dot(b.FX, b.FZ, b.FX, b.FZ))
		// One division serves for two.
		perBoth := 1 / ((pace + tiny) * b.Radius)
		perPace, perRadius := perBoth*b.Radius, perBoth*(pace+tiny)
		sight := f32.Greater(f32.Lesser(pace*sightSeconds, b.Radius*(2*sightRadii)), b.Radius*sightRadii)

		t.intents[i], t.pace[i] = intent, pace
		t.X[i], t.Z[i], t.Y[i], t.Radius[i] = b.X, b.Z, b.Y, b.Radius
		t.FX[i], t.FZ[i], t.HX[i], t.HZ[i] = b.FX, b.FZ, b.FX*perPace, b.FZ*perPace
		t.PerSpace[i], t.PerBulk[i] = perRadius*(1.0/spaceRadii), float32(perRadius*perRadius)*(1/peerArea)
		t.Clearance[i], t.Sight[i] = b.Radius*clearanceRadii, sight
		if pace > 0 || intent.Velocity != (state.Flat{}) {
			reach = f32.Greater(b.Radius+sight, reach)
		}
	}
	return reach
}

// head turns each member by what its neighbours urge.
func (s *System) head(t *team) {
	for i := range min(t.size, width) {
		urge := state.Flat{X: t.SumX[i], Z: t.SumZ[i]}
		urged := t.intents[i].Velocity.Add(urge.Scale(s.uptake * t.pace[i]))
		t.speed[i] = f32.Sqrt(urged.Dot(urged))
		perSpeed := 1 / (t.speed[i] + tiny)
		t.HX[i], t.HZ[i] = urged.X*perSpeed, urged.Z*perSpeed
	}
}

// slow keeps each member its time gap behind whoever is ahead. It returns a bit for each that is getting nowhere.
func (s *System) slow(t *team) (stalled uint8) {
	bodies := s.bodies[t.first:][:t.size]
	for i := range min(len(bodies), width) {
		b, intent, pace := &bodies[i], t.intents[i], t.pace[i]
		if wanted := intent.Velocity; intent.Avoids && wanted != (state.Flat{}) {
			ahead := int32(f32.Lesser(t.Ahead[i], 3))
			if intent.Confined {
				ahead = 3 // it could not step aside
			}
			haste := f32.Greater(pace*t.PerSpace[i]*(spaceRadii/longestGapRadii), hastes[ahead&3])
			braked := dot(b.VX, b.VZ, t.HX[i], t.HZ[i]) - float32(braking*haste*s.dt)
			safe := max(t.Gap[i]*haste, braked, 0)
			free := min(t.speed[i], max(pace, f32.Sqrt(wanted.Dot(wanted))))
			intent.Velocity = state.Flat{X: t.HX[i], Z: t.HZ[i]}.Scale(min(free, safe))
		}
		if crawl := float32(pace * state.Stalled); dot(b.VX, b.VZ, b.VX, b.VZ) < crawl*crawl {
			stalled |= 1 << i
		}
		s.predict(t.first+i, intent)
	}
	return stalled
}

// tiny keeps a speed or a push of zero from being divided by.
const tiny = 1e-12
