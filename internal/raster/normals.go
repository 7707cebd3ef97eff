package raster

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
	"github.com/jostle/jostle/internal/f32"
)

// creaseCosine is of the angle between faces above which their edge is drawn sharp.
var creaseCosine = math.Cos(40 * geom.Degree)

// widestFan is the most faces that are smoothed round one vertex. The cost is
// its square, and each face of a wider fan is too thin to show as a facet.
const widestFan = 128

// cornerNormals averages, at each corner, the faces round its vertex that no
// crease parts from its own, whichever way they are wound. Each counts by its
// area, so that a wide floor stays flat beside a narrow ramp. Lines face up.
func cornerNormals(vertices []geom.Vec3, faces []face) [][3]f32.Vec {
	facing, area := make([]geom.Vec3, len(faces)), make([]float64, len(faces))
	for i, f := range faces {
		a := vertices[f[0]]
		cross := vertices[f[1]].Sub(a).Cross(vertices[f[2]].Sub(a))
		facing[i], area[i] = cross.Unit(), cross.Len()
		if isLine(f) {
			facing[i] = vertical
		}
	}
	around := facesAround(len(vertices), faces)
	normals := make([][3]f32.Vec, len(faces))
	for i, f := range faces {
		for corner, v := range f {
			n := facing[i]
			if fan := around.Of(int(v)); len(fan) <= widestFan && !isLine(f) {
				var sum geom.Vec3
				for _, other := range fan {
					if agree := n.Dot(facing[other]); math.Abs(agree) > creaseCosine {
						sum = sum.Add(facing[other].Scale(math.Copysign(area[other], agree)))
					}
				}
				n = sum.Unit()
			}
			normals[i][corner] = f32.Narrow(n)
		}
	}
	return normals
}

// facesAround lists the faces at each vertex, the last first.
func facesAround(vertices int, faces []face) (around bucket.Lists[int32]) {
	around.Fill(vertices, func(put func(int, int32)) {
		for i, f := range slices.Backward(faces) {
			for _, v := range f {
				put(int(v), int32(i))
			}
		}
	})
	return around
}

func (m *Model) normalAt(face int32, corner int) f32.Vec {
	if m.Pliant() {
		return m.smooth[m.faces[face][corner]]
	}
	return m.normals[face][corner]
}
