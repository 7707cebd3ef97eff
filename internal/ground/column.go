package ground

import (
	"iter"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// rounding is the slack, in m², that keeps a point on an edge from missing both of its faces.
const rounding = 1e-9

// floorAt returns the height of the highest floor at p that is within reach of y.
func (g *Ground) floorAt(p geom.Vec2, y, reach float64) (height float64, found bool) {
	if g.endless {
		return 0, math.Abs(y) <= reach
	}
	near := g.floors.at(p)
	for _, i := range near {
		f := &g.floors.faces[i]
		if !f.holds(p, rounding) {
			continue
		}
		if h := f.heightAt(p); math.Abs(h-y) <= reach && (!found || h > height) {
			if height, found = h, true; !f.covered {
				break
			}
		}
	}
	if found {
		return height, true
	}
	return g.floorBeside(p, y, reach, near)
}

// floorBeside is floorAt for a point that has fallen into a crack.
func (g *Ground) floorBeside(p geom.Vec2, y, reach float64, near []int32) (height float64, found bool) {
	for _, i := range near {
		q, distance := g.floors.faces[i].nearestEdge(p)
		if distance < 0.9*crack && math.Abs(q.Y-y) <= reach && (!found || q.Y > height) {
			height, found = q.Y, true
		}
	}
	return height, found
}

// follow returns the height that a walker reaches by going straight from p, heedless of walls.
func (g *Ground) follow(p geom.Vec3, way geom.Vec2, distance float64) (height float64, found bool) {
	strides := min(geom.Int32(distance/g.stride), mostStrides) + 1
	height, found = p.Y, true
	for i := int32(1); i <= strides && found; i++ {
		height, found = g.floorAt(p.Flat().Add(way.Scale(distance*float64(i)/float64(strides))), height, g.storey)
	}
	return height, found
}

// column yields every face over or under p, floors first, with its height there.
func (g *Ground) column(p geom.Vec2) iter.Seq2[*face, float64] {
	// Meshes and queries both favour round numbers. A nudge in no round direction
	// keeps the line off the edges, where it would meet two faces or none.
	p = p.Add(geom.Vec2{X: 1e-8, Z: 0.6180339887e-8})
	return func(yield func(*face, float64) bool) {
		for _, set := range [2]*faceSet{&g.floors, &g.barriers} {
			for _, i := range set.at(p) {
				if f := &set.faces[i]; f.facing != 0 && f.holds(p, 0) && !yield(f, f.heightAt(p)) {
					return
				}
			}
		}
	}
}

// roomAt reports whether there is standing room at a point of a floor: no other
// floor lies on it, nothing is too low over it, and it is inside nothing. It
// heeds the terrain and the obstacles that count.
func (g *Ground) roomAt(p geom.Vec3, counts func(owner) bool) bool {
	for f, y := range g.column(p.Flat()) {
		rise, tolerated := y-p.Y, g.tolerated(f.owner)
		switch {
		case f.owner != ofTerrain && !counts(f.owner):
		case rise <= tolerated:
			if f.walkable && rise > flush {
				return false
			}
		case rise < g.height, f.facing > 0 && g.encloses(f.part, p.Flat().At(p.Y+tolerated)):
			return false
		}
	}
	return true
}
