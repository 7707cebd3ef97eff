package spawn_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const second = 30 // ticks

func people(spawn string) string { return "agents: {people: {spawn: " + spawn + "}}\n" }

func positions(all []worlds.Entity) (at []geom.Vec3) {
	for _, e := range all {
		at = append(at, e.Position)
	}
	return at
}

func TestGivenPlaces(t *testing.T) {
	for scene, want := range map[string][]geom.Vec3{
		people("{points: [[1, 9, 2], [3, 0, 4]]}"):                {{X: 1, Z: 2}, {X: 3, Z: 4}},
		people("{points: [[1, 0, 0], [2, 0, 0]], count: 3}"):      {{X: 1}, {X: 2}, {X: 1}},
		people("{points: ['[n, 0, 0]']}") + "vars: {n: 7}":        {{X: 7}},
		people("{at: [5, 0, 0]}"):                                 {{X: 5}},
		people("{formation: [2, 2], spacing: 2, at: [10, 0, 0]}"): {{X: 9, Z: -1}, {X: 11, Z: -1}, {X: 9, Z: 1}, {X: 11, Z: 1}},
		people("{points: [[0, 0, 0], [0, 2.9, 0], [0, 2, 0]]}") +
			"terrain: [{plane: [4, 4]}, {plane: [4, 4], at: [0, 3, 0]}]": {{}, {Y: 3}, {}},
		people("{points: [[0.5, 0, 0]]}") + "obstacles: [{box: [2, 2, 4]}]": {{X: 1.2}},
	} {
		got := positions(scenetest.Load(t, scene).Run(0))
		if !slices.EqualFunc(got, want, func(a, b geom.Vec3) bool { return a.Sub(b).Len() < 0.002 }) {
			t.Errorf("%s\nspawns at %v, want %v", scene, got, want)
		}
	}
}

func TestScatterFillsItsRegionWithoutOverlap(t *testing.T) {
	for name, c := range map[string]struct {
		scene  string
		count  int
		inside func(geom.Vec3) bool
	}{
		"dense": {people("{in: {box: [10, 2, 10]}, count: 650}"), 650, func(p geom.Vec3) bool {
			return max(math.Abs(p.X), math.Abs(p.Z)) <= 5
		}},
		"round an obstacle": {people("{count: 300}") + "terrain: {plane: [12, 12]}\nobstacles: [{box: [4, 3, 4]}]", 300, func(p geom.Vec3) bool {
			return max(math.Abs(p.X), math.Abs(p.Z)) <= 5.8001 && geom.Box{}.Grow(2).Closest(p).Sub(p).Len() > 0.199
		}},
		"upstairs": {
			people("{in: {box: [9, 1, 9], at: [0, 3, 0]}, count: 80}") + "terrain: [{plane: [8, 8]}, {plane: [8, 8], at: [0, 3, 0]}]",
			80, func(p geom.Vec3) bool { return p.Y == 3 },
		},
		"on the endless plane": {people("{count: 200}"), 200, func(p geom.Vec3) bool { return p.Len() < 16 }},
		"of mixed sizes": {
			"agents: {people: {spawn: {in: {cylinder: [12, 2]}, count: 300}, radius: 'index < 3 ? 3 : random(0.05, 0.3)'}}",
			300, func(p geom.Vec3) bool { return p.Len() <= 12 },
		},
	} {
		all := scenetest.Load(t, c.scene).Run(0)
		if len(all) != c.count {
			t.Errorf("%s: there are %d, want %d", name, len(all), c.count)
		}
		for i, e := range all {
			overlaps := func(o worlds.Entity) bool { return o.Position.Sub(e.Position).Len() < o.Radius+e.Radius }
			if !c.inside(e.Position) || slices.ContainsFunc(all[:i], overlaps) {
				t.Fatalf("%s: the one at %v is outside or on another", name, e.Position)
			}
		}
	}
}

