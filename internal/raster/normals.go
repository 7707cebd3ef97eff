package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// creaseCosine is of the angle between faces above which their edge is drawn sharp.
var creaseCosine = math.Cos(40 * geom.Degree)

// widestFan is the most faces that are smoothed round one vertex. The cost is
// its square, and each face of a wider fan is too thin to show as a facet.
const widestFan = 128

// normal is a unit vector in little room.
type normal struct{ x, y, z float32 }

func pack(v geom.Vec3) normal { return normal{float32(v.X), float32(v.Y), float32(v.Z)} }

func (n normal) vec() geom.Vec3 {
	return geom.Vec3{X: float64(n.x), Y: float64(n.y), Z: float64(n.z)}
}

// cornerNormals averages, at each corner, the faces round its vertex that no
// crease parts from its own, whichever way they are wound. Each counts by its
// area, so that a wide floor stays flat beside a narrow ramp. Lines face up.
func cornerNormals(vertices []geom.Vec3, faces []face) [][3]normal {
	facing, area := make([]geom.Vec3, len(faces)), make([]float64, len(faces))
	for i, f := range faces {
		a := vertices[f[0]]
		cross := vertices[f[1]].Sub(a).Cross(vertices[f[2]].Sub(a))
		facing[i], area[i] = cross.Unit(), cross.Len()
		if isLine(f) {
			facing[i] = vertical
		}
	}
	start, around := facesAround(len(vertices), faces)
	normals := make([][3]normal, len(faces))
	for i, f := range faces {
		for corner, v := range f {
			n := facing[i]
			if fan := around[start[v]:start[v+1]]; len(fan) <= widestFan && !isLine(f) {
				var sum geom.Vec3
				for _, other := range fan {
					if agree := n.Dot(facing[other]); math.Abs(agree) > creaseCosine {
						sum = sum.Add(facing[other].Scale(math.Copysign(area[other], agree)))
					}
				}
				n = sum.Unit()
			}
			normals[i][corner] = pack(n)
		}
	}
	return normals
}

// facesAround lists the faces at vertex v in around[start[v]:start[v+1]].
func facesAround(vertices int, faces []face) (start, around []int32) {
	start, around = make([]int32, vertices+1), make([]int32, 3*len(faces))
	for _, f := range faces {
		for _, v := range f {
			start[v]++
		}
	}
	for v := range vertices {
		start[v+1] += start[v]
	}
	for i, f := range faces {
		for _, v := range f {
			start[v]--
			around[start[v]] = int32(i)
		}
	}
	return start, around
}

func (m *Model) normalAt(face int32, corner int) normal {
	if m.pliant() {
		return m.smooth[m.faces[face][corner]]
	}
	return m.normals[face][corner]
}
