package animate_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// gait is the worst that an agent's feet and hips do over some ticks, in metres and ticks.
type gait struct {
	slide, hover, sink, jump, jolt, tilt float64
	planted                              float64 // the mean share of its feet
}

func watch(w scenetest.World, ticks int, ground func(geom.Vec3) float64) (g gait) {
	var soles [4]geom.Vec3
	var down [4]bool
	var hips [3]float64
	rest, scratch := w.Run(0)[0].Character.Figure.Posed(nil, 0), new(worlds.Poser)
	for tick := range ticks {
		e := w.Run(1)[0]
		legs, pose, footing := e.Character.Legs(), w.Frame().Pose(&e, scratch), w.Frame().Act(&e).Footing
		place := func(p geom.Vec3) geom.Vec3 {
			return e.Position.Add(e.Orientation.Rotate(p.Scale(float64(e.Stride.Scale))))
		}
		for i := range legs {
			sole, planted := place(legs[i].Sole(pose)), footing.Feet[i].Planted == 1
			moved, lift := sole.Sub(soles[i]).Len(), sole.Y-ground(sole)
			if g.sink = max(g.sink, -lift); tick > 0 {
				g.jump = max(g.jump, moved)
			}
			if planted {
				forward := e.Orientation.Mul(pose[legs[i].Ankle].Turn).Mul(rest[legs[i].Ankle].Turn.Inverse()).Forward().Scale(0.01)
				g.tilt = max(g.tilt, math.Abs(ground(sole.Add(forward))-ground(sole)-forward.Y)/0.01)
				g.hover, g.planted = max(g.hover, math.Abs(lift)), g.planted+1/float64(ticks*len(legs))
			}
			if planted && down[i] {
				g.slide = max(g.slide, moved)
			}
			soles[i], down[i] = sole, planted
		}
		if hips = [3]float64{hips[1], hips[2], place(pose[legs[0].Hip].At).Y}; tick > 1 {
			g.jolt = max(g.jolt, math.Abs(hips[0]-2*hips[1]+hips[2]))
		}
	}
	return g
}

func TestFeetArePlantedOnSlopesAndStairs(t *testing.T) {
	slope := func(p geom.Vec3) float64 { return p.X * math.Tan(25*geom.Degree) }
	steps := func(p geom.Vec3) float64 { return stairHeight(p.X) }
	for who := range cast {
		for name, c := range map[string]struct {
			terrain, from, velocity string
			ground                  func(geom.Vec3) float64
		}{
			"aslant":     {"terrain: {plane: [60, 60], rotate: [0, 0, 25]}", "[0, 0, 0]", "[0.7, 0, 0.9]", slope},
			"upstairs":   {stairs(), "[0, 0, 0]", "[0.8, 0, 0.1]", steps},
			"downstairs": {stairs(), "[7, 2.04, 0]", "[-0.8, 0, 0]", steps},
		} {
			t.Run(who+" "+name, func(t *testing.T) {
				w := load(t, who, fmt.Sprintf("%s\nagents: {a: {spawn: {points: [%s]}, character: {WHO, foot_ik: true}, steer: [{velocity: {value: %s}}]}}", c.terrain, c.from, c.velocity))
				g := watch(w, 270, c.ground)
				if t.Logf("%+.3f", g); g.slide > 0.001 || g.hover > 0.002 || g.sink > 0.02 || g.tilt > 0.02 || g.jump > 0.3 || g.jolt > 0.08 || g.planted < 0.15 {
					t.Fail()
				}
			})
		}
	}
}

func TestFeetFollowWhateverTheAgentDoes(t *testing.T) {
	for name, keys := range map[string]string{
		"spins":      `face: "[cos(time * 200), 0, sin(time * 200)]"`,
		"sidles":     `face: [0, 0, 1000], steer: [{velocity: {value: [0.8, 0, 0]}}]`,
		"backs":      `face: [0, 0, 1000], steer: [{velocity: {value: [0, 0, -1]}}]`,
		"zigzags":    `steer: [{velocity: {value: "[2 * sin(time * 150), 0, cos(time * 70)]"}}]`,
		"sprints":    `max_speed: 9, steer: [{velocity: {value: "[0, 0, time < 5 ? time : 0]"}}]`,
		"is dragged": `clip: {name: idle, retime: false}, steer: [{velocity: {value: [0.4, 0, 0]}}]`,
	} {
		w := scenetest.Load(t, "terrain: {plane: [90, 90], rotate: [0, 0, 10]}\nagents: {a: {spawn: {points: [[0, 0, 0]]}, character: {foot_ik: true}, "+keys+"}}")
		g := watch(w, 270, func(p geom.Vec3) float64 { return p.X * math.Tan(10*geom.Degree) })
		if t.Logf("it %s: %+.3f", name, g); g.slide > 0.001 || g.hover > 0.002 || g.sink > 0.005 || g.jump > 0.4 || g.jolt > 0.08 || g.planted < 0.15 {
			t.Fail()
		}
	}
}

func TestOneWhoStopsOnStairsStandsStill(t *testing.T) {
	w := scenetest.Load(t, stairs()+`
		agents: {a: {spawn: {formation: [1, 12], spacing: 2}, character: {foot_ik: true}, vars: {stop: "[3 + index * 0.053, 1, z]"}, steer: [{seek: {target: stop, within: 0.05}}]}}`)
	w.Run(300)
	for range 60 {
		w.Run(1)
		for i, planted := range w.Numbers("min(left_planted, right_planted)") {
			if planted != 1 {
				t.Fatalf("agent %d is still treading at tick %d", i, w.Tick())
			}
		}
	}
}
