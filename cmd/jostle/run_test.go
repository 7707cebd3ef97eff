package main

import (
	"context"
	"encoding/json"
	"errors"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

func TestSummary(t *testing.T) {
	inScratchFolder(t)
	s := summaryOf(t, "run walk.yaml")
	people, statues := s.Groups["people"], s.Groups["statues"]
	if s.Ticks != 30 || len(s.Hash) != 16 || people.Count != 2 || people.States["walk"] != 2 || len(people.States) != 2 || statues.Count != 1 {
		t.Errorf("the summary is %+v", s)
	}
	stdout, stderr := exits(t, 0, "run walk.yaml -o a.csv")
	if !strings.HasSuffix(stdout, s.Hash+"\npeople: 2 (walk 2)\nstatues: 1\nwrote a.csv\n") || stderr != "" {
		t.Errorf("it says %q and %q", stdout, stderr)
	}
}

func TestTheSummaryHasThePromisedKeys(t *testing.T) {
	inScratchFolder(t)
	stdout, _ := exits(t, 0, "run walk.yaml --json")
	var s map[string]any
	if err := json.Unmarshal([]byte(stdout), &s); err != nil {
		t.Fatal(err)
	}
	keys := func(object any) string { return strings.Join(slices.Sorted(maps.Keys(object.(map[string]any))), " ") }
	got := keys(s) + "; " + keys(s["tick_ms"]) + "; " + keys(s["groups"].(map[string]any)["people"])
	if got != "groups hash measures tick_ms ticks; mean p50 p99; count states" {
		t.Fatalf("its keys are %s", got)
	}
	if times := s["tick_ms"].(map[string]any); times["p50"].(float64) > times["p99"].(float64) {
		t.Errorf("its times are %v", times)
	}
}

func TestFlagsOverrideTheScene(t *testing.T) {
	inScratchFolder(t)
	plain := summaryOf(t, "run walk.yaml")
	for flags, want := range map[string]struct {
		ticks int64
		same  bool
	}{
		"--threads 3":                     {30, true},
		"--rollback 4":                    {30, true},
		"--duration 1000ms --seed 0":      {30, true},
		"--seed 2":                        {30, false},
		"--set agents.people.radius=0.3":  {30, false},
		"--ticks 0":                       {0, false},
		"--duration 2 --set tick_rate=10": {20, false},
	} {
		if s := summaryOf(t, "run walk.yaml "+flags); s.Ticks != want.ticks || (s.Hash == plain.Hash) != want.same {
			t.Errorf("with %s it runs %d ticks to %s, and without to %s", flags, s.Ticks, s.Hash, plain.Hash)
		}
	}
}

func TestAnOutputReplacesALongerFile(t *testing.T) {
	inScratchFolder(t, "A.CSV", strings.Repeat("old\n", 1000))
	exits(t, 0, "run walk.yaml -o A.CSV --every 30 --only statues --fields min(x,2),radius --fields push")
	const want = `tick,id,group,state,x,y,z,"min(x,2)",radius,push
0,2,statues,,9,0,9,2,0.2,1
30,2,statues,,9,0,9,2,0.2,1
`
	if got := readText(t, "A.CSV"); got != want {
		t.Errorf("the table is\n%s", got)
	}
}

func TestAFailedRunKeepsItsOutputsUpToThere(t *testing.T) {
	inScratchFolder(t)
	_, stderr := exits(t, 1, "run walk.yaml --set agents.statues.force='[sqrt(0.11-time),0,0]' -o a.csv -o a.jrec")
	if !strings.Contains(stderr, "of statues, in tick 5") {
		t.Errorf("it says %q", stderr)
	}
	if rows, ticks := strings.Count(readText(t, "a.csv"), "\n"), summaryOf(t, "replay a.jrec").Ticks; rows != 1+3*5 || ticks != 4 {
		t.Errorf("the table has %d rows, and the recording %d ticks", rows, ticks)
	}
}

// fuse is a context that is cancelled once it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptLeavesWholeOutputs(t *testing.T) {
	inScratchFolder(t)
	const line = "run walk.yaml --duration 1000s -o a.csv -o a.gif -o a.png -o a.jrec"
	exitsWithin(&fuse{t.Context(), 0}, t, 1, line)
	if _, err := os.Stat("a.csv"); err == nil {
		t.Error("an interrupt before the first tick left an output")
	}

	_, stderr := exitsWithin(&fuse{t.Context(), 10}, t, 1, line)
	if !strings.Contains(stderr, "interrupted after tick 9") {
		t.Fatalf("it says %q", stderr)
	}
	_, badGIF := gif.DecodeAll(strings.NewReader(readText(t, "a.gif")))
	_, badPNG := png.Decode(strings.NewReader(readText(t, "a.png")))
	if err := errors.Join(badGIF, badPNG); err != nil {
		t.Error(err)
	}
	exits(t, 0, "run walk.yaml --ticks 9 -o whole.csv")
	_, warning := exits(t, 0, "replay a.jrec -o again.csv")
	if whole := readText(t, "whole.csv"); warning != "" || readText(t, "a.csv") != whole || readText(t, "again.csv") != whole {
		t.Errorf("the table or the recording is not that of 9 ticks; the replay says %q", warning)
	}
}

