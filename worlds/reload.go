package worlds

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/jostle/jostle/internal/scene"
)

// ErrNotBehaviour is the error of reloading a file that cannot change while a world runs.
var ErrNotBehaviour = errors.New("only a behaviour's own file can be reloaded")

// edits is the files that have been reloaded, and any that only those name, as they now are.
type edits map[string][]byte

// Reload queues a new text for one of the behaviour files in [World.Source], which takes over as the next Step begins.
// If that has errors, Reload returns them, and the world runs on as it was.
//
// Entities keep their handles, and their states and variables where those have the same names. One
// whose state is gone starts again. The Step's events begin with Reloaded, as those of a Restore to
// other texts do with Restored; after either, ask again for Entities and Members.
func (w *World) Reload(file string, text []byte) error {
	if w.failure != nil {
		return w.failure
	}
	if w.host.running() {
		return ErrBusy
	}
	if !w.hasBehaviour(file) {
		return fmt.Errorf("%s: %w", file, ErrNotBehaviour)
	}
	changed := edits{}
	maps.Copy(changed, w.edits)
	for _, c := range w.queued {
		maps.Copy(changed, c.Reload)
	}
	changed[file] = bytes.Clone(text)
	next, err := w.rebuild(changed, w.options.open)
	if err != nil {
		return err
	}
	encoded, _ := json.Marshal(command{Reload: next.edits}) // it holds only text and bytes
	w.queued = append(w.queued, command{Reload: next.edits, encoded: encoded, next: next})
	return nil
}

func (w *World) hasBehaviour(file string) bool {
	return file != w.source.Scene && slices.ContainsFunc(w.groups, func(g *group) bool { return g.chart != nil && g.chart.File.Node.Pos.File == file })
}

func (w *World) queueReload(c command) (err error) {
	if c.next, err = w.rebuild(c.Reload, nil); err == nil {
		w.queued = append(w.queued, c)
	}
	return err
}

// rebuild loads the world's source with some edits. A file that is in neither comes from elsewhere, unless that is nil.
func (w *World) rebuild(changed edits, elsewhere func(string) ([]byte, error)) (*World, error) {
	for name := range changed {
		if _, original := w.source.Files[name]; original && !w.hasBehaviour(name) {
			return nil, fmt.Errorf("%s: %w", name, ErrNotBehaviour)
		}
	}
	l := newLoader([]Option{func(o *options) { *o = w.options }})
	changed = maps.Clone(changed)
	l.files = &scene.Files{Report: l.report, Kept: map[string][]byte{}, Open: func(name string) (data []byte, err error) {
		for _, files := range [...]map[string][]byte{changed, w.source.Files} {
			if data, ok := files[name]; ok {
				return data, nil
			}
		}
		if elsewhere == nil {
			return nil, fs.ErrNotExist
		}
		if data, err = elsewhere(name); err == nil {
			changed[name] = data
		}
		return data, err
	}}
	root, err := l.root(w.source.Scene)
	if err != nil {
		return nil, err
	}
	next, err := l.load(root, nil)
	if err != nil {
		return nil, err
	}
	if err := next.sameRoom(w); err != nil {
		next.Close()
		return nil, err
	}
	next.edits = changed
	return next, nil
}

// reload does the reloads that are queued. They come before the other commands, since they replace the tick's phases.
func (w *World) reload() {
	for i := range w.queued {
		if c := &w.queued[i]; c.next != nil {
			c.next.inherit(w)
			w.become(c.next)
			c.next, w.reloaded = nil, true
		}
	}
}

// become takes over what another world has built, and keeps what the host has given this one.
func (w *World) become(next *World) {
	w.state.Pool.Close()
	next.source, next.fingerprint, next.stopwatch = w.source, w.fingerprint, w.stopwatch
	next.queued, next.applied, next.observers = w.queued, w.applied, w.observers
	*w = *next
	w.phases = w.bind(w)
}

// dropQueued forgets the commands that are waiting.
func (w *World) dropQueued() {
	for _, c := range w.queued {
		if c.next != nil {
			c.next.Close()
		}
	}
	w.queued = w.queued[:0]
}
