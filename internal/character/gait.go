package character

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// What counts as standing on a foot. Lengths are shares of the leg's.
const (
	lowEnough    = 0.035
	stillEnough  = 0.4 // a second
	shortestStep = 0.15
	slowestGait  = 0.15 // a second
	briefest     = 0.05 // s of a footfall, or of a gap in one
)

// trace is one foot through a clip that has been put in place. Its last entry is the clip's end.
type trace struct {
	footfalls []footfall
	down      []bool // it is still against the ground
}

type footfall struct {
	sole     geom.Vec3
	hip      geom.Vec3 // as in a Tread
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
		hip := pose[leg.Hip].At.Add(sole.Sub(pose[leg.Ankle].At))
		t.footfalls = append(t.footfalls, footfall{sole: sole, hip: hip, print: print, low: touch.Y, tilt: math.Abs(forward.Y)})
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
	var velocity geom.Vec2
	if m.travel != nil {
		velocity = m.travel[last].Sub(m.travel[0]).Scale(1 / m.Duration)
	} else if velocity = pushOf(traces); m.Hold || velocity.Len() < slowestGait*c.size {
		velocity = geom.Vec2{}
	}
	brief := int(geom.Clamp(briefest*float64(last)/max(m.Duration, 1e-3), 1, float64(last)/12))
	steps := velocity != geom.Vec2{} && !m.Hold
	for _, t := range traces {
		steps = steps && t.swings(velocity, c.size)
	}
	for _, t := range traces {
		if steps {
			t.keepPushes(velocity, c.size)
		} else {
			t.keepStill(m, c.size)
		}
		mend(t.down, false, brief)
		mend(t.down, true, brief/2)
	}
	steps = steps && !slices.ContainsFunc(traces, func(t trace) bool { return spells(t.down, true) == nil })
	if steps {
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

// swings reports whether a foot goes far enough to and fro, and is ever low, to be stepping at a velocity.
func (t *trace) swings(velocity geom.Vec2, size float64) bool {
	least, most := math.Inf(1), math.Inf(-1)
	for _, f := range t.footfalls {
		along := f.print.Dot(velocity.Unit())
		least, most = min(least, along), max(most, along)
	}
	return most-least > shortestStep*size && slices.Contains(t.down, true)
}

// keepPushes leaves down a low foot that goes backward, at whatever speed, since few clips are
// true to the ground. It stays down through a stumble in which it does not swing forward.
func (t *trace) keepPushes(velocity geom.Vec2, size float64) {
	n, way := len(t.down), velocity.Unit()
	for i := range t.down {
		t.down[i] = t.down[i] && t.footfalls[i].velocity.Dot(way) < -0.4*velocity.Len()
	}
	for _, gap := range spells(t.down, false) {
		gained := t.footfalls[(gap.start+gap.length)%n].print.Sub(t.footfalls[gap.start].print).Dot(way)
		for i := 0; i < gap.length && gained < shortestStep*size/3 && gap.length < n/4; i++ {
			t.down[(gap.start+i)%n] = true
		}
	}
}

// keepStill leaves down a low foot that keeps its place on the ground.
func (t *trace) keepStill(m *Move, size float64) {
	for i := range t.down {
		velocity := t.footfalls[i].velocity
		if m.travel != nil {
			velocity = velocity.Add(m.travel[i+1].Sub(m.travel[i]).Scale(float64(len(t.down)) / m.Duration))
		}
		t.down[i] = t.down[i] && velocity.Len() < stillEnough*size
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
