package surface

import (
	"math"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

// Skin is the triangles of a surface, joined along their edges.
type Skin struct {
	surface   *Surface
	triangles []triangle
	areas     []float64 // summed, up to and with each triangle
	finder    func() func(geom.Vec3) Place
}

// Len returns how many triangles it has.
func (s *Skin) Len() int { return len(s.triangles) }

// triangle's side i runs from corner i to the next.
type triangle struct {
	corners [3]int32
	beyond  [3]int32 // 3 × a triangle + its side, or open
}

const open = -1

// Place is a point of a skin.
type Place struct {
	At       geom.Vec3
	Triangle int32 // which has an area
}

func (s *Surface) skin() *Skin {
	k, total := &Skin{surface: s}, 0.0
	var tiles [][3]int32
	for _, face := range s.faces {
		tiles = shape.AppendTiles(tiles[:0], s.vertices, face)
		for _, corners := range tiles {
			// Slivers stay, or they would be cracks.
			if corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0] {
				k.triangles = append(k.triangles, triangle{corners, [3]int32{open, open, open}})
				total += float64(k.area(int32(len(k.areas))).Len() / 2)
				k.areas = append(k.areas, total)
			}
		}
	}
	for sides := range edges(len(s.vertices), len(k.triangles), func(t int) []int32 { return k.triangles[t].corners[:] }) {
		for i := range sides {
			k.join(sides, i)
		}
	}
	k.finder = sync.OnceValue(k.newFinder)
	return k
}

// join leads one side of an edge to the triangle that goes on straightest, and on the same side of the surface.
func (k *Skin) join(sides []side, i int) {
	own, straightest := sides[i], math.Inf(-1)
	for other := range others(sides, i) {
		if other.rising == own.rising {
			continue
		}
		straight := 0.0
		if len(sides) > 2 {
			straight = k.Flat(own.polygon).Dot(k.Flat(other.polygon))
		}
		if straight > straightest {
			straightest, k.triangles[own.polygon].beyond[own.corner] = straight, 3*other.polygon+other.corner
		}
	}
}

func (k *Skin) corners(t int32) [3]geom.Vec3 {
	c, v := &k.triangles[t].corners, k.surface.vertices
	return [3]geom.Vec3{v[c[0]], v[c[1]], v[c[2]]}
}

func (k *Skin) area(t int32) geom.Vec3 {
	c, v := &k.triangles[t].corners, k.surface.vertices
	return shape.AreaVector(v[c[0]], v[c[1]], v[c[2]])
}

// Area returns that of the whole, in m².
func (k *Skin) Area() float64 { return k.areas[len(k.areas)-1] }

// Flat returns a triangle's own normal, or zero for a sliver.
func (k *Skin) Flat(triangle int32) geom.Vec3 { return k.area(triangle).Unit() }

// Normal returns the smoothed normal at a place.
func (k *Skin) Normal(p Place) geom.Vec3 {
	c, at, normals := &k.triangles[p.Triangle].corners, k.corners(p.Triangle), k.surface.normals
	w := shape.Weights(p.At, at[0], at[1], at[2])
	return standing(normals[c[0]].Scale(w.X).Add(normals[c[1]].Scale(w.Y)).Add(normals[c[2]].Scale(w.Z)), k.Flat(p.Triangle))
}

// Sample returns a place drawn evenly from the whole area.
func (k *Skin) Sample(key random.Key) Place {
	// The first triangle to reach a sum above 0 has added to it, so is no sliver.
	t, _ := slices.BinarySearch(k.areas, (1-key.Unit())*k.Area())
	u, v := key.With(0).Unit(), key.With(1).Unit()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	c := k.corners(int32(t))
	return Place{c[0].Add(c[1].Sub(c[0]).Scale(u)).Add(c[2].Sub(c[0]).Scale(v)), int32(t)}
}

// Nearest returns the place nearest to a point.
func (k *Skin) Nearest(p geom.Vec3) Place { return k.finder()(p) }

func (k *Skin) newFinder() func(geom.Vec3) Place {
	var corners [][3]int32
	var numbers []int32
	for t := range int32(len(k.triangles)) {
		if k.area(t) != (geom.Vec3{}) {
			corners, numbers = append(corners, k.triangles[t].corners), append(numbers, t)
		}
	}
	finder := shape.NewFinder(k.surface.vertices, corners)
	return func(p geom.Vec3) Place {
		at, _, i := finder.Nearest(p)
		return Place{at, numbers[i]}
	}
}
