package raster

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// points are what the camera must show. They may be walked more than once.
type points = iter.Seq[geom.Vec3]

// subjectPoints chooses what the first frame shows: everything, unless the cast,
// whose members are of the given stature, would be specks in a corner of it.
func subjectPoints(props []instance, cast points, stature float64) points {
	whole, action := boundsOf(props), bound(cast)
	if stature == 0 {
		stature = min(longestSide(action), standardHeight)
	}
	small := func(b geom.Box) bool { return longestSide(b) < 0.35*longestSide(whole) }
	if action.Empty() || longestSide(whole) < 75*stature || !small(action) {
		return join(propPoints(props), cast, margin(action, 0.04*longestSide(action), whole.Empty()))
	}
	// Obstacles that are all near the action are a part of it.
	obstacles := slices.DeleteFunc(slices.Clone(props), func(in instance) bool { return in.ground })
	if both := action.Union(boundsOf(obstacles)); small(both) {
		action = both
	}
	return margin(action, max(0.1*longestSide(action), 3*stature), true)
}

// margin returns, if it is wanted, the corners of a box with more ground round it.
func margin(b geom.Box, metres float64, wanted bool) points {
	if !wanted || b.Empty() {
		return join()
	}
	wide := geom.Vec3{X: metres, Z: metres}
	return boxPoints(geom.Box{Min: b.Min.Sub(wide), Max: b.Max.Add(wide)})
}

func boxPoints(b geom.Box) points {
	all := corners(b)
	return slices.Values(all[:])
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
				height := f.height()
				side := geom.Vec3{X: height / 6, Z: height / 6}
				if !yield(f.Position.Sub(side)) || !yield(f.Position.Add(side)) || !yield(f.Position.Add(geom.Vec3{Y: height})) {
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

func bound(all points) geom.Box {
	box := geom.Bound()
	for p := range all {
		if !box.Contains(p) {
			box = box.Union(geom.Box{Min: p, Max: p})
		}
	}
	return box
}

func tallest(figures []Figure) (height float64) {
	for i := range figures {
		if figures[i].visible() {
			height = max(height, figures[i].height())
		}
	}
	return height
}
