package ecs

import "slices"

// World holds entities and resources. The zero value is an empty world.
type World struct {
	kinds     []*layout // by ID
	resources []*resource

	made   []*Table // in the order of making, which slots refer to
	tables []*Table // in the order of their components, which no history changes

	slots []slot
	free  []uint32

	deferring int
	deferred  changes
	guard     func(Entity, ID) error // or nil

	ids    []ID     // scratch for naming an archetype
	words  []uint64 // scratch for reordering a column
	hasher hasher
	loader loader
}

// Table returns the table of the entities that have just these components.
func (w *World) Table(components ...ID) *Table {
	w.ids = append(w.ids[:0], components...)
	return w.tableOfScratch()
}

func (w *World) tableOfScratch() *Table {
	slices.Sort(w.ids)
	w.ids = slices.Compact(w.ids)
	at, found := slices.BinarySearchFunc(w.tables, w.ids, func(t *Table, ids []ID) int { return slices.Compare(t.ids, ids) })
	if !found {
		t := newTable(w, slices.Clone(w.ids))
		w.made = append(w.made, t)
		w.tables = slices.Insert(w.tables, at, t)
	}
	return w.tables[at]
}

// Spawn makes an entity whose components are zero.
func (w *World) Spawn(components ...ID) Entity { return w.Table(components...).Spawn() }

// Despawn removes an entity.
func (w *World) Despawn(e Entity) error { return w.change(change{op: despawn, entity: e}, nil) }

// Move gives an entity just the components of a table. Those that it had keep
// their values, and the rest are zero.
func (w *World) Move(e Entity, to *Table) error {
	return w.change(change{op: move, entity: e, table: to}, nil)
}
