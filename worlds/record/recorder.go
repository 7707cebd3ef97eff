package record

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/jostle/jostle/worlds"
)

// A block of ticks is written once it has this many, or is this old, so that little is lost if the program is killed.
const (
	blockTicks = 1024
	blockAge   = time.Second
)

// Recorder writes a recording. Give it to [worlds.World.Watch], at any tick.
// After an error it writes no more, so the recording is whole up to there.
type Recorder struct {
	blocks        blockWriter
	begun, closed bool
	failure       error

	ticks   []byte // that are not yet written
	count   int    // of those
	flushed time.Time
}

// New returns a recorder. It writes nothing until it has seen a world.
func New(out io.Writer) *Recorder { return &Recorder{blocks: blockWriter{out: out}} }

// Observe records the tick that has just run, or the snapshot that has just been restored.
func (r *Recorder) Observe(w *worlds.World) error {
	switch {
	case r.closed:
		return nil
	case r.failure != nil:
	case !r.begun:
		r.begun, r.flushed = true, time.Now()
		r.failure = r.begin(w)
	case restored(w):
		r.failure = r.addSnapshot(w)
	default:
		r.failure = r.addTick(w)
	}
	return r.failure
}

func restored(w *worlds.World) bool {
	for e := range w.Events() {
		return e.Kind == worlds.Restored // it is the only event when it is one
	}
	return false
}

func (r *Recorder) begin(w *worlds.World) error {
	source := w.Source()
	m := manifest{
		Format: formatVersion, Simulation: simulationVersion,
		Scene: source.Scene, Files: slices.Sorted(maps.Keys(source.Files)), Set: source.Set,
		Tick: w.Tick(), Hash: w.Hash(),
	}
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if err := r.blocks.begin(); err != nil {
		return err
	}
	if err := r.blocks.write(manifestBlock, text); err != nil {
		return err
	}
	for _, name := range m.Files {
		if err := r.blocks.write(fileBlock, source.Files[name]); err != nil {
			return err
		}
	}
	if m.Tick > 0 {
		return r.addSnapshot(w)
	}
	return nil
}

func (r *Recorder) addSnapshot(w *worlds.World) error {
	if err := r.flush(); err != nil {
		return err
	}
	return r.blocks.write(snapshotBlock, w.Snapshot(nil))
}

func (r *Recorder) addTick(w *worlds.World) error {
	r.ticks = tick{w.Commands(), w.Hash()}.appendTo(r.ticks)
	r.count++
	if r.count == blockTicks || time.Since(r.flushed) > blockAge {
		return r.flush()
	}
	return nil
}

func (r *Recorder) flush() error {
	ticks := r.ticks
	r.ticks, r.count, r.flushed = r.ticks[:0], 0, time.Now()
	if len(ticks) == 0 {
		return nil
	}
	return r.blocks.write(ticksBlock, ticks)
}

// Close ends the recording; the world may run on. It does not close the writer.
func (r *Recorder) Close() error {
	open := r.begun && !r.closed && r.failure == nil
	r.closed = true
	if open {
		r.failure = r.end()
	}
	return r.failure
}

func (r *Recorder) end() error {
	if err := r.flush(); err != nil {
		return err
	}
	return r.blocks.write(endBlock, nil)
}
