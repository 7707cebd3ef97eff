package ground

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
)

// Area is the walkable ground within a box, ready to be scattered over.
type Area struct {
	ground *Ground
	tiles  []tile
	totals []float64 // by tile: the plan area of those up to and including it
}

// tile is a triangle of a floor.
type tile struct {
	a, b, c geom.Vec2
	floor   *face
}

// Area returns the walkable ground within a box, on every storey. On endless
// ground the box is cut down to 10,000 km either way of the origin.
func (g *Ground) Area(box geom.Box) *Area {
	area := &Area{ground: g}
	world := geom.Box{}.Grow(furthest)
	if !box.Overlaps(g.bounds.Grow(leeway)) || box.Empty() {
		return area
	}
	box = geom.Box{Min: world.Closest(box.Min), Max: world.Closest(box.Max)}
	// A box with no height, laid on a floor, holds it.
	box.Min.Y, box.Max.Y = box.Min.Y-leeway, box.Max.Y+leeway
	if g.endless {
		low, high := box.Min, box.Max
		area.add([]geom.Vec3{low, {X: high.X, Z: low.Z}, high, {X: low.X, Z: high.Z}}, &g.floors.faces[0])
		return area
	}
	var floors []int32
	g.floors.near(disc(box.Centre().Flat(), rect{box.Min.Flat(), box.Max.Flat()}.longerSide()/2), func(items []int32) {
		floors = append(floors, items...)
	})
	slices.Sort(floors)
	for _, i := range slices.Compact(floors) {
		f := &g.floors.faces[i]
		switch bounds := geom.Bound(f.corners[:]...); {
		case f.riser || !box.Overlaps(bounds):
		case box.Contains(bounds.Min) && box.Contains(bounds.Max):
			area.add(f.corners[:], f)
		default:
			area.add(clipToBox(f.corners[:], box), f)
		}
	}
	return area
}

// add takes in a convex polygon of a floor.
func (a *Area) add(polygon []geom.Vec3, floor *face) {
	for i := 2; i < len(polygon); i++ {
		t := tile{polygon[0].Flat(), polygon[i-1].Flat(), polygon[i].Flat(), floor}
		if size := float64(t.b.Sub(t.a).Cross(t.c.Sub(t.a)) / 2); size > 0 {
			a.tiles, a.totals = append(a.tiles, t), append(a.totals, a.Size()+size)
		}
	}
}

// clipToBox returns the part of a convex polygon that is in a box (Sutherland and Hodgman 1974).
func clipToBox(polygon []geom.Vec3, box geom.Box) []geom.Vec3 {
	for _, axis := range [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		polygon = clipToPlane(clipToPlane(polygon, box.Min, axis), box.Max, axis.Scale(-1))
	}
	return polygon
}

func clipToPlane(polygon []geom.Vec3, origin, inward geom.Vec3) (kept []geom.Vec3) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		from, to := a.Sub(origin).Dot(inward), b.Sub(origin).Dot(inward)
		if from >= 0 {
			kept = append(kept, a)
		}
		if (from >= 0) != (to >= 0) {
			kept = append(kept, a.Lerp(b, from/(from-to)))
		}
	}
	return kept
}

// Size returns the plan area in m². It is an upper bound, since it counts floor
// that is covered or lacks headroom; Sample rejects draws in just that proportion.
func (a *Area) Size() float64 {
	if len(a.totals) == 0 {
		return 0
	}
	return a.totals[len(a.totals)-1]
}

// Sample draws a point of the ground, uniformly in plan, or reports false for a
// draw that found no standing room. Obstacles and nearby walls are left to Free.
func (a *Area) Sample(key random.Key) (geom.Vec3, bool) {
	if len(a.tiles) == 0 {
		return geom.Vec3{}, false
	}
	i, _ := slices.BinarySearch(a.totals, key.With(0).Unit()*a.Size())
	t, u, v := &a.tiles[i], key.With(1).Unit(), key.With(2).Unit()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	at := t.a.Add(t.b.Sub(t.a).Scale(u)).Add(t.c.Sub(t.a).Scale(v))
	p := at.At(t.floor.heightAt(at))
	// Where floors coincide only the first counts, or that ground would be drawn twice as often.
	for f, y := range a.ground.column(at) {
		if f == t.floor {
			break
		}
		if f.walkable && math.Abs(y-p.Y) <= flush {
			return p, false
		}
	}
	return p, a.ground.roomAt(p, ofTerrain.is)
}
