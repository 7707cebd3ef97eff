package shape

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Morph returns where points in or near a closed mesh go when its vertices move to others.
// It uses mean value coordinates (Ju et al. 2005), so it is smooth, and exact for any linear change.
// A point is taken to be on the surface if it is within a small share of a length from it.
func Morph(points []geom.Vec3, m *geom.Mesh, moved []geom.Vec3, length float64) []geom.Vec3 {
	triangles, finder, out := Triangles(m), FinderOf(m), make([]geom.Vec3, len(points))
	for i, p := range points {
		foot, c, _ := finder.Nearest(p)
		if out[i] = (geom.Vec3{X: math.NaN()}); foot.Sub(p).Len() > 1e-4*length {
			out[i] = meanValue(p, triangles, m.Vertices, moved)
		}
		if !out[i].Finite() {
			weights := NearestWeights(foot, m.Vertices[c[0]], m.Vertices[c[1]], m.Vertices[c[2]])
			out[i] = Blend(weights, moved[c[0]], moved[c[1]], moved[c[2]])
		}
	}
	return out
}

func meanValue(p geom.Vec3, triangles [][3]int32, vertices, moved []geom.Vec3) geom.Vec3 {
	var sum geom.Vec3
	total := 0.0
	for _, t := range triangles {
		to := [3]geom.Vec3{vertices[t[0]].Sub(p), vertices[t[1]].Sub(p), vertices[t[2]].Sub(p)}
		volume := to[0].Cross(to[1]).Dot(to[2])
		if math.Abs(volume) < 1e-9*to[0].Len()*to[1].Len()*to[2].Len() {
			continue // it is seen edge on
		}
		// The mean of the directions to the triangle, as a mix of those to its corners.
		var mean geom.Vec3
		var sides [3]geom.Vec3
		for i := range sides {
			a, b := to[(i+1)%3], to[(i+2)%3]
			sides[i] = a.Cross(b)
			mean = mean.Add(sides[i].Unit().Scale(geom.Atan2(sides[i].Len(), a.Dot(b))))
		}
		for i, side := range sides {
			weight := side.Dot(mean) / volume
			sum, total = sum.Add(moved[t[i]].Sub(p).Scale(weight)), total+weight
		}
	}
	return p.Add(sum.Scale(1 / total))
}
