// Package state is where the systems meet: the columns, groups, shapes and
// buffers of one world, which they share without knowing each other.
package state

import (
	"math"
	"sync/atomic"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/random"
)

// Limits on a world.
const (
	MaxEntities = 10_000_000
	MaxDistance = 1e6 // m from the origin, along any axis
)

// World is a running scene. What affects a later tick is in its components and
// resources; the rest is fixed when it is loaded, or is scratch.
type World struct {
	*ecs.World
	Workings
	components.Handles
	Crowd
	Wayfinding
	Roaming
	Mail
	Bodies
	Softness

	Pool     *parallel.Pool
	Clock    *Clock
	Rate, Dt float64 // ticks a second, and seconds a tick
	Seed     random.Key

	Groups    []*Group
	Shapes    []*Shape
	Places    map[string]formula.Expr // what their names stand for
	Variables []*Variable             // the scene's own
	Words     Vocabulary
	Hosted    [2]ecs.ID // the components of extensions are from the first up to the second

	Ground   *ground.Ground
	Walkable ground.Walkable
	Off      []bool // for each obstacle, whether it is switched off

	Log      []Happening // of the last tick
	Restores int         // scratch that lasts from tick to tick is stale when this changes

	// InPlace returns the shape that a node writes out or names the file of, or
	// nil if it does neither. It is itself nil once the world is sealed.
	InPlace func(*doc.Node) *Shape

	names     map[uint64]string // by their Ref
	given     *[]Gift           // by knob
	keyed     []*Shape
	swellings []swelling
	contexts  []workerContext
	layout    uint64 // changes whenever entities move, come or go
	faults
	vetting
}

// Clock is a world's place in its run.
type Clock struct {
	Tick   int64
	NextID uint64
}

// workerContext keeps each worker's context in cache lines of its own.
type workerContext struct {
	formula.Context
	_ [128]byte
}

// New returns an empty world.
func New(pool *parallel.Pool, rate float64, seed int64) *World {
	store := new(ecs.World)
	w := &World{
		World: store, Workings: WorkingsOf(store), Handles: newHandles(store), Pool: pool,
		Clock: ecs.NewResource[Clock](store, "clock"),
		Rate:  rate, Dt: 1 / rate, Seed: random.Key(0).With(uint64(seed)),
		Places: map[string]formula.Expr{},
		names:  map[uint64]string{}, contexts: make([]workerContext, pool.Workers()), layout: 1,
	}
	w.Crowd, w.Roaming, w.Mail = newCrowd(w), newRoaming(w), newMail(store)
	w.Bodies, w.Softness = newBodies(store), newSoftness(store)
	w.Bearing = ecs.Register[Bearing](store, "bearing")
	w.given = ecs.NewList[Gift](store, "configured")
	w.vetShared()
	for i := range w.contexts {
		w.contexts[i].Fault = w.Fault
	}
	return w
}

// Seal ends the adding of shapes and groups.
func (w *World) Seal() {
	w.InPlace = nil
	for _, g := range w.Groups {
		g.inside = make([]atomic.Uint64, len(w.Shapes))
	}
}

// Time returns the seconds since the start.
func (w *World) Time() float64 { return float64(w.Clock.Tick) / w.Rate }

// Ticks rounds a duration to the nearest tick.
func (w *World) Ticks(seconds float64) int64 {
	const never = 1 << 60
	if !(seconds > 0) {
		return 0
	}
	return int64(math.Round(min(seconds*w.Rate, never)))
}

// Context returns a worker's context, about no entity, at the present tick.
func (w *World) Context(worker int) *formula.Context {
	ctx := &w.contexts[worker].Context
	ctx.Table, ctx.Row, ctx.Event, ctx.Moment, ctx.Era = nil, 0, 0, uint64(w.Clock.Tick), 0
	return ctx
}

// Key returns the start of every random draw for a context's entity.
func (w *World) Key(ctx *formula.Context) random.Key {
	if who := w.Identity.At(ctx.Table, ctx.Row); who != nil {
		return w.Groups[who.Group].Key.With(uint64(who.Index))
	}
	return w.Seed
}

// Self returns a context's entity, or 0.
func Self(ctx *formula.Context) ecs.Entity {
	if ctx.Table == nil {
		return 0
	}
	return ctx.Table.Entities()[ctx.Row]
}

// Intern returns the Ref of a name, and remembers its spelling. It is for loading only.
func (w *World) Intern(name string) uint64 {
	ref := uint64(random.Named(name))
	w.names[ref] = name
	return ref
}

// Spelling returns the name of a Ref.
func (w *World) Spelling(ref uint64) string { return w.names[ref] }

// Rearranged says that entities have moved, come or gone, or that the clock
// has changed, so that what was worked out from where things were is stale.
func (w *World) Rearranged() {
	w.layout++
	for _, s := range w.keyed {
		s.pose()
	}
	w.resize()
}

// Layout returns a number that changes with each call of Rearranged.
func (w *World) Layout() uint64 { return w.layout }

// Happening is something that befell an entity.
type Happening struct {
	What       What
	Transition uint16 // for Transited: its order in the file,
	From, To   uint16 // and the states
	Group      uint32
	ID         uint64
	Entity     ecs.Entity
	At         geom.Vec3
}

// What is a kind of Happening.
type What uint8

const (
	Spawned What = iota
	Despawned
	Joined
	Transited
	Broke     // a constraint element, which is then despawned
	Activated // a fragment
)
