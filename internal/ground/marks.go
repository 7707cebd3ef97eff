package ground

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// mark is a line on a floor across which the going may change.
type mark struct {
	a, b  geom.Vec2
	floor *face
	owner owner
	kind  markKind
}

type markKind uint8

const (
	rim    markKind = iota // the floor ends, and is on the Perp side
	shadow                 // something is in the way of a walker on the floor
	seam                   // another floor comes up through it or beside it; cuts other marks, but is never a wall
)

// marker collects the marks of a Ground.
type marker struct {
	*Ground
	found []mark
}

// marks returns the rims of the floors and the shadows that faces cast on them.
// It also notes which floors lie over others.
func (g *Ground) marks() []mark {
	m := marker{Ground: g}
	for i := range g.floors.faces {
		m.addRims(&g.floors.faces[i])
	}
	// Most pairs are dismissed by their bounds, which are quicker to read from an array of their own.
	bounds := make([]rect, len(g.floors.faces))
	for i := range bounds {
		p := g.floors.faces[i].patch(0)
		bounds[i] = p.bounds()
	}
	seen, search := make(visits, len(bounds)), 0
	for _, set := range [2]*faceSet{&g.floors, &g.barriers} {
		for i := range set.faces {
			f := &set.faces[i]
			reach := f.patch(2 * crack)
			if f.outline == 0 && f.walkable && !f.riser {
				reach.margin = -skin // it can do nothing to a floor that it only touches
			}
			box := reach.bounds()
			g.floors.near(f.patch(0), func(floors []int32) {
				for _, j := range floors {
					if under := &g.floors.faces[j]; box.overlaps(bounds[j]) && under != f && seen.first(search, j) {
						m.cast(f, under)
					}
				}
			})
			search++
		}
	}
	return m.found
}

// addRims marks each rim for the terrain, and again for each obstacle over it,
// which may be in the way on one side of a kerb but not on the other.
func (m *marker) addRims(floor *face) {
	for i := range 3 {
		if !floor.rim.has(i) {
			continue
		}
		a, b := floor.edge(i)
		owners := append(make([]owner, 0, 8), ofTerrain)
		m.barriers.near(strip(a.Flat(), b.Flat(), 0), func(barriers []int32) {
			for _, j := range barriers {
				f := &m.barriers.faces[j]
				if f.facing != 0 && !slices.Contains(owners, f.owner) && !f.clip(a.Flat(), b.Flat(), crack).empty() {
					owners = append(owners, f.owner)
				}
			}
		})
		for _, o := range owners {
			m.found = append(m.found, mark{a.Flat(), b.Flat(), floor, o, rim})
		}
	}
}

// cast marks on a floor the bounds of the part of f that a walker there would
// bump into: where f enters and leaves its headroom, and f's outline between.
func (m *marker) cast(f, floor *face) {
	var rises [3]float64
	for i, p := range f.corners {
		rises[i] = p.Y - floor.heightAt(p.Flat())
	}
	least, most := extremes(rises[0], rises[1], rises[2])
	if most <= skin {
		return
	}
	kind := shadow
	switch {
	case !f.walkable:
	case floor.excludes(f) || f.excludes(floor):
		kind = seam // it only adjoins the floor, whose rim will say whether it can be reached
	default:
		m.layered = true
		floor.covered = floor.covered || least < 2*m.storey
		m.addContour(f, floor, rises, 0, seam)
	}
	low := m.tolerated(f.owner)
	if most <= low || least >= m.height {
		return
	}
	m.addContour(f, floor, rises, low, kind)
	m.addContour(f, floor, rises, m.height, kind)
	for i := range 3 {
		from, to := rises[i], rises[(i+1)%3]
		if s := whole.above(from-low, to-low).above(m.height-from, m.height-to); f.outline.has(i) && !s.empty() {
			a, b := f.edge(i)
			m.add(mark{a.Lerp(b, s.from).Flat(), a.Lerp(b, s.to).Flat(), floor, f.owner, kind})
		}
	}
}

// addContour marks where f is at a given rise above the floor.
func (m *marker) addContour(f, floor *face, rises [3]float64, rise float64, kind markKind) {
	ends := make([]geom.Vec2, 0, 2)
	for i := range 3 {
		if from, to := rises[i]-rise, rises[(i+1)%3]-rise; (from > 0) != (to > 0) {
			a, b := f.edge(i)
			ends = append(ends, a.Flat().Lerp(b.Flat(), from/(from-to)))
		}
	}
	if len(ends) == 2 {
		m.add(mark{ends[0], ends[1], floor, f.owner, kind})
	}
}

// add keeps the part of a mark that is on its floor, or just beside it.
func (m *marker) add(k mark) {
	if s := k.floor.clip(k.a, k.b, crack); !s.empty() {
		if k.a, k.b = k.a.Lerp(k.b, s.from), k.a.Lerp(k.b, s.to); k.b.Sub(k.a).Len() > skin {
			m.found = append(m.found, k)
		}
	}
}

// on returns p raised to the mark's floor.
func (k *mark) on(p geom.Vec2) geom.Vec3 { return p.At(k.floor.heightAt(p)) }
