package propel_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func TestKeysAreLinearAndHeldOutside(t *testing.T) {
	w := scenetest.Load(t, `
		bodies:
		  arm:
		    shape: {box: [4, 1, 1], at: [5, 0, 0]}
		    keys: [{time: 1s, move: [0, 1, 0]}, {time: 3s, move: [2, 1, 0], turn: [0, 720, 0]}]
		`)
	for tick := range 120 {
		e, share := w.Run(0)[0], geom.Clamp(float64(tick-30)/60, 0, 1)
		facing := geom.Vec3{X: math.Sin(share * 4 * math.Pi), Z: math.Cos(share * 4 * math.Pi)}
		if e.Position.Sub(geom.Vec3{X: 5 + 2*share, Y: 1}).Len() > 1e-9 || e.Orientation.Forward().Sub(facing).Len() > 1e-9 {
			t.Fatalf("in tick %d it is at %v, facing %v", tick, e.Position, e.Orientation.Forward())
		}
		if spin := w.Numbers("spin.y")[0]; tick == 50 && (math.Abs(spin-360) > 1e-3 || math.Abs(e.Velocity.X-1) > 1e-6) {
			t.Errorf("it spins at %g, and goes at %v", spin, e.Velocity)
		}
		w.Run(1)
	}
}

func TestAKeyedFloorCarriesWhatLiesOnIt(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [6, 6], keys: [{time: 1s}, {time: 5s, move: [2, 2, 0]}]}
		bodies: {crate: {shape: {box: [1, 1, 1], at: [0, 0.5, 0]}}}
		`)
	if at := w.Run(200)[0].Position; at.Sub(geom.Vec3{X: 2, Y: 2.5}).Len() > 0.06 {
		t.Errorf("the crate is at %v", at)
	}
}

func TestExpressionsFollowAKeyedShape(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {bubble: {sphere: 1, at: [-6, 0, 0], keys: [{time: 0s}, {time: 2s, move: [4, 0, 0], scale: 3}]}}
		agents: {one: {spawn: {points: [[0, 0, 0]]}}}
		`)
	for tick := range 70 {
		share := min(float64(tick)/60, 1)
		gap := 6 - 4*share - (1 + 2*share)
		if got := w.Numbers("distance(bubble)")[0]; math.Abs(got-math.Abs(gap)) > 1e-9 || tick != 50 && w.Numbers("inside(bubble)")[0] == 1 != (gap < 0) {
			t.Fatalf("in tick %d it is %g from the bubble, not %g", tick, got, gap)
		}
		w.Run(1)
	}
}

func TestForceWindAndDampingAtAnyTickRate(t *testing.T) {
	for _, rate := range []string{"20", "120"} {
		w := scenetest.Load(t, `
			tick_rate: `+rate+`
			gravity: [0, 0, 0]
			bodies:
			  pushed: {shape: {sphere: 0.1, at: [0, 0, 0]}, force: [2, 0, 0]}
			  blown: {shape: {capsule: [0.1, 0.5], at: [0, 5, 0]}, wind: {velocity: [6, 0, 0], drag: 1.5}}
			  damped: {shape: {box: [1, 1, 1], at: [0, 10, 0]}, velocity: [4, 0, 0], damping: 0.7}
			`)
		for i, wanted := range []float64{2, 6 * (1 - math.Exp(-1.5)), 4 * math.Exp(-0.7)} {
			if got := w.Run(int(w.TickRate()) - int(w.Tick()))[i].Velocity.X; math.Abs(got-wanted) > 0.005*wanted {
				t.Errorf("at %s Hz, body %d goes at %g, not %g", rate, i, got, wanted)
			}
		}
	}
}

func TestScatteredBodiesOverlapNothing(t *testing.T) {
	for _, where := range []string{"count: 60", "count: 60, in: {box: [8, 4, 8], at: [0, 2, 0]}, rotate: [0..360, 0..360, 0]", "count: 20, at: [2, 1, 0]"} {
		w := scenetest.Load(t, `
			terrain: {plane: [10, 10]}
			obstacles: [{sphere: 1.5}]
			bodies: {balls: {shape: {sphere: 0.3}, spawn: {`+where+`}}}
			`)
		balls := w.Run(0)
		for i, a := range balls {
			if a.Position.Y < 0.3 || a.Position.Len() < 1.8 {
				t.Fatalf("%s: one is at %v", where, a.Position)
			}
			for _, b := range balls[:i] {
				if a.Position.Sub(b.Position).Len() < 0.6 {
					t.Fatalf("%s: two overlap at %v", where, a.Position)
				}
			}
		}
	}
}

func TestAGrowingObstacleThrowsABallAtTheSpeedOfItsSurface(t *testing.T) {
	for _, shape := range []string{"sphere: 1", "box: [2, 2, 2]", "box: [2, 2, 2], cells: 8"} {
		w := scenetest.Load(t, `
			gravity: [0, 0, 0]
			obstacles: [{`+shape+`, at: [7, 0, 0], keys: [{time: 1s}, {time: 2s, scale: 6}]}]
			bodies: {ball: {shape: {sphere: 0.1, at: [10, 0, 0]}}}
			`)
		for tick := range 70 {
			surface := 8 + 5*geom.Clamp(float64(tick+1)/30-1, 0, 1)
			if x := w.Run(1)[0].Position.X; x < surface+0.09 {
				t.Fatalf("%s: in tick %d the ball is at %g, and the surface at %g", shape, tick, x, surface)
			}
		}
		if v := w.Run(0)[0].Velocity; v.Sub(geom.Vec3{X: 5}).Len() > 0.1 {
			t.Errorf("%s: it leaves at %v", shape, v)
		}
	}
}

func TestACrateRidesAShrinkingObstacleDown(t *testing.T) {
	w := scenetest.Load(t, `
		obstacles: [{box: [4, 4, 4], keys: [{time: 1s}, {time: 3s, scale: 0.5}]}]
		bodies: {crate: {shape: {box: [1, 1, 1], at: [0, 2.5, 0]}}}
		`)
	if at := w.Run(120)[0].Position; math.Abs(at.Y-1.5) > 0.005 || at.Flat().Len() > 0.02 {
		t.Errorf("it ends at %v", at)
	}
}

func TestAGrowingObstacleShovesAnAgent(t *testing.T) {
	w := scenetest.Load(t, `
		obstacles: [{cylinder: [1, 4], keys: [{time: 0s}, {time: 1s, scale: 4}]}]
		agents: {one: {spawn: {points: [[2, 0, 0]]}}}
		`)
	if at := w.Run(30)[0].Position; at.Len() < 4.15 || at.Len() > 4.4 {
		t.Errorf("it is at %v", at)
	}
}
