package record

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/jostle/jostle/worlds"
)

func TestARecordingGrowsByAnyAmount(t *testing.T) {
	file, seen := eventful(t, 0)
	var r *Recording
	var replay *Replay
	for size := int64(0); size < int64(len(file)); size += 7 {
		if r == nil {
			if r, _ = Open(bytes.NewReader(file), size); r != nil {
				replay, _ = r.Replay()
				defer replay.World.Close()
			}
			continue
		}
		must(t, r.Grow(size))
		for replay.At() != r.Frames()-1 {
			must(t, replay.Approach(r.Frames()-1))
		}
		if replay.World.Hash() != seen[replay.At()] {
			t.Fatalf("at size %d, frame %d is not as it was", size, replay.At())
		}
		whole, err := r.Whole()
		must(t, err)
		saved, _ := io.ReadAll(whole)
		if copied, err := Open(bytes.NewReader(saved), int64(len(saved))); err != nil || copied.CutShort || copied.Frames() != r.Frames() {
			t.Fatalf("at size %d, the whole of it opens as %+v, %v", size, copied, err)
		}
	}
	if must(t, r.Grow(int64(len(file)))); r.CutShort || r.Frames() != eventfulFrames {
		t.Errorf("it ends with %d frames, and cut short is %v", r.Frames(), r.CutShort)
	}
}

func TestALogHasTheEventsOfAPlayer(t *testing.T) {
	file, _ := eventful(t, 0)
	r, err := Open(bytes.NewReader(file), int64(len(file)))
	must(t, err)
	player, err := r.Play()
	must(t, err)
	log, commands, transitions := r.Log(), 0, 0
	for frame := r.Frames() - 1; frame >= 0; frame-- {
		sent, events, err := log.At(frame)
		if must(t, err, player.Goto(frame)); !slices.Equal(events, slices.Collect(player.Events())) {
			t.Errorf("frame %d has %v", frame, events)
		}
		commands += len(sent)
		transitions += len(slices.DeleteFunc(events, func(e worlds.Event) bool { return e.Kind != worlds.Transitioned }))
	}
	if commands != 3 || transitions != 3 {
		t.Errorf("it has %d commands and %d transitions", commands, transitions)
	}
}
