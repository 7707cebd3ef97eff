package ecs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"
)

var errDamaged = errors.New("the snapshot is damaged or cut short")

// Restore replaces the world's state with a snapshot's. The world must have the
// same components and resources, by name. After an error it is unchanged.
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
	body := snapshot[len(snapshotMagic):end]
	trial := loader{world: w, rest: body}
	trial.load()
	if trial.err != nil {
		return trial.err
	}
	(&loader{world: w, rest: body, keep: true}).load()
	return nil
}

// loader reads a snapshot twice: once to check it, and once to keep it.
type loader struct {
	world *World
	rest  []byte
	keep  bool
	err   error

	generations []byte
	claimed     []byte // 1 for each slot that is free or has a row
}

func (l *loader) load() {
	w := l.world
	l.generations = l.take(l.count(), 4)
	slots := len(l.generations) / 4
	l.claimed = w.scratch(slots)
	clear(l.claimed)
	if l.keep {
		w.slots, w.free = slices.Grow(w.slots[:0], slots)[:slots], w.free[:0]
		for _, t := range w.tables {
			t.entities = t.entities[:0]
		}
	}
	for free := l.take(l.count(), 4); len(free) > 0; free = free[4:] {
		index := binary.LittleEndian.Uint32(free)
		generation := l.claim(index, false)
		if l.keep {
			w.slots[index], w.free = slot{generation, unplaced, 0}, append(w.free, index)
		}
	}
	for n := l.count(); n > 0 && l.err == nil; n-- {
		l.table()
	}
	if l.count() != len(w.resources) {
		l.fail(errors.New("the snapshot has other resources than this world"))
	}
	for _, r := range w.resources {
		l.resource(r)
	}
	if len(l.rest) > 0 || slices.Contains(l.claimed, 0) {
		l.fail(errDamaged)
	}
}

// claim checks that a slot is used once, and returns its generation.
func (l *loader) claim(index uint32, alive bool) (generation uint32) {
	if int(index) >= len(l.claimed) || l.claimed[index] != 0 {
		l.fail(errDamaged)
		return 0
	}
	l.claimed[index] = 1
	generation = binary.LittleEndian.Uint32(l.generations[4*int(index):])
	if alive != (generation&1 == 1) {
		l.fail(errDamaged)
	}
	return generation
}

func (l *loader) table() {
	w := l.world
	entities := l.take(l.count(), 8)
	rows, columns := len(entities)/8, l.count()
	start := l.rest
	w.ids = w.ids[:0]
	for n := columns; n > 0 && l.err == nil; n-- {
		id, _ := l.column(rows)
		w.ids = append(w.ids, id)
	}
	var t *Table
	if l.keep {
		t = w.tableOfScratch()
		t.grow(t.Len() + rows)
		l.rest = start
		for range columns {
			id, values := l.column(rows)
			w.kinds[id].unpack(t.columns[id].data[t.Len()*t.columns[id].size:], values)
		}
	}
	for ; len(entities) > 0; entities = entities[8:] {
		e := Entity(binary.LittleEndian.Uint64(entities))
		if l.claim(e.slot(), true) != e.generation() {
			l.fail(errDamaged)
		}
		if l.keep {
			w.slots[e.slot()] = slot{e.generation(), t.number, int32(t.Len())}
			t.entities = append(t.entities, e)
		}
	}
}

func (l *loader) column(rows int) (ID, []byte) {
	name := l.text()
	id := slices.IndexFunc(l.world.kinds, func(k *layout) bool { return k.of != nil && k.name == string(name) })
	if id < 0 {
		l.fail(fmt.Errorf("the snapshot has a component %q that this world lacks", name))
		return 0, nil
	}
	return ID(id), l.values(l.world.kinds[id], rows)
}

func (l *loader) resource(r *resource) {
	length := l.count()
	if name := l.text(); string(name) != r.name || r.fixed >= 0 && length != r.fixed {
		l.fail(fmt.Errorf("the snapshot's resource %q is not this world's %q", name, r.name))
	}
	values := l.values(r.layout, length)
	if l.keep {
		r.unpack(r.resize(length), values)
	}
}

func (l *loader) values(of *layout, n int) []byte {
	if fields := l.text(); string(fields) != of.fields {
		l.fail(fmt.Errorf("%q is %s in the snapshot, but %s in this world", of.name, fields, of.fields))
	}
	return l.take(n, of.packed)
}

func (l *loader) text() []byte { return l.take(l.count(), 1) }

func (l *loader) count() int {
	if data := l.take(1, 4); data != nil {
		return int(binary.LittleEndian.Uint32(data))
	}
	return 0
}

func (l *loader) take(n, size int) (data []byte) {
	if n < 0 || n*size > len(l.rest) {
		l.fail(errDamaged)
		return nil
	}
	data, l.rest = l.rest[:n*size], l.rest[n*size:]
	return data
}

func (l *loader) fail(err error) {
	if l.err == nil {
		l.err, l.rest = err, nil
	}
}
