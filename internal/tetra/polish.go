package tetra

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

const (
	fair      = 0.3  // the quality that no tetrahedron gives up for a truer surface
	creaseCos = 0.65 // faces that turn by more than about 50° meet in a crease
)

// polisher moves vertices, never making the worst tetrahedron round one worse than is fair.
type polisher struct {
	*Solid
	around [][]int32 // by vertex: its tetrahedra
	rim    [][]int32 // by vertex: its neighbours over the surface
	held   []bool    // it is on a crease
}

// polish gives a stuffed solid back the shape's creases, which stuffing blunts, and evens out its tetrahedra.
func polish(s *Solid, form *shape.Shape, cell float64) {
	n := len(s.Vertices)
	p := polisher{s, make([][]int32, n), make([][]int32, n), make([]bool, n)}
	for i, t := range s.Tets {
		for _, v := range t {
			p.around[v] = append(p.around[v], int32(i))
		}
	}
	surface := s.Surface()
	for _, t := range surface {
		for i, v := range t {
			p.rim[v] = append(p.rim[v], t[(i+1)%3])
		}
	}
	creases, tips := creasesOf(shape.Weld(form.Mesh))
	for range 4 {
		p.even(form)
		p.point(tips, surface, cell)
		p.sharpen(creases, cell)
	}
}

func (p *polisher) worst(v int32) float64 {
	least := 1.0
	for _, t := range p.around[v] {
		least = min(least, quality(p.corners(p.Tets[t])))
	}
	return least
}

// try moves a vertex, unless that leaves its worst tetrahedron worse than both what it was and enough.
func (p *polisher) try(v int32, to geom.Vec3, enough float64) bool {
	from, was := p.Vertices[v], p.worst(v)
	if p.Vertices[v] = to; !(p.worst(v) >= min(was, enough)) {
		p.Vertices[v] = from
		return false
	}
	return true
}

// even moves each vertex of a poor tetrahedron toward the middle of its neighbours. The surface's stay on it.
func (p *polisher) even(form *shape.Shape) {
	const good = 0.75
	for i, from := range p.Vertices {
		v := int32(i)
		if p.held[v] || p.worst(v) > good {
			continue
		}
		var pull geom.Vec3
		for _, t := range p.around[v] {
			for _, other := range p.Tets[t] {
				pull = pull.Add(p.Vertices[other].Sub(from))
			}
		}
		for _, share := range [...]float64{1, 0.4} {
			to := from.Add(pull.Scale(share / float64(3*len(p.around[v]))))
			if p.rim[v] != nil {
				to = form.Closest(to)
			}
			if p.try(v, to, 1) {
				break
			}
		}
	}
}

// point brings a vertex of the surface to each tip.
func (p *polisher) point(tips []geom.Vec3, surface [][3]int32, cell float64) {
	if len(tips) == 0 {
		return
	}
	finder := shape.NewFinder(slices.Clone(p.Vertices), surface)
	for _, tip := range tips {
		_, corners, _ := finder.Nearest(tip)
		far := func(v int32) float64 { return p.Vertices[v].Sub(tip).Len() }
		v := slices.MinFunc(corners[:], func(a, b int32) int { return cmp.Compare(far(a), far(b)) })
		if !p.held[v] && far(v) < cell {
			p.held[v] = p.try(v, tip, fair)
		}
	}
}

// sharpen brings the vertices that are nearest to creases onto them.
func (p *polisher) sharpen(creases *geom.Mesh, cell float64) {
	if len(creases.Lines) == 0 {
		return
	}
	type move struct {
		vertex int32
		to     geom.Vec3
		far    float64
	}
	var moves []move
	finder := shape.FinderOf(creases)
	for v, from := range p.Vertices {
		if p.rim[v] != nil && !p.held[v] {
			if to, _, _ := finder.Nearest(from); to.Sub(from).Len() < 0.6*cell {
				moves = append(moves, move{int32(v), to, to.Sub(from).Len()})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(a.far, b.far) })
	for _, m := range moves {
		p.held[m.vertex] = p.try(m.vertex, m.to, fair)
	}
}

// creasesOf returns a welded mesh's sharp edges, and the tips where three or more meet.
func creasesOf(m *geom.Mesh) (creases *geom.Mesh, tips []geom.Vec3) {
	creases = &geom.Mesh{Vertices: m.Vertices}
	beside, meeting := map[[2]int32]geom.Vec3{}, make([]int, len(m.Vertices))
	for _, face := range m.Faces {
		normal := shape.FaceNormal(m.Vertices, face)
		for i, a := range face {
			b := face[(i+1)%len(face)]
			beside[[2]int32{a, b}] = normal
			if other, ok := beside[[2]int32{b, a}]; ok && other.Dot(normal) < creaseCos {
				creases.Lines = append(creases.Lines, []int32{a, b})
				meeting[a]++
				meeting[b]++
			}
		}
	}
	for v, count := range meeting {
		if count >= 3 {
			tips = append(tips, m.Vertices[v])
		}
	}
	return creases, tips
}
