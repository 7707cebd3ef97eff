package fracture

import (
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
	whole, allowed := partOf(s), snug*volumeOf(s.Mesh.Vertices, s.Mesh.Faces)
	parts := whole.cover(most, allowed, anyPlanes)
	// Taking one wall off a room looks no better than halving it, until all are off.
	if wasteOf(parts) > allowed {
		if walls := whole.cover(most, allowed, dents); wasteOf(walls) < wasteOf(parts) {
			parts = walls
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

func wasteOf(parts []part) (waste float64) {
	for _, p := range parts {
		waste += p.waste
	}
	return waste
}

// planner returns planes to try on a mesh, given its wire.
type planner func(w *wire, m *geom.Mesh) []plane

// cover splits p into at most so many parts, or until they waste no more than is allowed.
func (p part) cover(most int, allowed float64, plan planner) []part {
	parts := []part{p}
	for len(parts) < most && wasteOf(parts) > allowed {
		worst := 0
		for i, p := range parts {
			if p.waste > parts[worst].waste {
				worst = i
			}
		}
		split := parts[worst].split(most-len(parts)+1, plan)
		if len(split) < 2 {
			break
		}
		parts = slices.Replace(parts, worst, worst+1, split...)
	}
	return parts
}

// split returns at most so many parts: p's islands, or else those of its halves.
func (p part) split(most int, plan planner) []part {
	skin := skinnerOf(p.Solid)
	k := knife{slack: skin.slack}
	whole := wireOf(p.Mesh, skin.origin)
	var half wire
	half.copy(whole)
	islands := skin.solids(&half)
	if len(islands) < 2 || len(islands) > most {
		planes := plan(whole, p.Mesh)
		if len(planes) == 0 {
			return nil
		}
		cut := bestPlane(&k, whole, planes)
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
