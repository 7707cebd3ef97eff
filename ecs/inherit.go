package ecs

import "slices"

// Inherit replaces the world's entities with copies of another's, which keep their handles. It is for
// a program that has been rebuilt with other components. Those are matched by name and type, as are
// resources; a resource that has no match, or has another fixed length, stays as it is.
//
// For each of the other world's tables, recast says which components were due to its entities there, and
// which are here. They lose those that are due no longer, and gain, as zero, those that are newly so.
func (w workings) Inherit(from *World, recast func(*Table) (there, here []ID)) {
	w.mustBeSettled()
	from.mustBeSettled()
	w.slots, w.free = append(w.slots[:0], from.slots...), append(w.free[:0], from.free...)
	for _, t := range w.tables {
		t.entities = t.entities[:0]
	}
	for _, old := range from.tables {
		if old.Len() > 0 {
			there, here := recast(old)
			w.inheritTable(old, w.matching(from, there), here)
		}
	}
	for _, r := range w.resources {
		i := slices.IndexFunc(from.resources, func(old *resource) bool { return old.same(r.layout) && old.fixed == r.fixed })
		if i >= 0 {
			values := from.resources[i].bytes()
			copy(r.resize(len(values)/r.size), values)
		}
	}
}

func (l *layout) same(other *layout) bool {
	return l.of != nil && l.name == other.name && l.of == other.of
}

// matching returns this world's ID for each of another's, or 0 where it has none.
func (w *World) matching(other *World, ids []ID) (own []ID) {
	for _, id := range ids {
		own = append(own, ID(max(slices.IndexFunc(w.kinds, other.kinds[id].same), 0)))
	}
	return own
}

func (w *World) inheritTable(old *Table, wasDue, due []ID) {
	had := w.matching(old.world, old.ids)
	kept := slices.DeleteFunc(slices.Clone(had), func(id ID) bool { return id == 0 || slices.Contains(wasDue, id) && !slices.Contains(due, id) })
	gained := slices.DeleteFunc(slices.Clone(due), func(id ID) bool { return slices.Contains(wasDue, id) })
	t := w.Table(append(kept, gained...)...)
	first := t.Len()
	for _, e := range old.entities {
		t.adopt(e, nil, 0)
	}
	for i, id := range had {
		if t.Has(id) {
			copy(t.values(id)[first*t.columns[id].size:], old.values(old.ids[i]))
		}
	}
}
