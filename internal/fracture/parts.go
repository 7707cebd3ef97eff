package fracture

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// snug is the share of a solid's volume by which its hulls may exceed it.
const snug = 0.1

// ConvexParts returns the points of at most so many hulls, and at least one, that
// together cover a solid and follow it closely. A convex solid gives its own
// vertices, not a copy.
//
// It splits the part that fits its hull worst by the best of a few planes, until
// the hulls are snug or there are enough (after Mamou 2016).
func ConvexParts(s Solid, most int) [][]geom.Vec3 {
	if s.empty() {
		return nil
	}
	if convex(s.Mesh) {
		return [][]geom.Vec3{s.Mesh.Vertices}
	}
	parts := []part{partOf(s)}
	allowed := snug * volumeOf(s.Mesh.Vertices, s.Mesh.Faces)
	for len(parts) < most {
		worst, waste := 0, 0.0
		for i, p := range parts {
			if waste += p.waste; p.waste > parts[worst].waste {
				worst = i
			}
		}
		if waste <= allowed || parts[worst].waste <= 0 {
			break
		}
		if split := parts[worst].split(most - len(parts) + 1); len(split) > 1 {
			parts = slices.Replace(parts, worst, worst+1, split...)
		} else {
			parts[worst].waste = 0
		}
	}
	hulls := make([][]geom.Vec3, len(parts))
	for i, p := range parts {
		hulls[i] = p.hull
	}
	return hulls
}

// part is some of a solid, with its hull.
type part struct {
	Solid
	hull  []geom.Vec3
	waste float64 // the volume of the hull that it does not fill
}

func partOf(s Solid) part {
	hull, err := shape.Hull(s.Mesh.Vertices)
	if err != nil { // it is as good as flat
		return part{Solid: s, hull: s.Mesh.Vertices}
	}
	return part{s, hull.Vertices, volumeOf(hull.Vertices, hull.Faces) - volumeOf(s.Mesh.Vertices, s.Mesh.Faces)}
}

// split returns at most so many parts: p's islands, or else those of its halves.
func (p part) split(most int) []part {
	skin := skinnerOf(p.Solid)
	k := knife{slack: skin.slack}
	whole := wireOf(p.Mesh, skin.origin)
	var half wire
	half.copy(whole)
	islands := skin.solids(&half)
	if len(islands) < 2 || len(islands) > most {
		cut := bestPlane(&k, whole, p.Mesh)
		var halves [2][]Solid
		for i, side := range []plane{cut, cut.reversed()} {
			half.copy(whole)
			k.clip(&half, side)
			halves[i] = skin.solids(&half)
		}
		for i := range halves {
			if len(halves[0])+len(halves[1]) > most && len(halves[i]) > 1 {
				halves[i] = []Solid{merged(halves[i])}
			}
		}
		islands = slices.Concat(halves[:]...)
	}
	parts := make([]part, len(islands))
	for i, island := range islands {
		parts[i] = partOf(island)
	}
	return parts
}

// merged returns one solid of several, without their flags.
func merged(solids []Solid) Solid {
	m := new(geom.Mesh)
	for _, s := range solids {
		for _, face := range s.Mesh.Faces {
			face = slices.Clone(face)
			for i := range face {
				face[i] += int32(len(m.Vertices))
			}
			m.Faces = append(m.Faces, face)
		}
		m.Vertices = append(m.Vertices, s.Mesh.Vertices...)
	}
	return Solid{Mesh: m}
}

// bestPlane returns the plane that leaves the least hulls on its two sides.
func bestPlane(k *knife, whole *wire, m *geom.Mesh) (best plane) {
	// No one cut shrinks the hulls of a ring or a bowl, and then an even cut is the best start.
	const evenness = 0.1
	var half wire
	least := math.Inf(1)
	for _, p := range append(dents(k, whole, m), slicings(whole)...) {
		var volumes [2]float64
		for i, side := range []plane{p, p.reversed()} {
			half.copy(whole)
			k.clip(&half, side)
			volumes[i] = roughHullVolume(half.points)
		}
		if cost := volumes[0] + volumes[1] + float64(evenness*math.Abs(volumes[0]-volumes[1])); cost < least {
			best, least = p, cost
		}
	}
	return best
}

// slicings returns planes across each axis of a wire.
func slicings(w *wire) (planes []plane) {
	box := geom.Bound(w.points...)
	for _, axis := range axes {
		for _, share := range []float64{0.5, 0.25, 0.75} {
			planes = append(planes, plane{box.Min.Lerp(box.Max, share), axis})
		}
	}
	return planes
}

// dents returns the planes of the largest faces that have some of the solid in
// front of them. These part the walls and steps of a built thing exactly.
func dents(k *knife, w *wire, m *geom.Mesh) (planes []plane) {
	const tries, enough = 32, 4
	areas, order := make([]geom.Vec3, len(m.Faces)), make([]int, len(m.Faces))
	for i, face := range m.Faces {
		areas[i], order[i] = areaOf(w.points, face), i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(squared(areas[j]), squared(areas[i])), i-j) })
	for _, i := range order[:min(tries, len(order))] {
		p := plane{w.points[m.Faces[i][0]], areas[i].Unit()}
		ahead := func(point geom.Vec3) bool { return p.height(point) > 100*k.slack }
		same := func(q plane) bool {
			return q.normal.Dot(p.normal) > 0.999 && math.Abs(q.height(p.through)) < 100*k.slack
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

// roughHullVolume returns the volume of the hull of the points that stand out most.
func roughHullVolume(points []geom.Vec3) float64 {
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
	return volumeOf(hull.Vertices, hull.Faces)
}
