package worlds_test

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

const (
	editedScene = `
		shapes: {door: {box: [1, 2, 1], at: [8, 0, 0]}}
		terrain: {plane: [30, 30]}
		agents:
		  people: {spawn: {formation: [3, 1]}, preferred_speed: 1, behaviour: a.fsm.yaml}
		  others: {spawn: {at: [0, 0, 9], rate: 3}}`
	firstText = `
		vars: {kept: 1, lost: 2, retyped: 3}
		states:
		  idle: {preferred_speed: 5, enter: [{set: {kept: 10 + index}}]}
		  walk: {steer: [{navigate: door}], clip: walk}
		  doomed: {}
		transitions:
		  - {from: idle, to: walk, when: index == 1}
		  - {from: idle, to: doomed, when: index == 2}`
	secondText = `
		vars: {added: 7 + index, retyped: [1, 2, 3], kept: 0, far: {sphere: 1, at: [-8, 0, 0]}}
		states:
		  fresh: {enter: [{set: {added: -1}}, {spawn: {group: others, at: [0, 0, -9], rate: 1}}]}
		  outer: {states: {walk: {steer: [{navigate: [door, {sphere: 1, at: [0, 0, 12]}]}], clip: run}, idle: {}}}
		transitions:
		  - {from: outer, to: fresh, after: 2s}`
)

func reload(t *testing.T, w scenetest.World, text string) {
	t.Helper()
	if err := w.Reload("a.fsm.yaml", scenetest.Files(text)["scene.yaml"].Data); err != nil {
		t.Fatal(err)
	}
}

func TestAReloadMatchesStatesAndVariablesByName(t *testing.T) {
	w := scenetest.Load(t, editedScene, "a.fsm.yaml", firstText)
	handle := w.Run(30)[1].Handle
	reload(t, w, secondText)
	if w.Run(1)[1].Handle != handle || slices.Collect(w.Events())[0].Kind != worlds.Reloaded {
		t.Errorf("the handle has changed, or the events are %v", slices.Collect(w.Events()))
	}
	for expression, want := range map[string]string{
		"state": "idle walk fresh", "kept": "10 11 12", "added": "7 8 -1", "retyped.z": "3 3 3", "preferred_speed": "1 1 1", "clip": "idle run idle",
	} {
		if got := strings.Join(w.Texts(expression)[:3], " "); got != want {
			t.Errorf("%s is %s, not %s", expression, got, want)
		}
	}
	// The time in a state counts toward one that is newly round it, and the scene's own spawning goes on.
	w.Run(30)
	if got := w.Texts("state")[:3]; !slices.Equal(got, []string{"fresh", "fresh", "fresh"}) || w.Groups()[1].Count != 7 {
		t.Errorf("a second later the states are %v, and there are %d others", got, w.Groups()[1].Count)
	}
}

func TestABadReloadChangesNothing(t *testing.T) {
	w, twin := scenetest.Load(t, editedScene, "a.fsm.yaml", firstText), scenetest.Load(t, editedScene, "a.fsm.yaml", firstText)
	if err := w.Reload("a.fsm.yaml", []byte("states:\n  idle: {preferred_sped: 1}")); err == nil || !strings.HasPrefix(err.Error(), "a.fsm.yaml:2:") {
		t.Errorf("a slip gives %v", err)
	}
	if err := w.Reload("scene.yaml", nil); !errors.Is(err, worlds.ErrNotBehaviour) {
		t.Errorf("the scene gives %v", err)
	}
	if err := w.Queue([]byte(`{"reload": {"scene.yaml": ""}}`)); !errors.Is(err, worlds.ErrNotBehaviour) {
		t.Errorf("a command for the scene gives %v", err)
	}
	w.Run(5)
	if twin.Run(5); w.Hash() != twin.Hash() {
		t.Error("the world has changed")
	}
}

func TestReloadingTheSameBehaviourChangesNoResult(t *testing.T) {
	for name, ticks := range map[string]int{"plaza": 155, "zombies": 70, "garden": 20} {
		w, twin := scenetest.Open(t, name), scenetest.Open(t, name)
		w.Run(ticks)
		for file, text := range w.Source().Files {
			if err := w.Reload(file, append([]byte("# A comment.\n"), text...)); (err == nil) != strings.Contains(file, ".fsm.") {
				t.Fatalf("%s: %v", file, err)
			}
		}
		w.Run(20)
		if twin.Run(ticks + 20); w.Hash() != twin.Hash() {
			t.Errorf("%s has gone another way", name)
		}
	}
}

// The scenes of the physics have no behaviour files, so each is given a bystander that has one.
func TestAReloadLeavesEveryOtherSystemAsItWas(t *testing.T) {
	for _, name := range []string{"sand", "wall", "tear"} {
		source := scenetest.Open(t, name).Source()
		file := path.Dir(source.Scene) + "/a.fsm.yaml"
		source.Files[file], source.Set = []byte("states: {a: {}}"), []string{"agents.bystander={behaviour: '" + file + "'}"}
		var hashes []uint64
		for _, reloads := range []bool{false, true} {
			w, err := source.Load()
			for tick := 0; tick < 16 && err == nil; tick++ {
				if err = w.Step(); tick == 12 && reloads {
					err = errors.Join(err, w.Reload(file, []byte("states: {b: {}, a: {}}")))
				}
			}
			if err != nil {
				t.Fatal(err)
			}
			hashes = append(hashes, w.Hash())
			w.Close()
		}
		if hashes[0] != hashes[1] {
			t.Errorf("%s has gone another way", name)
		}
	}
}

func TestSnapshotsAndRecordingsAreExactAcrossReloads(t *testing.T) {
	w := scenetest.Load(t, editedScene, "a.fsm.yaml", firstText)
	var file bytes.Buffer
	recorder := record.New(&file)
	if err := w.Watch(recorder); err != nil {
		t.Fatal(err)
	}
	var snapshots [][]byte
	var hashes []uint64
	for _, text := range []string{secondText, firstText, secondText} {
		snapshots = append(snapshots, w.Snapshot(nil))
		w.Run(100)
		hashes = append(hashes, w.Hash())
		reload(t, w, text)
		w.Run(1)
	}
	other := scenetest.Load(t, editedScene, "a.fsm.yaml", firstText)
	for _, i := range []int{1, 0, 2, 1} {
		if err := other.Restore(snapshots[i]); err != nil {
			t.Fatal(err)
		}
		if other.Run(100); other.Hash() != hashes[i] {
			t.Errorf("snapshot %d goes another way", i)
		}
	}
	damaged := bytes.Clone(snapshots[1])
	if damaged[60]++; other.Restore(damaged) == nil {
		t.Error("damage to a snapshot's behaviour is not noticed")
	}

	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	recording, err := record.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	replay, err := recording.Replay()
	if err != nil {
		t.Fatal(err)
	}
	defer replay.World.Close()
	player, _ := recording.Play()
	for _, frame := range []int64{303, 255, 50, 150} {
		if err := errors.Join(replay.Goto(frame), player.Goto(frame)); err != nil {
			t.Fatal(err)
		}
		if played, replayed := player.Groups()[0].States, replay.World.Groups()[0].States; !slices.Equal(played, replayed) {
			t.Errorf("at frame %d the track has %v, and the replay %v", frame, played, replayed)
		}
	}
}
