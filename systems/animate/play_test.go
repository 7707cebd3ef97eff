package animate_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func TestGaitsKeepPaceWithTheGround(t *testing.T) {
	for _, c := range []struct {
		keys, clip string
		speed      float64
	}{
		{"", "walk", 0.5}, {"", "walk", 1.34}, {"", "run", 3.5}, {"", "run", 5},
		{"character: {height: 1.1}", "walk", 0.9}, {"clip: walk", "walk", 2.4}, {"clip: run", "run", 1.5}, {"clip: idle", "idle", 1},
		{"face: [-1000, 0, 0]", "walk", 1},
	} {
		w := scenetest.Load(t, fmt.Sprintf("agents: {a: {spawn: {points: [[0, 0, 0]]}, max_speed: 9, steer: [{velocity: {value: [%g, 0, 0]}}], %s}}", c.speed, c.keys))
		w.Run(90)
		var slid, ticks float64
		for range 120 {
			before, planted := vector(t, w, "left_foot"), w.Numbers("left_planted")[0]
			if w.Run(1); min(planted, w.Numbers("left_planted")[0]) > 0.99 {
				slid, ticks = slid+vector(t, w, "left_foot").X-before.X, ticks+1
			}
		}
		if share := slid / ticks * 30 / c.speed; !(math.Abs(share) < 0.08) || w.Texts("clip")[0] != c.clip {
			t.Errorf("%+v: it plays %s, and its planted foot goes at %.2f of its speed", c, w.Texts("clip"), share)
		}
	}
}

func TestHeightsVaryAndLastThroughAJoin(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  a: {spawn: {formation: [20, 20], spacing: 1}, clip: run, behaviour: {states: {one: {}, two: {enter: [{join: b}]}}, transitions: [{from: one, to: two}]}}
		  b: {}`)
	var heights []float64
	for _, e := range w.Run(0) {
		heights = append(heights, float64(e.Stride.Scale)*e.Character.Figure.Height)
	}
	if low, high := slices.Min(heights), slices.Max(heights); low < 1.5 || low > 1.6 || high < 1.84 || high > 1.95 {
		t.Errorf("they are from %.2f to %.2f m tall", low, high)
	}
	for i, e := range w.Run(3) {
		if e.Group != 1 || float64(e.Stride.Scale)*e.Character.Figure.Height != heights[i] {
			t.Fatalf("agent %d has changed height, or not joined", i)
		}
	}
}

func TestClipsAreChosenByWeightAndStartedAtRandom(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  a:
		    spawn: {formation: [40, 25], spacing: 1}
		    character: {clips: {wait: idle, gaze: idle, never: idle}}
		    behaviour:
		      states: {s: {clip: {name: {wait: 3, never: 0, gaze: 1}, start: 0.25..0.75, rate: 0.5..2}}}
		      transitions: [{from: s, to: s, after: 1s}]`)
	first, counts := w.Texts("clip"), map[string]float64{}
	var phases, rates []float32
	for i, e := range w.Run(0) {
		layer := w.Frame().Act(&e).Blend[0]
		phases, rates = append(phases, layer.Phase), append(rates, layer.Rate)
		counts[first[i]]++
	}
	if math.Abs(counts["wait"]-750) > 50 || counts["wait"]+counts["gaze"] != 1000 {
		t.Errorf("they play %v", counts)
	}
	got := []float32{slices.Min(phases), slices.Max(phases), slices.Min(rates), slices.Max(rates)}
	if !slices.EqualFunc(got, []float32{0.25, 0.75, 0.5, 2}, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.02 }) {
		t.Errorf("the least and most start and rate are %v", got)
	}
	w.Run(35)
	changed := 0.0
	for i, clip := range w.Texts("clip") {
		if clip != first[i] {
			changed++
		}
	}
	if math.Abs(changed-2*0.75*0.25*1000) > 50 {
		t.Errorf("%g changed clip on entering again", changed)
	}
}

