package propel_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func TestLargeBodiesScatterAboveAnOpenShape(t *testing.T) {
	w := scenetest.Load(t, "bodies: {boulders: {shape: {sphere: 3}, spawn: {in: {plane: [60, 60]}, count: 5}}}")
	for _, y := range w.Numbers("y") {
		if y < 3 || y > 4.5 {
			t.Errorf("one is %g above the plane", y)
		}
	}
}

func TestBodiesAreNotScatteredInsideAnObstacle(t *testing.T) {
	w := scenetest.Load(t, `
		obstacles: [{sphere: 2, cells: [24, 12]}]
		bodies: {grit: {shape: {sphere: 0.1}, spawn: {in: {box: [5, 5, 5]}, count: 60}}}`)
	for _, e := range w.Run(0) {
		if e.Position.Len() < 2 {
			t.Errorf("one is at %v", e.Position)
		}
	}
}

func TestARestoredWorldScattersRoundAKeyedObstacleWhereItIs(t *testing.T) {
	const scene = `
		obstacles: [{box: [4, 4, 4], at: [-9, 0, 0], keys: [{time: 0s}, {time: 0.1s, move: [9, 0, 0]}]}]
		bodies: {grit: {shape: {sphere: 0.4}, spawn: {count: 0}}}
		timeline: [{time: 0.2s, spawn: {group: grit, in: {box: [6, 6, 6]}, count: 20}}]`
	w, twin := scenetest.Load(t, scene), scenetest.Load(t, scene)
	w.Run(6)
	if err := twin.Restore(w.Snapshot(nil)); err != nil {
		t.Fatal(err)
	}
	if made := len(w.Run(1)); made != 20 || len(twin.Run(1)) != made || w.Hash() != twin.Hash() {
		t.Errorf("after making %d, the hashes are %x and %x", made, w.Hash(), twin.Hash())
	}
}

func TestABodyThatJoinsTakesThatGroupsFormAndMotion(t *testing.T) {
	for _, c := range []struct {
		keys string
		end  geom.Vec3
	}{
		{"density: 5", geom.Vec3{X: 2}},
		{"motion: static", geom.Vec3{X: 1}},
		{"keys: [{time: 0s}, {time: 2s, move: [0, 6, 0], turn: [0, 90, 0]}]", geom.Vec3{X: 1, Y: 3}},
	} {
		w := scenetest.Load(t, `
			gravity: [0, 0, 0]
			bodies:
			  crates:
			    shape: {box: [1, 1, 1]}
			    velocity: [1, 0, 0]
			    behaviour: {states: {a: , b: }, transitions: [{from: a, to: b, when: x > 0.99, do: [join: planks]}]}
			  planks: {shape: {box: [2, 0.5, 0.5], at: [9, 9, 9]}, spawn: {count: 0}, `+c.keys+"}")
		e := w.Run(60)[0]
		if volume := w.Numbers("volume")[0]; e.Group != 1 || e.Position.Sub(c.end).Len() > 1e-4 || math.Abs(volume-0.5) > 1e-9 {
			t.Errorf("with %s it ends in group %d at %v with the volume %g", c.keys, e.Group, e.Position, volume)
		}
	}
}
