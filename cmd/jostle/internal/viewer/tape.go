package viewer

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"sync/atomic"

	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

// maxTapeBytes is the size of temporary file at which a scene stops.
const maxTapeBytes = 8 << 30

// tape is the frames of a recording, or those of a scene so far.
type tape struct {
	last    int64 // frame
	threads int

	recording *record.Recording
	player    *record.Player
	log       *record.Log
	replay    *record.Replay // nil until it is needed
	unsure    error          // why there can be no replay

	// A scene has these.
	live     *worlds.World
	recorder *record.Recorder
	file     *countedFile
	fault    error // that has stopped the live world within a tick
}

// countedFile knows its size, although a recorder writes from a goroutine of its own.
type countedFile struct {
	disk *os.File
	size atomic.Int64
}

func (f *countedFile) Write(data []byte) (int, error) {
	n, err := f.disk.Write(data)
	f.size.Add(int64(n))
	return n, err
}

func recordedTape(r *record.Recording, threads int) (t *tape, err error) {
	t = &tape{last: r.Frames() - 1, threads: threads, recording: r, log: r.Log()}
	t.player, err = r.Play()
	return t, err
}

// liveTape takes over a world.
func liveTape(w *worlds.World, threads int) (*tape, error) {
	file, err := os.CreateTemp("", "jostle-*.jrec")
	if err != nil {
		w.Close()
		return nil, fmt.Errorf("the viewer keeps the past in a temporary file: %w", err)
	}
	_ = os.Remove(file.Name()) // where an open file can be, it is then gone however the program ends
	t := &tape{threads: threads, live: w, file: &countedFile{disk: file}}
	t.recorder = record.New(t.file)
	if err = errors.Join(w.Watch(t.recorder), t.recorder.Flush()); err == nil {
		t.recording, err = record.Open(file, t.file.size.Load())
	}
	if err != nil {
		t.close()
		return nil, err
	}
	t.log = t.recording.Log()
	return t, nil
}

func (t *tape) close() {
	if t.replay != nil {
		t.replay.World.Close()
	}
	if t.live != nil {
		t.live.Close()
		// Nothing in the file is wanted now.
		_, _, _ = t.recorder.Close(), t.file.disk.Close(), os.Remove(t.file.disk.Name())
	}
}

// step simulates one more frame.
func (t *tape) step() error {
	switch {
	case t.fault != nil:
	case t.file.size.Load() > maxTapeBytes:
		t.fault = fmt.Errorf("the run has reached the viewer's limit of %d GiB: save it if you want it, and restart", maxTapeBytes>>30)
	default:
		if t.fault = t.live.Step(); t.fault == nil {
			t.last++
		}
	}
	return t.fault
}

// revive takes a world that has faulted back to its last whole tick, which makes another frame.
func (t *tape) revive() error {
	for !t.arrived(t.last) && t.unsure == nil {
		t.approach(t.last)
	}
	if t.unsure != nil {
		return t.unsure
	}
	if t.fault = t.live.Restore(t.replay.World.Snapshot(nil)); t.fault == nil {
		t.last++
	}
	return t.fault
}

func (t *tape) isLive(frame int64) bool { return t.live != nil && t.fault == nil && frame == t.last }

// reach makes sure that the recording has a frame.
func (t *tape) reach(frame int64) error {
	if frame < t.recording.Frames() {
		return nil
	}
	if err := errors.Join(t.recorder.Flush(), t.recording.Grow(t.file.size.Load())); frame >= t.recording.Frames() {
		return errors.Join(errors.New("the past could not be kept"), err)
	}
	return nil
}

// view returns what can be seen at a frame.
func (t *tape) view(frame int64) (v worlds.View, err error) {
	if t.isLive(frame) {
		return t.live, nil
	}
	if err = t.reach(frame); err == nil && t.player == nil {
		t.player, err = t.recording.Play()
	}
	if err != nil {
		return nil, err
	}
	return t.player, t.player.Goto(frame)
}

// world returns the whole world at a frame, or nil unless it has been approached for long enough.
func (t *tape) world(frame int64) *worlds.World {
	switch {
	case t.isLive(frame):
		return t.live
	case t.arrived(frame):
		return t.replay.World
	}
	return nil
}

func (t *tape) arrived(frame int64) bool {
	return t.replay != nil && t.unsure == nil && t.replay.At() == frame
}

// approach does a tick's work toward having the whole world at a frame.
func (t *tape) approach(frame int64) {
	switch t.unsure = t.reach(frame); {
	case t.unsure != nil:
	case t.replay == nil:
		t.replay, t.unsure = t.recording.Replay(worlds.Threads(t.threads))
	default:
		t.unsure = t.replay.Approach(frame)
	}
}

// happening is what the step to a frame began with and brought about.
type happening struct {
	frame, tick int64
	commands    []worlds.Command
	events      iter.Seq[worlds.Event]
}

func (t *tape) happening(frame int64) (happening, error) {
	if t.isLive(frame) {
		return happening{frame, t.live.Tick(), t.live.Commands(), t.live.Events()}, nil
	}
	if err := t.reach(frame); err != nil {
		return happening{}, err
	}
	commands, events, err := t.log.At(frame)
	return happening{frame, t.recording.Tick(frame), commands, slices.Values(events)}, err
}

// whole returns the bytes of a recording of every frame so far.
func (t *tape) whole() (io.Reader, error) {
	if err := t.reach(t.last); err != nil {
		return nil, err
	}
	return t.recording.Whole()
}
