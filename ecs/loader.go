package ecs

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// loader reads a snapshot twice: once to check it, and once to keep it.
type loader struct {
	world *World
	rest  []byte
	keep  bool
	err   error

	components  []stored // in the snapshot's order
	known       []bool   // by ID, whether it is among those
	found       []bool   // likewise for each of the world's resources
	generations []byte
	claimed     []byte // 1 for each slot that is free or has a row
	before      []byte // the state that a refused snapshot gives way to
}

// stored is how a snapshot holds the values of a component or a resource.
type stored struct {
	id      ID
	here    *layout
	upgrade *upgrade // or nil, if they are laid out as here
	misfit  error    // why they cannot be read, should there be any
}

func (l *loader) load() {
	w := l.world
	l.components, l.known = l.components[:0], falses(l.known, len(w.kinds))
	for n := l.count(); n > 0 && l.err == nil; n-- {
		l.components = append(l.components, l.component())
	}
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
	l.resources()
	if len(l.rest) > 0 || !l.keep && slices.Contains(l.claimed, 0) {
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
		c, _ := l.column(rows)
		w.ids = append(w.ids, c.id)
	}
	var t *Table
	if l.keep {
		t = w.tableOfScratch()
		t.grow(t.Len() + rows)
		l.rest = start
		for range columns {
			c, values := l.column(rows)
			c.unpack(t.columns[c.id].data[t.Len()*c.here.size:][:rows*c.here.size], values)
		}
	}
	for ; len(entities) > 0; entities = entities[8:] {
		switch e := Entity(binary.LittleEndian.Uint64(entities)); {
		case l.keep:
			w.slots[e.slot()] = slot{e.generation(), t.number, int32(t.Len())}
			t.entities = append(t.entities, e)
		case l.claim(e.slot(), true) != e.generation():
			l.fail(errDamaged)
		}
	}
}

func (l *loader) component() stored {
	kinds, name, fields := l.world.kinds, l.text(), l.text()
	id := search(kinds, len(l.components)+1, func(k *layout) bool { return k.of != nil && k.name == string(name) })
	if id < 0 {
		return stored{misfit: fmt.Errorf("the snapshot has a component %q that this world lacks", name)}
	}
	if l.known[id] {
		l.fail(errDamaged)
	}
	c := storedAs(kinds[id], fields)
	c.id, l.known[id] = ID(id), true
	return c
}

func (l *loader) column(rows int) (stored, []byte) {
	number := l.count()
	if uint(number) >= uint(len(l.components)) {
		l.fail(errDamaged)
		return stored{}, nil
	}
	return l.components[number], l.values(l.components[number], rows)
}

func (l *loader) resources() {
	all := l.world.resources
	l.found = falses(l.found, len(all))
	for i, n := 0, l.count(); i < n && l.err == nil; i++ {
		name, fields, length := l.text(), l.text(), l.count()
		switch at := search(all, i, func(r *resource) bool { return r.name == string(name) }); {
		case at < 0:
			l.fail(fmt.Errorf("the snapshot has a resource %q that this world lacks", name))
		case all[at].fixed >= 0 && length != all[at].fixed:
			l.fail(fmt.Errorf("%q has %d values in the snapshot, but %d in this world", name, length, all[at].fixed))
		default:
			r := storedAs(all[at].layout, fields)
			if r.upgrade != nil && r.upgrade.packed == 0 { // so its length would be taken on trust
				l.fail(errDamaged)
			}
			if values := l.values(r, length); l.keep {
				r.unpack(all[at].resize(length), values)
			}
			l.found[at] = true
		}
	}
	for i, r := range all {
		if l.keep && !l.found[i] {
			clear(r.resize(0))
		}
	}
}

// search is slices.IndexFunc, but looks first where the same program would have put it.
func search[T any](all []T, likely int, match func(T) bool) int {
	if likely < len(all) && match(all[likely]) {
		return likely
	}
	return slices.IndexFunc(all, match)
}

func falses(list []bool, n int) []bool {
	list = slices.Grow(list[:0], n)[:n]
	clear(list)
	return list
}

func storedAs(here *layout, fields []byte) stored {
	s := stored{here: here}
	if string(fields) != here.fields {
		s.upgrade, s.misfit = upgradeTo(here, string(fields))
	}
	return s
}

func (l *loader) values(of stored, n int) []byte {
	switch {
	case of.misfit != nil:
		l.fail(of.misfit)
		return nil
	case of.upgrade != nil:
		return l.take(n, of.upgrade.packed)
	}
	return l.take(n, of.here.packed)
}

func (s stored) unpack(values, packed []byte) {
	if s.upgrade != nil {
		s.upgrade.unpack(values, packed)
	} else {
		s.here.unpack(values, packed)
	}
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
