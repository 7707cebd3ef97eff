package raster

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

func (m Mount) floats() bool { return m == Floating || m == Hollow }

// tableUnder returns the height of the table for some props.
func tableUnder(props []instance) float64 {
	const clearance = 0.03 // of what floats, as a share of its longest side
	base := math.Inf(1)
	for _, in := range props {
		lowest := in.bounds.Min.Y
		if in.mount.floats() {
			lowest -= clearance * longestSide(in.bounds)
		}
		base = min(base, lowest)
	}
	return base
}

// afloat returns the props' bounds if all of them float, and otherwise nil.
func afloat(props []instance) (boxes []geom.Box) {
	for _, in := range props {
		if !in.mount.floats() {
			return nil
		}
		boxes = append(boxes, in.bounds)
	}
	return boxes
}

// poolLight returns the share of the sun at p on a table that has a soft pool
// of shade under each box. A true shadow would run out of the picture, and its
// edge would crawl with whatever moves on the exhibit.
func poolLight(boxes []geom.Box, c *camera, p geom.Vec3) float32 {
	light := 1.0
	for _, box := range boxes {
		size := box.Size()
		centre := box.Centre().Sub(c.sun.back.Add(c.back).Scale(0.15 * size.Y))
		least := 0.2 * longestSide(box)
		away := geom.Vec2{X: (p.X - centre.X) / max(size.X, least), Z: (p.Z - centre.Z) / max(size.Z, least)}
		light *= smoothstep(0.1, 0.75, away.Len())
	}
	return float32(light)
}

// withHeadroom leaves room for the largest piece on the exhibits to go
// anywhere on them, so that none is cropped later at the top or the bottom.
func (s subject) withHeadroom(props, pieces []instance) subject {
	var room geom.Vec3
	for i := range pieces {
		piece := &pieces[i]
		height := piece.scale * piece.bounds.Max.Y
		bears := func(in instance) bool {
			return in.mount != Scenery && in.bounds.Grow(2*height).Contains(piece.position)
		}
		if height > room.Y && !piece.Pliant() && slices.ContainsFunc(props, bears) {
			room.Y = height
		}
	}
	s.points = join(s.points, func(yield func(geom.Vec3) bool) {
		for _, in := range props {
			if in.mount != Standing && in.mount != Floating {
				continue
			}
			for _, p := range in.vertices {
				if !yield(p.Add(room)) || in.mount == Floating && !yield(p.Sub(room)) {
					return
				}
			}
		}
	})
	return s
}
