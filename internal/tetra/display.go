package tetra

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Display is a mesh that a simulated one carries. It never changes.
type Display struct {
	Mesh    *geom.Mesh // at rest
	Places  []Place    // by vertex
	Surface [][3]int32 // of the simulated mesh
}

// Place is a point that moves with some particles: four of a tetrahedron, or three of a triangle and the first again.
type Place struct {
	Corners [4]int32
	Along   geom.Vec3 // how much of the way from the first to each of the others
	Lift    geom.Vec3 // how far along the surface's normal at each of the first three
}

// OnCloth ties each vertex of a mesh to the nearest of some triangles. There must be one.
func OnCloth(display *geom.Mesh, vertices []geom.Vec3, triangles [][3]int32) *Display {
	d := &Display{display, make([]Place, len(display.Vertices)), slices.Clone(triangles)}
	finder, normals := shape.NewFinder(vertices, slices.Clone(triangles)), d.normals(vertices)
	for i, p := range display.Vertices {
		foot, t, _ := finder.Nearest(p)
		a, b, c := vertices[t[0]], vertices[t[1]], vertices[t[2]]
		// Blending the corners' normals keeps the mesh smooth where the cloth bends.
		blend := shape.Weights(foot, a, b, c)
		up := normals[t[0]].Scale(blend.X).Add(normals[t[1]].Scale(blend.Y)).Add(normals[t[2]].Scale(blend.Z))
		place := Place{Corners: [4]int32{t[0], t[1], t[2], t[0]}, Along: geom.Vec3{X: blend.Y, Y: blend.Z}}
		if math.Abs(up.Dot(shape.AreaVector(a, b, c).Unit())) > 0.05 {
			shares := resolve(p.Sub(a), b.Sub(a), c.Sub(a), up)
			place.Along, place.Lift = geom.Vec3{X: shares.X, Y: shares.Y}, blend.Scale(shares.Z)
		}
		d.Places[i] = place
	}
	return d
}

// InSolid ties each vertex of a mesh to the tetrahedron that holds it, or else to the surface.
func InSolid(display *geom.Mesh, s *Solid) *Display {
	d := OnCloth(display, s.Vertices, s.Surface())
	bounds := func(t [4]int32) geom.Box { return geom.Bound(s.corners(t)) }
	var pitch float64
	for _, t := range s.Tets {
		size := bounds(t).Size()
		pitch = max(pitch, size.X, size.Y, size.Z)
	}
	cellOf := func(p geom.Vec3) [3]int32 {
		p = p.Sub(s.Vertices[0]).Scale(1 / pitch)
		return [3]int32{geom.Int32(math.Floor(p.X)), geom.Int32(math.Floor(p.Y)), geom.Int32(math.Floor(p.Z))}
	}
	waiting := map[[3]int32][]int32{}
	for i, p := range display.Vertices {
		waiting[cellOf(p)] = append(waiting[cellOf(p)], int32(i))
	}
	for _, t := range s.Tets {
		a, b, c, e := s.corners(t)
		low, high := cellOf(bounds(t).Min), cellOf(bounds(t).Max)
		eachCell([3]int32{high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1}, func(at [3]int32) {
			for _, i := range waiting[[3]int32{low[0] + at[0], low[1] + at[1], low[2] + at[2]}] {
				along := resolve(display.Vertices[i].Sub(a), b.Sub(a), c.Sub(a), e.Sub(a))
				if min(along.X, along.Y, along.Z, 1-along.X-along.Y-along.Z) > -1e-9 {
					d.Places[i] = Place{Corners: t, Along: along}
				}
			}
		})
	}
	return d
}

// resolve returns how much of u, v and w make up p.
func resolve(p, u, v, w geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: p.Dot(v.Cross(w)), Y: p.Dot(w.Cross(u)), Z: p.Dot(u.Cross(v))}.Scale(1 / u.Dot(v.Cross(w)))
}

func (d *Display) normals(particles []geom.Vec3) []geom.Vec3 {
	normals := make([]geom.Vec3, len(particles))
	for _, t := range d.Surface {
		area := shape.AreaVector(particles[t[0]], particles[t[1]], particles[t[2]])
		for _, v := range t {
			normals[v] = normals[v].Add(area)
		}
	}
	for i := range normals {
		normals[i] = normals[i].Unit()
	}
	return normals
}

// Carry appends where the mesh's vertices are, given where the particles are.
func (d *Display) Carry(into, particles []geom.Vec3) []geom.Vec3 {
	normals := d.normals(particles)
	for _, place := range d.Places {
		t, first := place.Corners, particles[place.Corners[0]]
		offset := normals[t[0]].Scale(place.Lift.X).Add(normals[t[1]].Scale(place.Lift.Y)).Add(normals[t[2]].Scale(place.Lift.Z))
		for i, share := range [3]float64{place.Along.X, place.Along.Y, place.Along.Z} {
			offset = offset.Add(particles[t[i+1]].Sub(first).Scale(share))
		}
		into = append(into, first.Add(offset))
	}
	return into
}
