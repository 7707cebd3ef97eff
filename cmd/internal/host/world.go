package host

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

// World is a world, and what a host in another language cannot keep for itself.
type World struct {
	*worlds.World
	pacer   worlds.Pacer
	readers map[readerKey]any

	recorder *record.Recorder // or nil
	tape     io.Closer

	scratch
}

// scratch holds results, each until its method is called again.
type scratch struct {
	bytes   []byte
	members []ecs.Entity
	hits    []worlds.Hit
	events  []worlds.Event
	forms
}

// Options is how to load a scene.
type Options struct {
	Threads int
	Set     []string          // overrides, as PATH=VALUE
	Files   map[string][]byte // unless it is nil, the disk is not read
}

// Load returns the world of a scene file, or of a built-in scene.
func Load(scene string, o Options) (*World, error) {
	with := []worlds.Option{worlds.Threads(o.Threads)}
	for _, override := range o.Set {
		path, value, ok := strings.Cut(override, "=")
		if !ok {
			return nil, fmt.Errorf("an override must be PATH=VALUE, not %q", override)
		}
		with = append(with, worlds.Set(path, value))
	}
	loaded, err := o.load(scene, with)
	if err != nil {
		return nil, err
	}
	w := &World{World: loaded, readers: map[readerKey]any{}}
	w.drapes = map[int32]*worlds.Drape{}
	return w, nil
}

func (o Options) load(scene string, with []worlds.Option) (*worlds.World, error) {
	if _, given := o.Files[scene]; given {
		return worlds.Source{Scene: scene, Files: o.Files}.Load(with...)
	}
	if o.Files != nil {
		with = append(with, worlds.FS(embed.FS{})) // which is empty, so only a built-in scene is found
	}
	return worlds.Load(scene, with...)
}

// Close ends the world, and its recording.
func (w *World) Close() error {
	defer w.World.Close()
	if w.recorder != nil {
		return w.StopRecording()
	}
	return nil
}

// Pace returns how many ticks are due after a frame, and how far the next is on its way.
func (w *World) Pace(seconds float64) (ticks int, alpha float64, err error) {
	if !(seconds >= 0) {
		return 0, 0, fmt.Errorf("a frame must last at least 0 seconds, not %g", seconds)
	}
	const ample = 60 // more than a pacer counts, and no overflow
	ticks = w.pacer.Ticks(time.Duration(math.Round(min(seconds, ample)*float64(time.Second))), w.TickRate())
	return ticks, w.pacer.Alpha(), nil
}

// Save returns a snapshot.
func (w *World) Save() []byte {
	w.bytes = w.Snapshot(w.bytes[:0])
	return w.bytes
}

// Record starts a recording, from this tick. It calls create only if none is under way.
func (w *World) Record(create func() (io.WriteCloser, error)) error {
	if w.recorder != nil {
		return errors.New("the world is being recorded already")
	}
	out, err := create()
	if err != nil {
		return err
	}
	w.recorder, w.tape = record.New(out), out
	if err := w.Watch(w.recorder); err != nil {
		_ = w.StopRecording() // it would say the same
		return err
	}
	return nil
}

// StopRecording ends the recording, and closes what it was written to.
func (w *World) StopRecording() error {
	if w.recorder == nil {
		return errors.New("the world is not being recorded")
	}
	err := errors.Join(w.recorder.Close(), w.tape.Close())
	w.recorder, w.tape = nil, nil
	return err
}
