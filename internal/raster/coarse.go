package raster

import (
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
)

// coarseCells are the levels of detail, as cells along a model's longest side.
var coarseCells = [...]int{4, 6, 9, 14}

// cellPixels is how wide a cell may look before a finer level is wanted.
const cellPixels = 3.5

// coarser holds a model's levels of detail, each made when it is first drawn.
type coarser [len(coarseCells)]struct {
	once  sync.Once
	model *Model
}

// A standIn is a simpler model, for a piece that is at most so many pixels wide.
type standIn struct {
	model  *Model
	pixels float64
}

// Or has a simpler model drawn in m's place wherever a piece is at most so many
// pixels wide, and returns m. Call it before m is shared.
func (m *Model) Or(simpler *Model, pixels float64) *Model {
	m.standIn = standIn{simpler, pixels}
	return m
}

// Seen returns what stands for a model where its unit of length spans so many pixels.
func (m *Model) Seen(pixels float64) *Model { return m.forWidth(pixels * longestSide(m.bounds)) }

// forWidth returns a model that looks like m when it is so many pixels wide.
func (m *Model) forWidth(pixels float64) *Model {
	for m.standIn.model != nil && pixels <= m.standIn.pixels {
		m = m.standIn.model
	}
	if m.paints != nil || m.Pliant() { // merging would scramble the one, and miss the other's changes
		return m
	}
	for i, cells := range coarseCells {
		// A level pays only if it has far fewer faces. A sphere's has about 7·cells².
		if pixels <= cellPixels*float64(cells) && len(m.faces) > 12*cells*cells {
			level := &m.coarser[i]
			level.once.Do(func() { level.model = m.simplify(cells) })
			return level.model
		}
	}
	return m
}

// simplify merges the vertices in each cell of a grid (Rossignac and Borrel
// 1993). The faces that survive keep their normals, and so their smooth look.
func (m *Model) simplify(cells int) *Model {
	// Each axis has its own pitch, so that a thin thing keeps its thickness.
	size, last := m.bounds.Size(), cells-1
	cellOf := func(v int32) int32 {
		p := m.vertices[v].Sub(m.bounds.Min).Scale(float64(last))
		return int32((nearest(p.X/size.X, 0, last)*cells+nearest(p.Y/size.Y, 0, last))*cells + nearest(p.Z/size.Z, 0, last))
	}
	// The vertex farthest out stands for its cell, since their mean would shrink the model.
	centre := m.bounds.Centre()
	coarse := &Model{vertices: make([]geom.Vec3, cells*cells*cells)}
	fill(coarse.vertices, centre)
	for v, p := range m.vertices {
		if chosen := &coarse.vertices[cellOf(int32(v))]; p.Sub(centre).Len() > chosen.Sub(centre).Len() {
			*chosen = p
		}
	}
	seen := map[face]bool{}
	for i, f := range m.faces {
		merged := face{cellOf(f[0]), cellOf(f[1]), cellOf(f[2])}
		key := merged
		slices.Sort(key[:])
		if merged[0] != merged[1] && merged[0] != merged[2] && isLine(merged) == isLine(f) && !seen[key] {
			seen[key] = true
			coarse.faces, coarse.normals = append(coarse.faces, merged), append(coarse.normals, m.normals[i])
		}
	}
	coarse.enclose()
	return coarse
}
