package raster

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// How many limbs cast a figure's shadow, by its size.
const fewestLimbs, mostLimbs = 8, 20

// A boneLimb is a capsule that stands for the skin on a bone, in that bone's frame.
type boneLimb struct {
	bone     int
	from, to geom.Vec3
	radius   float64
}

func (l *boneLimb) area() float64 { return l.radius * (l.to.Sub(l.from).Len() + math.Pi/2*l.radius) }

// fitLimbs returns the largest limbs, from the largest. Small bones, such as
// fingers, count toward what they hang from.
func (c *Costume) fitLimbs() (limbs []boneLimb) {
	bones, palette := c.figure.Bones, c.restPalette()
	held := make([][]geom.Vec3, len(bones))
	for i := range c.figure.Parts {
		part := &c.figure.Parts[i]
		for v, p := range atRest(part, palette) {
			for k, weight := range part.Influences[v].Weights {
				if bone := part.Influences[v].Bones[k]; weight >= 0.25 {
					held[bone] = append(held[bone], p)
				}
			}
		}
	}
	for b, points := range slices.Backward(held) {
		if len(points) == 0 {
			continue
		}
		if parent := bones[b].Parent; parent >= 0 && longestSide(geom.Bound(points...)) < 0.085*c.size {
			held[parent] = append(held[parent], points...)
			continue
		}
		from, to, radius := fitCapsule(points)
		limbs = append(limbs, boneLimb{b, c.rest[b].Local(from), c.rest[b].Local(to), radius})
	}
	slices.SortStableFunc(limbs, func(a, b boneLimb) int { return cmp.Compare(b.area(), a.area()) })
	return limbs[:min(len(limbs), mostLimbs)]
}

// fitCapsule returns one along the points' principal axis.
func fitCapsule(points []geom.Vec3) (from, to geom.Vec3, radius float64) {
	box := geom.Bound(points...)
	centre, axis := box.Centre(), box.Size().Unit()
	for range 12 { // power iteration
		var next geom.Vec3
		for _, p := range points {
			next = next.Add(p.Sub(centre).Scale(p.Sub(centre).Dot(axis)))
		}
		axis = next.Unit()
	}
	var low, high, squares float64
	for _, p := range points {
		along, across := p.Sub(centre).Dot(axis), p.Sub(centre).Across(axis)
		low, high, squares = min(low, along), max(high, along), squares+across.Dot(across)
	}
	radius = math.Sqrt(squares / float64(len(points)))
	inset := min(0.6*radius, (high-low)/2)
	return centre.Add(axis.Scale(low + inset)), centre.Add(axis.Scale(high - inset)), radius
}
