package worlds_test

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// thoroughfare has agents that come, change state, join another group and go, and a gate that shuts.
const thoroughfare = `
	shapes: {gate: {box: [0.3, 3, 3], at: [1, 0, 0], enabled: false}}
	terrain: {plane: [20, 8]}
	obstacles: [gate]
	agents:
	  comers:
	    spawn: {in: {box: [2, 2, 8], at: [-3, 0, 0]}, rate: 12}
	    radius: 0.15..0.3
	    behaviour:
	      states: {wait: {}, go: {steer: [{seek: [9, 0, 0]}]}, turn: {enter: [{join: goers}]}}
	      transitions: [{from: wait, to: go, after: 0s..0.5s}, {from: go, to: turn, when: x > 0}]
	  goers:
	    behaviour:
	      states: {roam: {steer: [{wander: {}}]}, gone: {enter: [despawn]}}
	      transitions: [{from: roam, to: gone, after: 1s..2s}]
	timeline:
	  - {time: 4s, configure: {shapes.gate.enabled: true}}
	  - {time: 3s, over: 3s, configure: {agents.comers.preferred_speed: 2}}`

func TestAFreshWorldGoesOnFromASnapshotOfAnyTick(t *testing.T) {
	w := scenetest.Load(t, thoroughfare)
	var snapshots [][]byte
	var hashes []uint64
	for range 240 {
		snapshots, hashes = append(snapshots, w.Snapshot(nil)), append(hashes, w.Hash())
		w.Run(1)
	}
	for tick := 0; tick < 200; tick += 9 {
		fresh := scenetest.Load(t, thoroughfare)
		if err := fresh.Restore(snapshots[tick]); err != nil {
			t.Fatal(err)
		}
		if fresh.Tick() != int64(tick) || !bytes.Equal(fresh.Snapshot(nil), snapshots[tick]) {
			t.Fatalf("restored to tick %d, it is at tick %d or saves differently", tick, fresh.Tick())
		}
		fresh.Run(40)
		if fresh.Hash() != hashes[tick+40] {
			t.Errorf("restored to tick %d, it goes differently", tick)
		}
	}
}

func TestThreadsNeverChangeAResult(t *testing.T) {
	var hashes []uint64
	for _, threads := range []int{1, 2, 5} {
		w := scenetest.Open(t, "plaza", worlds.Threads(threads), worlds.Set("tick_rate", "10"))
		w.Run(70)
		hashes = append(hashes, w.Hash())
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Errorf("the hashes are %x", hashes)
	}
}

func TestSnapshotAppendsToItsBuffer(t *testing.T) {
	w := scenetest.Load(t, thoroughfare)
	w.Run(30)
	if got := w.Snapshot([]byte("mine")); string(got) != "mine"+string(w.Snapshot(nil)) {
		t.Error("the snapshot depends on what was in the buffer")
	}
}

func TestARefusedSnapshotChangesNothing(t *testing.T) {
	w := scenetest.Load(t, thoroughfare)
	w.Run(30)
	good := w.Snapshot(nil)
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	reseeded := scenetest.Open(t, "scene.yaml", worlds.FS(scenetest.Files(thoroughfare)), worlds.Seed(9))
	w.Run(30)
	before := w.Hash()
	for want, snapshot := range map[string][]byte{
		"not a snapshot": nil, "cut short": good[:len(good)-1], "damaged": flipped, "other settings": reseeded.Snapshot(nil),
	} {
		err := w.Restore(snapshot)
		if err == nil || !strings.Contains(err.Error(), want) || w.Hash() != before {
			t.Errorf("the error is %v, want %q and no change", err, want)
		}
	}
}

func TestAFailedWorldStaysStoppedUntilARestore(t *testing.T) {
	w := scenetest.Load(t, "agents: {one: {spawn: {count: 1}, steer: [{velocity: '[sqrt(0.05 - time), 0, 0]'}]}}")
	start := w.Snapshot(nil)
	w.Run(2)
	failure := w.Step()
	if failure == nil || !strings.Contains(failure.Error(), "for id 0 of one, in tick 3") {
		t.Fatalf("the error is %v", failure)
	}
	if !errors.Is(w.Step(), failure) || !errors.Is(w.Send("help"), failure) || w.Tick() != 2 {
		t.Error("it went on after the failure")
	}
	if err := errors.Join(w.Restore(start), w.Step()); err != nil {
		t.Errorf("after a restore: %v", err)
	}
}

