package worlds_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const strollers = `agents: {people: {spawn: {points: a.csv}, steer: [wander]}}`

func TestASaveOpensAfterItsGameHasGrown(t *testing.T) {
	type kit struct{ Coins int32 }
	type laterKit struct{ Keys, Coins int64 }
	files := worlds.FS(scenetest.Files(strollers, "a.csv", "x,z\n0,0\n3,0\n"))
	first := scenetest.Open(t, "scene.yaml", files, worlds.Extend("game", func(h *worlds.Host) error {
		store, _ := h.Entities()
		kits, shield := ecs.Register[kit](store, "kit"), ecs.Register[bool](store, "shield")
		h.Give("people", kits.ID(), shield.ID())
		h.AddSystem(worlds.AfterPhysics, func(w *worlds.World) error {
			kits.Get(store, w.First("people")).Coins++
			return shield.Remove(store, w.First("people"))
		})
		return nil
	}))
	first.Run(5)

	var kits ecs.Component[laterKit]
	var shield, hunger ecs.Component[bool]
	later := scenetest.Open(t, "scene.yaml", files, worlds.Extend("game", func(h *worlds.Host) error {
		store, _ := h.Entities()
		hunger, shield, kits = ecs.Register[bool](store, "hunger"), ecs.Register[bool](store, "shield"), ecs.Register[laterKit](store, "kit")
		ecs.NewResource[int32](store, "score")
		h.Give("people", hunger.ID(), kits.ID(), shield.ID())
		return nil
	}))
	succeed(t, later.Restore(first.Snapshot(nil)))
	store, _ := later.Entities()
	if e := later.First("people"); *kits.Get(store, e) != (laterKit{Coins: 5}) || hunger.Get(store, e) == nil || shield.Get(store, e) != nil {
		t.Errorf("it has the kit %v, the hunger %v and the shield %v", *kits.Get(store, e), hunger.Get(store, e), shield.Get(store, e))
	}
	want := first.Run(9)
	for i, e := range later.Run(9) {
		if e.Position != want[i].Position {
			t.Errorf("id %d went on to %v, want %v", e.ID, e.Position, want[i].Position)
		}
	}
}

func TestASnapshotIsOfItsFilesWhereverTheyLie(t *testing.T) {
	files := scenetest.Files(strollers, "a.csv", "x,z\n0,0\n")
	saved := scenetest.Open(t, "scene.yaml", worlds.FS(files)).Snapshot(nil)
	moved := fstest.MapFS{"far/away.yaml": files["scene.yaml"], "far/a.csv": files["a.csv"]}
	succeed(t, scenetest.Open(t, "far/away.yaml", worlds.FS(moved)).Restore(saved))
	for want, other := range map[string]scenetest.World{
		"a file that the scene names has changed": scenetest.Load(t, strollers, "a.csv", "x,z\n1,0\n"),
		"another scene":  scenetest.Load(t, "seed: 2\n"+strollers, "a.csv", "x,z\n0,0\n"),
		"other settings": scenetest.Open(t, "scene.yaml", worlds.FS(files), worlds.Seed(2)),
	} {
		if err := other.Restore(saved); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
