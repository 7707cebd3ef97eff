package worlds

import (
	"slices"

	"github.com/jostle/jostle/internal/drape"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// Soft is a cloth, a solid, a string or hair. Its particles are the entities of its group, numbered by their Index.
type Soft struct {
	Group    int32     // its place in Frame.Groups
	Topology *Topology // which is never changed: when the thing tears, it gets another
}

// Drape is a soft thing's mesh. The zero value is ready, and using one again for the same thing saves allocating.
type Drape struct {
	drape.Drape
	Particles []*Entity // by index; nil for one that is gone
}

// Drape makes a soft thing's mesh, and reports whether its faces are not those that the drape had.
func (f *Frame) Drape(of Soft, into *Drape) (changed bool) {
	rest := of.Topology.Pattern.Rest
	into.Particles, into.Radii = reuse.Resized(into.Particles, len(rest)), reuse.Resized(into.Radii, len(rest))
	into.Positions = append(into.Positions[:0], rest...)
	clear(into.Particles)
	clear(into.Radii)
	for i := range f.Entities {
		if e := &f.Entities[i]; e.Group == of.Group && int(e.Index) < len(rest) {
			into.Particles[e.Index], into.Positions[e.Index], into.Radii[e.Index] = e, e.Position, e.Radius
		}
	}
	return into.Shape(of.Topology)
}

// worn is a soft thing's topology, at some wear.
type worn struct {
	*drape.Topology
	wear uint64
}

func (w *World) softs(all []Soft) []Soft {
	v := &w.view
	if v.worn == nil {
		v.worn = make([]worn, len(w.state.Softs))
	}
	for i, soft := range w.state.Softs {
		if soft.Members.Len() == 0 {
			continue
		}
		last := &v.worn[i]
		if last.Topology == nil || last.wear != *soft.Wear {
			pattern := &drape.Pattern{Solid: soft.Stuff == state.Flesh, Rest: soft.Rest, Display: soft.Display}
			if last.Topology != nil {
				pattern = last.Pattern
			}
			*last = worn{&drape.Topology{Pattern: pattern, Faces: slices.Clone(*soft.Faces), Lines: slices.Clone(*soft.Lines)}, *soft.Wear}
		}
		all = append(all, Soft{int32(soft.Number), last.Topology})
	}
	return all
}

func (w *World) describeParticles(at Batch, batch []Entity) {
	matters := rowsOf(w.state.Matter, at, batch)
	for i := range matters {
		batch[i].Look, batch[i].Radius = Particle, matters[i].Thickness
	}
}
