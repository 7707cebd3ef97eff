package fracture

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// fill appends convex faces that cover a flat region, given its border in any
// order. Even if the border crosses itself, the faces have just that border.
func fill(faces [][]int32, points []geom.Vec3, border []arc) [][]int32 {
	var normal geom.Vec3
	origin := points[border[0].from]
	for _, a := range border {
		normal = normal.Add(points[a.from].Sub(origin).Cross(points[a.to].Sub(origin)))
	}
	u := normal.Unit().Perp()
	s := sheet{points, origin, u, normal.Unit().Cross(u)}

	var outlines, holes []ring
	for _, loop := range loopsOf(border, s.leftness) {
		if r := s.ring(loop); r.area < 0 {
			holes = append(holes, r)
		} else {
			outlines = append(outlines, r)
		}
	}
	// Taken from the right, each hole can see its outline as that then stands (Eberly 2002).
	slices.SortStableFunc(holes, func(a, b ring) int { return cmp.Compare(b.corners[0].at.X, a.corners[0].at.X) })
	for i, hole := range holes {
		if host := hostOf(hole, outlines); host != nil {
			host.bridge(hole, holes[i:])
		} else {
			faces = appendTiled(faces, points, hole.vertices())
		}
	}
	for _, r := range outlines {
		if loop := r.vertices(); !r.bridged && convexLoop(points, loop) {
			faces = append(faces, loop)
		} else {
			faces = appendTiled(faces, points, loop)
		}
	}
	return faces
}

// appendTiled appends the triangles of a polygon, which use every side of it.
func appendTiled(faces [][]int32, points []geom.Vec3, loop []int32) [][]int32 {
	triangles := shape.AppendTiles(nil, points, loop)
	if len(triangles) != len(loop)-2 { // corners that coincide were lost
		triangles = triangles[:0]
		for i := 2; i < len(loop); i++ {
			triangles = append(triangles, [3]int32{loop[0], loop[i-1], loop[i]})
		}
	}
	for i, t := range triangles {
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			faces = append(faces, triangles[i][:])
		}
	}
	return faces
}

// loopsOf links arcs, of which as many must leave each vertex as reach it. Opposite
// arcs cancel. At a fork it takes the way a, b, c that it prefers most.
func loopsOf(arcs []arc, prefer func(a, b, c int32) float64) (loops [][]int32) {
	order := func(a, b arc) int { return cmp.Compare(pairOf(a.from, a.to), pairOf(b.from, b.to)) }
	slices.SortFunc(arcs, order)
	used := make([]bool, len(arcs))
	for i, a := range arcs {
		back := arc{a.to, a.from}
		for j, _ := slices.BinarySearchFunc(arcs, back, order); !used[i] && j < len(arcs) && arcs[j] == back; j++ {
			if !used[j] {
				used[i], used[j] = true, true
			}
		}
	}
	for first := range arcs {
		var loop []int32
		for at := first; !used[at]; {
			a := arcs[at]
			used[at], loop = true, append(loop, a.from)
			way := -1
			for j, _ := slices.BinarySearchFunc(arcs, arc{a.to, 0}, order); j < len(arcs) && arcs[j].from == a.to; j++ {
				if (!used[j] || j == first) && (way < 0 || prefer(a.from, a.to, arcs[j].to) > prefer(a.from, a.to, arcs[way].to)) {
					way = j
				}
			}
			if way >= 0 {
				at = way
			}
		}
		if len(loop) >= 3 {
			loops = append(loops, loop)
		}
	}
	return loops
}

// sheet lays points flat, so that a face turns the way that Vec2.Cross calls positive.
type sheet struct {
	points       []geom.Vec3
	origin, u, v geom.Vec3
}

func (s sheet) at(vertex int32) geom.Vec2 {
	p := s.points[vertex].Sub(s.origin)
	return geom.Vec2{X: p.Dot(s.u), Z: p.Dot(s.v)}
}

