package character

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// What counts as standing on a foot. Lengths are shares of the leg's.
const (
	lowEnough   = 0.035
	stillEnough = 0.3  // a second, and as much again as half of the gait's speed
	slowestGait = 0.15 // a second
	briefest    = 0.05 // s of a footfall, or of a gap in one
)

// trace is one foot through a clip that has been put in place. Its last entry is the clip's end.
type trace struct {
	footfalls []footfall
	down      []bool // it is still against the ground
}

type footfall struct {
	sole     geom.Vec3
	print    geom.Vec2 // where the sole would be if the foot were rolled flat
	low      float64   // the height of its heel or ball, whichever is lower
	tilt     float64   // the sine of the angle from flat
	velocity geom.Vec2 // of the print
}

func (c *Character) trace(m *Move, leg *Leg, poses [][]figure.Transform) (t trace) {
	last := len(poses) - 1
	for _, pose := range poses {
		turn, sole := leg.turn(pose), leg.Sole(pose)
		forward, pivot := turn.Forward(), leg.ball
		if forward.Y > 0 {
			pivot = -leg.Heel
		}
		touch := sole.Add(forward.Scale(pivot))
		print := touch.Sub(level(turn).Forward().Scale(pivot)).Flat()
		t.footfalls = append(t.footfalls, footfall{sole: sole, print: print, low: touch.Y, tilt: math.Abs(forward.Y)})
	}
	floor := 0.1 * leg.Length // a foot that gets no lower never stands
	for i := range t.footfalls {
		before, after := max(i-1, 0), min(i+1, last)
		seconds := max(m.Duration, 1e-3) * float64(after-before) / float64(last)
		t.footfalls[i].velocity = t.footfalls[after].print.Sub(t.footfalls[before].print).Scale(1 / seconds)
		floor = min(floor, t.footfalls[i].low)
	}
	for _, f := range t.footfalls[:last] {
		t.down = append(t.down, f.low < max(floor, 0)+float64(lowEnough*leg.Length))
	}
	return t
}

// measureGait finds how fast the ground passes under a move's feet, and when each is still against it.
func (c *Character) measureGait(m *Move, poses [][]figure.Transform) {
	var traces []trace
	for i := range c.legs {
		traces = append(traces, c.trace(m, &c.legs[i], poses))
	}
	last := len(poses) - 1
	ground := func(i int) geom.Vec2 { // its velocity, as the figure sees it
		return m.travel[i].Sub(m.travel[i+1]).Scale(float64(last) / m.Duration)
	}
	var velocity geom.Vec2
	if m.travel != nil {
		velocity = m.travel[last].Sub(m.travel[0]).Scale(1 / m.Duration)
	} else {
		if !m.Hold {
			velocity = pushOf(traces)
		}
		if velocity.Len() < slowestGait*c.size {
			velocity = geom.Vec2{}
		}
		ground = func(int) geom.Vec2 { return velocity.Scale(-1) }
	}
	steps := len(traces) > 0 || m.travel != nil
	for _, t := range traces {
		for i := range t.down {
			t.down[i] = t.down[i] && t.footfalls[i].velocity.Sub(ground(i)).Len() < float64(stillEnough*c.size)+float64(velocity.Len()/2)
		}
		least := int(geom.Clamp(briefest*float64(last)/max(m.Duration, 1e-3), 1, float64(last)/12))
		mend(t.down, false, least)
		mend(t.down, true, least)
		steps = steps && len(spells(t.down, true)) > 0
	}
	if steps && velocity != (geom.Vec2{}) {
		m.Way = velocity.Unit()
		if m.Speed == 0 {
			m.Speed = velocity.Len()
		}
	}
	if m.Speed > 0 && !m.Hold && m.Duration > 0 {
		m.Strides = 1
		if steps && len(traces) > 0 {
			m.countStrides(traces)
		}
		m.Length = m.Speed * m.Duration / float64(m.Strides)
	}
	for i, t := range traces {
		m.treads = append(m.treads, t.treads(m, &c.legs[i]))
	}
}

// countStrides goes by the foot that lands least often, since another may scuff the ground as it swings.
func (m *Move) countStrides(traces []trace) {
	landings := spells(traces[0].down, true)
	m.Strides = len(landings)
	for _, t := range traces {
		m.Strides = min(m.Strides, len(spells(t.down, true)))
	}
	longest := slices.MaxFunc(landings, func(a, b spell) int { return a.length - b.length })
	m.onset = float64(longest.start) / float64(len(traces[0].down))
}

// pushOf returns the velocity that low feet would give the figure. The median
// finds those that push and not those that swing, and their mean slides least.
func pushOf(traces []trace) geom.Vec2 {
	var xs, zs []float64
	for _, t := range traces {
		for i, down := range t.down {
			if v := t.footfalls[i].velocity; down {
				xs, zs = append(xs, -v.X), append(zs, -v.Z)
			}
		}
	}
	usual := geom.Vec2{X: quantile(xs, 0.5), Z: quantile(zs, 0.5)}
	sum, count := usual, 1.0
	for i := range xs {
		if v := (geom.Vec2{X: xs[i], Z: zs[i]}); v.Sub(usual).Len() < 0.3*usual.Len() {
			sum, count = sum.Add(v), count+1
		}
	}
	return sum.Scale(1 / count)
}

// quantile returns the value that a share of the others are under, or 0 if there are none.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}

// spell is a run of equal entries in a loop.
type spell struct{ start, length int }

// spells lists the runs of a value. A loop that never changes has none.
func spells(loop []bool, value bool) (all []spell) {
	n := len(loop)
	for i := range loop {
		if loop[i] == value && loop[(i+n-1)%n] != value {
			s := spell{i, 1}
			for loop[(i+s.length)%n] == value {
				s.length++
			}
			all = append(all, s)
		}
	}
	return all
}

// mend turns over the runs of a value that are no longer than a length.
func mend(loop []bool, value bool, length int) {
	for _, s := range spells(loop, value) {
		for i := 0; i < s.length && s.length <= length; i++ {
			loop[(s.start+i)%len(loop)] = !value
		}
	}
}
