package words_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const market = `
	shapes:
	  square: {box: [16, 4, 16]}
	  well: {sphere: 3, at: [2, 0, 1]}
	agents:
	  people: {spawn: {in: square, count: 120, rotate: 0..360}, steer: [wander], vars: {coins: 0..9}}
	  guards: {spawn: {in: square, count: 25}, steer: [wander], vars: {coins: 0..9}}
	  ghosts:`

func TestSensesAgreeWithBruteForce(t *testing.T) {
	w := scenetest.Load(t, market)
	well := geom.Vec3{X: 2, Z: 1}
	for range 3 {
		all, coins := w.Run(7), w.Numbers("coins")
		for number, group := range []string{"people", "guards", "ghosts"} {
			want := map[string][]float64{}
			for _, e := range all {
				others := slices.DeleteFunc(slices.Clone(all), func(o worlds.Entity) bool { return int(o.Group) != number || o.ID == e.ID })
				count := func(holds func(way geom.Vec3) bool) (n float64) {
					for _, o := range others {
						if holds(o.Position.Sub(e.Position)) {
							n++
						}
					}
					return n
				}
				id, distance, purse := -1.0, math.Inf(1), 0.0
				for _, o := range others {
					if d := o.Position.Sub(e.Position).Len(); d < distance {
						id, distance, purse = float64(o.ID), d, coins[o.ID]
					}
				}
				inView := func(way geom.Vec3) bool { return way.Len() <= 2.5 && way.Unit().Dot(e.Orientation.Forward()) >= 0.5 }
				for text, x := range map[string]float64{
					"nearest(G).id":        id,
					"distance(nearest(G))": distance,
					"distance(G)":          distance,
					"count(G)":             float64(len(others)),
					"count(G, 2)":          count(func(way geom.Vec3) bool { return way.Len() <= 2 }),
					"count(G, well)":       count(func(way geom.Vec3) bool { return e.Position.Add(way).Sub(well).Len() <= 3 }),
					"sees(G, 2.5, 120)":    min(count(inView), 1),
					"(G == ghosts ? nobody : nearest(G)).coins": purse,
				} {
					want[text] = append(want[text], x)
				}
			}
			for text, want := range want {
				text = strings.ReplaceAll(text, "G", group)
				if got := w.Numbers(text); !slices.Equal(got, want) {
					t.Errorf("%s at tick %d:\n got %v\nwant %v", text, w.Tick(), got, want)
				}
			}
		}
	}
}

func TestClosedForms(t *testing.T) {
	w := scenetest.Load(t, `
		tick_rate: 20
		shapes:
		  wall: {box: [1, 3, 4], at: [4.5, 1.5, 2]}
		  kerb: {box: [1, 0.15, 4], at: [3.5, 0.075, 2]}
		  mat: {plane: [4, 6]}
		  shut: {box: [9, 9, 9], enabled: false}
		obstacles: [wall]
		agents:
		  it: {spawn: {points: [[1, 0, 2]], rotate: 90}}
		  ghosts:`)
	w.Run(10)
	for text, want := range map[string]float64{
		"time": 0.5, "dt": 0.05, "id + index": 0, "x * 100 + y * 10 + z": 102, "position.z": 2, "self.x": 1,
		"speed + vx + vy + vz + length(velocity)": 0, "group == it": 1,
		"forward.x": 1, "qy": math.Sqrt(0.5), "qw": math.Sqrt(0.5), "qx + qz": 0, "rotate(orientation, [0, 0, 2]).x": 2,

		"distance([4, 0, 6])": 5, "distance(wall)": 3, "distance(wall, [7, 1, 2])": 2, "distance([7, 1, 2], wall)": 2,
		"distance(shut)": math.Inf(1), "distance(nobody)": math.Inf(1), "distance(nobody, nobody)": math.Inf(1), "wall.x": 4.5,
		"inside(mat)": 1, "inside(mat, [0, 5, 0])": 0, "inside(wall)": 0, "inside(wall, wall)": 1, "inside(shut)": 0,
		"ray_distance(wall, 9)": 3, "ray_distance(kerb, 9)": 2, "ray(wall, 2.9)": 0, "ray(wall, 3.1)": 1, "ray(shut, 99)": 0,
		"sees([3, 0, 3], 9, 60)": 1, "sees([3, 0, 3], 9, 50)": 0, "sees([3, 0, 3], 2, 60)": 0, "sees([-3, 0, 2], 9, 360)": 1,
		"sees(wall, 9, 60)": 1, "sees([7, 0, 2], 9, 60)": 0, "sees(nobody, 1 / 0, 360)": 0,
		"chance(0)": 0, "chance(1 / 0)": 1, "nearest(ghosts).index": -1, "nearest(ghosts).speed": 0,
	} {
		if got := w.Numbers(text)[0]; got != want && !(math.Abs(got-want) < 1e-9) {
			t.Errorf("%s is %v, want %v", text, got, want)
		}
	}
}

func TestEntersAndLeavesEachHoldOnce(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {porch: {box: [1, 2, 2], at: [2, 0, 0]}}
		agents: {it: {spawn: {points: [[0, 0, 0]]}, steer: [seek: {target: [9, 0, 0]}]}}`)
	var story []string
	for range 120 {
		w.Run(1)
		story = append(story, w.Texts("inside(porch)")[0])
		for _, crossing := range []string{"enters", "leaves"} {
			if w.Numbers(crossing + "(porch)")[0] == 1 {
				story = append(story, crossing)
			}
		}
	}
	if got, want := strings.Join(slices.Compact(story), " "), "0 1 enters 1 0 leaves 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestChanceIsARateAtAnyTickRate(t *testing.T) {
	for _, tickRate := range []int{2, 30} {
		for _, rate := range []string{"0.7", "0.7 + 0 * index"} {
			w := scenetest.Load(t, fmt.Sprintf(`
				tick_rate: %d
				agents:
				  it:
				    spawn: {formation: [60, 50]}
				    behaviour: {states: {a: , b: }, transitions: {from: a, to: b, when: chance(%s)}}`, tickRate, rate))
			w.Run(tickRate)
			if left := float64(w.Frame().Groups[0].States[0].Count) / 3000; math.Abs(left-math.Exp(-0.7)) > 0.03 {
				t.Errorf("chance(%s) at %d Hz left %v after a second", rate, tickRate, left)
			}
		}
	}
}

func TestNoiseIsOneSmoothField(t *testing.T) {
	w := scenetest.Load(t, market)
	noise := w.Numbers("noise(position)")
	if low, high := slices.Min(noise), slices.Max(noise); low < -1 || low > -0.3 || high < 0.3 || high > 1 {
		t.Errorf("it runs from %v to %v", low, high)
	}
	if !slices.Equal(noise, w.Numbers("noise(x, y, z)")) {
		t.Error("a vector and its axes give different noise")
	}
	if step := slices.Max(w.Numbers("abs(noise(position, 0.001) - noise(position))")); step == 0 || step > 0.01 {
		t.Errorf("a millisecond changes it by up to %v", step)
	}
}
