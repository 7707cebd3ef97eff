package state

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/random"
)

// Group is a named set of entities that one part of the scene defines.
type Group struct {
	Name   string
	Number uint32
	Pos    diag.Pos
	Key    random.Key
	// Realm says what its members are and where they live, as in "walkers on globe". They can join only a group of the same.
	Realm string
	// Escape is another realm that they can join, or "". Rooted, if they are pieces of something, says why they cannot come and go.
	Escape, Rooted string
	// Activate, if they are fragments, frees the context's from its chunk.
	Activate func(*formula.Context)
	Cargo    *Group   // the fragments that they carry, if they are chunks
	Land     *Land    // the surface that they live on or are, if any
	Floor    []*Shape // what they stand on, whose paint they read
	// Painted, if they deform, returns where on a shape the context's reads that shape's paint.
	Painted func(*formula.Context, *Shape) geom.Vec3
	*GroupState

	Members    *ecs.Query
	Components []ecs.ID    // that a new member has
	Variables  []*Variable // that each member has
	States     []string    // of its behaviour, by number
	Leaves     []string    // those of them that hold no others

	// Retuned is set when a member's settings may have changed. A system that keeps a copy of them clears it.
	Retuned bool
	// Steered says that in some state its members have a steering entry or a force.
	Steered bool
	// Uncertain says that a file with some of its variables could not be read, so an unknown name may be one.
	Uncertain bool

	world  *World
	lock   sync.Mutex
	built  atomic.Uint64 // the world's layout when index was built
	index  near.Index
	inside []atomic.Uint64 // by shape: that layout, above the count
}

// GroupState is what changes about a group.
type GroupState struct {
	Made    uint32 // how many members it has ever had
	Enabled bool   // if not, its members stand frozen and unseen
}

// AddGroup adds an empty group, which is disabled.
func (w *World) AddGroup(name string, pos diag.Pos) *Group {
	tag := ecs.Register[struct{}](w.World, "group "+name).ID()
	g := &Group{
		Name: name, Number: uint32(len(w.Groups)), Pos: pos, Key: w.Seed.For(random.Named(name)),
		GroupState: ecs.NewResource[GroupState](w.World, "group "+name),
		Members:    w.Query(tag),
		Components: []ecs.ID{tag, w.Identity.ID(), w.Position.ID(), w.Velocity.ID(), w.Orientation.ID()},
		world:      w,
	}
	w.Groups = append(w.Groups, g)
	return g
}

// Group returns the group of a name, or nil.
func (w *World) Group(name string) *Group {
	if i := slices.IndexFunc(w.Groups, func(g *Group) bool { return g.Name == name }); i >= 0 {
		return w.Groups[i]
	}
	return nil
}

// GroupNames lists the groups.
func (w *World) GroupNames() (names []string) {
	for _, g := range w.Groups {
		names = append(names, g.Name)
	}
	return names
}

// Ref returns the group as expressions hold it.
func (g *Group) Ref() uint64 { return uint64(g.Number) + 1 }

// GroupOf returns the group of a Ref, or nil for none.
func (w *World) GroupOf(ref uint64) *Group {
	if ref-1 >= uint64(len(w.Groups)) {
		return nil
	}
	return w.Groups[ref-1]
}

// Require gives new members further components.
func (g *Group) Require(ids ...ecs.ID) { g.Components = append(g.Components, ids...) }

// Has reports whether members have a component.
func (g *Group) Has(id ecs.ID) bool { return slices.Contains(g.Components, id) }

// Holds reports whether a context's entity is a member that others can see.
func (g *Group) Holds(ctx *formula.Context) bool {
	who := g.world.Identity.At(ctx.Table, ctx.Row)
	return who != nil && who.Group == g.Number && g.Enabled
}

// Tables returns the tables of its members, or none if it is disabled.
func (g *Group) Tables() []*ecs.Table {
	if !g.Enabled {
		return nil
	}
	return g.Members.Tables()
}

// Len returns how many members others can see.
func (g *Group) Len() int {
	if !g.Enabled {
		return 0
	}
	return g.Members.Len()
}

// Near returns the members by place. The first to ask after they have moved builds it.
func (g *Group) Near() *near.Index {
	if g.built.Load() != g.world.layout {
		g.rebuild()
	}
	return &g.index
}

func (g *Group) rebuild() {
	w := g.world
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.built.Load() == w.layout {
		return
	}
	g.index.Clear()
	for _, t := range g.Tables() {
		positions, who := w.Position.Column(t), w.Identity.Column(t)
		for row, e := range t.Entities() {
			g.index.Add(near.Point{At: positions[row], Entity: e, ID: who[row].ID})
		}
	}
	g.index.Build()
	g.built.Store(w.layout)
}

// CountInside returns how many members are in a shape. All who ask in a tick share one count.
func (g *Group) CountInside(s *Shape) int {
	const countBits = 24
	known, stamp := &g.inside[s.Number], g.world.layout<<countBits
	if count := known.Load() - stamp; count < 1<<countBits {
		return int(count)
	}
	count := 0
	g.Near().Inside(s.Extent(), func(p *near.Point) {
		if s.Inside(p.At) {
			count++
		}
	})
	known.Store(stamp + uint64(count))
	return count
}
