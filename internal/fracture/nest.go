package fracture

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/shape"
)

// enclosers returns, for each closed shell, those that it lies within.
func enclosers(shells []*geom.Mesh) [][]int {
	around := make([][]int, len(shells))
	var index near.Index
	bounds := make([]geom.Box, len(shells))
	for i, shell := range shells {
		bounds[i] = shell.Bounds()
		index.Add(near.Point{At: shell.Vertices[0], ID: uint64(i)})
	}
	index.Build()
	for i, shell := range shells {
		var outer *shape.Shape
		box := bounds[i]
		index.Inside(box, func(p *near.Point) {
			if inner := bounds[p.ID]; inner == box || box.Union(inner) != box {
				return
			}
			if outer == nil {
				outer = shape.New(shell)
			}
			if holds(outer, shells[p.ID]) {
				around[p.ID] = append(around[p.ID], i)
			}
		})
	}
	return around
}

// holds reports whether a shape contains a spread of a mesh's vertices.
func holds(outer *shape.Shape, inner *geom.Mesh) bool {
	for i := 0; i < len(inner.Vertices); i += 1 + len(inner.Vertices)/64 {
		if !outer.Contains(inner.Vertices[i]) {
			return false
		}
	}
	return true
}
