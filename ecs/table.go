package ecs

import (
	"slices"
	"unsafe"
)

// Table holds the entities of one archetype: a row for each, and a dense
// column for each component. Removing a row moves the last one into its place.
type Table struct {
	world    *World
	number   int32
	ids      []ID
	columns  []column // by ID, so that finding one takes no search
	entities []Entity // its capacity is that of every column
}

type column struct {
	data    []byte // to its full capacity
	size    int    // of a value
	present bool
}

func (c *column) cell(row int) []byte { return c.data[row*c.size : (row+1)*c.size] }

func newTable(w *World, ids []ID) *Table {
	t := &Table{world: w, number: int32(len(w.made)), ids: ids}
	if len(ids) > 0 {
		t.columns = make([]column, ids[len(ids)-1]+1)
	}
	for _, id := range ids {
		t.columns[id] = column{data: aligned(0), size: w.kinds[id].size, present: true}
	}
	return t
}

// aligned returns bytes that any component may be laid over.
func aligned(size int) []byte { return bytesOf(make([]uint64, size/8+1)) }

func bytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.entities) }

// Entities returns the entity of each row. The caller must not change it.
func (t *Table) Entities() []Entity { return t.entities }

// values returns the bytes of a column's rows.
func (t *Table) values(id ID) []byte { return t.columns[id].data[:t.Len()*t.columns[id].size] }

// Has reports whether the table has a column for a component.
func (t *Table) Has(id ID) bool { return int(id) < len(t.columns) && t.columns[id].present }

// Spawn makes an entity in a new last row, whose components are zero.
func (t *Table) Spawn() Entity {
	if err := t.world.allows(change{op: move, table: t}); err != nil {
		panic("ecs: " + err.Error())
	}
	e := t.world.takeSlot()
	_ = t.world.Move(e, t) // it cannot be stale
	return e
}

// Reserve makes room for more entities, so that spawning them copies nothing.
func (t *Table) Reserve(more int) {
	w := t.world
	w.slots = slices.Grow(w.slots, max(0, more-len(w.free)))
	t.grow(t.Len() + more)
}

func (t *Table) grow(rows int) {
	if rows <= cap(t.entities) {
		return
	}
	rows = max(rows, cap(t.entities)*3/2, 16)
	t.entities = append(make([]Entity, 0, rows), t.entities...)
	for _, id := range t.ids {
		c := &t.columns[id]
		old := c.data
		c.data = aligned(rows * c.size)
		copy(c.data, old[:t.Len()*c.size])
	}
}

// adopt moves an entity here from a row of another table, or from none.
func (t *Table) adopt(e Entity, from *Table, fromRow int) (row int) {
	row = t.Len()
	t.grow(row + 1)
	t.entities = append(t.entities, e)
	for _, id := range t.ids {
		if cell := t.columns[id].cell(row); from != nil && from.Has(id) {
			copy(cell, from.columns[id].cell(fromRow))
		} else {
			clear(cell)
		}
	}
	if from != nil {
		from.removeRow(fromRow)
	}
	t.world.slots[e.slot()] = slot{e.generation(), t.number, int32(row)}
	return row
}

func (t *Table) removeRow(row int) {
	last := t.Len() - 1
	for _, id := range t.ids {
		copy(t.columns[id].cell(row), t.columns[id].cell(last))
	}
	t.entities[row] = t.entities[last]
	t.world.slots[t.entities[row].slot()].row = int32(row)
	t.entities = t.entities[:last]
}
