package worlds

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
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
	// Mesh is in world space: its display mesh if it has one, or else its surface, or tubes round its lines.
	Mesh      geom.Mesh
	Source    []int32   // by vertex: the Index of its nearest particle
	Particles []*Entity // by Index; nil for one that is gone

	draped drape.Drape
}

// Drape makes a soft thing's mesh, and reports whether its faces are not those that the drape had.
func (f *Frame) Drape(of Soft, into *Drape) (changed bool) {
	rest, d := of.Topology.Pattern.Rest, &into.draped
	into.Particles, d.Radii = reuse.Resized(into.Particles, len(rest)), reuse.Resized(d.Radii, len(rest))
	d.Positions = append(d.Positions[:0], rest...)
	clear(into.Particles)
	clear(d.Radii)
	for i := range f.Entities {
		if e := &f.Entities[i]; e.Group == of.Group && int(e.Index) < len(rest) {
			into.Particles[e.Index], d.Positions[e.Index], d.Radii[e.Index] = e, e.Position, e.Radius
		}
	}
	changed = d.Shape(of.Topology)
	into.Mesh, into.Source = d.Mesh, d.Source
	return changed
}

// worn is a soft thing's topology, at some wear.
type worn struct {
	*drape.Topology
	wear   uint64
	copies []int // those of which something is left
}

// patternOf returns a thing's pattern with the copies that are left. It is the last one, unless those have changed.
func (last *worn) patternOf(soft *state.Soft, w *state.World) (pattern *drape.Pattern, copies []int) {
	for nth := range state.SoFar(soft, soft.Copies) {
		if slices.ContainsFunc(soft.Particles[nth*len(soft.Original):][:len(soft.Original)], w.Alive) {
			copies = append(copies, nth)
		}
	}
	if last.Topology != nil && slices.Equal(copies, last.copies) && len(last.Pattern.Rest) == int(soft.Made) {
		return last.Pattern, copies
	}
	pattern = &drape.Pattern{Solid: soft.Stuff == state.Flesh, Rest: soft.Rest, Display: soft.Display}
	if soft.Spawned {
		if pattern.Rest = slices.Clone(soft.Laid[:soft.Made]); soft.Display != nil {
			pattern.Display = displayOf(soft, copies)
		}
	}
	return pattern, copies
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
			pattern, copies := last.patternOf(soft, w.state)
			*last = worn{&drape.Topology{Pattern: pattern, Faces: slices.Clone(*soft.Faces), Lines: slices.Clone(*soft.Lines)}, *soft.Wear, copies}
		}
		all = append(all, Soft{int32(soft.Number), last.Topology})
	}
	return all
}

func (w *World) describeParticles(at *entityBatch, batch []Entity) {
	matters := rowsOf(w.state.Matter, at)
	for i := range matters {
		batch[i].Look, batch[i].Radius = LookParticle, matters[i].Thickness
	}
}
