package worlds_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestTheSiegeTellsItsStory(t *testing.T) {
	w := scenetest.Open(t, "siege")
	groups, second := w.Groups(), int(w.TickRate())
	if warnings := w.Warnings(); warnings != nil {
		t.Error(warnings)
	}
	inState := func(state string) []worlds.Entity {
		return slices.DeleteFunc(slices.Clone(w.Frame().Entities), func(e worlds.Entity) bool {
			return e.Character == nil || groups[e.Group].States[e.State].Name != state
		})
	}
	happened := map[string]int{}
	run := func(ticks int) {
		for range ticks {
			w.Run(1)
			for e := range w.Events(worlds.Activated, worlds.Broke, worlds.Transitioned) {
				happened[e.Group+" "+cmp.Or(e.To, e.Kind.String())]++
			}
		}
	}

	run(second / 2)
	if way := reader[bool](t, w, "reachable(safety)").Of(inState("wait")[0].Handle); way || len(happened) > 0 {
		t.Fatalf("before the boulder comes, a way out is %v, and this has happened: %v", way, happened)
	}

	run(5 * second / 2)
	for what, least := range map[string]int{
		"wall activated": 100, "seam broke": 5, "people fallen": 5, "people flee": 40, "ghosts fret": 4, "shot roll": 5,
	} {
		if happened[what] < least {
			t.Errorf("by 3 s, %q has happened %d times, and not %d", what, happened[what], least)
		}
	}

	frame, sand := w.Frame(), new(worlds.Skin)
	pit := slices.IndexFunc(frame.Entities, func(e worlds.Entity) bool { return e.Look == worlds.LookSand })
	if !frame.Skin(&frame.Entities[pit], sand) || slices.Max(sand.Depths) < 0.15 {
		t.Error("the shot has left no grooves")
	}

	through := map[uint64]bool{}
	for len(through) < 20 && w.Tick() < w.Duration() {
		run(1)
		for _, e := range inState("flee") {
			if e.Position.Z < -0.5 && !through[e.ID] {
				if through[e.ID] = true; math.Abs(e.Position.X) > 4.5 {
					t.Errorf("somebody is past the wall at %v, which is not the breach", e.Position)
				}
			}
		}
	}
	if len(through) < 20 {
		t.Errorf("only %d have fled through the breach", len(through))
	}
	fallen := inState("fallen")
	if low := slices.DeleteFunc(slices.Clone(fallen), func(e worlds.Entity) bool { return e.Position.Y > 0.6 }); 2*len(low) < len(fallen) {
		t.Errorf("of %d who have fallen, %d are lying down", len(fallen), len(low))
	}
}

// BenchmarkSiege gives the time of a tick, over the whole scene. Real time is 33 ms.
func BenchmarkSiege(b *testing.B) {
	w := scenetest.Open(b, "siege")
	start := w.Snapshot(nil)
	for b.Loop() {
		if err := w.Restore(start); err != nil {
			b.Fatal(err)
		}
		w.Run(int(w.Duration()))
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(int64(b.N)*w.Duration()), "ms/tick")
}
