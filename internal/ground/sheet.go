package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/disjoint"
)

// sheet is what the survey has learnt of one mesh.
type sheet struct {
	*topology
	normals []geom.Vec3 // by triangle, at twice its area, as it is wound
	outline []edges
	facing  []int8
	roles   []role
}

type role uint8

const (
	barrier role = iota
	floor
	riser
)

func newSheet(m *geom.Mesh) *sheet {
	sh := &sheet{topology: newTopology(m)}
	n := len(sh.triangles)
	sh.normals, sh.outline, sh.facing, sh.roles = make([]geom.Vec3, n), make([]edges, n), make([]int8, n), make([]role, n)
	for t := range n {
		c := sh.corners(t)
		sh.normals[t] = c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
		sh.facing[t] = facing(sh.normals[t])
	}
	for side, twin := range sh.twin {
		if int32(side) > twin && sh.topology.outline(int32(side)) {
			sh.outline[side/3] |= 1 << (side % 3)
			if twin >= 0 {
				sh.outline[twin/3] |= 1 << (twin % 3)
			}
		}
	}
	return sh
}

// turnUpright mends the facing of a mesh that is wound backwards, in places or
// as a whole. It reports whether as much of it faces down as up, as in a solid.
func (sh *sheet) turnUpright() (balanced bool) {
	// Triangles that continue each other in plan must face the same way, so they vote by area.
	layers := disjoint.New(len(sh.triangles))
	for side, twin := range sh.twin {
		if t := int32(side / 3); twin > int32(side) && !sh.outline[t].has(side%3) {
			layers.Join(t, twin/3)
		}
	}
	votes := make([]float64, len(sh.triangles))
	for t, normal := range sh.normals {
		votes[layers.Find(int32(t))] += normal.Y
	}
	var up, down float64
	for t, normal := range sh.normals {
		switch {
		case sh.facing[t] == 0:
		case votes[layers.Find(int32(t))] >= 0:
			sh.facing[t], up = 1, up+math.Abs(normal.Y)
		default:
			sh.facing[t], down = -1, down+math.Abs(normal.Y)
		}
	}
	if down > 1.5*up {
		for t := range sh.facing {
			sh.facing[t] *= -1
		}
	}
	return math.Abs(up-down) <= 1e-6*up
}

func (sh *sheet) findFloors(leastUp float64) {
	for t, normal := range sh.normals {
		if sh.facing[t] > 0 && math.Abs(normal.Y) >= leastUp*normal.Len() {
			sh.roles[t] = floor
		}
	}
}

// findRisers lets walkers cross a steep triangle that only leads from floor to
// floor within a step, such as the face of a bevelled kerb.
func (sh *sheet) findRisers(step float64) {
	onFloor := make([]bool, len(sh.vertices))
	for t, v := range sh.triangles {
		if sh.roles[t] == floor {
			onFloor[v[0]], onFloor[v[1]], onFloor[v[2]] = true, true, true
		}
	}
	for t, v := range sh.triangles {
		if sh.roles[t] == floor || sh.facing[t] <= 0 || !onFloor[v[0]] || !onFloor[v[1]] || !onFloor[v[2]] {
			continue
		}
		c, normal := sh.corners(t), sh.normals[t]
		if low, high := extremes(c[0].Y, c[1].Y, c[2].Y); high-low <= step && math.Abs(normal.Y) >= sheerest*normal.Len() {
			sh.roles[t] = riser
		}
	}
}

func (sh *sheet) face(t int) face {
	f := face{corners: sh.corners(t), facing: sh.facing[t], outline: sh.outline[t], riser: sh.roles[t] == riser}
	if sh.roles[t] != barrier {
		f.walkable, f.rim = true, f.outline
		for i, twin := range sh.twin[3*t : 3*t+3] {
			if twin >= 0 && sh.roles[twin/3] == barrier {
				f.rim |= 1 << i
			}
		}
	}
	normal := sh.normals[t]
	if f.facing != 0 {
		f.slope = normal.Flat().Scale(-1 / normal.Y)
	}
	if normal.Y > 0 {
		reversed := func(e edges) edges { return e>>2 | e&2 | e&1<<2 }
		f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
		f.outline, f.rim = reversed(f.outline), reversed(f.rim)
	}
	return f
}
