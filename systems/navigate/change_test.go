package navigate_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// twoWays is a wall along x = 0, with a gap of 2 m at z = 0 and another beyond z = 8.
func twoWays(obstacles string) string {
	return fmt.Sprintf("\nterrain: {plane: [30, 20]}\nobstacles: [%s, %s, %s]\n", wall(-0.1, -10, 0.1, -1), wall(-0.1, 1, 0.1, 8), obstacles)
}

func TestDoorsOpenAndClose(t *testing.T) {
	for closes, z := range map[bool]float64{true: 8.6, false: 0.5} {
		scene := fmt.Sprintf("shapes: {door: %s}\ntimeline: [{time: 2s, configure: {shapes.door.enabled: %v}}]", wall(-0.1, -1, 0.1, 1, "enabled: ", !closes), closes)
		k := finish(t, scenetest.Load(t, scene+twoWays("door")+people("{at: [-12, 0, 0]}", "[12, 0, 0]")), 26)[0]
		between(t, "where it crosses", k.crossing(0).Z, z-0.6, z+0.6)
	}
}

func TestThoseShutInWaitUntilTheyAreLetOut(t *testing.T) {
	scene := fmt.Sprintf("shapes: {door: %s}\ntimeline: [{time: 15s, configure: {shapes.door.enabled: false}}]", wall(-0.1, -1, 0.1, 1))
	w := scenetest.Load(t, scene+twoWays("door, "+wall(-0.1, 8, 0.1, 10))+people("{at: [-8, 0, 0], count: 5}", "[6, 0, -4]"))
	for _, e := range w.Run(14 * 30) {
		between(t, "where one waits", math.Hypot(e.Position.X+0.3, e.Position.Z+4), 0, 1.5)
	}
	if got := fmt.Sprint(w.Groups()[0].Lost, w.Numbers("reachable([6, 0, -4])")); got != "5 [0 0 0 0 0]" {
		t.Errorf("lost and reachable are %s", got)
	}
	if got := fmt.Sprint(w.Warnings()); !strings.Contains(got, "5 of people have found no way; id 0 is bound for [6, 0, -4]") {
		t.Errorf("the warnings are %s", got)
	}
	if w.Run(32); fmt.Sprint(w.Groups()[0].Lost, w.Numbers("reachable([6, 0, -4])")) != "0 [1 1 1 1 1]" {
		t.Error("they are still lost once the door is open")
	}
	finish(t, w, 15)
}

const barricade = `
	bodies:
	  crates:
	    shape: {box: [0.8, 0.8, 0.8]}
	    spawn: {points: [[13, 0.4, -9]]}
	    behaviour: {states: {whole: {}, broken: {enter: [despawn]}}, transitions: [{from: whole, to: broken, event: smash}]}
	timeline:
	- {time: 1s, spawn: {group: crates, points: [[-0.6, 0.6, -0.9], [-0.6, 0.6, 0], [-0.6, 0.6, 0.9]]}}
	`

func TestBarricadesAreBuiltAndBroken(t *testing.T) {
	scene := twoWays("crates") + people("{points: [[-12, 0, 0]]}", "[12, 0, 0]") + barricade
	k := finish(t, scenetest.Load(t, scene), 26)[0]
	between(t, "its way before", k[28].Z, 0, 0)
	between(t, "where it crosses", k.crossing(0).Z, 8, 9)
	between(t, "where it crosses once it is broken", finish(t, scenetest.Load(t, scene+"- {time: 4s, send: smash}"), 22)[0].crossing(0).Z, -1, 1)
}

func TestABreachInAWallOfFragmentsIsAWay(t *testing.T) {
	scene := `
		terrain: {plane: [30, 20]}
		obstacles: rampart
		bodies:
		  rampart:
		    shape: {box: [0.4, 2.4, 16], at: [0, 1.2, -2]}
		    fracture: {chunks: 3, fragments: 150}
		    chunk_keys: [{where: "false", keys: [{time: 0s}]}]
		    activation: {threshold: 9}
		    behaviour:
		      states: {whole: {}, broken: {enter: [despawn]}}
		      transitions: [{from: whole, to: broken, event: smash, when: abs(z) < 1.2}]` + people("{points: [[-8, 0, 0]]}", "[8, 0, 0]")
	between(t, "where it passes the wall", finish(t, scenetest.Load(t, scene), 18)[0].crossing(0).Z, 6.2, 7.2)
	between(t, "where it passes once that is breached", finish(t, scenetest.Load(t, scene+"timeline: [{time: 1s, send: smash}]"), 15)[0].crossing(0).Z, -1, 1)
}

