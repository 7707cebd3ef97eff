package worlds_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func TestKeysScaleABodyAndItLiftsWhatLiesOnIt(t *testing.T) {
	const scene = `
		bodies:
		  jack: {shape: {%s}, density: 1, keys: [{time: 0s}, {time: 1s, scale: 2}]}
		  load: {shape: {box: [1.9, 0.2, 1.9], at: [5, 1.1, 0]}}`
	for _, form := range []string{
		"box: [2, 2, 2], at: [5, 0, 0]",
		"hull: [[4, -1, -1], [6, -1, -1], [4, 1, -1], [6, 1, -1], [4, -1, 1], [6, -1, 1], [4, 1, 1], [6, 1, 1]]",
	} {
		w := scenetest.Load(t, fmt.Sprintf(scene, form))
		saved := w.Snapshot(nil)
		jack := w.Run(15)[0]
		if jack.Position.Sub(geom.Vec3{X: 5}).Len() > 1e-9 || math.Abs(jack.Scale()-1.5) > 1e-9 {
			t.Errorf("%s: it is at %v, and %g times its size", form, jack.Position, jack.Scale())
		}
		allAre(t, "its mass", readOf(t, w, "jack", "mass"), 27, 1e-9)
		allAre(t, "its radius", readOf(t, w, "jack", "radius"), 1.5*math.Sqrt(3), 1e-9)
		allAre(t, "the load's height", readOf(t, w, "load", "y"), 1.6, 0.01)
		allAre(t, "the load's speed", readOf(t, w, "load", "vy"), 1, 0.02)
		hash := w.Hash()
		succeed(t, w.Restore(saved))
		if w.Run(15); w.Hash() != hash {
			t.Errorf("%s: it differs after a restore", form)
		}
	}
}

func TestAGrowingBodyPushesClothAndAgents(t *testing.T) {
	w := scenetest.Load(t, `
		obstacles: [ball]
		bodies: {ball: {shape: {sphere: 0.5, at: [0, 0.8, 0]}, keys: [{time: 0s}, {time: 0.5s, scale: 3}]}}
		soft: {cap: {type: cloth, shape: {plane: [0.2, 0.2], cells: 2, at: [0, 1.32, 0]}, thickness: 0.02, velocity_damping: 20}}
		agents: {man: {spawn: {points: [[1, 0, 0]]}}}`)
	w.Run(30)
	allAre(t, "the cloth from the centre", readOf(t, w, "cap", "distance([0, 0.8, 0])"), 1.52, 0.01)
	allAre(t, "the agent", readOf(t, w, "man", "x > 1.68"), 1, 0)
}
