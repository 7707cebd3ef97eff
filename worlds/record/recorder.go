package record

import (
	"encoding/binary"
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
type Recorder struct {
	blocks  blockWriter
	begun   bool
	ticks   []byte
	count   int
	flushed time.Time
}

// New returns a recorder. It writes nothing until it has seen a world.
func New(out io.Writer) *Recorder { return &Recorder{blocks: blockWriter{out: out}} }

// Observe records the tick that has just run, or the snapshot that has just been restored.
func (r *Recorder) Observe(w *worlds.World) error {
	if !r.begun {
		r.begun, r.flushed = true, time.Now()
		return r.begin(w)
	}
	for e := range w.Events() {
		if e.Kind != worlds.Restored {
			break // it is the only event when it is one
		}
		if err := r.flush(); err != nil {
			return err
		}
		return r.blocks.write(snapshotBlock, w.Snapshot(nil))
	}
	commands := w.Commands()
	r.ticks = binary.AppendUvarint(r.ticks, uint64(len(commands)))
	for _, c := range commands {
		r.ticks = append(binary.AppendUvarint(r.ticks, uint64(len(c))), c...)
	}
	r.ticks = binary.LittleEndian.AppendUint64(r.ticks, w.Hash())
	if r.count++; r.count == blockTicks || time.Since(r.flushed) > blockAge {
		return r.flush()
	}
	return nil
}

func (r *Recorder) begin(w *worlds.World) error {
	source := w.Source()
	m := manifest{formatVersion, simulationVersion, source.Scene, slices.Sorted(maps.Keys(source.Files)), source.Set, w.Tick(), w.Hash()}
	text, err := json.Marshal(m)
	if err == nil {
		err = r.blocks.write(manifestBlock, text)
	}
	for _, name := range m.Files {
		if err == nil {
			err = r.blocks.write(fileBlock, source.Files[name])
		}
	}
	if err == nil && m.Tick > 0 {
		err = r.blocks.write(snapshotBlock, w.Snapshot(nil))
	}
	return err
}

func (r *Recorder) flush() error {
	ticks := r.ticks
	if r.ticks, r.count, r.flushed = r.ticks[:0], 0, time.Now(); len(ticks) == 0 {
		return nil
	}
	return r.blocks.write(ticksBlock, ticks)
}

// Close ends the recording. It does not close the writer.
func (r *Recorder) Close() error {
	if !r.begun {
		return nil
	}
	if err := r.flush(); err != nil {
		return err
	}
	return r.blocks.write(endBlock, nil)
}
