// Package worlds turns a scene file into a running world.
//
// A [World] belongs to one goroutine at a time. Worlds share nothing, so many may run at once.
package worlds

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/state"
)

// World is a scene that is running.
type World struct {
	state  *state.World
	phases []func()
	groups []*group

	source      Source
	fingerprint uint64
	duration    int64
	report      *diag.Report

	queued, applied []command
	restored        bool
	failure         error
	observers       []Observer
	view            view
}

// ErrClosed is the error of using a world after Close.
var ErrClosed = errors.New("the world is closed")

// Observer is told of each state that a world reaches. It must not change the world.
type Observer interface {
	Observe(*World) error
}

// Watch has an observer called now, and after each Step and Restore, which return its error.
func (w *World) Watch(o Observer) error {
	w.observers = append(w.observers, o)
	return o.Observe(w)
}

func (w *World) notify() (err error) {
	for _, o := range w.observers {
		err = errors.Join(err, o.Observe(w))
	}
	return err
}

// Step runs one tick. If the scene goes wrong, as by an expression that yields
// NaN, the world stops part of the way through, and Step returns that error until a Restore.
func (w *World) Step() error {
	if w.failure != nil {
		return w.failure
	}
	w.state.Log, w.restored, w.view.fresh = w.state.Log[:0], false, false
	for _, phase := range w.phases {
		phase()
		if fault := w.state.Failure(); fault != nil {
			w.failure = w.report.Quote(fault)
			return w.failure
		}
	}
	return w.notify()
}

// Tick returns how many ticks have run.
func (w *World) Tick() int64 { return w.state.Clock.Tick }

// TickRate returns how many ticks make a second.
func (w *World) TickRate() float64 { return w.state.Rate }

// Duration returns the scene's duration, in ticks. It is for the host to heed: a world steps for ever.
func (w *World) Duration() int64 { return w.duration }

// Warnings returns what is likely a slip in the scene's files.
func (w *World) Warnings() []error { return warnings(w.report) }

func warnings(report *diag.Report) (all []error) {
	for _, warning := range report.Warnings() {
		all = append(all, warning)
	}
	return all
}

// Entities returns the world's entities and the handles of their components, for reading.
func (w *World) Entities() (*ecs.World, components.Handles) { return w.state.World, w.state.Handles }

// Hash returns a checksum of all that affects later ticks. It is the same on any machine and for any number of threads.
func (w *World) Hash() uint64 { return w.state.Hash() }

const snapshotMagic = "jostle snapshot 1\n"

// Snapshot appends the world's state to a buffer. It leaves out what never
// changes, such as meshes, and the commands that are queued.
func (w *World) Snapshot(buffer []byte) []byte {
	return w.state.Snapshot(binary.LittleEndian.AppendUint64(append(buffer, snapshotMagic...), w.fingerprint))
}

// Restore takes the world to a snapshot of any world that was loaded from the
// same files and settings, and drops the queued commands. A snapshot that is refused changes nothing.
func (w *World) Restore(snapshot []byte) error {
	rest, ok := bytes.CutPrefix(snapshot, []byte(snapshotMagic))
	switch {
	case errors.Is(w.failure, ErrClosed):
		return ErrClosed
	case !ok || len(rest) < 8:
		return errors.New("this is not a snapshot, or it is from a newer version")
	case binary.LittleEndian.Uint64(rest) != w.fingerprint:
		return errors.New("the snapshot is of another scene, or of other settings or files")
	}
	if err := w.state.Restore(rest[8:]); err != nil {
		return err
	}
	w.state.Forgive()
	w.state.Rearranged()
	w.state.Log, w.queued, w.applied = w.state.Log[:0], w.queued[:0], w.applied[:0]
	w.failure, w.restored, w.view.fresh = nil, true, false
	return w.notify()
}

// Close ends the world's goroutines. It can still be read.
func (w *World) Close() {
	w.state.Pool.Close()
	w.failure = ErrClosed
}
