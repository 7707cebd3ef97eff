package raster

import (
	"image"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// affine is a linear function of position, plus a constant.
type affine struct {
	gradient geom.Vec3
	offset   float64
}

func (a *affine) at(p geom.Vec3) float64 {
	return a.gradient.X*p.X + a.gradient.Y*p.Y + a.gradient.Z*p.Z + a.offset
}

// A projection takes a point to (x/w, y/w) on a grid of samples, where the
// greatest depth/w is the one seen. The camera and the sun each have one.
type projection struct {
	x, y, w, depth affine
	lineWidth      float64 // in samples
	lineLift       float64 // the share by which a line's depth is raised
}

// vertex is a projected point before the division: x, y and w as X, Y and Z.
type vertex struct {
	geom.Vec3
	depth float64
}

func (p *projection) apply(v geom.Vec3) vertex {
	return vertex{geom.Vec3{X: p.x.at(v), Y: p.y.at(v), Z: p.w.at(v)}, p.depth.at(v)}
}

// of returns the projection that takes an instance's own coordinates.
func (p projection) of(in *instance) projection {
	for _, a := range [...]*affine{&p.x, &p.y, &p.w, &p.depth} {
		*a = affine{in.local(a.gradient).Scale(in.scale), a.at(in.position)}
	}
	return p
}

// cover returns a part of clip that holds all of a box that falls within it,
// and a depth that none of the box is in front of.
func (p *projection) cover(box geom.Box, clip image.Rectangle) (area image.Rectangle, front float64) {
	span, sides, behind := emptyExtent, ^0, false
	for _, corner := range corners(box) {
		v := p.apply(corner)
		sides &= v.beyond(clip)
		behind = behind || v.Z <= 0
		per := 1 / v.Z
		span.add(v.X*per, v.Y*per)
		if v.depth*per > front {
			front = v.depth * per
		}
	}
	switch {
	case sides != 0:
		return image.Rectangle{}, 0
	case behind:
		return clip, math.Inf(1)
	}
	return span.grow(p.lineWidth).samples(clip), front * (1 + p.lineLift)
}

// beyond returns a bit for each side of r that v is outside. It holds behind the eye too.
func (v vertex) beyond(r image.Rectangle) (sides int) {
	if v.X < float64(r.Min.X)*v.Z {
		sides |= 1
	}
	if v.X > float64(r.Max.X)*v.Z {
		sides |= 2
	}
	if v.Y < float64(r.Min.Y)*v.Z {
		sides |= 4
	}
	if v.Y > float64(r.Max.Y)*v.Z {
		sides |= 8
	}
	return sides
}

func corners(b geom.Box) (all [8]geom.Vec3) {
	ends := [2]geom.Vec3{b.Min, b.Max}
	for i := range all {
		all[i] = geom.Vec3{X: ends[i&1].X, Y: ends[i>>1&1].Y, Z: ends[i>>2].Z}
	}
	return all
}

// extent is the least rectangle round some points. It passes over NaN.
type extent struct{ left, top, right, bottom float64 }

var emptyExtent = extent{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

func (e *extent) add(x, y float64) {
	if x < e.left {
		e.left = x
	}
	if x > e.right {
		e.right = x
	}
	if y < e.top {
		e.top = y
	}
	if y > e.bottom {
		e.bottom = y
	}
}

func (e *extent) holds(x, y float64) bool {
	return y > e.top && y < e.bottom && x > e.left && x < e.right
}

func (e extent) grow(by float64) extent {
	return extent{e.left - by, e.top - by, e.right + by, e.bottom + by}
}

// samples returns those of clip whose centres are in the extent.
func (e extent) samples(clip image.Rectangle) image.Rectangle {
	return image.Rectangle{
		image.Pt(nearest(e.left, clip.Min.X, clip.Max.X), nearest(e.top, clip.Min.Y, clip.Max.Y)),
		image.Pt(nearest(e.right, clip.Min.X, clip.Max.X), nearest(e.bottom, clip.Min.Y, clip.Max.Y)),
	}
}

// nearest rounds x to a whole number from low to high, which are not negative.
func nearest(x float64, low, high int) int {
	if x >= float64(high) {
		return high
	}
	if x > float64(low) {
		return int(x + 0.5)
	}
	return low
}
