package fracture

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// bestPlane returns the plane that leaves the least hulls on its two sides.
func bestPlane(k *knife, whole *wire, planes []plane) (best plane) {
	// No one cut shrinks the hulls of a ring or a bowl by much. Counting a coat over
	// each hull, and a difference between them, leads to stout parts and not to wafers.
	const evenness = 0.1
	coat := 0.05 * geom.Bound(whole.points...).Size().Len()
	var half wire
	least := math.Inf(1)
	for _, p := range planes {
		var volumes [2]float64
		for i, side := range []plane{p, p.reversed()} {
			half.copy(whole)
			k.clip(&half, side)
			volumes[i] = roughHullVolume(half.points, coat)
		}
		if cost := volumes[0] + volumes[1] + float64(evenness*math.Abs(volumes[0]-volumes[1])); cost < least {
			best, least = p, cost
		}
	}
	return best
}

func anyPlanes(w *wire, m *geom.Mesh) []plane { return append(dents(w, m), slicings(w)...) }

// slicings returns planes across each axis of a wire, and aslant through its middle.
func slicings(w *wire) (planes []plane) {
	box := geom.Bound(w.points...)
	for _, axis := range axes {
		for _, share := range []float64{0.5, 0.25, 0.75} {
			planes = append(planes, plane{box.Min.Lerp(box.Max, share), axis})
		}
	}
	for i, axis := range axes {
		next := axes[(i+1)%3]
		planes = append(planes, plane{box.Centre(), axis.Add(next).Unit()}, plane{box.Centre(), axis.Sub(next).Unit()})
	}
	return planes
}

// dents returns the planes of the largest faces that have some of the solid in
// front of them. These part the walls and steps of a built thing exactly.
func dents(w *wire, m *geom.Mesh) (planes []plane) {
	const tries, enough = 32, 4
	slack := 100 * slackOf(m.Bounds())
	areas, order := make([]geom.Vec3, len(m.Faces)), make([]int, len(m.Faces))
	for i, face := range m.Faces {
		areas[i], order[i] = shape.FaceArea(w.points, face), i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(squared(areas[j]), squared(areas[i])), i-j) })
	for _, i := range order[:min(tries, len(order))] {
		p := plane{w.points[m.Faces[i][0]], areas[i].Unit()}
		ahead := func(point geom.Vec3) bool { return p.height(point) > slack }
		same := func(q plane) bool {
			return q.normal.Dot(p.normal) > 0.999 && math.Abs(q.height(p.through)) < slack
		}
		if len(planes) < enough && slices.ContainsFunc(w.points, ahead) && !slices.ContainsFunc(planes, same) {
			planes = append(planes, p)
		}
	}
	return planes
}

// compass holds directions all round: those to the cells on the skin of a 5 × 5 × 5 block.
var compass = func() (directions []geom.Vec3) {
	for i := range 125 {
		if d := (geom.Vec3{X: float64(i%5 - 2), Y: float64(i/5%5 - 2), Z: float64(i/25 - 2)}); squared(d) >= 4 {
			directions = append(directions, d)
		}
	}
	return directions
}()

// roughHullVolume returns the volume of the hull of the points that stand out
// most, with a coat of some thickness on each face.
func roughHullVolume(points []geom.Vec3, coat float64) float64 {
	if len(points) > len(compass) {
		stride := 1 + len(points)/4096
		tips := make([]geom.Vec3, len(compass))
		for i, direction := range compass {
			farthest := math.Inf(-1)
			for j := 0; j < len(points); j += stride {
				if along := points[j].Dot(direction); along > farthest {
					tips[i], farthest = points[j], along
				}
			}
		}
		points = tips
	}
	hull, err := shape.Hull(points)
	if err != nil {
		return 0
	}
	volume := volumeOf(hull.Vertices, hull.Faces)
	for _, face := range hull.Faces {
		volume += float64(coat * shape.FaceArea(hull.Vertices, face).Len() / 2)
	}
	return volume
}
