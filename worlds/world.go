// Package worlds turns a scene file into a running world.
//
// A [World] belongs to one goroutine at a time. Worlds share nothing, so many may run at once.
package worlds

import (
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
	bind   func(*World) []func() // makes those
	groups []*group
	host   *hosting

	source      Source
	options     options
	edits       edits
	errands     int // that loading made
	fingerprint fingerprint
	duration    int64
	report      *diag.Report

	queued, applied    []command
	restored, reloaded bool
	stopwatch          *stopwatch // or nil
	failure            error
	observers          []Observer
	view               view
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
	w.host.loops++
	defer func() { w.host.loops-- }()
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
	if err := w.host.idle(); err != nil {
		return err
	}
	w.reloaded = false
	w.reload()
	w.state.Log, w.restored, w.view.fresh = w.state.Log[:0], false, false
	if err := w.runTick(); err != nil {
		w.failure = err
		return err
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
// After those come any of agents who have, at present, no way to their targets.
func (w *World) Warnings() []error {
	var lost diag.Report
	w.view.navigate.ReportLost(&lost)
	return append(warnings(w.report), warnings(&lost)...)
}

func warnings(report *diag.Report) (all []error) {
	for _, warning := range report.Warnings() {
		all = append(all, warning)
	}
	return all
}

// Entities returns the world's entities and the handles of their components, for reading.
func (w *World) Entities() (*ecs.World, components.Handles) { return w.state.World, w.state.Handles }

// Hash returns a checksum of all that affects later ticks. It is the same on any machine and for any number of threads.
func (w *World) Hash() uint64 {
	hash, _ := w.Digests()
	return hash
}

// Digests returns Hash and a checksum of each component and resource, so that peers whose
// hashes differ can find out where. They are good until the next call of either. Their names may change in any release.
func (w *World) Digests() (hash uint64, parts []Digest) { return w.state.Digests(w.state.Pool, nil) }

// Close ends the world's goroutines. It can still be read.
func (w *World) Close() {
	w.dropQueued()
	w.state.Pool.Close()
	w.failure = ErrClosed
}
