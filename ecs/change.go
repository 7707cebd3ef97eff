package ecs

import (
	"fmt"
	"slices"
)

type operation uint8

const (
	move operation = iota
	despawn
	add
	remove
)

// change is one structural change: one that moves rows.
type change struct {
	op        operation
	component ID
	entity    Entity
	table     *Table
}

// changes is a queue. The values of added components lie end to end.
type changes struct {
	list   []change
	values []byte
}

// Defer queues every Spawn, Despawn, Move, Add and Remove until the matching
// Commit, so that rows hold still. Calls nest. [Each] and [Each2] call it.
func (w *World) Defer() { w.deferring++ }

// Commit ends a Defer. The outermost makes the queued changes in their order,
// but for those whose entity has been despawned by then.
func (w *World) Commit() {
	if w.deferring == 0 {
		panic("ecs: Commit without Defer")
	}
	w.deferring--
	if w.deferring > 0 {
		return
	}
	values := w.deferred.values
	for _, c := range w.deferred.list {
		var value []byte
		if c.op == add {
			size := w.kinds[c.component].size
			value, values = values[:size], values[size:]
		}
		if w.Alive(c.entity) {
			w.apply(c, value)
		}
	}
	w.deferred = changes{w.deferred.list[:0], w.deferred.values[:0]}
}

func (w *World) change(c change, value []byte) error {
	if !w.Alive(c.entity) {
		return fmt.Errorf("%v: %w", c.entity, ErrStale)
	}
	if err := w.allows(c); err != nil {
		return err
	}
	if w.deferring > 0 {
		w.deferred = changes{append(w.deferred.list, c), append(w.deferred.values, value...)}
	} else {
		w.apply(c, value)
	}
	return nil
}

func (w *World) apply(c change, value []byte) {
	from, row := w.Locate(c.entity)
	to := c.table
	switch c.op {
	case despawn:
		from.removeRow(row)
		w.freeSlot(c.entity)
		return
	case add:
		w.ids = append(append(w.ids[:0], from.ids...), c.component)
		to = w.tableOfScratch()
	case remove:
		w.ids = slices.DeleteFunc(append(w.ids[:0], from.ids...), func(id ID) bool { return id == c.component })
		to = w.tableOfScratch()
	}
	if to != from {
		row = to.adopt(c.entity, from, row)
	}
	if c.op == add {
		copy(to.columns[c.component].cell(row), value)
	}
}
