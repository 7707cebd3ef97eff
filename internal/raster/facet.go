package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// A facet is a face made ready for shading.
type facet struct {
	*instance
	number  uint32
	line    bool
	weights [3]geom.Vec3 // of the corners, when dotted with (x, y, 1)
	normals [3]geom.Vec3 // in the world, on the side of the eye
	shades  [3]float64
	corners face
	paint
}

func (f *facet) load(b *batch, number uint32, eye geom.Vec3) {
	owner, index := b.find(number)
	in, p := &b.instances[owner], &b.projections[owner]
	corners := in.faces[index]
	f.instance, f.number, f.line = in, number, isLine(corners)
	f.corners = corners
	if f.paint = in.paintAt(index); f.line {
		return
	}
	u, v, w := in.vertices[corners[0]], in.vertices[corners[1]], in.vertices[corners[2]]
	side := math.Copysign(1, in.world(v.Sub(u).Cross(w.Sub(u))).Dot(eye.Sub(in.place(u))))
	for k, corner := range corners {
		f.normals[k], f.shades[k] = in.world(in.normalAt(index, k).Wide()).Scale(side), 0
		if int(corner) < len(in.shades) {
			f.shades[k] = float64(in.shades[corner])
		}
	}
	u, v, w = p.apply(u).Vec3, p.apply(v).Vec3, p.apply(w).Vec3
	f.weights = [3]geom.Vec3{v.Cross(w), w.Cross(u), u.Cross(v)}
}

// at returns the facet's normal and shade at a point of the picture, and takes its colour from there.
func (f *facet) at(x, y float64) (n geom.Vec3, shade float32) {
	if f.line {
		return vertical, 0
	}
	var shades, total float64
	var dye rgb
	for k := range f.weights {
		w := &f.weights[k]
		weight := math.Abs(w.X*x + w.Y*y + w.Z)
		n, shades, total = n.Add(f.normals[k].Scale(weight)), shades+f.shades[k]*weight, total+weight
		if f.dyes != nil && total > 0 {
			dye = dye.mix(f.dyes[f.corners[k]], float32(weight/total))
		}
	}
	if f.dyes != nil {
		f.colour = dye
	}
	return n.Unit(), float32(saturate(shades / total))
}

// shade returns the light of sun and sky that a facet reflects at p, where its normal is n.
func (r *Renderer) shade(f *facet, p, n geom.Vec3, shade float32, shadow *shadowMemo) (sun, sky rgb) {
	albedo, tilted := f.colour, n
	switch {
	case f.line:
		albedo = albedo.scale(0.4) // or a pale thread would be lost on pale ground
	case f.ground:
		albedo, tilted = albedo.mul(r.set.markings.at(&r.camera, p, n)), steepen(n)
	case shade > 0:
		albedo = albedo.mix(albedo.mul(albedo).scale(0.5), shade) // richer as well as darker, as if damp
	}
	facing, reached := float32(saturate(tilted.Dot(r.camera.sun.back))), float32(0)
	if facing > 0 {
		reached = shadow.light(f.instance, p, n)
	}
	sun, sky = albedo.mul(sunlight).scale(facing), albedo.mul(ambient(float32(n.Y)))
	if f.Pliant() { // light that has bounced in its folds keeps their shade from turning grey
		sky = sky.mix(albedo.mul(albedo).scale(0.78), 0.3)
	}
	if f.glossy {
		sun, sky = polish(&r.camera, n, albedo, sun, sky)
	}
	return sun.scale(reached), sky
}
