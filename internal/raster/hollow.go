package raster

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// The sun stands nearer the camera for a hollow, to shine in through the same cut.
const hollowSunBearing, hollowSunElevation = -34 * geom.Degree, 38 * geom.Degree

// hollowCells is the side of a hollow's grid.
const hollowCells = 24

// A hollow tells which way the wall of a Hollow prop faces near any point, and
// so which pieces go when the near side is cut away.
type hollow struct {
	corner geom.Vec3
	pitch  float64
	inward []geom.Vec3 // at each node, the normals of the faces round it, by area
}

func hollowsOf(props []instance) (hollows []hollow) {
	for _, in := range props {
		if in.mount == Hollow {
			hollows = append(hollows, newHollow(in.Model))
		}
	}
	return hollows
}

func newHollow(m *Model) hollow {
	pitch := longestSide(m.bounds) / (hollowCells - 4)
	h := hollow{m.bounds.Grow(1.5 * pitch).Min, pitch, make([]geom.Vec3, hollowCells*hollowCells*hollowCells)}
	for _, f := range m.faces {
		// A face wider than a cell is spread over all that it crosses.
		a := m.vertices[f[0]]
		ab, ac := m.vertices[f[1]].Sub(a), m.vertices[f[2]].Sub(a)
		steps := math.Ceil(max(ab.Len(), ac.Len()) / pitch)
		share := ab.Cross(ac).Scale(1 / (steps * (steps + 1)))
		for i := range int(steps) {
			for j := range int(steps) - i {
				p := a.Add(ab.Scale((float64(i) + 1./3) / steps)).Add(ac.Scale((float64(j) + 1./3) / steps))
				h.eachNode(p, func(node *geom.Vec3, weight float64) { *node = node.Add(share.Scale(weight)) })
			}
		}
	}
	return h
}

// eachNode visits the corners of the cell that p is in, if any, with their trilinear weights.
func (h *hollow) eachNode(p geom.Vec3, visit func(node *geom.Vec3, weight float64)) {
	p = p.Sub(h.corner).Scale(1 / h.pitch)
	if !(min(p.X, p.Y, p.Z) >= 0 && max(p.X, p.Y, p.Z) < hollowCells-1) {
		return
	}
	near := func(at float64, node int) float64 { return 1 - math.Abs(at-float64(node)) }
	for corner := range 8 {
		x, y, z := int(p.X)+corner&1, int(p.Y)+corner>>1&1, int(p.Z)+corner>>2
		visit(&h.inward[(x*hollowCells+y)*hollowCells+z], near(p.X, x)*near(p.Y, y)*near(p.Z, z))
	}
}

// cutAway removes the pieces on walls that have their backs to the eye. They
// shrink as they cross the cut, so that none pops in or out.
func (h *hollow) cutAway(pieces []instance, eye geom.Vec3) []instance {
	for i := range pieces {
		pieces[i].scale *= h.share(pieces[i].position, eye)
	}
	return slices.DeleteFunc(pieces, func(in instance) bool { return in.scale == 0 })
}

func (h *hollow) share(piece, eye geom.Vec3) float64 {
	var inward geom.Vec3
	h.eachNode(piece, func(node *geom.Vec3, weight float64) { inward = inward.Add(node.Scale(weight)) })
	return smoothstep(-0.2, 0, inward.Unit().Dot(eye.Sub(piece).Unit()))
}