func TestLoopsAreCountedAndAHeldClipStops(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  a:
		    spawn: {points: [[0, 0, 0]]}
		    behaviour:
		      states:
		        thrice: {clip: {name: idle, rate: 8}}
		        once: {clip: {name: idle, rate: 4, loop: false}}
		        held: {clip: {name: run, loop: false}}
		      transitions: [{from: thrice, to: once, when: clip_loops >= 3}, {from: once, to: held, when: clip_loops == 1}]`)
	var ticks []int64
	for state := int32(0); w.Tick() < 200; {
		if now := w.Run(1)[0].State; now != state {
			state, ticks = now, append(ticks, w.Tick()-1)
		}
	}
	before := bones(w, 0)
	if w.Run(20); !slices.Equal(ticks, []int64{90, 150}) || furthest(before, bones(w, 0)) > 0 || w.Numbers("clip_loops")[0] != 1 {
		t.Errorf("it changed state at %v; held, it moves %g and has %v loops", ticks, furthest(before, bones(w, 0)), w.Numbers("clip_loops"))
	}
}

// The clips stand still, so all movement is the blends'.
func TestInterruptedBlendsDoNotPop(t *testing.T) {
	jump := func(blend string) (most float64) {
		states := ""
		for i := range 9 {
			states += fmt.Sprintf("s%d: {clip: {name: %s, loop: false, rate: 0, start: 0.%d, fade: %s}}, ", i, []string{"run", "walk"}[i%2], i*4%10, blend)
		}
		w := scenetest.Load(t, `agents: {a: {spawn: {points: [[0, 0, 0]]}, behaviour: {states: {all: {states: {`+states+`}}},
			  transitions: [{from: all, to: {s0: 1, s1: 1, s2: 1, s3: 1, s4: 1, s5: 1, s6: 1, s7: 1, s8: 1}, after: 0.05s..0.5s, blend: `+blend+`}]}}}`)
		for range 600 {
			before := bones(w, 0)
			w.Run(1)
			most = max(most, furthest(before, bones(w, 0)))
		}
		return most
	}
	// The steepest tick of 18 takes 1.5/18 of the way, along an arc.
	if cut, blended := jump("0"), jump("0.6s"); cut < 0.8 || blended > cut*0.13 {
		t.Errorf("a cut moves a bone %.2f m in a tick, and a blend %.2f", cut, blended)
	}
}

func TestGaitsBlendInPhase(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  a:
		    spawn: {points: [[0, 0, 0]]}
		    steer: [{velocity: {value: [0, 0, 2]}}]
		    behaviour: {states: {w: {clip: walk}, r: {clip: run}}, transitions: [{from: w, to: r, after: 2s, blend: 4s}]}`)
	w.Run(100)
	reach := geom.Bound()
	for range 40 {
		at := w.Run(1)[0].Position
		reach = reach.Union(geom.Bound(vector(t, w, "left_foot").Sub(at)))
	}
	if reach.Size().Z < 0.6 { // out of phase, the two would cancel
		t.Errorf("halfway through the blend, a foot swings %.2f m", reach.Size().Z)
	}
}

func TestRootMotionDrivesTheAgent(t *testing.T) {
	w := scenetest.Load(t, `agents: {a: {spawn: {points: [[0, 0, 0]]}, character: {height: 3.5}, clip: {name: walk, root_motion: true, rate: 0.5}, steer: [{seek: {target: [900, 0, 0]}}]}}`)
	if v := w.Run(60)[0].Velocity; v.Sub(geom.Vec3{X: 1.34}).Len() > 0.03 {
		t.Errorf("twice as tall at half the rate, it goes at %.2f", v)
	}

	w = load(t, "mannequin", `agents: {a: {spawn: {points: [[0, 0, 0]], rotate: [0, 90, 0]}, character: {WHO}, clip: {name: Roll_RM, root_motion: true, loop: false}}}`)
	for tick := 1; tick < 60; tick++ {
		e := w.Run(1)[0]
		f := e.Character.Figure
		want := f.Posed(&f.Clips[f.Clip("Roll_RM")], float64(tick)/30)[f.Bone("DEF-head")].At.Scale(float64(e.Stride.Scale))
		if got := bones(w, 0)[f.Bone("DEF-head")].At; got.Sub(e.Orientation.Rotate(want)).Len() > 0.01 || tick == 59 && e.Position.X < 3 {
			t.Fatalf("at tick %d it is at %.2f with its head at %.2f, which the clip has at %.2f", tick, e.Position, got, want)
		}
	}
}

