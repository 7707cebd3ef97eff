package raster

import (
	"image"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/reuse"
)

// A posed figure is one whose skin has been put in the picture.
type posed struct {
	figure  int
	skin    *Skin
	corners []corner // of all its garments in turn
	limbs   []limb
	area    image.Rectangle // of the skin alone
}

// A corner is a vertex in the picture. Whole numbers leave no gap between triangles.
type corner struct {
	x, y     int32 // in steps
	nearness float32
	normal   [3]float32 // in the camera's axes, with Y down
}

// stepBits gives the steps in a sample.
const stepBits = 6

// poser is one worker's room for the figure in hand.
type poser struct {
	placed            []figure.Transform
	palette           []figure.Matrix
	vertices, normals []geom.Vec3
}

// pose fills in a figure's corners and limbs, and returns the samples that it and its shadow may touch.
func (w *crowd) pose(p *posed, room *poser) image.Rectangle {
	f, c := &w.figures[p.figure], w.camera
	costume, s := f.Costume, f.stance()
	room.placed, room.palette = append(room.placed[:0], costume.rest...), reuse.Resized(room.palette, len(costume.rest))
	if w.poses != nil {
		w.poses(p.figure, room.placed)
	}
	view := figure.Matrix{
		X: c.local(s.right).Scale(f.Scale), Y: c.local(s.up).Scale(f.Scale), Z: c.local(s.back).Scale(f.Scale), At: c.local(s.feet.Sub(c.eye)),
	}
	costume.figure.Palette(room.placed, room.palette)
	for i := range room.palette {
		room.palette[i] = view.Mul(&room.palette[i])
	}
	span, corners := emptyExtent, p.corners
	for _, g := range p.skin.garments {
		room.vertices, room.normals = reuse.Resized(room.vertices, len(g.Vertices)), reuse.Resized(room.normals, len(g.Vertices))
		g.Skin(room.palette, room.vertices, room.normals)
		for i, v := range room.vertices {
			const reach = 1 << (29 - stepBits) // at which products of steps would overflow
			at, n := c.flatten(v), room.normals[i]
			if !(at.Z > 0 && math.Abs(at.X) < reach && math.Abs(at.Y) < reach) {
				return image.Rectangle{}
			}
			span.add(at.X, at.Y)
			corners[i] = corner{int32(at.X * (1 << stepBits)), int32(at.Y * (1 << stepBits)), float32(at.Z), [3]float32{float32(n.X), float32(-n.Y), float32(n.Z)}}
		}
		corners = corners[len(g.Vertices):]
	}
	p.area = span.grow(1).samples(image.Rectangle{Max: c.size})

	unit, pixel := standardHeight/costume.size, costume.size/float64(w.places[p.figure].pixels)
	for i, l := range costume.limbs {
		if i >= fewestLimbs && l.area() < pixel*pixel {
			p.limbs = p.limbs[:i] // the rest are too small to cast a shadow
			break
		}
		bone := &room.placed[l.bone]
		radius := l.radius * unit * min(math.Abs(bone.Scale.X), math.Abs(bone.Scale.Y), math.Abs(bone.Scale.Z))
		p.limbs[i] = limb{bone.Apply(l.from).Scale(unit), bone.Apply(l.to).Scale(unit), radius, radius}
	}
	return p.area.Union(w.reach(&s, p.limbs))
}
