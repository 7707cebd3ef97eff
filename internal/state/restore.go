package state

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/ecs"
)

// vetting is what holds a snapshot's values to the scene, since a checksum shows only that they are as they were written.
type vetting struct {
	Restored bool // it has ever been

	checks []check
	accept func() error // vetRestored, bound once
}

type check struct {
	name  string
	holds func() bool
}

// Vet has Restore refuse a snapshot unless something holds of the world that it makes. It is for
// what would index out of range, or ask for endless work. A check may rely on those before it.
func (w *World) Vet(name string, holds func() bool) { w.checks = append(w.checks, check{name, holds}) }

// VetEach is Vet for each value of a component that only groups give.
func VetEach[T any](w *World, name string, c ecs.Component[T], holds func(*Group, *T) bool) {
	w.Vet(name, func() bool {
		for _, g := range w.Groups {
			for _, t := range g.Members.Tables() {
				column := c.Column(t)
				if len(column) > 0 && !g.Has(c.ID()) {
					return false
				}
				for i := range column {
					if !holds(g, &column[i]) {
						return false
					}
				}
			}
		}
		return true
	})
}

// VetList is Vet for each value of a resource.
func VetList[T any](w *World, name string, list *[]T, holds func(*T) bool) {
	w.Vet(name, func() bool {
		for i := range *list {
			if !holds(&(*list)[i]) {
				return false
			}
		}
		return true
	})
}

type integer interface {
	~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Below reports whether i is an index of n things.
func Below[I integer](i I, n int) bool { return uint64(i) < uint64(n) }

// Within reports whether a run of things is among n.
func Within(first, count int32, n int) bool {
	return first >= 0 && count >= 0 && int64(first)+int64(count) <= int64(n)
}

// Restore takes the world to a snapshot. After an error it is as it was.
func (w *World) Restore(snapshot []byte) error { return w.RestoreIf(snapshot, w.accept) }

// vetRestored completes a state that was just restored, and checks it against the scene.
func (w *World) vetRestored() error {
	w.Restores++
	for _, g := range w.Groups {
		w.Complete(g.Members, g.Components)
	}
	for _, c := range w.checks {
		if !c.holds() {
			return fmt.Errorf("the snapshot is whole, but its %s cannot be of this scene", c.name)
		}
	}
	w.Restored = true
	return nil
}

// vetShared adds the checks of what the systems share.
func (w *World) vetShared() {
	w.accept = w.vetRestored
	w.Vet("clock", func() bool { return uint64(w.Clock.Tick) < 1<<60 && w.Clock.NextID < 1<<60 })
	identified := w.Query(w.Identity.ID())
	w.Vet("groups", func() bool { return w.grouped() == identified.Len() })
	VetEach(w, "identities", w.Identity, func(g *Group, who *components.Identity) bool {
		return who.Group == g.Number && who.Index < g.Made && who.ID < w.Clock.NextID
	})
	VetEach(w, "states", w.Behaviour, func(g *Group, b *components.Behaviour) bool {
		return Below(b.State, len(g.States)) && Below(b.Previous, len(g.States))
	})
	VetEach(w, "hops", w.Hop, func(g *Group, h *components.Hop) bool {
		faces := len(g.Land.Mesh.Faces)
		return Below(h.Face, faces) && Below(h.Next, faces) && Below(h.Last+1, faces+1)
	})
	VetEach(w, "bearings", w.Bearing, func(_ *Group, b *Bearing) bool {
		return (Below(b.Exits, len(w.Shapes)+1) || Below(^b.Exits, len(w.Errands))) && Below(b.Shape, len(w.Shapes)+1)
	})
	VetList(w, "events", w.Events, func(e *Event) bool { return Within(e.First, e.Count, len(*w.data)) })
	VetList(w, "contacts", w.Pairs, func(p *Pair) bool { return Within(p.First, p.Count, len(*w.Manifolds)) })
	VetList(w, "contacts", w.Manifolds, func(m *Manifold) bool { return Within(0, m.Count, len(m.Points)) })
}

// grouped returns how many members the groups have, or -1 if one lacks what its group gives.
func (w *World) grouped() (members int) {
	for _, g := range w.Groups {
		for _, t := range g.Members.Tables() {
			lacks := func(id ecs.ID) bool { return !t.Has(id) && (id < w.Hosted[0] || id >= w.Hosted[1]) }
			if t.Len() > 0 && slices.ContainsFunc(g.Components, lacks) {
				return -1
			}
			members += t.Len()
		}
	}
	return members
}
