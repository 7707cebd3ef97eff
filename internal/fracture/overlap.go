package fracture

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// checkOverlap refuses a mesh that passes through itself. What spoils a cut is
// space that the surface winds round twice or backward, so it measures that, and
// lets by the small folds that most sculpted models have.
func (r *repair) checkOverlap() error {
	const tolerated = 0.01
	if convex(r.Mesh) {
		return nil
	}
	var s sounding
	for axis := range 3 {
		s.sound(r.Mesh, axis)
	}
	switch share := s.wrong / (s.right + s.wrong); {
	case share > tolerated:
		return fmt.Errorf("the mesh intersects itself: %.1f%% of its volume is enclosed twice or inside out, as at %s", 100*share, place(s.worst))
	case share > 1e-6:
		r.warn("the mesh intersects itself slightly, as at %s; pieces there may overlap", place(s.worst))
	}
	return nil
}

// sounding measures a mesh along grids of parallel lines.
type sounding struct {
	right, wrong float64 // the volumes wound round once, and otherwise
	worst        geom.Vec3
	deepest      float64 // the length of the wrong stretch round worst
}

// piercing is where a line passes through the surface.
type piercing struct {
	line, winds int32
	y           float64
}

// lines is how many there are along each side of a grid.
const lines = 64

// rolled returns p with its axes moved round so many places.
func rolled(p geom.Vec3, places int) geom.Vec3 {
	for range places {
		p = geom.Vec3{X: p.Y, Y: p.Z, Z: p.X}
	}
	return p
}

// sound adds the lines along Y, once the axes are rolled.
func (s *sounding) sound(m *geom.Mesh, roll int) {
	bounds := m.Bounds()
	size := rolled(bounds.Size(), roll)
	pitch := geom.Vec3{X: size.X / lines, Y: 1, Z: size.Z / lines}
	// The lines are at whole x and z, and set off so as to miss a regular mesh's edges.
	origin := rolled(bounds.Min, roll).Add(pitch.Mul(geom.Vec3{X: 1 / math.Phi, Z: math.Sqrt2 - 1}))
	points := make([]geom.Vec3, len(m.Vertices))
	for i, p := range m.Vertices {
		points[i] = rolled(p, roll).Sub(origin).Mul(geom.Vec3{X: 1 / pitch.X, Y: 1, Z: 1 / pitch.Z})
	}
	var all []piercing
	for _, face := range m.Faces {
		for i := 2; i < len(face); i++ {
			all = pierce(all, points[face[0]], points[face[i-1]], points[face[i]])
		}
	}
	slices.SortFunc(all, func(a, b piercing) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.y, b.y), cmp.Compare(a.winds, b.winds))
	})

	winding := int32(0)
	for i := 1; i < len(all); i++ {
		from, to := all[i-1], all[i]
		if winding += from.winds; from.line != to.line {
			winding = 0
		}
		length := to.y - from.y
		switch volume := float64(length * pitch.X * pitch.Z); winding {
		case 0:
		case 1:
			s.right += volume
		default:
			if s.wrong += volume; length > s.deepest {
				middle := geom.Vec3{X: float64(to.line / lines), Y: geom.Lerp(from.y, to.y, 0.5), Z: float64(to.line % lines)}
				s.worst, s.deepest = rolled(middle.Mul(pitch).Add(origin), 3-roll), length
			}
		}
	}
}

// pierce appends the places where lines pass through a triangle.
func pierce(all []piercing, a, b, c geom.Vec3) []piercing {
	box := geom.Bound(a, b, c)
	for x := geom.Int32(math.Ceil(box.Min.X)); float64(x) <= min(box.Max.X, lines-1); x++ {
		for z := geom.Int32(math.Ceil(box.Min.Z)); float64(z) <= min(box.Max.Z, lines-1); z++ {
			p := geom.Vec2{X: float64(x), Z: float64(z)}
			w := geom.Vec3{X: turn(p, b.Flat(), c.Flat()), Y: turn(p, c.Flat(), a.Flat()), Z: turn(p, a.Flat(), b.Flat())}
			winds := int32(1) // it faces down, so the line goes in
			if w.X < 0 {
				w, winds = w.Scale(-1), -1
			}
			if min(w.X, w.Y, w.Z) > 0 {
				all = append(all, piercing{x*lines + z, winds, w.Dot(geom.Vec3{X: a.Y, Y: b.Y, Z: c.Y}) / (w.X + w.Y + w.Z)})
			}
		}
	}
	return all
}
