package looks

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// A tile's measures, as shares of its face's size.
const (
	tileGap    = 0.06 // from the face's edge to the tile's foot
	tileBevel  = 0.09 // from there to its top
	tileHeight = 0.09
)

// Tiles returns a raised tile within each face of a garden that has a size, and
// the face that each of the mesh's own belongs to. Without bevels a tile is only
// its top, which is a fifth of the work.
func Tiles(g *Garden, bevels bool) (m *geom.Mesh, owners []int32) {
	m = new(geom.Mesh)
	var faces shape.Paths
	var outline []geom.Vec3
	var top []int32
	for f, face := range g.Mesh.Faces {
		size, up := g.Sizes[f], g.Normals[f]
		if outline = g.outline(outline[:0], face, up); !(size > 0) || len(outline) < 3 {
			continue
		}
		first, corners := int32(len(m.Vertices)), int32(len(outline))
		room := roomWithin(outline, up, (tileGap+tileBevel)*size)
		foot := room * tileGap / (tileGap + tileBevel)
		if !bevels {
			room = (room + foot) / 2
		}
		top = top[:0]
		for i, p := range outline {
			m.Vertices = append(m.Vertices, p.Add(mitre(outline, i, up).Scale(room)).Add(up.Scale(tileHeight*size)))
			top = append(top, first+int32(i))
		}
		faces.Add(top...)
		if bevels {
			for i, p := range outline {
				m.Vertices = append(m.Vertices, p.Add(mitre(outline, i, up).Scale(foot)))
				this, next := first+int32(i), first+int32(i+1)%corners
				faces.Add(this+corners, next+corners, next, this)
			}
		}
		for len(owners) < len(faces.List) {
			owners = append(owners, int32(f))
		}
	}
	m.Faces = faces.List
	return m, owners
}

// outline appends a face's distinct corners, counter-clockwise about up.
func (g *Garden) outline(to []geom.Vec3, face []int32, up geom.Vec3) []geom.Vec3 {
	for i, v := range face {
		if p := g.Mesh.Vertices[v]; p != g.Mesh.Vertices[face[(i+1)%len(face)]] {
			to = append(to, p)
		}
	}
	if areaOf(g.Mesh, face).Dot(up) < 0 {
		slices.Reverse(to)
	}
	return to
}

// mitre returns how a corner moves when the sides that meet there move in by one.
func mitre(outline []geom.Vec3, i int, up geom.Vec3) geom.Vec3 {
	n := len(outline)
	in, out := outline[i].Sub(outline[(i+n-1)%n]).Unit(), outline[(i+1)%n].Sub(outline[i]).Unit()
	// Built from the sides, it stays in the face's own plane however up leans.
	normal := in.Cross(out)
	if sine := normal.Len(); sine > 1e-3 {
		if normal.Dot(up) < 0 {
			sine = -sine
		}
		return out.Sub(in).Scale(1 / sine)
	}
	return up.Cross(out).Unit()
}

// roomWithin returns how far the sides can move in, up to most, with none
// losing more than two thirds of its length.
func roomWithin(outline []geom.Vec3, up geom.Vec3, most float64) float64 {
	for i, p := range outline {
		next := (i + 1) % len(outline)
		side := outline[next].Sub(p)
		if closing := mitre(outline, i, up).Sub(mitre(outline, next, up)).Dot(side); closing > 0 {
			most = min(most, 2./3*side.Dot(side)/closing)
		}
	}
	return most
}

// areaOf returns a face's normal at the length of its area.
func areaOf(m *geom.Mesh, face []int32) geom.Vec3 { return shape.FaceArea(m.Vertices, face).Scale(0.5) }
