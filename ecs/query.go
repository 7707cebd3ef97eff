package ecs

import (
	"iter"
	"slices"
)

// Query finds the tables that have some components and lack others.
type Query struct {
	world         *World
	with, without []ID
	tables        []*Table
	seen          int // how many tables the world had when these were chosen
}

// Query returns a query for the entities that have all these components. Keep
// it: it remembers its tables.
func (w *World) Query(with ...ID) *Query { return &Query{world: w, with: slices.Clone(with)} }

// Without returns a narrower query, for the entities that have none of these.
func (q *Query) Without(components ...ID) *Query {
	return &Query{world: q.world, with: q.with, without: slices.Concat(q.without, components)}
}

// Tables returns the matching tables, in an order that depends only on their
// components. A loop over their rows that makes structural changes must be
// within [World.Defer].
func (q *Query) Tables() []*Table {
	if all := q.world.tables; q.seen != len(all) {
		q.seen, q.tables = len(all), nil
		for _, t := range all {
			lacks := func(id ID) bool { return !t.Has(id) }
			if !slices.ContainsFunc(q.with, lacks) && !slices.ContainsFunc(q.without, t.Has) {
				q.tables = append(q.tables, t)
			}
		}
	}
	return q.tables
}

// Len returns the number of matching entities.
func (q *Query) Len() (n int) {
	for _, t := range q.Tables() {
		n += t.Len()
	}
	return n
}

// Each yields the matching entities that have a component, with its value.
// Structural changes wait until the loop ends.
func Each[A any](q *Query, a Component[A]) iter.Seq2[Entity, *A] {
	return func(yield func(Entity, *A) bool) {
		q.world.Defer()
	tables:
		for _, t := range q.Tables() {
			as := a.Column(t)
			for row, e := range t.entities[:len(as)] {
				if !yield(e, &as[row]) {
					break tables
				}
			}
		}
		q.world.Commit()
	}
}

// Each2 yields two components of each matching entity that has both.
// Structural changes wait until the loop ends.
func Each2[A, B any](q *Query, a Component[A], b Component[B]) iter.Seq2[*A, *B] {
	return func(yield func(*A, *B) bool) {
		q.world.Defer()
	tables:
		for _, t := range q.Tables() {
			as, bs := a.Column(t), b.Column(t)
			if len(as) != len(bs) {
				continue
			}
			for row := range as {
				if !yield(&as[row], &bs[row]) {
					break tables
				}
			}
		}
		q.world.Commit()
	}
}
