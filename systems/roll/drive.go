package roll

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

const (
	// whim is the time in which a wandering ball takes up the flow, in seconds. It is slow enough that a bounce shows.
	whim = 0.6
	// An eddy of the flow is this share of the surface's width, but no more nor less than so many radii.
	eddyShare                 = 0.3
	leastRadii, greatestRadii = 6, 40
	// mood is for how long a ball keeps to a speed, in seconds.
	mood = 4.5
	// churn is how far the flow moves through its noise in a second, in eddies.
	churn = 0.12
)

var flowing = random.Named("curl")

// driveBall takes a ball's velocity toward what it wants.
func (s *System) driveBall(b *ball) {
	dt, flat := s.world.Dt, s.pitch.Flat(b.Triangle)
	wanted, time := b.urge.Preferred, state.Relaxation
	if b.urge.Will == state.Unsteered {
		wanted, time = s.wander(b), whim
	}
	wanted = geom.Between(b.normal, flat).Rotate(wanted)
	b.velocity = b.velocity.Lerp(wanted, min(dt/time, 1)).Add(b.urge.Force.Scale(dt)).Across(flat).Limit(b.limit)
	if wanted == (geom.Vec3{}) && b.velocity.Len() < b.radius*1e-3 && b.urge.Force == (geom.Vec3{}) {
		b.velocity = geom.Vec3{} // braking would otherwise go on for ever
	}
}

// wander returns a velocity along the curl of a noise in the tangent plane
// (Bridson et al. 2007). That has no sinks for balls to gather in. A ball takes
// it in whichever sense it is already going, so the flow never holds it against an edge.
func (s *System) wander(b *ball) geom.Vec3 {
	eddy := geom.Clamp(math.Sqrt(s.pitch.Area())*eddyShare, b.radius*leastRadii, b.radius*greatestRadii)
	noise, time := b.key.For(flowing), s.world.Time()
	at := b.At.Scale(1 / eddy).Add(geom.Vec3{X: 0.5, Y: 0.7, Z: 0.5}.Scale(time * churn))
	const nudge = 1e-3
	x := b.normal.Perp()
	z, here := x.Cross(b.normal), noise.Noise(at)
	alongX, alongZ := noise.Noise(at.Add(x.Scale(nudge)))-here, noise.Noise(at.Add(z.Scale(nudge)))-here
	way := x.Scale(alongZ).Sub(z.Scale(alongX)).Unit()
	if way.Dot(b.velocity) < 0 {
		way = way.Scale(-1)
	}
	// Half of the way that it has keeps it from circling one eddy.
	way = way.Add(b.velocity.Across(b.normal).Unit().Scale(0.5)).Unit()
	return way.Scale(b.limit * geom.Lerp(0.8, 1, noise.Wave(time/mood)))
}
