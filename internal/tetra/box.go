package tetra

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// box is a corner and the three sides that meet there.
type box struct {
	corner geom.Vec3
	sides  [3]geom.Vec3
}

// boxOf reports whether a closed mesh is a box, at any turn, and returns it.
func boxOf(m *geom.Mesh) (b box, ok bool) {
	const square = 1e-5
	var axes []geom.Vec3
	var area float64
	for _, t := range shape.Triangles(m) {
		normal := shape.AreaVector(m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]])
		area += float64(normal.Len() / 2)
		normal = normal.Unit()
		known := false
		for _, axis := range axes {
			parallel := normal.Cross(axis).Len() < square
			if known = known || parallel; !parallel && math.Abs(normal.Dot(axis)) > square {
				return b, false
			}
		}
		if !known {
			axes = append(axes, normal)
		}
	}
	if len(axes) != 3 {
		return b, false
	}
	first := m.Vertices[0]
	b.corner = first
	for i, axis := range upright([3]geom.Vec3(axes)) {
		var low, high float64
		for _, p := range m.Vertices {
			low, high = min(low, p.Sub(first).Dot(axis)), max(high, p.Sub(first).Dot(axis))
		}
		b.corner, b.sides[i] = b.corner.Add(axis.Scale(low)), axis.Scale(high-low)
	}
	x, y, z := b.sides[0].Len(), b.sides[1].Len(), b.sides[2].Len()
	whole := float64(2 * (float64(x*y) + float64(y*z) + float64(z*x)))
	return b, math.Abs(area-whole) < square*whole && b.bounds(m)
}

// upright orders and signs three axes to be as near as they can to X, Y and Z.
func upright(axes [3]geom.Vec3) [3]geom.Vec3 {
	for i, wanted := range [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		for j := i + 1; j < 3; j++ {
			if math.Abs(axes[j].Dot(wanted)) > math.Abs(axes[i].Dot(wanted)) {
				axes[i], axes[j] = axes[j], axes[i]
			}
		}
		if axes[i].Dot(wanted) < 0 {
			axes[i] = axes[i].Scale(-1)
		}
	}
	return axes
}

// bounds reports whether every vertex is on a face of the box. A notch changes no area, but fails this.
func (b box) bounds(m *geom.Mesh) bool {
	for _, p := range m.Vertices {
		gap := 1.0
		for _, side := range b.sides {
			along := p.Sub(b.corner).Dot(side) / side.Dot(side)
			gap = min(gap, along, 1-along)
		}
		if gap > 1e-4 {
			return false
		}
	}
	return true
}

// fill cuts the box into near cubes, and each into six tetrahedra round a diagonal. Each
// cube mirrors its neighbours, so that the solid leans no way under a load.
func (b box) fill(cell float64) (*Solid, error) {
	var n [3]int32
	tets := 6.0
	for i, side := range b.sides {
		count := max(1, math.Round(side.Len()/cell))
		n[i], tets = geom.Int32(count), tets*count
	}
	if tets > MaxTets {
		return nil, tooFine(cell)
	}
	s := new(Solid)
	stride := [3]int32{1, n[0] + 1, (n[0] + 1) * (n[1] + 1)}
	eachCell([3]int32{n[0] + 1, n[1] + 1, n[2] + 1}, func(at [3]int32) {
		p := b.corner
		for i, side := range b.sides {
			p = p.Add(side.Scale(float64(at[i]) / float64(n[i])))
		}
		s.Vertices = append(s.Vertices, p)
	})
	eachCell(n, func(at [3]int32) {
		var from int32
		var step [3]int32
		for i := range at {
			from, step[i] = from+(at[i]+at[i]%2)*stride[i], (1-at[i]%2*2)*stride[i]
		}
		for _, way := range [6][2]int{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}} {
			s.add(from, from+step[way[0]], from+step[way[0]]+step[way[1]], from+step[0]+step[1]+step[2])
		}
	})
	return s, nil
}

// eachCell visits a grid, x fastest.
func eachCell(n [3]int32, visit func(at [3]int32)) {
	for z := range n[2] {
		for y := range n[1] {
			for x := range n[0] {
				visit([3]int32{x, y, z})
			}
		}
	}
}
