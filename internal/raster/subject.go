package raster

import (
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// points may be walked more than once.
type points = iter.Seq[geom.Vec3]

// A subject is what the camera must show.
type subject struct {
	points points
	bounds geom.Box
	margin float64 // metres of ground round it
}

func newSubject(all points) subject {
	s := subject{points: all, bounds: geom.Bound()}
	for p := range all {
		if !s.bounds.Contains(p) {
			s.bounds = s.bounds.Union(geom.Box{Min: p, Max: p})
		}
	}
	return s
}

// bareStage is the subject of an empty scene.
var bareStage = subject{points: slices.Values([]geom.Vec3{{}}), margin: 8}

func (s subject) with(props []instance) subject {
	return subject{points: join(s.points, propPoints(props)), bounds: s.bounds.Union(boundsOf(props))}
}

// chooseSubject returns everything, unless the figures and pieces would be
// specks in a small part of it.
func chooseSubject(props []instance, figures []Figure, pieces []instance) subject {
	cast, stature := newSubject(castPoints(figures, pieces, math.Inf(-1))), tallest(figures)
	if slices.ContainsFunc(props, func(in instance) bool { return in.mount != Scenery }) {
		return cast.with(props).withHeadroom(props, pieces)
	}
	if stature == 0 {
		stature = min(longestSide(cast.bounds)/4, standardHeight)
	}
	obstacles := slices.DeleteFunc(slices.Clone(props), func(in instance) bool { return in.ground })
	whole := cast.with(props)
	if len(obstacles) == len(props) { // no ground gives the cast room to move
		whole.margin = 0.03*longestSide(cast.bounds) + stature
	}
	side := longestSide(whole.bounds)
	small := func(s subject) bool { return longestSide(s.bounds) < 0.35*side }
	roomy := side >= 75*max(stature, standardHeight/2)
	if len(figures) == 0 && slices.ContainsFunc(pieces, func(in instance) bool { return in.Pliant() }) {
		roomy, stature = true, stature/8 // folds are worth a close look
	}
	if cast.bounds.Empty() || !roomy || !small(cast) {
		return whole
	}
	if both := cast.with(obstacles); small(both) {
		cast = both
	}
	cast.margin = max(0.08*longestSide(cast.bounds), 3*stature)
	return cast
}

func propPoints(props []instance) points {
	each := make([]points, len(props))
	for i := range props {
		each[i] = slices.Values(props[i].vertices)
	}
	return join(each...)
}

// castPoints returns points round the figures and pieces that are no lower than lowest.
func castPoints(figures []Figure, pieces []instance, lowest float64) points {
	return func(yield func(geom.Vec3) bool) {
		for i := range figures {
			if f := &figures[i]; f.visible() && f.Position.Y >= lowest {
				side := geom.Vec3{X: 1, Z: -1}.Scale(f.Costume.girth * f.Scale) // across either bearing
				crown := f.Position.Add(geom.Vec3{Y: f.Height()})
				if !yield(f.Position.Sub(side)) || !yield(f.Position.Add(side)) || !yield(crown) {
					return
				}
			}
		}
		for i := range pieces {
			for _, p := range pieces[i].hull() {
				if p.Y >= lowest && !yield(p) {
					return
				}
			}
		}
	}
}

func join(parts ...points) points {
	return func(yield func(geom.Vec3) bool) {
		for _, part := range parts {
			for p := range part {
				if !yield(p) {
					return
				}
			}
		}
	}
}

func tallest(figures []Figure) (height float64) {
	for i := range figures {
		if figures[i].visible() {
			height = max(height, figures[i].Height())
		}
	}
	return height
}
