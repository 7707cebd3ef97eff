package ecs

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/zeebo/xxh3"
)

var errDamaged = errors.New("the snapshot is damaged or cut short")

// Restore replaces the world's state with a snapshot's. After an error it is unchanged.
//
// Components, resources and their fields are matched by name, so the snapshot may be of an earlier
// program. What it lacks is zero. What this world has no room for is refused: a name that has gone,
// a narrower number or a shorter array.
func (w *World) Restore(snapshot []byte) error {
	end := len(snapshot) - 8
	switch {
	case w.deferring > 0:
		return errors.New("a world cannot be restored between Defer and Commit")
	case end < len(snapshotMagic) || !bytes.HasPrefix(snapshot, []byte(snapshotMagic)):
		return errors.New("this is not a snapshot, or it is from a newer version")
	case xxh3.Hash(snapshot[:end]) != binary.LittleEndian.Uint64(snapshot[end:]):
		return errDamaged
	}
	return w.load(snapshot[:end])
}

// RestoreIf is Restore, but goes back to the state before if accept then returns an error.
func (w workings) RestoreIf(snapshot []byte, accept func() error) error {
	if w.deferring == 0 {
		w.loader.before = w.save(w.loader.before[:0])
	}
	if err := w.Restore(snapshot); err != nil {
		return err
	}
	err := accept()
	if err != nil {
		_ = w.load(w.loader.before) // it is this world's own
	}
	return err
}

// load takes the world to what save wrote.
func (w *World) load(saved []byte) error {
	l := &w.loader
	l.world, l.err = w, nil
	for _, l.keep = range [...]bool{false, true} {
		if l.rest = saved[len(snapshotMagic):]; l.err == nil {
			l.load()
		}
	}
	l.rest, l.generations = nil, nil // the snapshot is the caller's
	return l.err
}

// Complete follows Restore. It gives a query's entities, as zero, those of some components that the snapshot's program did not have.
func (w workings) Complete(q *Query, components []ID) {
	for _, id := range components {
		if w.loader.known[id] {
			continue
		}
		var all []Entity
		for _, t := range q.Without(id).Tables() {
			all = append(all, t.entities...)
		}
		for _, e := range all {
			w.apply(change{op: add, entity: e, component: id}, nil)
		}
	}
}
