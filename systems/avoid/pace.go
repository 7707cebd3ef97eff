package avoid

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// These kernels work on a team's own members, before, between and after those that meet the neighbours.

// musterPlain fills the lanes of the agents that Lanes.Ordinals names.
func musterPlain(l *lanes, bodies []body, wills []will) {
	l.Reach, l.Largest = 0, 0
	for i, ordinal := range l.Ordinals {
		b, w := &bodies[ordinal], &wills[ordinal]
		pace := f32.Sqrt(dot(b.FX, b.FZ, b.FX, b.FZ))
		perPace, perRadius := 1/(pace+model.Tiny), 1/b.Radius
		sight := f32.Greater(f32.Lesser(pace*model.SightSeconds, b.Radius*(2*model.SightRadii)), b.Radius*model.SightRadii)

		l.X[i], l.Z[i], l.Y[i], l.Radius[i], l.VX[i], l.VZ[i], l.FX[i], l.FZ[i] = b.X, b.Z, b.Y, b.Radius, b.VX, b.VZ, b.FX, b.FZ
		l.WX[i], l.WZ[i], l.Manner[i], l.Push[i] = w.WX, w.WZ, w.Manner, w.Push
		l.Pace[i], l.HX[i], l.HZ[i] = pace, b.FX*perPace, b.FZ*perPace
		l.PerSpace[i], l.PerBulk[i] = perRadius*(1.0/model.SpaceRadii), float32(perRadius*perRadius)*(1/model.PeerArea)
		l.Clearance[i], l.Sight[i] = b.Radius*model.ClearanceRadii, sight
		if pace+f32.Abs(w.WX)+f32.Abs(w.WZ) > 0 {
			l.Reach = f32.Greater(b.Radius+sight, l.Reach)
		}
		l.Largest = f32.Greater(b.Radius, l.Largest)
	}
}

// headPlain turns each lane by what its neighbours urge.
func headPlain(l *lanes) {
	for i := range width {
		gain := l.Uptake * l.Pace[i]
		x, z := l.WX[i]+float32(l.SumX[i]*gain), l.WZ[i]+float32(l.SumZ[i]*gain)
		l.Speed[i] = f32.Sqrt(dot(x, z, x, z))
		perSpeed := 1 / (l.Speed[i] + model.Tiny)
		l.HX[i], l.HZ[i] = x*perSpeed, z*perSpeed
	}
}

// slowPlain keeps each lane its time gap behind whoever is ahead, and marks those that are getting nowhere.
func slowPlain(l *lanes) {
	l.Stalled = 0
	for i := range width {
		pace, wanted := l.Pace[i], f32.Sqrt(dot(l.WX[i], l.WZ[i], l.WX[i], l.WZ[i]))
		if l.Manner[i] > model.Heedless && wanted > 0 {
			ahead := f32.Greater(f32.Lesser(l.Ahead[i], model.Confined), l.Manner[i])
			timeGap := float32(ahead*model.GapForEach) + model.LeastGap
			haste := f32.Greater(pace*l.PerSpace[i]*(model.SpaceRadii/model.LongestGapRadii), 1/timeGap)
			braked := dot(l.VX[i], l.VZ[i], l.HX[i], l.HZ[i]) - float32(haste*model.Braking*l.Dt)
			safe := f32.Greater(f32.Greater(l.Gap[i]*haste, braked), 0)
			speed := f32.Lesser(f32.Lesser(l.Speed[i], f32.Greater(pace, wanted)), safe)
			l.WX[i], l.WZ[i] = l.HX[i]*speed, l.HZ[i]*speed
		}
		if crawl := float32(pace * model.Stalled); dot(l.VX[i], l.VZ[i], l.VX[i], l.VZ[i]) < crawl*crawl {
			l.Stalled |= 1 << i
		}
	}
}

// predictPlain finds where each lane's velocity takes it. A tremor of a
// twentieth of a millimetre gives agents at one point a way to part.
func predictPlain(l *lanes) {
	for i, ordinal := range l.Ordinals {
		most := l.Radius[i] * l.StepRadii
		step := func(velocity float32) int32 {
			return int32(f32.Lesser(f32.Greater(velocity*l.Dt, -most), most) * (1 / model.Unit))
		}
		odd := uint32(2*ordinal + 1)
		tremor := l.Tremor * odd * odd
		l.ToX[i], l.ToZ[i] = l.X[i]+step(l.WX[i])+int32(tremor>>29), l.Z[i]+step(l.WZ[i])+int32(tremor>>26&7)
	}
}
