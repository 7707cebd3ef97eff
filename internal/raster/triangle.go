package raster

import (
	"image"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// A target is a rectangle of samples to draw triangles into.
type target struct {
	bounds image.Rectangle
	stride int
	depth  []float32 // from the corner of bounds
	faces  []uint32  // which face each sample sees; nil if depth alone is wanted
	// backmost is the least depth that faces held before: all behind it is hidden.
	backmost float32
	// frontsOnly leaves out the faces that are seen from behind.
	frontsOnly bool
}

// overlap is how far, in samples, each face is drawn past its edges. It is more
// than rounding can move them, so no sample falls between two faces.
const overlap = 1e-5

// triangle draws a face.
//
// It works in homogeneous coordinates (Olano and Greer 1997), so a face that
// passes behind the eye needs no clipping.
func (t *target) triangle(a, b, c vertex, face uint32) {
	normal := b.Sub(a.Vec3).Cross(c.Sub(a.Vec3))
	volume := normal.Dot(a.Vec3) // negative from the front, since y runs down
	if volume == 0 || volume > 0 && t.frontsOnly || !geom.Finite(volume) {
		return
	}
	box := t.bounds
	if a.Z > 0 && b.Z > 0 && c.Z > 0 {
		span := emptyExtent
		perA, perB, perC := 1/a.Z, 1/b.Z, 1/c.Z
		span.add(a.X*perA, a.Y*perA)
		span.add(b.X*perB, b.Y*perB)
		span.add(c.X*perC, c.Y*perC)
		if box = span.grow(overlap).samples(box); box.Empty() {
			return
		}
	}
	if volume < 0 {
		b, c, normal, volume = c, b, normal.Scale(-1), -volume
	}
	// Each of these, dotted with (x, y, 1), is positive inside.
	edges := [3]geom.Vec3{b.Cross(c.Vec3), c.Cross(a.Vec3), a.Cross(b.Vec3)}
	plane := normal.Scale(a.depth).
		Add(edges[1].Scale(b.depth - a.depth)).
		Add(edges[2].Scale(c.depth - a.depth)).Scale(1 / volume)
	// Each edge crosses a row at x = slope·y + offset.
	var slopes, offsets [3]float64
	for i := range edges {
		e := &edges[i]
		e.Z += overlap * (math.Abs(e.X) + math.Abs(e.Y))
		per := -1 / e.X
		slopes[i], offsets[i] = e.Y*per, e.Z*per
	}

	for row := box.Min.Y; row < box.Max.Y; row++ {
		y := float64(row) + 0.5
		from, to := box.Min.X, box.Max.X
		for i := range edges {
			switch e := &edges[i]; {
			case e.X > 0:
				from = nearest(slopes[i]*y+offsets[i], from, to)
			case e.X < 0:
				to = nearest(slopes[i]*y+offsets[i], from, to)
			case e.Y*y+e.Z < 0:
				to = from
			}
		}
		if from >= to {
			continue
		}
		start := (row-t.bounds.Min.Y)*t.stride + from - t.bounds.Min.X
		t.run(start, to-from, plane.X*(float64(from)+0.5)+plane.Y*y+plane.Z, plane.X, face)
	}
}

// run draws n samples of one row.
func (t *target) run(start, n int, depth, step float64, face uint32) {
	row := t.depth[start : start+n]
	if t.faces == nil {
		for i := range row {
			if d := float32(depth); d > row[i] {
				row[i] = d
			}
			depth += step
		}
		return
	}
	faces := t.faces[start:][:len(row)]
	for i := range row {
		if d := float32(depth); d > row[i] {
			row[i], faces[i] = d, face
		}
		depth += step
	}
}

// line draws a segment as a ribbon of even width.
func (t *target) line(a, b vertex, p *projection, face uint32) {
	across := a.Cross(b.Vec3)
	across.Z = 0
	across = across.Scale(p.lineWidth / 2 / math.Sqrt(across.Dot(across)))
	edge := func(v vertex, side float64) vertex {
		return vertex{v.Add(across.Scale(side * v.Z)), v.depth * (1 + p.lineLift)}
	}
	t.triangle(edge(a, -1), edge(a, 1), edge(b, 1), face)
	t.triangle(edge(a, -1), edge(b, 1), edge(b, -1), face)
}