// leftness is the angle of the turn at b. The sharpest left keeps to one region.
func (s sheet) leftness(a, b, c int32) float64 {
	in, out := s.at(b).Sub(s.at(a)), s.at(c).Sub(s.at(b))
	return geom.Atan2(in.Cross(out), in.Dot(out))
}

// ring is a loop laid flat, from its rightmost corner.
type ring struct {
	corners []corner
	area    float64 // doubled, and negative for a hole
	bridged bool
}

type corner struct {
	at     geom.Vec2
	vertex int32
}

func (s sheet) ring(loop []int32) ring {
	corners, area, right := make([]corner, len(loop)), 0.0, 0
	for i, vertex := range loop {
		corners[i] = corner{s.at(vertex), vertex}
		area += turn(corners[0].at, corners[max(i-1, 0)].at, corners[i].at)
		if corners[i].at.X > corners[right].at.X {
			right = i
		}
	}
	return ring{corners: slices.Concat(corners[right:], corners[:right]), area: area}
}

func (r *ring) at(i int) geom.Vec2 { return r.corners[(i+len(r.corners))%len(r.corners)].at }

func (r *ring) vertices() []int32 {
	loop := make([]int32, len(r.corners))
	for i, c := range r.corners {
		loop[i] = c.vertex
	}
	return loop
}

// turn is positive if the path a, b, c turns left.
func turn(a, b, c geom.Vec2) float64 { return b.Sub(a).Cross(c.Sub(a)) }

// hostOf returns the least outline round a hole, or nil.
func hostOf(hole ring, outlines []ring) (host *ring) {
	p := hole.at(0).Lerp(hole.at(1), 0.5)
	for i := range outlines {
		if r := &outlines[i]; r.area > -hole.area && (host == nil || r.area < host.area) && r.contains(p) {
			host = r
		}
	}
	return host
}

func (r *ring) contains(p geom.Vec2) (inside bool) {
	for i := range r.corners {
		if a, b := r.at(i-1), r.at(i); (a.Z > p.Z) != (b.Z > p.Z) && (turn(a, b, p) > 0) == (b.Z > p.Z) {
			inside = !inside
		}
	}
	return inside
}

// bridge makes a hole part of r, by a slit to the nearest corner that it can see.
func (r *ring) bridge(hole ring, others []ring) {
	from := hole.at(0)
	distances := make([]float64, len(r.corners))
	for i, c := range r.corners {
		distances[i] = c.at.Sub(from).Dot(c.at.Sub(from))
	}
	nearest := func() int { return max(0, slices.Index(distances, slices.Min(distances))) }
	to := nearest() // which must serve, should the border cross itself and hide them all
	for range r.corners {
		i := nearest()
		blocks := func(other ring) bool { return other.blocks(from, r.at(i)) }
		if r.opens(i, from) && hole.opens(0, r.at(i)) && !blocks(*r) && !slices.ContainsFunc(others, blocks) {
			to = i
			break
		}
		distances[i] = math.Inf(1)
	}
	r.corners, r.bridged = slices.Concat(r.corners[:to+1], hole.corners, hole.corners[:1], r.corners[to:]), true
}

// opens reports whether the way from corner i to p sets out through the region.
func (r *ring) opens(i int, p geom.Vec2) bool {
	a, b, c := r.at(i-1), r.at(i), r.at(i+1)
	if turn(a, b, c) > 0 {
		return turn(a, b, p) > 0 && turn(b, c, p) > 0
	}
	return turn(a, b, p) > 0 || turn(b, c, p) > 0
}

// blocks reports whether r crosses or grazes the segment p, q between its ends.
func (r *ring) blocks(p, q geom.Vec2) bool {
	graze := 1e-9 * q.Sub(p).Dot(q.Sub(p))
	for i := range r.corners {
		a, b := r.at(i-1), r.at(i)
		if math.Abs(turn(p, q, b)) <= graze && b.Sub(p).Dot(b.Sub(q)) < 0 ||
			turn(p, q, a)*turn(p, q, b) < 0 && turn(a, b, p)*turn(a, b, q) < 0 {
			return true
		}
	}
	return false
}