func TestWithoutRootMotionAClipStaysWithItsAgent(t *testing.T) {
	w := load(t, "mannequin", `agents: {a: {spawn: {points: [[0, 0, 0]]}, character: {WHO}, clip: {name: Roll_RM, loop: false}}}`)
	if e := w.Run(60)[0]; e.Position.Len() > 0 || vector(t, w, "left_foot").Len() > 0.5 {
		t.Errorf("it is at %.2f, and its foot at %.2f", e.Position, vector(t, w, "left_foot"))
	}
}

func TestACaptureLoopsWithoutAJump(t *testing.T) {
	w := load(t, "capture", `agents: {a: {spawn: {points: [[0, 0, 0]]}, character: {WHO}, steer: [{velocity: {value: [0, 0, 1.3]}}]}}`)
	for w.Run(30); w.Tick() < 200; {
		before := bones(w, 0)
		e := w.Run(1)[0]
		if after := bones(w, 0); furthest(before, after) > 0.2 || after[0].At.Sub(e.Position).Flat().Len() > 0.15 {
			t.Fatalf("at tick %d a bone moves %.2f m, and the hips are at %.2f", w.Tick(), furthest(before, after), after[0].At.Sub(e.Position))
		}
	}
}

func TestTheHeadLooksWithinItsLimits(t *testing.T) {
	for target, want := range map[string][2]float64{"[5, 1.55, 5]": {45, 0}, "[-9, 1.55, 0]": {-60, 0}, "[0, 50, 1]": {0, 45}, "[0, 0.55, 1.732]": {0, -30}} {
		w := scenetest.Load(t, "agents: {a: {spawn: {points: [[0, 0, 0]]}, character: {height: 1.75, max_look_aside: 60}, look_at: "+target+"}}")
		way := bones(w, 0)[0].At
		for head := w.Run(0)[0].Character.Figure.Bone("head"); w.Tick() < 60; w.Run(1) {
			way = bones(w, 0)[head].Turn.Forward()
		}
		if yaw, pitch := math.Atan2(way.X, way.Z)/geom.Degree, math.Asin(way.Y)/geom.Degree; math.Hypot(yaw-want[0], pitch-want[1]) > 1 {
			t.Errorf("for %s it looks %.1f° aside and %.1f° up, not %v", target, yaw, pitch, want)
		}
	}
	w := scenetest.Load(t, "agents: {a: {spawn: {points: [[0, 0, 0]]}, look_at: [0.1, 1, -9]}}")
	if e := w.Run(30)[0]; w.Frame().Act(&e).Gaze.Weight != 0 {
		t.Error("it looks at what is behind it")
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w := load(t, "humanoid", stairs()+`
		agents:
		  a:
		    spawn: {formation: [3, 3], spacing: 2}
		    character: {foot_ik: true}
		    look_at: a
		    behaviour:
		      states: {s: {clip: [idle, run]}, down: {enter: [ragdoll]}}
		      transitions: [{from: s, to: down, when: index == 0}, {from: s, to: s, after: 0.2s}]`)
	w.Run(150)
	if n := testing.AllocsPerRun(20, func() { _ = w.Step() }); n > 0 {
		t.Errorf("a tick allocates %g times", n)
	}
}
