package worlds_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/export"
	"github.com/jostle/jostle/worlds/record"
)

var mixes = flag.Uint64("mixes", 10, "how many random scenes to try")

func TestMixedScenes(t *testing.T) {
	for seed := range *mixes {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			a := newAuthor(seed)
			defer func() {
				if fault := recover(); fault != nil {
					t.Errorf("panic: %v\n%s", fault, debug.Stack())
				}
				if t.Failed() {
					t.Log("the scene was:\n" + a.String())
				}
			}()
			recording, last := runMixed(t, a, seed%2 == 1)
			replayToEnd(t, recording)
			playAndExport(t, recording, last, formatsFor(seed))
		})
	}
}

// runMixed records a scene, while a twin on other threads repeats each stretch from a snapshot. A host may meddle.
func runMixed(t *testing.T, a *author, meddles bool) (*record.Recording, *worlds.Frame) {
	files := worlds.FS(scenetest.Files(a.String()))
	w := scenetest.Open(t, "scene.yaml", files, worlds.Threads(1))
	twin := scenetest.Open(t, "scene.yaml", files, worlds.Threads(3))
	var file bytes.Buffer
	recorder, host := record.New(&file), meddler{a, w}
	succeed(t, w.Watch(recorder))
	for w.Tick() < 20 {
		before := w.Snapshot(nil)
		succeed(t, twin.Restore(before))
		if meddles {
			host.pry()
			for _, command := range host.commands() {
				succeed(t, w.Queue(command), twin.Queue(command))
			}
		}
		w.Run(2)
		checkSane(t, w.Frame(), a.origin)
		if twin.Run(2); twin.Hash() != w.Hash() {
			t.Fatalf("by tick %d, a restored world has gone differently%s", w.Tick(), firstDifference(w.Frame(), twin.Frame()))
		}
		twin.Run(1) // so that what it keeps outside snapshots is not what the other had
	}
	succeed(t, recorder.Close())
	recording, err := record.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	succeed(t, err)
	return recording, w.Frame()
}

func firstDifference(a, b *worlds.Frame) string {
	for i := range min(len(a.Entities), len(b.Entities)) {
		if e, f := &a.Entities[i], &b.Entities[i]; e.Position != f.Position || e.Velocity != f.Velocity || e.Orientation != f.Orientation {
			return fmt.Sprintf(": id %d of %s is at %v, and in the other at %v", e.ID, a.Groups[e.Group].Name, e.Position, f.Position)
		}
	}
	return ""
}

func checkSane(t *testing.T, frame *worlds.Frame, origin geom.Vec3) {
	// Nothing in these scenes is driven a tenth as far.
	const furthest = 500
	var poser worlds.Poser
	for _, e := range frame.Entities {
		at := e.Position.Sub(origin)
		fail := func(what string) {
			t.Fatalf("at tick %d, id %d of %s %s: at %v, velocity %v", frame.Tick, e.ID, frame.Groups[e.Group].Name, what, at, e.Velocity)
		}
		if !at.Finite() || !e.Velocity.Finite() || !e.Orientation.Forward().Finite() || !e.Normal.Finite() {
			fail("is not finite")
		}
		if at.Len() > furthest {
			fail("has been flung away")
		}
		if e.Character == nil {
			continue
		}
		if frame.Act(&e).Ragdoll == nil && (max(math.Abs(at.X), math.Abs(at.Z)) > terrainReach || math.Abs(at.Y) > 0.21) {
			fail("has left the terrain")
		}
		for _, bone := range frame.Pose(&e, &poser) {
			if !bone.At.Finite() {
				fail("has a bone that is not finite")
			}
		}
	}
}

// replayToEnd simulates a recording again, which verifies each tick's hash.
func replayToEnd(t *testing.T, recording *record.Recording) {
	replay, err := recording.Replay(worlds.Threads(2))
	succeed(t, err)
	defer replay.World.Close()
	for range recording.Frames() - 1 {
		succeed(t, replay.Step())
	}
}

// formatsFor returns those that a scene is exported in. Animations take as long as all else, and pictures longer.
func formatsFor(seed uint64) []string {
	return slices.DeleteFunc(export.Extensions(), func(extension string) bool {
		picture := strings.HasSuffix(extension, ".png") || extension == ".gif"
		return picture && seed%100 != 0 || (extension == ".glb" || extension == ".usda") && seed%4 != 0
	})
}

// playAndExport writes a recording's track in some formats, and compares its end with the world's.
func playAndExport(t *testing.T, recording *record.Recording, want *worlds.Frame, formats []string) {
	player, err := recording.Play()
	succeed(t, err)
	var outputs []*export.Output
	for _, extension := range formats {
		output, err := export.New(extension, io.Discard, player, export.Options{Every: 10})
		succeed(t, err)
		outputs = append(outputs, output)
	}
	for frame := range recording.Frames() {
		succeed(t, player.Goto(frame))
		for _, output := range outputs {
			succeed(t, output.Add())
		}
	}
	for _, output := range outputs {
		succeed(t, output.Close())
	}
	got := player.Frame().Entities
	if len(got) != len(want.Entities) {
		t.Fatalf("the track ends with %d entities, and the world with %d", len(got), len(want.Entities))
	}
	for i, e := range want.Entities {
		if g := got[i]; g.ID != e.ID || g.Group != e.Group || g.State != e.State || g.Position.Sub(e.Position).Len() > 0.002 {
			t.Fatalf("the track ends with %+v, and the world with %+v", g, e)
		}
	}
}