func TestEventsMirrorTheEntities(t *testing.T) {
	w := scenetest.Load(t, thoroughfare)
	groups, seen := map[uint64]string{}, map[worlds.EventKind]bool{}
	for range 240 {
		all := w.Run(1)
		for e := range w.Events() {
			seen[e.Kind] = true
			switch e.Kind {
			case worlds.Spawned, worlds.Joined:
				groups[e.ID] = e.Group
			case worlds.Despawned:
				delete(groups, e.ID)
			case worlds.Transitioned:
				if e.To == "turn" && (e.From != "go" || e.Cause != "when x > 0" || e.Group != "comers") {
					t.Fatalf("the event is %+v", e)
				}
			}
		}
		unmirrored := func(e worlds.Entity) bool { return groups[e.ID] != w.Frame().Groups[e.Group].Name }
		if len(groups) != len(all) || slices.ContainsFunc(all, unmirrored) {
			t.Fatalf("in tick %d the mirror is %v", w.Tick(), groups)
		}
	}
	if len(seen) != 4 {
		t.Errorf("the kinds seen are %v", seen)
	}
	if err := w.Restore(w.Snapshot(nil)); err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(w.Events()); !slices.Equal(got, []worlds.Event{{Kind: worlds.Restored}}) {
		t.Errorf("after a restore the events are %v", got)
	}
}

type observerFunc func(*worlds.World) error

func (f observerFunc) Observe(w *worlds.World) error { return f(w) }

func TestAnObserverSeesEachStateAndItsErrorDoesNotStopTheWorld(t *testing.T) {
	w, full := scenetest.Load(t, thoroughfare), errors.New("full")
	start := w.Snapshot(nil)
	var ticks []int64
	watching := w.Watch(observerFunc(func(w *worlds.World) error {
		ticks = append(ticks, w.Tick())
		if w.Tick() == 1 {
			return full
		}
		return nil
	}))
	if err := w.Step(); !errors.Is(err, full) {
		t.Errorf("the observer's error came back as %v", err)
	}
	if err := errors.Join(watching, w.Step(), w.Restore(start)); err != nil || !slices.Equal(ticks, []int64{0, 1, 2, 0}) {
		t.Errorf("it saw ticks %v, with error %v", ticks, err)
	}
}

// workers counts the goroutines of every pool, once those that are ending have had their turns.
func workers() (count int) {
	stacks := make([]byte, 1<<20)
	for range 100 {
		runtime.Gosched()
	}
	return bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("parallel.(*Pool).serve"))
}

func TestCloseEndsTheGoroutinesAndLeavesTheWorldReadable(t *testing.T) {
	before := workers()
	w := scenetest.Open(t, "plaza", worlds.Threads(6))
	w.Run(2)
	hash, saved, running := w.Hash(), w.Snapshot(nil), workers()
	w.Close()
	w.Close()
	if _, err := worlds.Load("plaza", worlds.Threads(6), worlds.Set("agents.people.radius", "0")); err == nil {
		t.Error("a radius of 0 was not refused")
	}
	if after := workers(); running <= before || after > before {
		t.Errorf("there were %d workers, then %d, and now %d", before, running, after)
	}
	for _, err := range []error{w.Step(), w.Send("alarm"), w.Restore(saved)} {
		if !errors.Is(err, worlds.ErrClosed) {
			t.Errorf("using it gives %v", err)
		}
	}
	if w.Hash() != hash || len(w.Frame().Entities) != 2000 {
		t.Error("it can no longer be read")
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w := scenetest.Open(t, "plaza", worlds.Threads(2))
	w.Run(60)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 60 {
		if err := w.Step(); err != nil {
			t.Fatal(err)
		}
	}
	runtime.ReadMemStats(&after)
	// Buffers still grow now and then, to a size that they keep.
	if count := after.Mallocs - before.Mallocs; count >= 30 {
		t.Errorf("%d allocations in 60 ticks", count)
	}
}