func TestRates(t *testing.T) {
	for scene, want := range map[string][]int{ // after each second
		people("{rate: 2.5}"):                      {2, 5, 7, 10},
		people("{rate: 2.5}") + "tick_rate: 7":     {2, 5, 7, 10},
		people("{rate: 3, count: 7}"):              {3, 6, 7, 7},
		people("{rate: 100, points: [[0, 0, 0]]}"): {100, 200},
		people("{rate: 1}") + "timeline: [{time: 2s, configure: {agents.people.spawn.rate: 4}}]":  {1, 2, 6, 10},
		people("{rate: 1}") + "timeline: [{time: 2s, configure: {agents.people.enabled: false}}]": {1, 2, 2, 2},
	} {
		w := scenetest.Load(t, scene)
		var got []int
		for range want {
			got = append(got, len(w.Run(int(w.TickRate()))))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\nhas %v, want %v", scene, got, want)
		}
	}
}

func TestThoseWithNoRoomWaitForIt(t *testing.T) {
	w := scenetest.Load(t, `
		agents: {people: {steer: [{velocity: '[time > 3 ? 1.3 : 0, 0, 0]'}]}}
		timeline: [{time: 1s, spawn: {group: people, in: {box: [1, 2, 1]}, count: 20}}]`)
	if early, late := len(w.Run(3*second)), len(w.Run(30*second)); early < 4 || early > 12 || late != 20 {
		t.Errorf("there are %d while they stand, and %d once they walk off", early, late)
	}
}

func TestColumnsBecomeVariables(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {north: {sphere: 1}, south: {sphere: 1}}
		agents: {people: {spawn: {points: people.csv}, radius: size / 10, vars: {size: 9}}}`,
		"people.csv", "X;Z;Size;goal.x;goal.y;goal.z;exit;team\r\n1,5;2;3;4;5;6;north;red\r\n7;8;2,5;0;0;-1;south;blue\r\n")
	for expression, want := range map[string]string{
		"x": "1.5 7", "radius": "0.3 0.25", "goal.z": "6 -1", "exit": "north south", "team": "red blue",
	} {
		if got := strings.Join(w.Texts(expression), " "); got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}

func TestRotateTurnsThem(t *testing.T) {
	all := scenetest.Load(t, people("{formation: [2, 1], rotate: 90 * index}")).Run(0)
	for i, want := range []geom.Vec3{{Z: 1}, {X: 1}} {
		if got := all[i].Orientation.Forward(); got.Sub(want).Len() > 1e-9 {
			t.Errorf("agent %d faces %v, want %v", i, got, want)
		}
	}
}

func TestAnotherGroupRerollsNobody(t *testing.T) {
	const group = "  people: {spawn: {in: {box: [9, 2, 9]}, count: 30}}\n"
	without := positions(scenetest.Load(t, "agents:\n"+group).Run(0))
	with := positions(scenetest.Load(t, "agents:\n  dogs: {spawn: {at: [50, 0, 0], count: 5}}\n"+group).Run(0))
	if !slices.Equal(with[5:], without) {
		t.Errorf("they move from %v to %v", without, with[5:])
	}
}

func TestBadSpawnsAreRefused(t *testing.T) {
	for scene, want := range map[string]string{
		people("{in: {box: [2, 2, 2]}, count: 500}"):                 "do not fit",
		people("{in: {box: [2, 1, 2], at: [0, 9, 0]}}"):              "no free, walkable ground",
		people("{points: [[9, 0, 0]]}") + "terrain: {plane: [4, 4]}": "no walkable ground at [9, 0, 0]",
		people("{count: 1.5}"):                                       "whole number",
		people("{count: 1e9}"):                                       "limit",
		people("{points: [1, 2, 3]}"):                                "list of points",
		people("{points: [[0, 0, 0]], formation: [2, 2]}"):           "give one",
		people("{count: 3, spacing: 2}"):                             "formation",
		people("{points: nobody.csv}"):                               "cannot read nobody.csv",
	} {
		if got := scenetest.Refusal(t, scene); !strings.Contains(got, want) || !strings.HasPrefix(got, "scene.yaml:1") {
			t.Errorf("%s\nis refused with %s", scene, got)
		}
	}
}