func TestLooseFragmentsAreNoObstacleIfOnlyChunksAre(t *testing.T) {
	scene := `
		terrain: {plane: [30, 20]}
		obstacles: rampart.chunks
		bodies:
		  rampart:
		    shape: {box: [0.4, 0.8, 16], at: [0, 0.4, -2]}
		    fracture: {chunks: 3, fragments: 60}
		    chunk_keys: []
		    activation: {threshold: 9}
		    behaviour:
		      states: {whole: {}, loose: {enter: [activate]}}
		      transitions: [{from: whole, to: loose, event: smash, when: abs(z) < 1.2}]` + people("{points: [[-8, 0, 0]]}", "[8, 0, 0]")
	between(t, "where it passes the wall", finish(t, scenetest.Load(t, scene), 18)[0].crossing(0).Z, 6.2, 7.2)
	between(t, "where it passes once that is loose", finish(t, scenetest.Load(t, scene+"timeline: [{time: 1s, send: smash}]"), 15)[0].crossing(0).Z, -1, 1)
}

func TestAGateWithKeysCountsWhileItStands(t *testing.T) {
	gate := wall(-0.3, -1.1, -0.1, 1.1, "keys: [{time: 2s}, {time: 3s, move: [0, 2.5, 0]}]")
	k := finish(t, scenetest.Load(t, twoWays(gate)+people("{at: [-12, 0, 0]}", "[12, 0, 0]")), 22)[0]
	between(t, "its way before", k[60].Z, 1, 2)
	between(t, "where it crosses", k.crossing(0).Z, -1, 1)
}

func marsh(cost float64) func(x, y int) float64 {
	return func(_, y int) float64 {
		if y == 4 {
			return 1 // a causeway
		}
		return cost
	}
}

func TestTheHostSetsCosts(t *testing.T) {
	scene := "terrain: {plane: [30, 40]}\nnavigation: {cell_size: 2}" + people("{at: [-12, 0, 0]}", "[12, 0, 0]")
	for cost, z := range map[float64]float64{1.2: 0, 9: 9, math.Inf(1): 9} {
		w, twin := scenetest.Load(t, scene), scenetest.Load(t, scene)
		w.Run(30)
		twin.Run(30)
		if err := w.SetCosts(image.Rect(-2, -10, 2, 10), marsh(cost)); err != nil {
			t.Fatal(err)
		}
		w.Run(1)
		if err := twin.Queue(w.Commands()[0]); err != nil {
			t.Fatal(err)
		}
		if twin.Run(1); twin.Hash() != w.Hash() {
			t.Error("the command does not repeat the edit")
		}
		between(t, fmt.Sprint("where it crosses at a cost of ", cost), finish(t, w, 26)[0].crossing(0).Z, z-1, z+1)
	}
}

func TestBarredCells(t *testing.T) {
	bar := func(w scenetest.World, cells image.Rectangle, barred func(x, y int) bool) {
		if err := w.SetCosts(cells, func(x, y int) float64 { return map[bool]float64{false: 1, true: math.Inf(1)}[barred(x, y)] }); err != nil {
			t.Fatal(err)
		}
	}
	w := scenetest.Load(t, people("{points: [[-12, 0, 0]]}", "[0, 0, 3]"))
	bar(w, image.Rect(-5, -20, 9, 20), func(int, int) bool { return true })
	between(t, "how far it stops from the nearest shore", w.Run(300)[0].Position.Sub(geom.Vec3{X: -5.2, Z: 3}).Len(), 0, 0.3)

	// A crowd finds its way among walls that are only costs, though some begin in them.
	w = scenetest.Load(t, "terrain: {plane: [40, 20]}"+people("{in: {box: [12, 2, 18], at: [-13, 0, 0]}, count: 60}", "{box: [1, 2, 20], at: [18, 0, 0]}"))
	bar(w, image.Rect(-10, -10, 15, 10), func(x, y int) bool { return x%5 == 0 && (y+20+x)%9 > 1 })
	for _, k := range finish(t, w, 120) {
		between(t, "its place along the wall at x = 5", math.Mod(k.crossing(5.5).Z+25.5, 9), 0, 3)
	}
}

