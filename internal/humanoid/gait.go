package humanoid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// A gait is a stride, worked out from the feet up: a foot lands on its heel,
// lies flat, and rolls off its ball, and whatever touches the ground moves
// backward at exactly the gait's speed. Phases are shares of a stride from that
// foot's landing, and angles are in degrees. The walk's figures are near those of
// Winter, Biomechanics and Motor Control of Human Movement.
type gait struct {
	name           string
	speed, seconds float64

	flat, heelOff, toeOff float64 // phases
	landing, leaving      float64 // the foot's pitch
	ahead, track          float64 // where the foot lands: in front of its place at rest, and from the middle
	lift, early           float64 // the swing's added height, and how much sooner than halfway it peaks

	sink, bob, lowest float64 // the hips' mean drop, their rise and fall, and the phase of the dip
	sway, twist, lean float64
	loll              float64 // of the head, to the right

	arms, armsBack, elbow, pump float64 // the shoulder's swing and mean, and the elbow's mean and swing
}

var walk = gait{
	name: "walk", speed: 1.34, seconds: 1.04,
	flat: 0.09, heelOff: 0.3, toeOff: 0.6, landing: -17, leaving: 56, ahead: 0.315, track: 0.068, lift: 0.012, early: 0,
	sink: 0.027, bob: 0.02, lowest: 0.01, sway: 0.018, twist: 5, lean: 3,
	arms: 17, armsBack: 4, elbow: 22, pump: 11,
}

var run = gait{
	name: "run", speed: 3.5, seconds: 0.7,
	flat: 0.04, heelOff: 0.16, toeOff: 0.33, landing: -8, leaving: 52, ahead: 0.3, track: 0.055, lift: 0.2, early: 0.35,
	sink: 0.056, bob: 0.032, lowest: 0.15, sway: 0.008, twist: 7, lean: 10,
	arms: 32, armsBack: 12, elbow: 88, pump: 12,
}

// The undead go stooping, with their arms held out.
var shamble = gait{
	name: "shamble", speed: 0.7, seconds: 1.3,
	flat: 0.07, heelOff: 0.42, toeOff: 0.66, landing: -7, leaving: 34, ahead: 0.23, track: 0.1, lift: 0.004,
	sink: 0.036, bob: 0.012, lowest: 0.05, sway: 0.045, twist: 8, lean: 12, loll: 18,
	arms: 6, armsBack: -78, elbow: 16, pump: 5,
}

var charge = func() gait {
	g := run
	g.name, g.speed, g.seconds, g.ahead, g.lift = "charge", 2.7, 0.74, 0.26, 0.13
	g.lean, g.loll, g.arms, g.armsBack, g.elbow = 20, -10, 10, -95, 22
	return g
}()

var gaits = []gait{walk, run, shamble, charge}

func (g *gait) clip() figure.Clip { return record(g.name, g.seconds, 48, g.pose) }

func (g *gait) pose(phase float64) (p pose) {
	// Support peaks over the left foot, and the left hip leads as that foot lands.
	support, lead := phase-float64(g.toeOff/2), wave(g.twist, phase+0.03)
	p.hips = joints[hips].at.Add(xyz(wave(g.sway, support), -g.sink-wave(g.bob, 2*(phase-g.lowest)), 0))
	p.turns[hips] = turn(g.lean/2, wave(2.5, phase-0.16), -lead)
	p.turns[spine] = turn(g.lean/2, wave(-2, phase-0.16), lead)
	p.turns[chest] = turn(wave(0.8, 2*(phase-g.lowest-0.05)), wave(-1, phase-0.16), 1.1*lead)
	p.face(turn(g.lean/3, g.loll, 0))
	for _, s := range []side{left, right} {
		p.swing(s, -wave(g.arms, phase+0.02)-g.armsBack, g.elbow/12, g.elbow-wave(g.pump, phase-0.04))
		p.plant(s, g.tread(phase))
		phase = math.Mod(phase+0.5, 1)
	}
	return p
}

func (g *gait) tread(phase float64) tread {
	if phase <= g.toeOff {
		return g.stance(phase)
	}
	// The swing is the cubic that leaves one stance and meets the next without a jolt.
	const instant = 1e-4
	from, after, before, to := g.stance(g.toeOff), g.stance(g.toeOff+instant), g.stance(-instant), g.stance(0)
	span := 1 - g.toeOff
	u := (phase - g.toeOff) / span
	ease := func(from, after, before, to, keep float64) float64 {
		// Each end's speed is carried on for only a share, keep, of what a cubic would.
		out, in := float64((after-from)*(1-u)*geom.Pow(1-u, 1/keep)), float64((to-before)*u*geom.Pow(u, 1/keep))
		return geom.Lerp(from, to, figure.Smooth(u)) + float64((float64(out*u)-float64(in*(1-u)))*span/instant)
	}
	t := tread{ankle: from.ankle, pitch: ease(from.pitch, after.pitch, before.pitch, to.pitch, 0.7)}
	t.ankle.Y = ease(from.ankle.Y, after.ankle.Y, before.ankle.Y, to.ankle.Y, 0.5) + float64(g.lift/2) - wave(g.lift/2, u+float64(g.early*u*(1-u)))
	t.ankle.Z = ease(from.ankle.Z, after.ankle.Z, before.ankle.Z, to.ankle.Z, 0.3)
	t.toes = t.pitch - float64(g.leaving*(1-figure.Smooth(min(u/0.55, 1))))
	t.ankle.Y = max(t.ankle.Y, t.depth()+float64(4*clearance*u*(1-u)))
	return t
}

// clearance is the least by which a foot misses the ground, halfway through its swing.
const clearance = 0.02

// depth returns how far the lowest point of the sole is below the ankle.
func (t *tread) depth() float64 {
	ankle, ball, pitch := joints[foot].at, joints[toes].at, turn(t.pitch, 0, 0)
	toBall := pitch.Rotate(ball.Sub(ankle))
	toTip := toBall.Add(turn(t.toes, 0, 0).Rotate(tip.Sub(ball)))
	return -min(pitch.Rotate(heel.Sub(ankle)).Y, toBall.Y-ball.Y, toTip.Y)
}

// stance returns a foot that is on the ground.
func (g *gait) stance(phase float64) (t tread) {
	pivot := heel
	if phase < g.flat {
		left := 1 - phase/g.flat
		t.pitch = float64(g.landing * left * left)
		t.toes = t.pitch
	} else if phase > g.heelOff {
		rise := (phase - g.heelOff) / (g.toeOff - g.heelOff)
		pivot, t.pitch = joints[toes].at, float64(g.leaving*rise*rise)
	}
	t.ankle = pivot.Add(turn(t.pitch, 0, 0).Rotate(joints[foot].at.Sub(pivot)))
	t.ankle.X, t.ankle.Z = g.track, t.ankle.Z+g.ahead-float64(g.speed*g.seconds*phase)
	return t
}
