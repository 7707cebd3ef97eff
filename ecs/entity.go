package ecs

import (
	"errors"
	"fmt"
)

// Entity is a handle. It goes stale when its entity is despawned, even though
// its slot is used again. The zero Entity is never alive.
type Entity uint64

// ErrStale is the error of using an entity that is not alive.
var ErrStale = errors.New("the entity is not alive")

func handle(slot, generation uint32) Entity { return Entity(generation)<<32 | Entity(slot) }

func (e Entity) slot() uint32       { return uint32(e) }
func (e Entity) generation() uint32 { return uint32(e >> 32) }

// Slot returns a number that no other living entity has, for keeping data in a slice. It
// is less than the most entities that have been alive at once.
func (e Entity) Slot() int { return int(e.slot()) }

// String returns the handle as "entity SLOT.GENERATION".
func (e Entity) String() string { return fmt.Sprintf("entity %d.%d", e.slot(), e.generation()) }

// slot says where an entity's row is.
type slot struct {
	generation uint32 // odd while it is alive
	table      int32  // in World.made, or unplaced
	row        int32
}

// unplaced marks a slot that is free, or whose spawning is deferred.
const unplaced = -1

// Alive reports whether e was spawned and has not been despawned.
func (w *World) Alive(e Entity) bool {
	return e.generation()&1 == 1 && int(e.slot()) < len(w.slots) && w.slots[e.slot()].generation == e.generation()
}

// Locate returns e's table and row. The table is nil if e has no row.
func (w *World) Locate(e Entity) (*Table, int) {
	if !w.Alive(e) || w.slots[e.slot()].table == unplaced {
		return nil, 0
	}
	s := w.slots[e.slot()]
	return w.made[s.table], int(s.row)
}

// Len returns the number of living entities.
func (w *World) Len() int { return len(w.slots) - len(w.free) }

// Slots returns how many slots there are, in use or free.
func (w workings) Slots() int { return len(w.slots) }

func (w *World) takeSlot() Entity {
	index := uint32(len(w.slots))
	if last := len(w.free) - 1; last >= 0 {
		index, w.free = w.free[last], w.free[:last]
	} else {
		w.slots = append(w.slots, slot{table: unplaced})
	}
	w.slots[index].generation++
	return handle(index, w.slots[index].generation)
}

func (w *World) freeSlot(e Entity) {
	w.slots[e.slot()] = slot{generation: e.generation() + 1, table: unplaced}
	w.free = append(w.free, e.slot())
}
