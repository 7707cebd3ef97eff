package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// part is a connected piece of a mesh.
type part struct {
	base float64 // its least height
	// A solid has an inside: it is closed, or open only where it meets the
	// ground. A deck on its own, or a shell with a doorway, has none.
	solid bool
}

// opening is an edge that only one triangle has.
type opening struct {
	a, b geom.Vec3
	part int32
}

// addParts returns the part of each triangle. They all count as solid until findLeaks.
func (s *survey) addParts(t *topology, closed bool) []int32 {
	parts := make([]int32, len(t.triangles))
	for i := range parts {
		if root := t.pieces.Find(int32(i)); root == int32(i) {
			parts[i] = int32(len(s.parts))
			s.parts = append(s.parts, part{base: math.Inf(1), solid: true})
		} else {
			parts[i] = parts[root]
		}
		c, p := t.corners(i), &s.parts[parts[i]]
		p.base = min(p.base, c[0].Y, c[1].Y, c[2].Y)
	}
	for side, twin := range t.twin {
		if twin == unshared && !closed {
			from, to, _ := t.ends(int32(side))
			s.openings = append(s.openings, opening{t.vertices[from], t.vertices[to], parts[side/3]})
		}
	}
	return parts
}

// findLeaks finds the parts that are open somewhere above the ground.
func (s *survey) findLeaks() {
	for _, o := range s.openings {
		if p := &s.parts[o.part]; p.solid && max(o.a.Y, o.b.Y) > p.base+s.step {
			p.solid = s.stoppedUp(o.a.Lerp(o.b, 0.1), o.part) && s.stoppedUp(o.a.Lerp(o.b, 0.9), o.part)
		}
	}
}

// stoppedUp reports whether a point of a part rests on, or is sunk into, the floor of another.
func (s *survey) stoppedUp(p geom.Vec3, part int32) bool {
	for _, i := range s.floors.at(p.Flat()) {
		if f := &s.floors.faces[i]; f.part != part && f.holds(p.Flat(), rounding) {
			if rise := f.heightAt(p.Flat()) - p.Y; rise >= -s.step && rise < s.height {
				return true
			}
		}
	}
	return false
}

// encloses reports whether p is inside a part: going up from p leaves it more often than it enters.
func (g *Ground) encloses(part int32, p geom.Vec3) bool {
	if !g.parts[part].solid || p.Y < g.parts[part].base {
		return false
	}
	exits := 0
	for f, y := range g.column(p.Flat()) {
		if f.part == part && y > p.Y {
			exits += int(f.facing)
		}
	}
	return exits > 0
}
