// Package store declares what an ecs.World does for the engine, and not for games. Package ecs
// imports it, so the types of ecs are parameters here; state.Workings fills them in.
package store

import (
	"iter"

	"github.com/jostle/jostle/internal/parallel"
)

// Open returns the [Workings] of an *ecs.World. Package ecs sets it as the program starts.
var Open func(world any) any

// Workings is the methods that are not promised. Each has its comment in package ecs.
type Workings[World, Table, Query, Entity, ID any] interface {
	Components() int
	Slots() int
	Deferring() bool
	Guard(allow func(e Entity, component ID) error)
	Reorder(t *Table, order []int32)
	Inherit(from *World, recast func(*Table) (there, here []ID))
	RestoreIf(snapshot []byte, accept func() error) error
	Complete(q *Query, components []ID)
	Digests(pool *parallel.Pool, visit func(worker int, t *Table, start, end int)) (hash uint64, parts []Digest)
	Inspect(Entity) iter.Seq2[string, any]
	Resources() iter.Seq2[string, any]
}

// Digest is a checksum of one part of a world.
type Digest struct {
	Name string // of a component or a resource; "entities" stands for which there are, and their order
	Sum  uint64 // 0 for a component that nobody has
}
