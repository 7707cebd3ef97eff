package worlds_test

import (
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestNavigationSeesKeyedObstaclesAlikeInAFreshWorld(t *testing.T) {
	const scene = `
		terrain: {plane: [20, 20]}
		obstacles: [{box: [1, 2, 4], at: [0, 1, 6], keys: [{time: 0s}, {time: 0.1s, move: [0, 0, -6]}]}]
		agents: {it: {spawn: {points: [[-5, 0, 0]]}, steer: [{navigate: [5, 0, 0]}]}}`
	w, fresh := scenetest.Load(t, scene), scenetest.Load(t, scene)
	w.Run(16) // the next tick is one in which navigation looks for barricades
	if err := fresh.Restore(w.Snapshot(nil)); err != nil {
		t.Fatal(err)
	}
	w.Run(1)
	if fresh.Run(1); fresh.Hash() != w.Hash() {
		t.Error("the restored world has gone another way")
	}
}
