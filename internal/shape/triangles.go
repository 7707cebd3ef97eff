package shape

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// thinnest is the least ratio of height to length at which a triangle has an area.
const thinnest = 1e-9

// Triangles cuts the faces into triangles, in face order and facing the same
// way. A convex face becomes a fan from its first vertex, unless that would
// lose a vertex on a straight side. Triangles with no area are dropped.
func Triangles(m *geom.Mesh) [][3]int32 {
	return slices.DeleteFunc(tile(m), func(t [3]int32) bool {
		return AreaVector(m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]) == geom.Vec3{}
	})
}

// tile is Triangles with the slivers kept, so that a closed surface stays closed.
func tile(m *geom.Mesh) [][3]int32 {
	count := 0
	for _, face := range m.Faces {
		count += max(0, len(face)-2)
	}
	triangles := make([][3]int32, 0, count)
	for _, face := range m.Faces {
		triangles = AppendTiles(triangles, m.Vertices, face)
	}
	return triangles
}

// AppendTiles appends the triangles of one face, slivers included.
func AppendTiles(triangles [][3]int32, vertices []geom.Vec3, face []int32) [][3]int32 {
	if len(face) > 3 && !seesSides(vertices[face[0]], vertices, face[1:], FaceNormal(vertices, face)) {
		triangles, face = clipEars(triangles, vertices, face)
	}
	for i := 2; i < len(face); i++ {
		triangles = append(triangles, [3]int32{face[0], face[i-1], face[i]})
	}
	return triangles
}

// seesSides reports whether a path runs counter-clockwise round hub all the
// way, so that a fan from hub covers it without folding.
func seesSides(hub geom.Vec3, vertices []geom.Vec3, path []int32, normal geom.Vec3) bool {
	for i := 1; i < len(path); i++ {
		if AreaVector(hub, vertices[path[i-1]], vertices[path[i]]).Dot(normal) <= 0 {
			return false
		}
	}
	return true
}

// AreaVector returns a triangle's normal at twice its area, or zero for a
// sliver so thin that its normal would be mostly rounding error.
func AreaVector(a, b, c geom.Vec3) geom.Vec3 {
	ab, ac := b.Sub(a), c.Sub(a)
	area, least := ab.Cross(ac), thinnest*(ab.Dot(ab)+ac.Dot(ac))
	if area.Dot(area) > least*least {
		return area
	}
	return geom.Vec3{}
}

// HasArea reports whether some triangle of a polygon's fan is more than a sliver.
func HasArea(vertices []geom.Vec3, face []int32) bool {
	for i := 2; i < len(face); i++ {
		if AreaVector(vertices[face[0]], vertices[face[i-1]], vertices[face[i]]) != (geom.Vec3{}) {
			return true
		}
	}
	return false
}

// FaceArea returns the normal of a polygon that may be concave or warped, at twice its area.
func FaceArea(vertices []geom.Vec3, face []int32) (sum geom.Vec3) {
	for i := 2; i < len(face); i++ {
		hub := vertices[face[0]]
		sum = sum.Add(vertices[face[i-1]].Sub(hub).Cross(vertices[face[i]].Sub(hub)))
	}
	return sum
}

// FaceNormal is FaceArea at length 1.
func FaceNormal(vertices []geom.Vec3, face []int32) geom.Vec3 { return FaceArea(vertices, face).Unit() }
