// Package track finds places on triangles and segments, and slides them from one to the next.
package track

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/weave"
)

// Spot is a place on a triangle, or on the segment a, b, b.
type Spot struct {
	Corners [3]int32
	Weights [3]float64
}

// Inside reports whether it is clear of the ends or sides of what it is on.
func (s *Spot) Inside() bool {
	return s.Weights[0] > 0 && s.Weights[1] > 0 && (s.Weights[2] > 0 || s.OnSegment())
}

// OnSegment reports whether it is on no triangle.
func (s *Spot) OnSegment() bool { return s.Corners[1] == s.Corners[2] }

// Track is triangles and segments over some points.
type Track struct {
	Points []geom.Vec3
	Moved  []state.Mote // how far each has moved from there, or nil
	Mates  []int32      // rings of the points that are welded together, or nil

	cells   [][3]int32
	cellsAt weave.Index
}

// Lay gives it its cells.
func (t *Track) Lay(cells [][3]int32) {
	t.cells, t.cellsAt = cells, weave.IndexOf(t.cellsAt, len(t.Points), cells)
}

// Point returns where one is.
func (t *Track) Point(i int32) geom.Vec3 {
	if t.Moved == nil {
		return t.Points[i]
	}
	return t.Points[i].Add(t.Moved[i].Wide())
}

// At returns where a spot is.
func (t *Track) At(s *Spot) geom.Vec3 {
	a := t.Point(s.Corners[0])
	if s.Weights[0] == 1 {
		return a
	}
	return a.Add(t.Point(s.Corners[1]).Sub(a).Scale(s.Weights[1])).Add(t.Point(s.Corners[2]).Sub(a).Scale(s.Weights[2]))
}

// Search is the nearest spot to a point that has been found so far.
type Search struct {
	To     geom.Vec3
	Best   Spot
	Square float64 // of its distance
}

// Shuns says which cells are to be passed over. It may be nil.
type Shuns = func(cell [3]int32) bool

// Try considers a cell, and reports whether it is nearer.
func (t *Track) Try(s *Search, cell [3]int32, shuns Shuns) bool {
	a, b, c := t.Point(cell[0]).Sub(s.To), t.Point(cell[1]).Sub(s.To), t.Point(cell[2]).Sub(s.To)
	w := shape.NearestWeights(geom.Vec3{}, a, b, c)
	if cell[1] == cell[2] {
		w.Y, w.Z = w.Y+w.Z, 0
	}
	way := shape.Blend(w, a, b, c)
	square := way.Dot(way)
	if !(square < s.Square) || shuns != nil && shuns(cell) {
		return false
	}
	s.Best, s.Square = Spot{cell, [3]float64{w.X, w.Y, w.Z}}, square
	return true
}

// TryAt considers the cells at a point.
func (t *Track) TryAt(s *Search, point int32, shuns Shuns) (nearer bool) {
	for _, cell := range t.cellsAt.At(point) {
		nearer = t.Try(s, t.cells[cell], shuns) || nearer
	}
	return nearer
}

// Slide takes a spot over connected cells, for as long as that brings it nearer to a point.
func (t *Track) Slide(from Spot, to geom.Vec3, shuns Shuns) Spot {
	s := Search{To: to, Best: from, Square: math.Inf(1)}
	t.Try(&s, from.Corners, nil)
	for nearer := true; nearer && !s.Best.Inside(); {
		nearer, from = false, s.Best
		for i, corner := range from.Corners {
			if from.Weights[i] == 0 {
				continue
			}
			nearer = t.TryAt(&s, corner, shuns) || nearer
			for mate := corner; t.Mates != nil && t.Mates[mate] != corner; mate = t.Mates[mate] {
				nearer = t.TryAt(&s, t.Mates[mate], shuns) || nearer
			}
		}
	}
	return s.Best
}