func TestBadCostsAreRefused(t *testing.T) {
	w := scenetest.Load(t, people("{count: 1}", "[12, 0, 0]"))
	for want, err := range map[string]error{
		"the cost of (3, 5) must be from 0.01": w.SetCosts(image.Rect(3, 4, 9, 9), marsh(0)),
		"not NaN":                              w.SetCosts(image.Rect(0, 0, 1, 1), marsh(math.NaN())),
		"is no cells":                          w.SetCosts(image.Rectangle{}, marsh(1)),
		"more than the limit":                  w.SetCosts(image.Rect(0, 0, 1e6, 1e6), nil),
		"5001 by 5001 cells":                   errors.Join(w.SetCosts(image.Rect(0, 0, 1, 1), marsh(2)), w.SetCosts(image.Rect(5000, 5000, 5001, 5001), marsh(2))),
		"0 costs for 4 cells":                  w.Queue([]byte(`{"costs": {"cells": {"Columns": 2, "Rows": 2}}}`)),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// busy has all that is cached: fields, maps for several radii, blocks, zones and a budget that runs out.
var busy = "navigation: {budget: 0.01}\nshapes: {door: " + wall(-0.1, 8, 0.1, 10) + `, a: {box: [1, 2, 1], at: [9, 0, 9]}, b: {box: [1, 2, 1], at: [9, 0, -9]}}
	zones: {z: {shape: {box: [3, 2, 6], at: [-4, 0, 4]}, cost: 3, speed_scale: 0.7}}
	agents:
	  leavers: {spawn: {count: 40}, radius: 0.18..0.26, steer: [{navigate: [a, b]}], color: {by: "reachable([9, 0, 0])", range: [0, 1]}}
	  loners: {spawn: {count: 40}, vars: {goal: "[-x, 0, z]"}, steer: [{navigate: {target: goal, weight: "reachable(goal) ? 1 : 0"}}]}
	  chasers: {spawn: {count: 20}, steer: [{navigate: boss}]}
	  boss: {spawn: {at: [5, 0, 0]}, steer: [{wander: {}}]}` + twoWays("door, crates") + barricade + `- {time: 2s, configure: {shapes.door.enabled: false, shapes.a.enabled: false}}
	- {time: 3s, send: smash}`

func TestCachesNeverChangeAResult(t *testing.T) {
	open := func(threads int) scenetest.World {
		return scenetest.Open(t, "scene.yaml", worlds.FS(scenetest.Files(busy)), worlds.Threads(threads))
	}
	advance := func(w scenetest.World) {
		if w.Tick() == 40 || w.Tick() == 80 {
			if err := w.SetCosts(image.Rect(2, -3, 5, 6), marsh(float64(w.Tick()))); err != nil {
				t.Fatal(err)
			}
		}
		w.Run(1)
	}
	w, used := open(1), open(3)
	var snapshots [][]byte
	var hashes []uint64
	for range 130 {
		snapshots = append(snapshots, w.Snapshot(nil))
		advance(w)
		hashes = append(hashes, w.Hash())
	}
	for _, from := range []int{100, 0, 75, 35, 55, 85, 15} {
		for _, other := range []scenetest.World{used, open(2)} {
			if err := other.Restore(snapshots[from]); err != nil {
				t.Fatal(err)
			}
			for tick := from; tick < from+25; tick++ {
				if advance(other); other.Hash() != hashes[tick] {
					t.Fatalf("restored to tick %d, it differs in tick %d", from, tick+1)
				}
			}
		}
	}
}

func TestASmallBudgetServesEveryoneInTurn(t *testing.T) {
	w := scenetest.Load(t, "navigation: {budget: 0.001}"+doorway(2)+stayers("{in: "+west+", count: 60}", "goal", "vars: {goal: '[-x, 0, z]'}, avoidance: false"))
	moving := func(ticks int) (count float64) {
		w.Run(ticks)
		for _, is := range w.Numbers("speed > 0") {
			count += is
		}
		return count
	}
	between(t, "how many have set out at first", moving(3), 1, 20)
	between(t, "how many have in the end", moving(40), 60, 60)
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w := scenetest.Open(t, "scene.yaml", worlds.FS(scenetest.Files(busy)), worlds.Threads(1))
	w.Run(300)
	if n := testing.AllocsPerRun(60, func() { _ = w.Step() }); n > 0 {
		t.Errorf("%g allocations a tick", n)
	}
}
