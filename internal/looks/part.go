package looks

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Part is some faces of one colour. A clear colour stands for the wearer's own.
// Parts in a row that share their vertices are one smooth surface.
type Part struct {
	Mesh  *geom.Mesh
	Color color.RGBA
}

var (
	white = color.RGBA{250, 248, 242, 255}
	ink   = color.RGBA{22, 20, 34, 255}

	xAxis, yAxis, zAxis = geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}
)

// loft returns a closed surface of rings between two poles. It faces outward if
// the rings run counter-clockwise as seen from the last pole. The faces come in
// strips from pole to pole, rings+1 to each.
func loft(first, last geom.Vec3, rings, around int, at func(ring, i int) geom.Vec3) *geom.Mesh {
	m := &geom.Mesh{Vertices: []geom.Vec3{first, last}}
	for ring := range rings {
		for i := range around {
			m.Vertices = append(m.Vertices, at(ring, i))
		}
	}
	vertex := func(ring, i int) int32 { return int32(2 + ring*around + i%around) }
	for i := range around {
		m.Faces = append(m.Faces, []int32{0, vertex(0, i+1), vertex(0, i)})
		for ring := range rings - 1 {
			m.Faces = append(m.Faces, []int32{vertex(ring, i), vertex(ring, i+1), vertex(ring+1, i+1), vertex(ring+1, i)})
		}
		m.Faces = append(m.Faces, []int32{1, vertex(rings-1, i), vertex(rings-1, i+1)})
	}
	return m
}

// onRing returns a point of a level circle, at a bearing from +Z toward +X.
func onRing(bearing, radius, y float64) geom.Vec3 {
	sin, cos := math.Sincos(bearing)
	return geom.Vec3{X: radius * sin, Y: y, Z: radius * cos}
}

// turns returns i nths of a whole turn.
func turns(i, n int) float64 { return 2 * math.Pi * float64(i) / float64(n) }

// bead returns an ellipsoid whose Z axis is turned to a bearing and an elevation.
func bead(centre, radii geom.Vec3, bearing, elevation float64, sides int) *geom.Mesh {
	turn := geom.AxisAngle(yAxis, bearing).Mul(geom.AxisAngle(xAxis, -elevation))
	place := func(p geom.Vec3) geom.Vec3 { return centre.Add(turn.Rotate(p.Mul(radii))) }
	bands := max(sides/2, 2)
	return loft(place(zAxis.Scale(-1)), place(zAxis), bands-1, sides, func(ring, i int) geom.Vec3 {
		radius, back := math.Sincos(turns(ring+1, 2*bands))
		sin, cos := math.Sincos(turns(i, sides))
		return place(geom.Vec3{X: radius * cos, Y: radius * sin, Z: -back})
	})
}

// toward returns the unit vector with a bearing and an elevation.
func toward(bearing, elevation float64) geom.Vec3 {
	return onRing(bearing, math.Cos(elevation), math.Sin(elevation))
}

// shaded returns a colour with its channels scaled.
func shaded(c color.RGBA, by float64) color.RGBA {
	scale := func(channel uint8) uint8 { return uint8(min(float64(channel)*by, 255)) }
	return color.RGBA{scale(c.R), scale(c.G), scale(c.B), 255}
}

// scatter returns a number from 0 up to 1 that is far from those of nearby IDs.
func scatter(id uint64) float64 {
	const golden = 0x9e3779b97f4a7c15
	return float64(id*golden>>11) / (1 << 53)
}