func TestReplayNeedsOnlyTheRecording(t *testing.T) {
	inScratchFolder(t)
	live := summaryOf(t, "run walk.yaml --seed 4 -o a.jrec -o live.csv")
	if err := errors.Join(os.Remove("walk.yaml"), os.Remove("people.csv")); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"replay a.jrec --rollback 2", "replay a.jrec --from 20 -o late.jrec -o late.csv", "replay late.jrec"} {
		if s := summaryOf(t, line); s.Hash != live.Hash || s.Ticks != 30 {
			t.Errorf("jostle %s ends in tick %d at %s, want %s", line, s.Ticks, s.Hash, live.Hash)
		}
	}
	_, rows, _ := strings.Cut(readText(t, "late.csv"), "\n")
	if !strings.HasPrefix(rows, "20,") || !strings.HasSuffix(readText(t, "live.csv"), rows) {
		t.Errorf("from tick 20 the table is\n%s", rows)
	}
}

func TestReplayOfACutOrDamagedRecording(t *testing.T) {
	inScratchFolder(t)
	exits(t, 0, "run walk.yaml -o a.jrec")
	whole := []byte(readText(t, "a.jrec"))
	writeText(t, "cut.jrec", string(whole[:len(whole)-1]))
	if _, stderr := exits(t, 0, "replay cut.jrec"); !strings.Contains(stderr, "cut short; it is whole up to tick 30") {
		t.Errorf("it says %q", stderr)
	}
	whole[len(whole)/2] ^= 1
	writeText(t, "damaged.jrec", string(whole))
	if _, stderr := exits(t, 2, "replay damaged.jrec"); !strings.Contains(stderr, "damaged in the block at byte") {
		t.Errorf("it says %q", stderr)
	}
}

// hosted writes a.jrec as a game would that does something to its world after tick 5, and runs 5 more.
func hosted(t *testing.T, meddle func(scenetest.World)) {
	var file strings.Builder
	w, recorder := scenetest.Open(t, "walk.yaml"), record.New(&file)
	watching := w.Watch(recorder)
	w.Run(5)
	meddle(w)
	w.Run(5)
	if err := errors.Join(watching, recorder.Close()); err != nil {
		t.Fatal(err)
	}
	writeText(t, "a.jrec", file.String())
}

// nudge changes a world behind the back of its observers.
func nudge(w scenetest.World) {
	store, handles := w.Entities()
	handles.Position.Get(store, w.Frame().Entities[0].Handle).X += 0.001
}

func TestADivergingReplayFails(t *testing.T) {
	inScratchFolder(t)
	hosted(t, nudge)
	for _, line := range []string{"replay a.jrec", "replay a.jrec --from 8"} {
		if _, stderr := exits(t, 1, line); !strings.Contains(stderr, "diverges at tick 6") {
			t.Errorf("jostle %s says %q", line, stderr)
		}
	}
}

func TestReplayFollowsAJumpInTime(t *testing.T) {
	inScratchFolder(t)
	later := scenetest.Open(t, "walk.yaml")
	later.Run(100)
	hosted(t, func(w scenetest.World) {
		if err := errors.Join(w.Restore(later.Snapshot(nil)), w.Send("hello", worlds.ToGroup("people"))); err != nil {
			t.Fatal(err)
		}
	})
	for _, line := range []string{"replay a.jrec --rollback 3", "replay a.jrec --from 103"} {
		if s := summaryOf(t, line); s.Ticks != 105 {
			t.Errorf("jostle %s ends in tick %d", line, s.Ticks)
		}
	}
	exits(t, 2, "replay a.jrec --from 8")
}

func TestRollbackNoticesAChangeThatNoCommandMade(t *testing.T) {
	inScratchFolder(t)
	w := scenetest.Open(t, "walk.yaml")
	if err := w.Watch(&rollback{twin: scenetest.Open(t, "walk.yaml").World, depth: 2}); err != nil {
		t.Fatal(err)
	}
	w.Run(5)
	nudge(w)
	if err := w.Step(); err == nil || !strings.Contains(err.Error(), "from tick 6 to 4") {
		t.Errorf("the error is %v", err)
	}
}

func TestTickTimesAreGoodToOnePercent(t *testing.T) {
	var times tickTimes
	for ms := range 100 {
		times.add(time.Duration(ms+1) * time.Millisecond)
	}
	got := []float64{times.mean(), times.quantile(0.5), times.quantile(0.99)}
	if !slices.EqualFunc(got, []float64{50.5, 50, 99}, func(a, b float64) bool { return a > 0.99*b && a < 1.01*b }) {
		t.Errorf("the mean, median and 99th percentile are %v", got)
	}
}
